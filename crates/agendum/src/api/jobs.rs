//! Timers, asynchronous steps and incidents.

use agendum_core::{Command, Id, JobAction};
use jiff::Timestamp;

use crate::error::not_found;
use crate::runtime::{Stage, Target};
use crate::{Engine, Job, JobQuery, LocalId, Operation, Result, Right, StartTimer, Text};

/// Jobs. [`Engine::jobs`] lists them, and the incidents among them.
impl Engine {
    /// Runs due jobs on this thread, earliest first, until none is due, and counts them.
    ///
    /// A job that fails is no error here: it waits for its next attempt, or becomes an incident. Signals that a crash
    /// left undelivered go first.
    pub fn run_due_jobs(&self) -> Result<usize> {
        self.run_jobs(usize::MAX)
    }

    /// Like [`run_due_jobs`](Self::run_due_jobs), but stops after `limit` jobs.
    pub fn run_jobs(&self, limit: usize) -> Result<usize> {
        self.require(Right::Administer)?;
        self.runtime.run_due(limit)
    }

    /// When the next job or start timer is due. That may be in the past.
    pub fn next_due(&self) -> Result<Option<Timestamp>> {
        Ok(self.runtime.store.next_due()?.map(Timestamp::from))
    }

    /// Runs a job now, even if it is not due or is an incident. A failure is recorded, and also returned.
    pub fn run_job(&self, job: Id) -> Result<()> {
        let operation = Operation { target: Some(job), ..Operation::needing(Right::Operate, "run-job") };
        self.perform(operation, std::convert::identity, |key| {
            self.admit_to_tenant(job)?;
            self.runtime.run_job_now(job, self.actor.clone(), key)
        })
    }

    /// Gives a job that has failed, or an incident, this many attempts. The first is due at once.
    pub fn retry_job(&self, job: Id, attempts: u32) -> Result<()> {
        let commands = &[Command::Job(job.local, JobAction::Retry(attempts))];
        let retry = |stage: &mut Stage| {
            self.note_set_aside(stage, job.local)?;
            stage.run(commands[0].clone())
        };
        self.perform(
            Operation { target: Some(job), commands, ..Operation::needing(Right::Enter, "retry-job") },
            |print| print.commands(commands),
            |key| self.runtime.execute(self.order(key, Target::Running(job), retry)),
        )
    }

    /// Comes before every retry of a job, or of an instance's incidents. A job that was set aside while its family could
    /// not be read is an incident only in its row, and the journal has yet to hear of that.
    pub(crate) fn note_set_aside(&self, stage: &mut Stage, target: LocalId) -> Result<()> {
        // Recording a failure takes an operator.
        if !self.may(Right::Operate) {
            return Ok(());
        }
        let family = stage.state().family();
        for row in self.runtime.store_of(Some(family))?.jobs(&JobQuery::new().family(family).incidents())? {
            let is_news = stage.state().tables().jobs.get(&row.id.local).is_some_and(|job| !job.is_incident());
            if let Job { id, instance, cause: Some(cause), error: Some(error), .. } = row
                && is_news
                && [id.local, instance.local].contains(&target)
            {
                stage.run(Command::Job(id.local, JobAction::Fail { cause, error }))?;
                stage.run(Command::Job(id.local, JobAction::SetAttempts(0)))?;
            }
        }
        Ok(())
    }

    /// Makes a job due at another time.
    pub fn reschedule_job(&self, job: Id, due: Timestamp) -> Result<()> {
        self.command("reschedule-job", job, &[Command::Job(job.local, JobAction::Reschedule(due.into()))]).map(drop)
    }

    /// Drops a job without running it. A token that has nothing else to wait for stays where it is.
    pub fn discard_job(&self, job: Id) -> Result<()> {
        self.command("discard-job", job, &[Command::Job(job.local, JobAction::Discard)]).map(drop)
    }

    /// Leaves a job this many attempts, whether or not it has failed. With none it is an incident.
    pub fn set_job_attempts(&self, job: Id, attempts: u32) -> Result<()> {
        self.command("set-job-attempts", job, &[Command::Job(job.local, JobAction::SetAttempts(attempts))]).map(drop)
    }

    /// Workers get jobs of a higher priority first.
    pub fn set_job_priority(&self, job: Id, priority: i64) -> Result<()> {
        self.command("set-job-priority", job, &[Command::Job(job.local, JobAction::Prioritise(priority))]).map(drop)
    }

    /// Takes a job from the worker that holds it, if any does, and offers it again.
    pub fn unlock_job(&self, job: Id) -> Result<()> {
        self.command("unlock-job", job, &[Command::Job(job.local, JobAction::Unlock)]).map(drop)
    }

    /// One job.
    pub fn job(&self, id: Id) -> Result<Job> {
        self.jobs(JobQuery::new().id(id))?.items.pop().ok_or_else(|| not_found("job", id))
    }

    /// The details that a worker gave with a job's last failure.
    pub fn job_error_details(&self, job: Id) -> Result<Option<Text>> {
        self.error_details(job, self.job(job)?.details)
    }

    pub(super) fn error_details(&self, job: Id, place: Option<LocalId>) -> Result<Option<Text>> {
        let stored = place.map(|place| self.runtime.store.large_value(job.family, place)).transpose()?;
        Ok(stored.and_then(|details| details.as_str().map(Text::from)))
    }

    /// The timers that start instances, soonest first. One without attempts left is an incident.
    pub fn start_timers(&self) -> Result<Vec<StartTimer>> {
        self.require(Right::Drive)?;
        let mut timers = self.runtime.store.start_timers()?;
        timers.retain(|timer| self.admit_to_definition(timer.start.definition).is_ok());
        Ok(timers)
    }

    /// Gives a start timer this many attempts. The first is due at once.
    pub fn retry_start_timer(&self, timer: &StartTimer, attempts: u32) -> Result<()> {
        self.perform_unkeyed(Operation::needing(Right::Drive, "retry-start-timer"), || {
            self.admit_to_definition(timer.start.definition)?;
            self.runtime.retry_start_timer(timer, attempts)
        })
    }
}
