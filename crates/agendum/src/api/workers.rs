//! Jobs that programs outside the engine do.

use std::time::Duration;

use agendum_core::{BusinessError, Command, Id, Input, Moment, WorkerAction};
use agendum_expr::{Text, Variables};
use jiff::Timestamp;
use serde::Serialize;

use crate::clock::later;
use crate::runtime::{Stage, Target};
use crate::{Engine, Error, Operation, Progress, Result, Right};

/// A named worker. It holds the jobs that it fetches until their leases run out and another worker takes them.
#[derive(Clone, Debug)]
pub struct Worker {
    engine: Engine,
    name: Text,
}

/// Which jobs a worker asks for. A `&str` asks for one on that topic.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fetch {
    topic: Text,
    tenant: Option<Text>,
    limit: u32,
    lease: Duration,
    variables: Option<Vec<Text>>,
}

/// A job that a worker has leased.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WorkerJob {
    /// What the worker reports back on.
    pub id: Id,
    /// The instance that waits.
    pub instance: Id,
    /// Of that instance.
    pub business_key: Option<Text>,
    /// Of that instance.
    pub tenant: Option<Text>,
    /// The id that the file gives the task.
    pub node: Text,
    /// What the task sees.
    pub variables: Variables,
    /// This one included.
    pub attempts_left: u32,
    /// Of the last failure.
    pub error: Option<Text>,
    /// When other workers may take it.
    pub leased_until: Timestamp,
}

/// What follows a worker's failure. What is not given follows the task's retry cycle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retry {
    /// With none left, the job is an incident.
    pub attempts_left: Option<u32>,
    /// The wait before the next attempt.
    pub after: Option<Duration>,
}

impl Fetch {
    /// One job on this topic, for five minutes, with all its variables.
    pub fn topic(topic: impl Into<Text>) -> Self {
        Self { topic: topic.into(), tenant: None, limit: 1, lease: Duration::from_mins(5), variables: None }
    }

    /// Only the jobs of this tenant or, given the empty text, of none.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        Self { tenant: Some(tenant.into()), ..self }
    }

    /// Up to this many jobs.
    pub fn limit(self, limit: u32) -> Self {
        Self { limit, ..self }
    }

    /// For this long.
    pub fn lease(self, lease: Duration) -> Self {
        Self { lease, ..self }
    }

    /// With only these variables.
    pub fn variables(self, names: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self { variables: Some(names.into_iter().map(Into::into).collect()), ..self }
    }
}

impl From<&str> for Fetch {
    fn from(topic: &str) -> Self {
        Self::topic(topic)
    }
}

impl Engine {
    /// Acts as the worker with this name, which no other worker should have.
    pub fn worker(&self, name: impl Into<Text>) -> Worker {
        Worker { engine: self.clone(), name: name.into() }
    }
}

impl Worker {
    /// Leases jobs that are due, highest priority first. It does not wait for any.
    pub fn fetch(&self, fetch: impl Into<Fetch>) -> Result<Vec<WorkerJob>> {
        let mut fetch = fetch.into();
        if let Some(permit) = self.engine.permit() {
            permit.require_topic(&fetch.topic)?;
            self.engine.tenant_for(fetch.tenant.as_deref())?;
            fetch = self.engine.confined(fetch, Fetch::tenant);
        }
        let operation = Operation { subject: Some(&fetch.topic), ..Operation::needing(Right::Work, "fetch-jobs") };
        self.engine.perform_unkeyed(operation, || self.lease_due(&fetch))
    }

    /// Keeps a job for this long from now.
    pub fn renew(&self, job: Id, lease: Duration) -> Result<()> {
        self.report("renew-job", job, |now| WorkerAction::Renew(later(now, lease).into())).map(drop)
    }

    /// Gives a job back undone.
    pub fn release(&self, job: Id) -> Result<()> {
        self.report("release-job", job, |_| WorkerAction::Release).map(drop)
    }

    /// Completes a job, and runs its instance until it waits or ends.
    pub fn complete(&self, job: Id, input: impl Into<Input>) -> Result<Progress> {
        let input = input.into();
        self.report("complete-job", job, |_| WorkerAction::Complete(input.clone()))
    }

    /// Reports a technical failure.
    pub fn fail(&self, job: Id, error: impl Into<Text>, retry: Retry) -> Result<()> {
        let error = error.into();
        let action = |now| WorkerAction::Fail {
            error: error.clone(),
            attempts_left: retry.attempts_left,
            retry_at: retry.after.map(|wait| later(now, wait).into()),
        };
        self.report("fail-job", job, action).map(drop)
    }

    /// Raises a business error, for the model to catch.
    pub fn raise(&self, job: Id, error: BusinessError) -> Result<Progress> {
        self.report("raise-job-error", job, |_| WorkerAction::Raise(error.clone()))
    }

    /// The action depends on the time, and a repeat of the request must still look the same.
    fn report(&self, name: &'static str, job: Id, action: impl Fn(Timestamp) -> WorkerAction) -> Result<Progress> {
        let at = |time| [Command::Worker(job.local, self.name.clone(), action(time))];
        let commands = at(self.engine.now());
        let operation = Operation { target: Some(job), commands: &commands, ..Operation::needing(Right::Work, name) };
        let run = |key: Option<&_>| self.engine.run_commands(key, job, &commands);
        self.engine.perform(operation, |print| print.commands(&at(Timestamp::UNIX_EPOCH)), run)
    }

    /// Tries until it has some jobs, or finds none that it has not lost to another worker already.
    fn lease_due(&self, fetch: &Fetch) -> Result<Vec<WorkerJob>> {
        let (runtime, mut lost) = (&self.engine.runtime, Vec::new());
        loop {
            let now = runtime.now();
            let due = runtime.store.worker_jobs(&fetch.topic, fetch.tenant.as_deref(), now.into(), fetch.limit)?;
            if due == lost {
                return Ok(Vec::new());
            }
            let until = later(now, fetch.lease).into();
            let order =
                |&job| self.engine.order(None, Target::Running(job), move |stage| self.lease(stage, job, until, fetch));
            let (mut leased, mut failure) = (Vec::new(), None);
            for result in runtime.execute_all(due.iter().map(order)) {
                match result {
                    Ok(job) => leased.push(job),
                    Err(Error::Refused(_)) => {}
                    Err(error) => failure = Some(error),
                }
            }
            match failure {
                _ if !leased.is_empty() => return Ok(leased),
                Some(error) => return Err(error),
                None => lost = due,
            }
        }
    }

    fn lease(&self, stage: &mut Stage, id: Id, until: Moment, fetch: &Fetch) -> Result<WorkerJob> {
        stage.run(Command::Worker(id.local, self.name.clone(), WorkerAction::Lease(until)))?;
        let job =
            stage.state().tables().jobs.get(&id.local).ok_or_else(|| stage.state().not_found("job", id.local))?.clone();
        let (instance, definition) = stage.instance(job.instance)?;
        let (business_key, tenant) = (instance.business_key.clone(), instance.tenant.clone());
        let mut variables = stage.execution(job.token)?.worker_inputs()?;
        if let Some(wanted) = &fetch.variables {
            variables.retain(|name, _| wanted.contains(name));
        }
        Ok(WorkerJob {
            id,
            instance: id.family.id(job.instance),
            business_key,
            tenant,
            node: definition.definition[job.node].id.clone(),
            variables,
            attempts_left: job.attempts_left,
            error: job.error,
            leased_until: until.into(),
        })
    }
}
