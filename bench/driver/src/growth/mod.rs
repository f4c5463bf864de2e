//! Whether cost grows with the work: each case is timed at its full size and at a tenth of it.

mod many;
mod models;
mod one;

use std::cell::Cell;
use std::path::Path;
use std::time::Instant;

use agendum::jiff::Timestamp;
use agendum::{Clock, Engine, Files, Id, InstanceQuery, Start, TaskQuery, vars};

use crate::tools::{count, expect, for_each_number, median};
use crate::{Result, cost, shape};

/// How much longer ten times the work may take.
const LINEAR: f64 = 12.0;

/// How much longer the same work may take beside ten times as much.
const FLAT: f64 = 2.0;

/// Each time is the median of this many runs.
const RUNS: usize = 3;
const REPEATS: usize = 500;

/// A run that only checks the cases has this many times less to do.
const QUICK_DIVISOR: usize = 100;

/// What it does, with `N` for its size; its full size; the most that its ratio may be.
type Case = (&'static str, usize, f64, Work);
type Work = fn(&Trial) -> Result<()>;

/// One run of a case, on a new database. It must end all that it starts.
struct Trial {
    engine: Engine,
    clock: Clock,
    size: usize,
    /// How often a case repeats work that is the same at every size.
    repeats: usize,
    /// Elapsed and CPU seconds.
    times: Cell<(f64, f64)>,
}

/// Runs the cases whose names contain `only`.
pub fn measure(dir: &Path, only: &str, is_quick: bool) -> Result<()> {
    let (runs, divisor) = if is_quick { (1, QUICK_DIVISOR) } else { (RUNS, 1) };
    for &(name, size, limit, case) in one::CASES.iter().chain(many::CASES).filter(|case| case.0.contains(only)) {
        let size = (size / divisor).max(20);
        // Otherwise a tenth of the instances would all be in memory, and the full number would not.
        let cache_bytes = if size >= many::UNCACHED { 1 << 20 } else { 64 << 20 };
        let time = |size| -> Result<_> {
            let times = (0..runs)
                .map(|_| run(dir, (size, REPEATS / divisor), cache_bytes, case).map_err(|it| format!("{name}: {it}")));
            let (elapsed, cpu) = times.collect::<std::result::Result<_, _>>()?;
            Ok((median(elapsed) * 1e3, median(cpu) * 1e3))
        };
        let (tenth, all) = (time(size / 10)?, time(size)?);
        let line = serde_json::json!({
            "row": name.replace('N', &size.to_string()), "limit": limit,
            "tenth_ms": tenth.0, "full_ms": all.0, "tenth_cpu_ms": tenth.1, "full_cpu_ms": all.1,
        });
        println!("{line}");
    }
    Ok(())
}

fn run(dir: &Path, (size, repeats): (usize, usize), cache_bytes: usize, case: Work) -> Result<(f64, f64)> {
    let (scratch, clock) = (dir.join("growth"), Clock::fake(Timestamp::now()));
    std::fs::create_dir(&scratch)?;
    let builder = shape::load("approval")?.1.clock(clock.clone()).cache_bytes(cache_bytes);
    let engine = builder.open_file(scratch.join("growth.db"))?;
    let trial = Trial { engine, clock, size, repeats, times: Cell::default() };
    case(&trial)?;
    expect("open instances", count(&trial.engine, InstanceQuery::new())?, 0)?;
    let times = trial.times.get();
    drop(trial);
    std::fs::remove_dir_all(scratch)?;
    Ok(times)
}

impl Trial {
    /// Does the part that counts.
    fn time<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (cpu, began) = (cost::cpu_seconds()?, Instant::now());
        let result = work()?;
        self.times.set((began.elapsed().as_secs_f64(), cost::cpu_seconds()? - cpu));
        Ok(result)
    }

    fn deploy(&self, model: &str) -> Result<()> {
        self.engine.deploy(Files::at(shape::model(model)))?;
        Ok(())
    }

    fn start(&self, start: impl Into<Start>) -> Result<Id> {
        Ok(self.engine.start(start)?.instance)
    }

    fn start_many(&self, start: impl Fn(usize) -> Start + Sync) -> Result<()> {
        let engine = &self.engine;
        for_each_number(self.size, |number| Ok(engine.start(start(number)).map(drop)?))
    }

    /// Completes the tasks of a family until it has none, and fails unless there were this many.
    fn complete(&self, instance: Id, expected: usize) -> Result<()> {
        let mut completed = 0;
        loop {
            let tasks = self.engine.tasks(TaskQuery::new().family(instance.family))?;
            if tasks.is_empty() {
                return expect("completed tasks", completed, expected);
            }
            completed += tasks.len();
            tasks.iter().try_for_each(|task| self.engine.complete(task.id, vars! {}).map(drop))?;
        }
    }
}
