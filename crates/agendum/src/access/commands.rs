//! Which commands an account may give.

use agendum_core::{BusinessError, Command, Id, Input, JobAction, LocalId, State, Step, TaskAction, Work};

use super::writing::Writing;
use super::{Permit, Right};
use crate::Result;
use crate::error::not_running;
use crate::host::Liaison;

impl Permit {
    /// Speaks of another tenant's family as if it were not there.
    pub(crate) fn admit_to(&self, state: &State, target: Id) -> Result<()> {
        let instances = || state.tables().instances.iter();
        match instances().next().is_none_or(|(_, first)| self.reaches(first.tenant.as_deref())) {
            true => Ok(()),
            false => Err(not_running(target)),
        }
    }

    /// Refuses what the account could do to no instance. Whether the instance is there must not show in that.
    pub(crate) fn admit_kind(&self, command: &Command) -> Result<()> {
        self.require(match command {
            Command::Start(_)
            | Command::Comment { .. }
            | Command::Attach(..)
            | Command::Approval(..)
            | Command::Task(..)
            | Command::SetVariables(..)
            | Command::RemoveVariables(..) => Right::Participate,
            Command::Worker(..) => Right::Work,
            Command::Job(_, JobAction::Retry(_) | JobAction::Reschedule(_) | JobAction::Unlock)
            | Command::Job(_, JobAction::SetAttempts(_) | JobAction::Prioritise(_))
            | Command::Instance(..)
            | Command::Trigger(..)
            | Command::Message(..)
            | Command::Signal(..)
            | Command::SignalLater(..)
            | Command::Retract { .. }
            | Command::Link(..)
            | Command::Unlink(..)
            | Command::StartAdHoc(..)
            | Command::CompleteAdHoc(_)
            | Command::Steer(..) => Right::Drive,
            _ => Right::Operate,
        })
    }

    pub(crate) fn admit(&self, command: &Command, step: &mut Step, liaison: &Liaison) -> Result<()> {
        self.admit_kind(command)?;
        match command {
            Command::Worker(job, ..) => match step.state().tables().jobs.get(job).map(|job| &job.work) {
                Some(Work::Worker(topic)) => self.require_topic(topic),
                _ => Ok(()),
            },
            Command::Approval(..) | Command::Task(..) | Command::SetVariables(..) | Command::RemoveVariables(..)
                if !self.has(Right::Drive) =>
            {
                self.admit_person(command, step, liaison)
            }
            _ => Ok(()),
        }
    }

    /// People work through the tasks that they hold. The core checks approval operations for every caller.
    fn admit_person(&self, command: &Command, step: &mut Step, liaison: &Liaison) -> Result<()> {
        let is_task = |id| step.state().tables().tasks.contains(id);
        match command {
            Command::Approval(task, request) if is_task(task) => self.admit_input(&request.input, *task, step, liaison),
            // An operation on a whole instance takes no data.
            Command::Approval(..) => Ok(()),
            Command::Task(task, TaskAction::Claim(user)) if step.actor() == Some(user) => {
                Ok(step.require_candidate(*task).or_else(|_| step.require_holder(*task))?)
            }
            // Nobody could take a task again that was never offered.
            Command::Task(task, TaskAction::Unclaim) => {
                Ok(step.require_holder(*task).and_then(|()| step.require_candidate(*task))?)
            }
            Command::Task(task, TaskAction::Complete(input) | TaskAction::Resolve(input) | TaskAction::Save(input)) => {
                step.require_holder(*task)?;
                self.admit_input(input, *task, step, liaison)
            }
            Command::Task(task, TaskAction::Delegate(_)) => Ok(step.require_holder(*task)?),
            Command::Task(task, TaskAction::Raise(BusinessError { variables, .. }))
            | Command::SetVariables(task, variables, _)
                if is_task(task) =>
            {
                step.require_holder(*task)?;
                self.admit_writings(*task, (step, liaison), |_, _| variables.iter().map(Writing::set).collect())
            }
            Command::RemoveVariables(task, names, _) if is_task(task) => {
                step.require_holder(*task)?;
                self.admit_writings(*task, (step, liaison), |_, _| names.iter().map(Writing::remove).collect())
            }
            _ => self.require(Right::Drive),
        }
    }

    fn admit_input(&self, input: &Input, task: LocalId, step: &mut Step, liaison: &Liaison) -> Result<()> {
        // Only a chart asks people for the way out. Elsewhere, naming a flow would pass its condition by.
        if input.flow.is_some() && step.execution(task)?.definition().chart().is_none() {
            return Err(self.refusal("may not choose the flow to leave by"));
        }
        self.admit_writings(task, (step, liaison), |model, at| Writing::all_in(input, model, at))
    }
}
