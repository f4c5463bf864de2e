//! Times the reading and the checking of every BPMN file in some folders, and fails if more than 1% take over 50 ms.
//!
//! `cargo run --release -p agendum-analysis --example timing -- FOLDER...`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use agendum_formats::{Options, Resource, read};

const TARGET: Duration = Duration::from_millis(50);

/// A file that seems slow is tried this often, and its best time counts, so that a busy machine does not.
const TRIES: usize = 5;

fn main() -> std::io::Result<ExitCode> {
    let (mut pending, mut times) = (Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from)), Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            for entry in path.read_dir()? {
                pending.push(entry?.path());
            }
        } else if path.extension().is_some_and(|extension| extension == "bpmn") {
            let file = Resource::new(&*path.to_string_lossy(), std::fs::read(&path)?);
            let first = time(&file);
            let more = if first.0 > TARGET / 10 { TRIES - 1 } else { 0 };
            times.push(((0..more).map(|_| time(&file)).fold(first, Ord::min), path));
        }
    }
    times.sort();
    let Some(((worst, _), slowest)) = times.last() else { return Ok(ExitCode::FAILURE) };
    let (median, high) = (times.len() / 2, (times.len() * 99).div_ceil(100) - 1);
    let mut checks: Vec<_> = times.iter().map(|((_, checking), _)| checking).collect();
    checks.sort();
    println!("{} files; the slowest is {}", times.len(), slowest.display());
    println!("read and checked: median {:.2?}, 99% {:.2?}, worst {worst:.2?}", times[median].0.0, times[high].0.0);
    println!(
        "the check alone: median {:.2?}, 99% {:.2?}, worst {:.2?}",
        checks[median],
        checks[high],
        checks[times.len() - 1]
    );
    Ok(if times[high].0.0 < TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The whole time, and the part of it after reading.
fn time(file: &Resource) -> (Duration, Duration) {
    let began = Instant::now();
    let definitions = read(file, &Options::default()).definitions;
    let reading = began.elapsed();
    definitions.iter().for_each(|it| drop(std::hint::black_box(agendum_analysis::check(it, &definitions))));
    (began.elapsed(), began.elapsed() - reading)
}
