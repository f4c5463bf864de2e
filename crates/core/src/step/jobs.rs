//! Jobs: making them, running them, and counting their failures.

use agendum_expr::Text;
use agendum_model::time::{Recurrence, RetryCycle, Schedule};
use agendum_model::{NodeKind, Timer};

use super::{At, Exit};
use crate::element::user_task;
use crate::{Ending, Event, Job, JobAction, JobChange, LocalId, Moment, Result, Step, Work};

/// How often a job is tried in all, unless its node has a retry cycle.
pub(crate) const ATTEMPTS: u32 = 3;

/// A failure's text is cut to this many bytes, since it travels with the state.
const MAX_ERROR_BYTES: usize = 4000;

impl<'a> Step<'a> {
    pub(crate) fn create_job(&mut self, at: At<'a>, work: Work, due: Moment) -> Result<()> {
        let own_priority = match (&at.node.kind, &work) {
            (NodeKind::Worker(task), Work::Worker(_)) => task.priority.as_ref(),
            _ => at.node.job.priority.as_ref().or(at.definition.process().job.priority.as_ref()),
        };
        let job = Box::new(Job {
            instance: at.instance,
            token: at.token,
            node: at.index,
            work,
            due,
            priority: own_priority.map_or(Ok(0), |priority| self.integer(at, priority))?,
            attempts_left: ATTEMPTS,
            failures: 0,
            error: None,
            holder: None,
            cause: None,
            account: None,
            details: None,
            has_own_attempts: false,
        });
        self.emit(Event::JobCreated { id: self.state.next_id(), job })
    }

    pub(crate) fn start_timer(
        &mut self,
        at: At<'a>,
        timer: &Timer,
        work: impl FnOnce(Option<Recurrence>) -> Work,
    ) -> Result<()> {
        let value = self.evaluate(at, &timer.value)?;
        let end = timer.end.as_ref().map(|end| self.evaluate(at, end)).transpose()?;
        let now = self.occasion.now;
        let schedule = match self.text(at, timer.calendar.as_ref())? {
            Some(calendar) => {
                let due = self.host.due_by_calendar(&calendar, &value, now);
                let due = due.ok_or_else(|| at.fault(crate::Cause::Unbound(calendar)))?;
                Some(Schedule { due: due.map_err(|problem| at.invalid(problem))?, recurrence: None })
            }
            None => self.calendar(at).schedule(timer.kind, &value, end.as_ref(), now).map_err(|e| at.invalid(e))?,
        };
        schedule.map_or(Ok(()), |schedule| self.create_job(at, work(schedule.recurrence), schedule.due.into()))
    }

    pub(crate) fn job(&self, id: LocalId) -> Result<&Job> {
        self.state.tables().jobs.get(&id).ok_or_else(|| self.not_found("job", id))
    }

    pub(super) fn manage_job(&mut self, id: LocalId, action: JobAction) -> Result<()> {
        let job = self.job(id)?.clone();
        let at = self.at(job.token)?.on(job.node);
        let change = match action {
            JobAction::Run => return self.run_job(at, id, job),
            JobAction::Discard => return self.emit(Event::JobEnded { job: id, ending: Ending::Cancelled(None) }),
            JobAction::Fail { cause, error } => self.failure(at, &job, cause, &error, None, None),
            JobAction::Retry(_) if job.failures == 0 && job.attempts_left > 0 => {
                return Err(self.wrong_state(id, "has not failed, so there is nothing to retry"));
            }
            JobAction::Retry(attempts_left) => JobChange::Rescheduled { attempts_left, due: self.now() },
            JobAction::Reschedule(due) => JobChange::Rescheduled { attempts_left: job.attempts_left, due },
            JobAction::SetAttempts(attempts) => JobChange::Attempts(attempts),
            JobAction::Prioritise(priority) => JobChange::Priority(priority),
            JobAction::Unlock if job.holder.is_none() => return Ok(()),
            JobAction::Unlock => JobChange::Leased { until: self.now(), worker: None, account: None },
        };
        self.emit(Event::JobChanged { job: id, change })
    }

    fn run_job(&mut self, at: At<'a>, id: LocalId, job: Job) -> Result<()> {
        self.require_active(at.instance)?;
        if let Work::Worker(_) = job.work {
            return Err(self.wrong_state(id, "is a job for a worker"));
        }
        self.emit(Event::JobEnded { job: id, ending: Ending::Completed })?;
        self.guarded(at, |step| match job.work {
            Work::Enter => {
                step.job_token = Some(at.token);
                step.enter(at, None)
            }
            Work::Leave(flows) => step.depart(at, flows.map_or(Exit::AsModelled, |flows| Exit::By(flows.into()))),
            Work::Timer(recurrence) => {
                // Firing drops the next turn again, unless the event leaves its token waiting.
                step.repeat_timer(at, job.due, recurrence, Work::Timer)?;
                step.fire(at, &Ending::Interrupted).map(drop)
            }
            Work::Timeout { task, listener, recurrence } => {
                step.repeat_timer(at, job.due, recurrence, |recurrence| Work::Timeout { task, listener, recurrence })?;
                user_task::time_out(step, at.on_task(task), listener)
            }
            Work::Alarm(task, alarm) => user_task::deadline::ring(step, at, task, alarm),
            Work::Deadline { task, rule, turn } => crate::approval::time_out(step, at.on_task(task), rule, turn),
            Work::Seat => crate::approval::retry_seating(step, at),
            Work::Deliver(subscription, variables) => step.deliver(subscription, &variables),
            Work::Errand(errand) => crate::chart::run_errand(step, at, *errand, job.due),
            Work::Worker(_) => Ok(()),
        })
    }

    fn repeat_timer(
        &mut self,
        at: At<'a>,
        due: Moment,
        recurrence: Option<Recurrence>,
        work: impl FnOnce(Option<Recurrence>) -> Work,
    ) -> Result<()> {
        match self.calendar(at).following(&Schedule { due: due.into(), recurrence }, self.occasion.now) {
            Some(next) => self.create_job(at, work(next.recurrence), next.due.into()),
            None => Ok(()),
        }
    }

    /// What a failure does to a job. Whatever the reporter does not say follows the node's retry cycle.
    pub(crate) fn failure(
        &mut self,
        at: At<'a>,
        job: &Job,
        cause: Text,
        error: &str,
        attempts_left: Option<u32>,
        due: Option<Moment>,
    ) -> JobChange {
        // A broken cycle must not keep the failure itself from being recorded.
        let cycle = self.text(at, at.node.job.retry.as_ref()).ok().flatten();
        let (attempts, next_attempt) = match cycle.and_then(|cycle| RetryCycle::parse(&cycle).ok()) {
            Some(cycle) => (
                if job.has_own_attempts { job.attempts_left } else { cycle.attempts() },
                cycle.next_attempt(job.failures.saturating_add(1), self.occasion.now, &self.occasion.zone).into(),
            ),
            None => (job.attempts_left, Moment(self.now().0 + i64::from(at.rules().retry_delay) * 1000)),
        };
        JobChange::Failed {
            error: Text::new(&error[..error.floor_char_boundary(MAX_ERROR_BYTES)]),
            attempts_left: attempts_left.unwrap_or(attempts.saturating_sub(1)),
            due: due.unwrap_or(next_attempt),
            cause: Some(cause),
        }
    }
}
