//! Which commands an account may give.

use agendum_core::approval::DECISIONS;
use agendum_core::{Command, Id, Input, JobAction, LocalId, State, Step, TaskAction, Work};
use agendum_expr::{Text, Value};
use agendum_model::{Definition, NodeKind, Placement};

use super::{Permit, Right};
use crate::error::not_found;
use crate::{Error, Result};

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
            Command::Approval(on, request) => self.admit_input(&request.input, *on, step),
            Command::Task(task, TaskAction::Claim(user)) if step.actor() == Some(user) => {
                Ok(step.require_candidate(*task).or_else(|_| step.require_holder(*task))?)
            }
            // Nobody could take a task again that was never offered.
            Command::Task(task, TaskAction::Unclaim) => {
                Ok(step.require_holder(*task).and_then(|()| step.require_candidate(*task))?)
            }
            Command::Task(task, TaskAction::Complete(input) | TaskAction::Resolve(input) | TaskAction::Save(input)) => {
                step.require_holder(*task)?;
                self.admit_input(input, *task, step)
            }
            Command::Task(task, TaskAction::Delegate(_) | TaskAction::Raise(_)) => Ok(step.require_holder(*task)?),
            Command::SetVariables(task, variables, _) if step.state().tables().tasks.contains(task) => {
                step.require_holder(*task)?;
                self.admit_input(&variables.clone().into(), *task, step)
            }
            Command::RemoveVariables(task, names, _) if step.state().tables().tasks.contains(task) => {
                step.require_holder(*task)?;
                let definition = step.execution(*task)?.definition();
                names
                    .iter()
                    .find(|name| is_kept_by_engine(definition, name))
                    .map_or(Ok(()), |name| Err(self.forgery(name)))
            }
            _ => self.require(Right::Drive),
        }
    }

    /// A person may give their own name where the engine would put it, and nothing else that the engine keeps.
    pub(crate) fn admit_starting(&self, starter: &Text, input: &Input, definition: &Definition) -> Result<()> {
        let forged =
            writes(input).find(|(name, value)| is_kept_by_engine(definition, name) && value.as_str() != Some(starter));
        forged.map_or(Ok(()), |(name, _)| Err(self.forgery(name)))
    }

    fn admit_input(&self, input: &Input, at: LocalId, step: &mut Step) -> Result<()> {
        let mut execution = step.execution(at)?;
        let definition = execution.definition();
        // Only a chart asks people for the way out. Elsewhere, naming a flow would pass its condition by.
        if input.flow.is_some() && definition.chart().is_none() {
            return Err(self.refusal("may not choose the flow to leave by"));
        }
        // A form may send back what it showed.
        for (name, value) in writes(input).filter(|(name, _)| is_kept_by_engine(definition, name)) {
            if execution.get(name, Placement::Nearest)?.is_none_or(|old| !old.same_as(value)) {
                return Err(self.forgery(name));
            }
        }
        Ok(())
    }

    fn forgery(&self, name: &str) -> Error {
        self.refusal(format_args!("may not change `{name}`, which the engine keeps"))
    }
}

fn writes(input: &Input) -> impl Iterator<Item = (&Text, &Value)> {
    input.variables.iter().chain(&input.local).chain(&input.transient)
}

/// Who started a request and what its steps decided are what later steps trust.
fn is_kept_by_engine(definition: &Definition, name: &str) -> bool {
    let start = definition.initial().map(|start| &definition[start].kind);
    name == DECISIONS || matches!(start, Some(NodeKind::Start(start)) if start.initiator.as_deref() == Some(name))
}
