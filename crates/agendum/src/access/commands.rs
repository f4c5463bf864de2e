//! Which commands an account may give.

use agendum_core::{Command, Id, Input, JobAction, LocalId, State, Step, TaskAction, Work};

use super::{Permit, Right};
use crate::Result;
use crate::error::not_found;

impl Permit {
    /// Speaks of another tenant's family as if it were not there.
    pub(crate) fn admit_to(&self, state: &State, target: Id) -> Result<()> {
        let instances = || state.tables().instances.iter();
        match instances().next().is_none_or(|(_, first)| self.reaches(first.tenant.as_deref())) {
            true => Ok(()),
            false => Err(not_found("running instance that has", target)),
        }
    }

    pub(crate) fn admit(&self, command: &Command, step: &mut Step) -> Result<()> {
        match command {
            Command::Start(_) | Command::Comment { .. } | Command::Attach(..) => self.require(Right::Participate),
            Command::Repair(..) => self.require(Right::Operate),
            Command::Worker(job, ..) => match step.state().tables().jobs.get(job).map(|job| &job.work) {
                Some(Work::Worker(topic)) => self.require_topic(topic),
                _ => self.require(Right::Work),
            },
            Command::Job(_, JobAction::Retry(_) | JobAction::Reschedule(_) | JobAction::Unlock)
            | Command::Job(_, JobAction::SetAttempts(_) | JobAction::Prioritise(_)) => self.require(Right::Drive),
            Command::Approval(..) | Command::Task(..) | Command::SetVariables(..) | Command::RemoveVariables(..)
                if !self.has(Right::Drive) =>
            {
                self.require(Right::Participate)?;
                self.admit_person(command, step)
            }
            Command::Approval(..)
            | Command::Task(..)
            | Command::SetVariables(..)
            | Command::RemoveVariables(..)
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
            | Command::Steer(..) => self.require(Right::Drive),
            _ => self.require(Right::Operate),
        }
    }

    /// People work through the tasks that they hold. The core checks approval operations for every caller.
    fn admit_person(&self, command: &Command, step: &mut Step) -> Result<()> {
        match command {
            Command::Approval(on, request) => self.admit_choice(&request.input, *on, step),
            Command::Task(task, TaskAction::Claim(user)) if step.actor() == Some(user) => {
                Ok(step.require_candidate(*task).or_else(|_| step.require_holder(*task))?)
            }
            // Nobody could take a task again that was never offered.
            Command::Task(task, TaskAction::Unclaim) => {
                Ok(step.require_holder(*task).and_then(|()| step.require_candidate(*task))?)
            }
            Command::Task(task, TaskAction::Complete(input) | TaskAction::Resolve(input) | TaskAction::Save(input)) => {
                step.require_holder(*task)?;
                self.admit_choice(input, *task, step)
            }
            Command::Task(task, TaskAction::Delegate(_) | TaskAction::Raise(_)) => Ok(step.require_holder(*task)?),
            Command::SetVariables(task, ..) | Command::RemoveVariables(task, ..)
                if step.state().tables().tasks.contains(task) =>
            {
                Ok(step.require_holder(*task)?)
            }
            _ => self.require(Right::Drive),
        }
    }

    /// Only a chart asks people for the way out. Elsewhere, naming a flow would pass its condition by.
    fn admit_choice(&self, input: &Input, at: LocalId, step: &mut Step) -> Result<()> {
        match input.flow.is_none() || step.execution(at)?.definition().chart().is_some() {
            true => Ok(()),
            false => Err(self.refusal("may not choose the flow to leave by")),
        }
    }
}
