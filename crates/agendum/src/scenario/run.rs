//! Takes a scenario's steps, and judges each.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use super::act::Actor;
use super::expect::Fails;
use super::observe::Observation;
use super::rehearsal::{Duplicate, Focus};
use super::step::{Action, Step};
use super::stubs::Calls;
use super::trace::Trace;
use super::{Coverage, Failure, Options, Problem, Restart, Scenario};
use crate::{Builder, Clock, Engine, Error, HistoryLevel, Jobs, Text, Variables};

/// Where the clock stands if the file does not say: 2026-03-02T09:00:00Z, a Monday.
const DEFAULT_TIME: Timestamp = Timestamp::constant(1_772_442_000, 0);

/// More jobs than this in one step are taken for a loop that never waits.
const MAX_JOBS: usize = 100_000;

struct Run<'a> {
    scenario: &'a Scenario,
    options: &'a Options,
    builder: Builder,
    engine: Engine,
    clock: Clock,
    calls: Calls,
    trace: Trace,
    /// Last, so that the engine closes it before it is removed.
    duplicate: Option<Duplicate>,
}

pub(super) fn scenario(
    scenario: &Scenario,
    options: &Options,
    coverage: Option<&mut Coverage>,
) -> Result<(), Box<Failure>> {
    let mut run =
        guarded(|| Run::begin(scenario, options)).map_err(|problem| Failure::stopped(0, "deploy", problem))?;
    for (number, step) in (1..).zip(&scenario.steps) {
        let findings;
        (run, findings) =
            guarded(|| run.take(step)).map_err(|problem| Failure::stopped(number, &step.title, problem))?;
        if let Some(findings) = findings {
            return Err(Box::new(Failure { step: number, action: step.title.clone(), ..findings }));
        }
    }
    // What others did in a database is no merit of the scenario.
    let coverage = coverage.filter(|_| scenario.database.is_none());
    let observed = coverage.map_or(Ok(()), |coverage| coverage.observe(&run.engine));
    observed.map_err(|error| Failure::stopped(scenario.steps.len(), "coverage", error.into()).into())
}

fn database(options: &Options, duplicate: Option<&Duplicate>) -> Option<String> {
    duplicate.map(Duplicate::path).or_else(|| options.database.clone())
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
        Err(Problem { code: "panic", message: text.unwrap_or("no message").into() })
    })
}

impl<'a> Run<'a> {
    fn begin(scenario: &'a Scenario, options: &'a Options) -> Result<Self, Problem> {
        let duplicate =
            scenario.database.as_ref().map(|file| Duplicate::of(&scenario.folder.join(file))).transpose()?;
        let default_time = if duplicate.is_some() { Timestamp::now() } else { DEFAULT_TIME };
        let (clock, calls) = (Clock::fake(scenario.clock.unwrap_or(default_time)), Calls::default());
        let builder = options.builder.clone().clock(clock.clone()).zone(TimeZone::UTC).jobs(Jobs::Manual);
        // Expectations are checked against history, so no file may turn it down.
        let builder = builder.history(HistoryLevel::Audit).transform(|process| process.history_level = None);
        let builder = scenario.handlers.iter().fold(builder, |builder, stubs| stubs.install(builder, &calls));
        let engine = match (&database(options, duplicate.as_ref()), &options.store) {
            (Some(database), _) => builder.clone().open(database)?,
            (None, Some(store)) => builder.clone().open_store(store.clone())?,
            (None, None) => builder.clone().in_memory()?,
        };
        let focus = scenario.instance.as_ref().map(|instance| Focus::on(&engine, instance)).transpose()?;
        let trace = Trace::after_the_past(&engine, focus.unwrap_or_default())?;
        let run = Self { scenario, options, builder, engine, clock, calls, trace, duplicate };
        scenario.directory.iter().try_for_each(|directory| run.actor(None).load(directory))?;
        if !scenario.deploy.is_empty() {
            run.actor(None).act(&Action::Deploy(scenario.deploy.clone()), Variables::new(), None)?;
        }
        Ok(run)
    }

    /// Also returns what was not as expected, if anything.
    fn take(mut self, step: &Step) -> Result<(Self, Option<Failure>), Problem> {
        if self.options.restart == Restart::BeforeEveryStep {
            self = self.restart()?;
        }
        let error =
            match self.actor(step.user.as_ref()).act(&step.action, step.variables.clone(), step.transition.clone()) {
                Err(error) if step.expect.fails == Fails::No || matches!(error, Error::Storage(_)) => {
                    return Err(error.into());
                }
                result => result.err().map(Problem::from),
            };
        self.pass_time(if let Action::Advance(span) = step.action { span } else { Span::new() })?;
        let moves = self.trace.catch_up(&self.engine)?;
        let seen = Observation::of(&self.engine, &self.trace, moves, self.calls.take())?;
        let mut differences = step.expect.differences(&seen, error.as_ref().map(|error| error.code));
        differences.extend(step.expect.approval_differences(&self.engine, self.trace.first)?);
        let findings = Failure { differences, error, notes: seen.job_errors, ..Failure::default() };
        Ok((self, Some(findings).filter(|findings| !findings.differences.is_empty())))
    }

    fn actor<'s>(&'s self, user: Option<&'s Text>) -> Actor<'s> {
        let engine = user.map_or_else(|| self.engine.clone(), |user| self.engine.as_user(user));
        Actor { scenario: self.scenario, engine, user, first: self.trace.first, focus: self.trace.focus }
    }

    fn restart(self) -> Result<Self, Error> {
        // A database in memory lasts only as long as someone holds it.
        let store = self.engine.store();
        drop(self.engine);
        let engine = match &database(self.options, self.duplicate.as_ref()) {
            Some(database) => {
                drop(store);
                self.builder.clone().open(database)?
            }
            None => self.builder.clone().open_store(store)?,
        };
        Ok(Self { engine, ..self })
    }

    /// Runs what is due, and stops at each time on the way at which more is.
    fn pass_time(&self, span: Span) -> Result<(), Problem> {
        let end =
            self.clock.now().to_zoned_datetime(TimeZone::UTC).checked_add(span).map_err(Problem::invalid)?.timestamp();
        let mut jobs = 0;
        loop {
            jobs += self.engine.run_jobs(MAX_JOBS - jobs)?;
            if jobs >= MAX_JOBS {
                let message = format!("{MAX_JOBS} jobs ran in this step; does the model loop without waiting?");
                return Err(Problem { code: "endless-jobs", message });
            }
            let now = self.clock.now();
            if now >= end {
                return Ok(());
            }
            self.clock.set(self.engine.next_due()?.filter(|due| *due > now).map_or(end, |due| due.min(end)));
        }
    }
}
