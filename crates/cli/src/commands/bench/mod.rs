//! Measuring how fast instances of any process run to their end.

mod caller;
mod figures;

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Instant;

use agendum::trial::Subject;
use agendum::{Engine, HistoryLevel, InstanceQuery};
use clap::{Args, value_parser};
use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::setup::Setup;
use crate::stop::Stop;
use crate::stubs;
use crate::trial::{Trial, keeping_history};
use caller::{Caller, Log};
use figures::Figures;

/// Each caller is a thread.
const MAX_CALLERS: i64 = 4096;

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    trial: Trial,
    /// How many instances to run
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    instances: u32,
    /// How many callers work at once, each on one instance at a time
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=MAX_CALLERS))]
    callers: u32,
    /// Print a line on standard error for each command, once the engine has acknowledged it
    #[arg(long)]
    trace: bool,
}

impl Bench {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let stop = Stop::watch()?;
        let (database, _scratch) = database(setup)?;
        let builder = keeping_history(self.trial.stubbed(setup, stubs::QUIETLY), setup, HistoryLevel::Instance);
        let engine = setup.acting(&builder.open(&database)?);
        let subject = self.trial.deploy(setup, &engine)?;
        let began = Instant::now();
        let logs = self.drive(&engine, &subject, &stop)?;
        verify(&engine, &subject, &logs)?;
        let figures = Figures::of(subject.record.key, began.elapsed(), logs);
        setup.output.result(&figures, || &figures)
    }

    fn drive(&self, engine: &Engine, subject: &Subject, stop: &Stop) -> Result<Vec<Log>> {
        let (taken, total) = (AtomicU64::new(0), u64::from(self.instances));
        let stop_all = |_: &Error| taken.store(total, Ordering::Relaxed);
        let work = || {
            let mut caller = Caller::new(engine, subject, self);
            while taken.fetch_add(1, Ordering::Relaxed) < total {
                caller.run_instance(stop).inspect_err(stop_all)?;
            }
            Ok(caller.log)
        };
        thread::scope(|scope| {
            let no_thread = |error| Error::new("busy", format_args!("cannot start a caller's thread: {error}"));
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).map_err(no_thread).inspect_err(stop_all);
            let callers: Vec<_> = (0..self.callers.min(self.instances)).map(spawn).collect::<Result<_>>()?;
            callers
                .into_iter()
                .map(|caller| caller.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }
}

/// The one that `--db` names, or else a file that lasts as long as the folder that comes with it.
fn database(setup: &Setup) -> Result<(String, Option<TempDir>)> {
    if let Some(database) = &setup.options.db {
        return Ok((database.clone(), None));
    }
    // The system's temporary folder is often in memory, where a flush costs nothing.
    let folder = TempDir::with_prefix_in(".agendum-bench-", ".").or_else(|_| TempDir::new());
    let folder = folder.map_err(|error| Error::new("unwritable", format_args!("cannot make a database: {error}")))?;
    Ok((folder.path().join("bench.db").to_string_lossy().into_owned(), Some(folder)))
}

/// Asks history, and not the callers, whether every instance has ended.
fn verify(engine: &Engine, subject: &Subject, logs: &[Log]) -> Result<()> {
    let ended = engine.instances(InstanceQuery::new().ended().definition(subject.record.id))?;
    let ended: HashSet<_> = ended.iter().map(|instance| instance.id).collect();
    match logs.iter().flat_map(|log| &log.instances).find(|instance| !ended.contains(instance)) {
        Some(instance) => {
            Err(Error::new("not-ended", format_args!("history does not show the end of instance {instance}")))
        }
        None => Ok(()),
    }
}
