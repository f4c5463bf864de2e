//! Jobs that programs outside the engine do.

mod fetch;
mod leasing;

use std::time::Duration;

use agendum_core::{BusinessError, Command, Id, Input, WorkerAction, WorkerError};
use agendum_expr::{Text, Value};
use jiff::Timestamp;

pub use self::fetch::Fetch;
pub(crate) use self::leasing::Claims;
pub use self::leasing::WorkerJob;
use crate::clock::later;
use crate::runtime::{Stage, Target};
use crate::{
    Engine, Error, Job, JobQuery, Operation, Placement, Progress, Result, Right, StateRefusal, Test, WorkOffered,
};

/// A named worker. It holds the jobs that it fetches until their leases run out and another worker takes them.
///
/// A lease also belongs to the user that the handle [acts as](Engine::as_user). Another user cannot report on it, even
/// under the same worker's name.
#[derive(Clone, Debug)]
pub struct Worker {
    engine: Engine,
    name: Text,
}

/// What follows a worker's failure. What is not given follows the task's retry cycle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retry {
    /// With none left, the job is an incident.
    pub attempts_left: Option<u32>,
    /// The wait before the next attempt.
    pub after: Option<Duration>,
}

impl Engine {
    /// Acts as the worker with this name, which no other worker should have.
    pub fn worker(&self, name: impl Into<Text>) -> Worker {
        Worker { engine: self.clone(), name: name.into() }
    }

    /// A future, for any runtime, that resolves once a job on one of these topics may have become available. It holds
    /// no thread. Make it before the fetch that may find nothing, so that no job slips in between.
    ///
    /// This engine's commits resolve it at once; the end of a lease or a wait, and other processes' commits, within a
    /// second.
    pub fn work_offered(&self, topics: impl IntoIterator<Item = impl Into<Text>>) -> Result<WorkOffered> {
        self.require(Right::Work)?;
        self.runtime.offers.wait(topics.into_iter().map(Into::into).collect(), &self.runtime.store)
    }
}

impl Worker {
    /// Leases jobs that are due. It does not wait for any; [`Engine::work_offered`] does.
    pub fn fetch(&self, fetch: impl Into<Fetch>) -> Result<Vec<WorkerJob>> {
        let fetch = self.engine.confined(fetch.into(), Fetch::tenant);
        if let Some(permit) = self.engine.permit() {
            fetch.topics().try_for_each(|topic| permit.require_topic(topic))?;
        }
        let subject = fetch.topics().next().map(Text::as_str);
        let operation = Operation { subject, ..Operation::needing(Right::Work, "fetch-jobs") };
        self.engine.perform_unkeyed(operation, || self.lease_due(&fetch))
    }

    /// Leases one job by its id, or renews the lease if this worker has it.
    pub fn lease(&self, job: Id, lease: Duration) -> Result<()> {
        match self.renew(job, lease) {
            Err(error) if error.code() == "lease-lost" => {
                self.report("lease-job", job, |now| WorkerAction::Lease(later(now, lease).into())).map(drop)
            }
            renewed => renewed,
        }
    }

    /// Keeps a job for this long from now.
    pub fn renew(&self, job: Id, lease: Duration) -> Result<()> {
        self.report("renew-job", job, |now| WorkerAction::Renew(later(now, lease).into())).map(drop)
    }

    /// Gives a job back undone.
    pub fn release(&self, job: Id) -> Result<()> {
        self.report("release-job", job, |_| WorkerAction::Release).map(drop)
    }

    /// Gives back all the jobs that it holds among those that a query finds, and counts them.
    pub fn release_all(&self, among: JobQuery) -> Result<usize> {
        let held = among.filter(Job::WORKER, Test::Equal(self.name.clone()));
        self.engine.perform_unkeyed(Operation::needing(Right::Work, "release-jobs"), || {
            self.engine.jobs(held.clone())?.iter().try_fold(0, |count, job| match self.release(job.id) {
                Ok(()) => Ok(count + 1),
                Err(Error::Refused(_)) => Ok(count),
                Err(error) => Err(error),
            })
        })
    }

    /// Completes a job, and runs its instance until it waits or ends.
    pub fn complete(&self, job: Id, input: impl Into<Input>) -> Result<Progress> {
        let input = input.into();
        self.report("complete-job", job, |_| WorkerAction::Complete(input.clone()))
    }

    /// Completes a job, and lets the engine go on in a job of its own. What fails there is tried again without the
    /// worker, and in the end is an incident.
    pub fn hand_in(&self, job: Id, input: impl Into<Input>) -> Result<()> {
        let input = input.into();
        self.report("hand-in-job", job, |_| WorkerAction::HandIn(input.clone())).map(drop)
    }

    /// One of the variables that come with a job that it holds, such as a large one that it left out of its fetch.
    pub fn variable(&self, job: Id, name: &str) -> Result<Option<Value>> {
        let token = self.engine.job(job)?.token.local;
        let look = |stage: &mut Stage| {
            let held = stage.state().tables().jobs.get(&job.local);
            if !held.is_some_and(|held| held.is_held_by(&self.name, self.engine.actor())) {
                return Err(StateRefusal::LeaseLost { job, worker: self.name.clone() }.into());
            }
            Ok(stage.execution(token)?.worker_inputs(Some(&[name.into()]), Placement::Nearest)?.remove(name))
        };
        self.engine.runtime.inspect(self.engine.order(None, Target::Running(job), look))
    }

    /// Reports a technical failure.
    pub fn fail(&self, job: Id, error: impl Into<WorkerError>, retry: Retry) -> Result<()> {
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
}
