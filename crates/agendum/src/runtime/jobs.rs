//! Running one job or start timer, and recording its failure.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use agendum_core::{Command, Id, JobAction};
use agendum_expr::Text;
use agendum_model::time::{self, Calendar};
use agendum_store::{Consumed, Due, Lease, Rejection, Schedule, StartTimer};

use super::awaiting::Waiter;
use super::{Inside, Keyed, Order, Runtime, Stage, Target};
use crate::catalogue::START_TIMER_ATTEMPTS;
use crate::clock::later;
use crate::error::not_found;
use crate::{Error, Operation, Refusal, Result, StateRefusal};

/// What is not found when a leased job is no longer to be run.
const DUE_JOB: &str = "due job";

const START_TIMER_RETRY: Duration = Duration::from_secs(10);

/// Up to as much again is added by chance, so that the same engine does not always get to the job first.
const PUT_OFF: Duration = Duration::from_secs(1);

impl Runtime {
    /// Runs up to `limit` due jobs on this thread.
    pub fn run_due(self: &Arc<Self>, limit: usize) -> Result<usize> {
        Inside::forbid("run-due-jobs")?;
        self.sweep(None)?;
        self.tidy_feed()?;
        if self.is_time_to_erase() {
            self.erase_expired()?;
        }
        // One at a time, since a job may leave another that is due before the rest.
        for count in 0..limit {
            let Some(due) = self.store.lease(self.now().into(), self.lease(), 1)?.pop() else { return Ok(count) };
            self.run_here(due)?;
        }
        Ok(limit)
    }

    /// Runs work that this engine has leased. Only a failure that could not be recorded is an error.
    pub(super) fn run_leased(self: &Arc<Self>, due: &Due) -> Result<()> {
        let result = match due {
            _ if self.is_awaiting(due) => return self.put_off(due),
            Due::Job(job) => self.run_leased_job(*job).or_else(|error| self.set_aside_if_damaged(*job, error)),
            Due::Start(timer) => self.fire(timer),
        };
        match result {
            Err(Error::Refused(Refusal::NoApplication(_))) => self.put_off(due),
            Err(error) if error.is_gone() || error.rejection() == Some(&Rejection::Taken) => Ok(()),
            // It stays leased, so the jobs behind it get their turn.
            Err(error) if error.code() == "damaged" => {
                tracing::error!(?due, %error, "a job cannot be run");
                Ok(())
            }
            result => result,
        }
    }

    /// Leaves work as it is, with all its attempts, for whichever engine has its application a little later.
    fn put_off(&self, due: &Due) -> Result<()> {
        // A start timer's lease runs out by itself.
        let Due::Job(job) = due else { return Ok(()) };
        let until = later(self.now(), PUT_OFF + PUT_OFF.mul_f64(fastrand::f64())).into();
        Ok(self.store.renew(&[*job], Lease { runner: self.runner.id, until })?)
    }

    /// A job whose family cannot be loaded would come back with every lease, and nobody would know why.
    pub fn set_aside_if_damaged(&self, job: Id, error: Error) -> Result<()> {
        match &error {
            Error::Storage(damage) if error.is_damaged() => {
                tracing::error!(%job, %error, "a job is set aside");
                Ok(self.store.set_aside(job, damage, self.now().into())?)
            }
            _ => Err(error),
        }
    }

    pub fn run_job_now(self: &Arc<Self>, job: Id, actor: Option<Text>, key: Option<&Keyed>) -> Result<()> {
        let run = Order::new(Target::Running(job), |stage| stage.run(Command::Job(job.local, JobAction::Run)));
        let result = self.execute(Order { actor, key, ..run });
        if let Err(error @ Error::Fault(_)) = &result {
            self.execute(failing(job, error))?;
        }
        result
    }

    fn run_leased_job(self: &Arc<Self>, job: Id) -> Result<()> {
        let consumes = || Some(Consumed::Job(job, self.runner.id));
        let run = || {
            let exclusion = Cell::new(Some(self.job_queues.enter(job.family)?));
            self.execute(Order {
                consumes: consumes(),
                ..Order::new(Target::Running(job), |stage| self.run_if_due(stage, job, || drop(exclusion.take())))
            })
        };
        let result = self.intercept(&Operation { target: Some(job), ..Operation::new("job") }, run);
        match self.blame_absence(Waiter::Job(job), result) {
            Err(error) if is_the_works_fault(&error) => {
                tracing::warn!(%job, %error, "a job failed");
                self.execute(Order { consumes: consumes(), ..failing(job, &error) })
            }
            result => result,
        }
    }

    /// An operator may have moved or suspended the job since it was leased.
    fn run_if_due(&self, stage: &mut Stage, id: Id, let_others_in: impl Fn()) -> Result<()> {
        let job = stage.state().tables().jobs.get(&id.local).ok_or_else(|| not_found(DUE_JOB, id))?;
        let (instance, compiled) = stage.instance(job.instance)?;
        if job.is_incident() || job.due > stage.step.now() || instance.suspended {
            return Err(not_found(DUE_JOB, id));
        }
        if compiled.definition[job.node].job.concurrent {
            let_others_in();
        }
        stage.run(Command::Job(id.local, JobAction::Run))
    }

    fn fire(self: &Arc<Self>, timer: &StartTimer) -> Result<()> {
        let fired = timer.followed_by(self.following(timer)?);
        let origin = format!("timer:{}.{}.{}", timer.start.definition.0, timer.start.node.0, first_attempt(timer));
        let start = || {
            let order = Order::new(Target::New, |stage| super::outbox::start(stage, timer.start, None));
            self.execute(Order { consumes: Some(fired.clone()), origin: Some(origin.clone()), ..order })
        };
        match self.blame_absence(Waiter::Start(timer.start), self.intercept(&Operation::new("start-timer"), start)) {
            Err(error) if error.is_unavailable() => self.consume(&fired),
            Err(error @ (Error::Fault(_) | Error::Refused(_))) if error.code() != "no-application" => {
                tracing::warn!(definition = timer.start.definition.0, %error, "a start timer failed");
                self.consume(&timer.followed_by(Some(Schedule {
                    due: later(self.now(), START_TIMER_RETRY).into(),
                    attempts_left: timer.schedule.attempts_left.saturating_sub(1),
                    error: Some(error.to_string().into()),
                    recurrence: timer.schedule.recurrence.clone(),
                })))
            }
            result => result,
        }
    }

    fn following(&self, timer: &StartTimer) -> Result<Option<Schedule>> {
        let cron = self.compiled(timer.start.definition)?.definition.rules.cron;
        let fired = time::Schedule { due: timer.schedule.due.into(), recurrence: timer.schedule.recurrence.clone() };
        let next = Calendar { zone: self.settings.zone.clone(), cron }.following(&fired, self.now());
        Ok(next.map(crate::catalogue::armed))
    }

    pub fn retry_start_timer(&self, timer: &StartTimer, attempts_left: u32) -> Result<()> {
        let schedule = Schedule { due: self.now().into(), attempts_left, ..timer.schedule.clone() };
        self.consume(&timer.followed_by(Some(schedule)))?;
        self.runner.alarm.ring();
        Ok(())
    }
}

/// The turn at which this firing was first tried.
fn first_attempt(timer: &StartTimer) -> i64 {
    timer.turn - i64::from(START_TIMER_ATTEMPTS.saturating_sub(timer.schedule.attempts_left))
}

fn failing(job: Id, error: &Error) -> Order<'static, ()> {
    let failure = JobAction::Fail { cause: error.code().into(), error: error.to_string().into() };
    Order::new(Target::Running(job), move |stage| stage.run(Command::Job(job.local, failure.clone())))
}

/// A job that is refused for something that it did, and not for being gone itself, must use up an attempt. Else it
/// would run for ever. Recording a failure of a job that is gone does nothing.
fn is_the_works_fault(error: &Error) -> bool {
    match error {
        Error::Refused(Refusal::State(StateRefusal::NotFound { what: DUE_JOB, .. }) | Refusal::Busy(_)) => false,
        Error::Refused(Refusal::NoApplication(_)) => false,
        Error::Fault(_) | Error::Refused(_) => true,
        Error::Storage(_) => error.is_damaged(),
    }
}
