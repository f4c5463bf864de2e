//! Light flows with no nodes, whose tasks the caller adds while they run.

use agendum_core::{Command, Id};
use agendum_expr::{Text, Value, Variables};
use agendum_formats::free_flow;
use jiff::Timestamp;

use crate::runtime::Target;
use crate::{Engine, Operation, Progress, Result, Right};

/// A step to add to a free flow.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewTask {
    node: &'static str,
    locals: Variables,
}

impl NewTask {
    /// One task, which any of the actors can complete. With no actors, anyone can.
    pub fn any_of(name: impl Into<Text>, actors: impl IntoIterator<Item: Into<Text>>) -> Self {
        let actors: Vec<_> = actors.into_iter().map(|actor| Value::Text(actor.into())).collect();
        // All are set, so that no variable of the instance shows through.
        let mut locals = Variables::new();
        locals.extend([free_flow::FORM, free_flow::DUE].map(|name| (name, Value::Null)));
        Self { node: free_flow::ANY_SIGN, locals }.with(free_flow::NAME, name.into()).with(free_flow::ACTORS, actors)
    }

    /// A task for each of the actors.
    pub fn all_of(name: impl Into<Text>, actors: impl IntoIterator<Item: Into<Text>>) -> Self {
        Self { node: free_flow::ALL_SIGN, ..Self::any_of(name, actors) }
    }

    /// Gives it a form key.
    pub fn form(self, key: impl Into<Text>) -> Self {
        self.with(free_flow::FORM, key.into())
    }

    /// Gives it a deadline.
    pub fn due(self, time: Timestamp) -> Self {
        self.with(free_flow::DUE, Value::Date(time))
    }

    fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.locals.insert(name, value.into());
        self
    }
}

/// Free flows.
impl Engine {
    /// Adds a step to a running free flow, and returns the tasks that this opened.
    pub fn add_task(&self, instance: Id, task: NewTask) -> Result<Vec<Id>> {
        let commands = [Command::StartAdHoc(instance.local, task.node.into(), task.locals)];
        let operation =
            Operation { target: Some(instance), commands: &commands, ..Operation::needing(Right::Drive, "add-task") };
        self.perform(
            operation,
            |print| print.commands(&commands),
            |key| {
                self.runtime.execute(self.order(key, Target::Running(instance), |stage| {
                    let newest = stage.state().tables().tasks.iter().map(|(id, _)| *id).max();
                    stage.run(commands[0].clone())?;
                    let opened = stage.state().tables().tasks.iter().filter(|(id, _)| Some(**id) > newest);
                    Ok(opened.map(|(id, _)| instance.family.id(*id)).collect())
                }))
            },
        )
    }

    /// Ends a free flow that has no open task.
    pub fn finish(&self, instance: Id) -> Result<Progress> {
        self.command("finish", instance, &[Command::CompleteAdHoc(instance.local)])
    }
}
