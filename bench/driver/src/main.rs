//! Agendum's side of the benchmark, through the library with its default settings. See `bench/README.md`.

mod cost;
mod formats;
mod growth;
mod http;
mod shape;
mod throughput;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
struct Options {
    /// The shape whose throughput is measured.
    #[arg(long, required_unless_present_any = ["growth", "formats"])]
    shape: Option<String>,
    /// Measure how cost grows with ten times the work instead.
    #[arg(long)]
    growth: bool,
    /// Compare the leave process in all formats instead, and fail if one is much slower than BPMN.
    #[arg(long)]
    formats: bool,
    #[arg(long, default_value_t = 64)]
    callers: usize,
    #[arg(long, default_value_t = 4.0)]
    seconds: f64,
    /// A directory on a real disk, for the databases.
    #[arg(long)]
    dir: PathBuf,
    /// Measure the shape in a new schema on this PostgreSQL server, which must be on this machine.
    #[arg(long, value_name = "URL", requires = "shape")]
    postgres: Option<String>,
    /// Measure the shape on the server whose Flowable process API is at this URL.
    #[arg(long, requires = "shape", conflicts_with = "postgres")]
    url: Option<String>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let period = Duration::from_secs_f64(options.seconds);
    let outcome = match &options.shape {
        Some(shape) if let Some(url) = &options.url => http::measure(shape, options.callers, period, url),
        Some(shape) => throughput::measure(shape, options.callers, period, &options.dir, options.postgres.as_deref()),
        None if options.formats => formats::measure(options.callers, period, &options.dir),
        None => growth::measure(&options.dir),
    };
    if let Err(error) = outcome {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
