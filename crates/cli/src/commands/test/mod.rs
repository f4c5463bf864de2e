//! Running scenario files, on all cores.

mod gaps;
mod known;
mod schemas;
mod tally;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use agendum::scenario::{Coverage, Failure, Options, Problem, Restart, Scenario, is_scenario_file};
use clap::Args;

use crate::error::{Error, Result};
use crate::files;
use crate::setup::Setup;
use crate::stop::Stop;
use known::KnownFailures;
use schemas::Schemas;
use tally::{Outcome, Tally};

/// What a program's main thread has, since scripts and expressions run on the caller's.
const STACK_BYTES: usize = 8 << 20;

#[derive(Args)]
pub struct Test {
    /// Scenario files, or folders to search for *.scenario.yaml
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Open the engine anew before every step
    #[arg(long)]
    restart: bool,
    /// A list of scenarios that are expected to fail, one a line: FILE#N  REASON
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// List every process with all the steps and flows that no scenario reached
    #[arg(long)]
    coverage: bool,
}

struct Runner<'a> {
    options: Options,
    /// Where each scenario gets a database file of its own. The one that `--db` names is never touched.
    folder: Option<&'a Path>,
    schemas: Option<Schemas<'a>>,
}

impl Test {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        let known = self.known.as_deref().map(KnownFailures::read).transpose()?.unwrap_or_default();
        let files = files::find(&self.paths, is_scenario_file)?;
        // Only with a database is there anything to clear away.
        let stop = setup.options.db.as_ref().map(|_| Stop::watch()).transpose()?;
        let runner = self.runner(setup)?;
        let read = in_parallel(&files, |file| Scenario::read(file));
        let scenarios: Vec<_> = read.iter().flatten().flatten().collect();
        let results = in_parallel(&scenarios, |it| stop.iter().try_for_each(Stop::check).map(|()| runner.run(it)));
        let (outcomes, reached): (Vec<_>, Vec<_>) = results.into_iter().collect::<Result<_>>()?;
        let (mut outcomes, mut coverage) = (outcomes.into_iter(), Coverage::default());
        reached.into_iter().for_each(|reached| coverage.merge(reached));
        let mut tally = Tally::new(coverage.processes(), self.coverage);
        for (file, read) in files.iter().zip(&read) {
            match read {
                Ok(scenarios) => tally.add(file, outcomes.by_ref().take(scenarios.len()).collect(), &known.of(file)),
                Err(problem) => tally.add_unreadable(file, problem.clone()),
            }
        }
        setup.output.result(&tally, || &tally)?;
        Ok(if tally.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn runner<'a>(&self, setup: &'a Setup) -> Result<Runner<'a>> {
        let restart = if self.restart { Restart::BeforeEveryStep } else { Restart::Never };
        let database = setup.options.db.as_deref();
        let folder = database.and_then(agendum::Builder::file_of).and_then(Path::parent);
        let schemas = database.filter(|database| agendum::postgres::is_url(database)).map(Schemas::new).transpose()?;
        if let (Some(database), None, None) = (database, folder, &schemas) {
            // Only memory is left, unless this fails.
            setup.builder().open(database).map_err(Error::from)?;
        }
        Ok(Runner {
            options: Options { builder: setup.config.builder(), restart, ..Options::default() },
            folder,
            schemas,
        })
    }
}

impl Runner<'_> {
    fn run(&self, scenario: &Scenario) -> (Outcome, Coverage) {
        let mut coverage = Coverage::default();
        let failure = self.run_afresh(scenario, &mut coverage).err();
        (Outcome { name: scenario.name().map(str::to_owned), failure }, coverage)
    }

    fn run_afresh(&self, scenario: &Scenario, coverage: &mut Coverage) -> Result<(), Box<Failure>> {
        if let Some(schemas) = &self.schemas {
            let run = |store| scenario.cover(&Options { store: Some(store), ..self.options.clone() }, coverage);
            return schemas.lend(run).map_err(|error| Failure::stopped(0, "open", error.into()))?;
        }
        let Some(folder) = self.folder else { return scenario.cover(&self.options, coverage) };
        let scratch = tempfile::Builder::new().prefix(".agendum-test-").tempdir_in(folder).map_err(|error| {
            Failure::stopped(
                0,
                "open",
                Problem { code: "unwritable", message: format!("cannot make a database: {error}") },
            )
        })?;
        let database = Some(scratch.path().join("scenario.db").to_string_lossy().into_owned());
        scenario.cover(&Options { database, ..self.options.clone() }, coverage)
    }
}

/// Maps items on all cores, and keeps their order.
fn in_parallel<T: Sync, R: Send>(items: &[T], map: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indexes.map_while(|index| Some((index, map(items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_turns).ok();
        let helpers: Vec<_> = (1..thread::available_parallelism().map_or(1, NonZero::get)).filter_map(spawn).collect();
        let mut results = take_turns();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
