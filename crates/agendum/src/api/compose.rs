//! Several operations on one instance, as one command.

use agendum_core::{Command, Id, Input, LocalId, State, TaskAction};
use agendum_expr::{Text, Value, Variables};
use agendum_model::Placement;

use super::perform::instance_of;
use crate::runtime::{Stage, Target};
use crate::view::View;
use crate::{Engine, Operation, Progress, Refusal, Result, Right};

/// The instance inside [`Engine::atomically`]. Each operation sees what those before it did.
///
/// If one fails, the whole command does, even if the closure ignores the error.
pub struct Unit<'u, 's, 'a> {
    stage: &'u mut Stage<'s, 'a>,
    view: &'u View,
}

/// Composition.
impl Engine {
    /// Runs commands on an instance and those it called. All of them take effect, or none.
    pub fn execute(&self, instance: Id, commands: &[Command]) -> Result<Progress> {
        if !self.may(Right::Drive)
            && commands.iter().any(|it| matches!(it, Command::Comment { .. } | Command::Attach(..)))
        {
            self.admit_reader(instance)?;
        }
        self.command("execute", instance, commands)
    }

    /// Lets a closure work on an instance and those it called. All that it does takes effect, or nothing.
    ///
    /// The closure runs again if another process changed the instance meanwhile. A request key cannot tell one
    /// closure from another.
    pub fn atomically(&self, instance: Id, mut work: impl FnMut(&mut Unit) -> Result<()>) -> Result<Progress> {
        let operation = Operation { target: Some(instance), ..Operation::needing(Right::Drive, "atomically") };
        self.perform(operation, std::convert::identity, |key| {
            let view = self.view(instance.family)?;
            self.runtime.execute(self.order(key, Target::Running(instance), |stage| {
                stage.confirm()?;
                let instance = instance_of(stage.state(), instance.local)?;
                work(&mut Unit { stage, view: &view })?;
                Ok(Progress::of(instance, stage.state()))
            }))
        })
    }
}

impl Unit<'_, '_, '_> {
    /// Runs any command.
    pub fn run(&mut self, command: Command) -> Result<()> {
        self.stage.run(command)
    }

    /// Like [`Engine::claim`].
    pub fn claim(&mut self, task: Id, user: impl Into<Text>) -> Result<()> {
        self.run(Command::Task(self.local(task)?, TaskAction::Claim(user.into())))
    }

    /// Like [`Engine::complete`].
    pub fn complete(&mut self, task: Id, input: impl Into<Input>) -> Result<()> {
        self.run(Command::Task(self.local(task)?, TaskAction::Complete(input.into())))
    }

    /// Like [`Engine::trigger`].
    pub fn trigger(&mut self, token: Id, input: impl Into<Input>) -> Result<()> {
        self.run(Command::Trigger(self.local(token)?, input.into()))
    }

    /// Like [`Engine::comment`].
    pub fn comment(&mut self, on: Id, text: impl Into<Text>) -> Result<()> {
        self.run(Command::Comment { on: self.local(on)?, text: text.into(), kind: None })
    }

    /// Like [`Engine::set_variables`].
    pub fn set_variables(&mut self, on: Id, variables: Variables) -> Result<()> {
        self.run(Command::SetVariables(self.local(on)?, variables, Placement::Nearest))
    }

    /// Like [`Engine::variable`].
    pub fn variable(&mut self, of: Id, name: &str) -> Result<Option<Value>> {
        let of = self.local(of)?;
        Ok(self.stage.execution(of)?.get(name, Placement::Nearest)?.filter(|_| self.view.at(of).shows(name)))
    }

    /// The tasks that are open now, oldest first.
    pub fn tasks(&self) -> Vec<Id> {
        self.state().tables().tasks.iter().map(|(&task, _)| self.state().family().id(task)).collect()
    }

    /// The state as it is now. Field permissions do not apply to it.
    pub fn state(&self) -> &State {
        self.stage.state()
    }

    fn local(&self, id: Id) -> Result<LocalId> {
        let own = self.state().family().id(LocalId::ROOT);
        if id.family != own.family {
            return Err(Refusal::Invalid(format!("{id} is not part of instance {own}")).into());
        }
        Ok(id.local)
    }
}
