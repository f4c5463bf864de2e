//! Agendum's side of the benchmark, through the library with its default settings. `bench/run` calls it, and judges
//! the JSON lines that it prints.

mod cost;
mod features;
mod formats;
mod full;
mod growth;
mod http;
mod office;
mod shape;
mod soak;
mod throughput;
mod tools;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Parser};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    work: Work,
    #[arg(long, default_value_t = 64)]
    callers: usize,
    #[arg(long, default_value_t = 4.0)]
    seconds: f64,
    /// A directory on a real disk, for the databases.
    #[arg(long, default_value = ".")]
    dir: PathBuf,
    /// Measure the shape in a new schema on this PostgreSQL server, which must be on this machine.
    #[arg(long, value_name = "URL", requires = "shape")]
    postgres: Option<String>,
    /// Measure the shape on the server whose Flowable process API is at this URL.
    #[arg(long, requires = "shape", conflicts_with = "postgres")]
    url: Option<String>,
    /// Complete the tasks of instances that are there already.
    #[arg(long, requires = "approval")]
    old: bool,
    /// The length of the soak.
    #[arg(long, default_value_t = 30.0)]
    minutes: f64,
    /// How many thousands of ended instances the seed has.
    #[arg(long, default_value_t = 10)]
    thousands: usize,
    /// A folder of process files, from which the features draw at random.
    #[arg(long, requires = "features")]
    corpus: Option<PathBuf>,
    /// Run only the growth cases whose names contain this.
    #[arg(long, default_value = "")]
    only: String,
    /// Do very little of the growth cases or the features, to check that they work.
    #[arg(long)]
    quick: bool,
}

/// A database is a path or a URL.
#[derive(Args)]
#[group(required = true, multiple = false)]
struct Work {
    /// Measure the throughput of this shape in a new database.
    #[arg(long)]
    shape: Option<String>,
    /// Measure the approval shape in this database, and keep it.
    #[arg(long, value_name = "DATABASE")]
    approval: Option<String>,
    /// Fill this new database with the seed of a large one.
    #[arg(long, value_name = "DATABASE")]
    seed: Option<String>,
    /// Run a long mixed load on this new database.
    #[arg(long, value_name = "DATABASE")]
    soak: Option<String>,
    /// Time each feature on this new database.
    #[arg(long, value_name = "DATABASE")]
    features: Option<String>,
    /// Measure how cost grows with ten times the work.
    #[arg(long)]
    growth: bool,
    /// Compare the leave process in all formats, and fail if one is much slower than BPMN.
    #[arg(long)]
    formats: bool,
}

fn main() -> ExitCode {
    if let Err(error) = run(Options::parse()) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(options: Options) -> Result<()> {
    let (callers, period, dir) = (options.callers, Duration::try_from_secs_f64(options.seconds)?, &options.dir);
    match &options.work {
        Work { shape: Some(shape), .. } => match &options.url {
            Some(url) => http::measure(shape, callers, period, url),
            None => throughput::measure(shape, callers, period, dir, options.postgres.as_deref()),
        },
        Work { approval: Some(database), .. } => full::measure(database, callers, period, options.old),
        Work { seed: Some(database), .. } => full::seed(database, options.thousands),
        Work { soak: Some(database), .. } => {
            soak::measure(database, callers, Duration::try_from_secs_f64(options.minutes * 60.0)?)
        }
        Work { features: Some(database), .. } => {
            features::measure(database, if options.quick { 1 } else { 100 }, options.corpus.as_deref())
        }
        Work { growth: true, .. } => growth::measure(dir, &options.only, options.quick),
        _ => formats::measure(callers, period, dir),
    }
}
