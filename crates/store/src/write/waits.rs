//! The rows of jobs and subscriptions. They end with what they stand for.

use agendum_core::{Errand, Instance, Job, LocalId, Subscription, Topic, Work};
use agendum_expr::Text;

use super::rows::Rows;
use crate::limits::require_short;
use crate::query::AT_ONCE;
use crate::sql::{Param, params};
use crate::{JobKind, Lease, Result, SubscriptionKind};

/// `ready` is when the job can next be leased: never for an incident or while its instance is suspended, and
/// [`AT_ONCE`] for a worker's job that was due when it was written.
const INSERT_JOB: &str = "INSERT INTO jobs (family, local, due, attempts_left, failures, error, worker, ready, runner,
    priority, account, details, own_attempts, changed, cause, created, instance, token, visit, node, kind, topic, position)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?23)";

const UPDATE_JOB: &str = "UPDATE jobs SET due = ?3, attempts_left = ?4, failures = ?5, error = ?6, worker = ?7,
    ready = ?8, runner = ?9, priority = ?10, account = ?11, details = ?12, own_attempts = ?13, changed = ?14,
    cause = ?15 WHERE family = ?1 AND local = ?2";

const DELETE_JOB: &str = "DELETE FROM jobs WHERE family = ?1 AND local = ?2";

const SUSPEND_JOBS: &str = "UPDATE jobs SET ready = NULL, runner = NULL WHERE family = ?1 AND instance = ?2";

const RESUME_JOBS: &str = "UPDATE jobs SET ready = due WHERE family = ?1 AND instance = ?2 AND attempts_left > 0";

const INSERT_SUBSCRIPTION: &str =
    "INSERT INTO subscriptions (family, local, instance, token, node, kind, name, created, position)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";

const DELETE_SUBSCRIPTION: &str = "DELETE FROM subscriptions WHERE family = ?1 AND local = ?2";

impl Rows<'_> {
    pub(super) fn push_jobs(&mut self) -> Result<()> {
        for change in self.tables.jobs.changes() {
            let id = *change.key;
            match (change.before, change.after) {
                (None, Some(job)) => self.insert_job(id, job)?,
                (_, Some(job)) => {
                    let row = self.job_columns(id, job, None)?;
                    self.statements.push(UPDATE_JOB, row);
                }
                (_, None) => self.statements.push(DELETE_JOB, params![self.family, id]),
            }
        }
        Ok(())
    }

    pub(super) fn suspend_jobs(&mut self, id: LocalId, instance: &Instance) {
        self.statements.push(if instance.suspended { SUSPEND_JOBS } else { RESUME_JOBS }, params![self.family, id]);
        if !instance.suspended {
            let resumed = self.tables.jobs.iter().map(|(_, job)| job).filter(|job| job.instance == id);
            resumed.filter(|job| !job.is_incident()).for_each(|job| self.note_due(job));
        }
    }

    fn insert_job(&mut self, id: LocalId, job: &Job) -> Result<()> {
        let lease = self.changes.lease.filter(|_| job.due <= self.changes.entry.at);
        require_short("a topic", topic(job).map(Text::as_str))?;
        let changing = self.job_columns(id, job, lease)?;
        let visit = self.tables.tokens.get(&job.token).and_then(|token| token.visit);
        let node = self.node_id(job.instance, job.node)?;
        let fixed = params![self.changes.entry.at, job.instance, job.token, visit, node, kind(job), topic(job)];
        self.statements.push(INSERT_JOB, changing.into_iter().chain(fixed).chain([Param::Position]));
        Ok(())
    }

    /// The key and the columns that can change. Also notes how the engine is to come by the job.
    fn job_columns(&mut self, id: LocalId, job: &Job, lease: Option<Lease>) -> Result<[Param; 15]> {
        let can_run = !job.is_incident() && !self.instance(job.instance)?.suspended;
        let lease = lease.filter(|_| can_run && topic(job).is_none());
        match lease {
            Some(_) => self.leased_jobs.push(id),
            None if can_run => self.note_due(job),
            None => {}
        }
        let now = self.changes.entry.at;
        let due = if topic(job).is_some() && job.due <= now { AT_ONCE } else { job.due };
        let ready = can_run.then(|| lease.map_or(due, |lease| lease.until));
        let runner = lease.map(|lease| lease.runner);
        Ok(params![
            self.family,
            id,
            job.due,
            job.attempts_left,
            job.failures,
            job.error,
            job.holder,
            ready,
            runner,
            job.priority,
            job.account,
            job.details,
            job.has_own_attempts,
            now,
            job.cause
        ])
    }

    fn note_due(&mut self, job: &Job) {
        match topic(job) {
            Some(topic) => self.offers.push((topic.clone(), job.due)),
            None => self.next_due = Some(self.next_due.map_or(job.due, |earliest| earliest.min(job.due))),
        }
    }

    pub(super) fn push_subscriptions(&mut self) -> Result<()> {
        for change in self.tables.subscriptions.changes() {
            if change.before.is_some() {
                self.statements.push(DELETE_SUBSCRIPTION, params![self.family, change.key]);
            }
            if let Some(Subscription { instance, token, node, topic }) = change.after {
                let (kind, name) = kind_and_name(topic);
                require_short("the name of a message or a signal", name.map(Text::as_str))?;
                let (node, now) = (self.node_id(*instance, *node)?, self.changes.entry.at);
                let row = params![self.family, change.key, instance, token, node, kind, name, now];
                self.statements.push(INSERT_SUBSCRIPTION, row.into_iter().chain([Param::Position]));
            }
        }
        Ok(())
    }
}

fn kind(job: &Job) -> JobKind {
    match job.work {
        Work::Enter | Work::Seat | Work::Leave(_) => JobKind::Async,
        Work::Timer(_) | Work::Timeout { .. } | Work::Alarm(..) | Work::Deadline { .. } => JobKind::Timer,
        Work::Errand(ref errand) if matches!(**errand, Errand::Ring(_)) => JobKind::Timer,
        Work::Errand(_) => JobKind::Async,
        Work::Worker(_) => JobKind::Worker,
        Work::Deliver(..) => JobKind::Signal,
    }
}

fn topic(job: &Job) -> Option<&Text> {
    if let Work::Worker(topic) = &job.work { Some(topic) } else { None }
}

fn kind_and_name(topic: &Topic) -> (SubscriptionKind, Option<&Text>) {
    match topic {
        Topic::Message(name) => (SubscriptionKind::Message, Some(name)),
        Topic::Signal(name) => (SubscriptionKind::Signal, Some(name)),
        Topic::InstanceSignal(name) => (SubscriptionKind::InstanceSignal, Some(name)),
        Topic::Condition => (SubscriptionKind::Condition, None),
    }
}
