//! What a handler, a script or an expression sees of its family, and can do to it.

mod context;
mod objects;

use agendum_expr::{Expression, Text, Value, Variables};
use agendum_model::{Definition, Flow, Node, Placement, Source};

use crate::element::{user_task, worker};
use crate::step::{At, Op};
use crate::{
    Broadcast, Command, Error, Event, Id, Instance, Link, LocalId, Occasion, Party, Result, State, Step, Task,
    TaskChange,
};

/// A token or a task in the middle of a command. What is done through it commits with that command or not at all.
pub struct Execution<'s, 'a> {
    pub(crate) step: &'s mut Step<'a>,
    pub(crate) at: At<'a>,
    /// Why an expression or a script was aborted.
    failure: Option<Error>,
}

impl<'s, 'a> Execution<'s, 'a> {
    pub(crate) fn new(step: &'s mut Step<'a>, at: At<'a>) -> Self {
        Self { step, at, failure: None }
    }

    pub fn state(&self) -> &State {
        self.step.state
    }

    /// The command that this is part of. Commands must be [submitted](Self::submit) to it, and not run.
    pub fn step(&mut self) -> &mut Step<'a> {
        self.step
    }

    pub fn occasion(&self) -> &Occasion {
        &self.step.occasion
    }

    /// Gives the result of the handler that is running.
    pub fn answer(&mut self, value: Value) {
        self.step.answer = value;
    }

    pub fn token_id(&self) -> Id {
        self.step.id(self.at.token)
    }

    pub fn instance_id(&self) -> Id {
        self.step.id(self.at.instance)
    }

    /// Only a task listener, or a task's form, has a task.
    pub fn task_id(&self) -> Option<Id> {
        self.at.task.map(|task| self.step.id(task))
    }

    pub fn instance(&self) -> Result<&Instance> {
        self.step.instance(self.at.instance)
    }

    pub fn task(&self) -> Option<&Task> {
        self.step.task(self.at.task?).ok()
    }

    pub fn definition(&self) -> &'a Definition {
        self.at.definition
    }

    pub fn node(&self) -> &'a Node {
        self.at.node
    }

    /// The flow whose condition or listener is running.
    pub fn flow(&self) -> Option<&'a Flow> {
        self.at.flow.map(|flow| &self.at.definition[flow])
    }

    /// For a listener: `start`, `take`, `create` and so on.
    pub fn event_name(&self) -> Option<&'a str> {
        self.at.event
    }

    /// What an action of a chart is running for.
    pub fn scene(&self) -> &crate::Scene {
        &self.step.steering.scene
    }

    /// The variable of this name: the nearest, a local one or a transient one.
    pub fn get(&mut self, name: &str, placement: Placement) -> Result<Option<Value>> {
        self.step.variable_in(self.at, name, placement)
    }

    /// The stored variables that can be seen from here, only the local ones, or only the transient ones.
    pub fn variables(&mut self, placement: Placement) -> Result<Variables> {
        self.step.variables(self.at, placement)
    }

    pub fn set(&mut self, name: impl Into<Text>, value: impl Into<Value>, placement: Placement) -> Result<()> {
        self.step.set_variable(self.at, name.into(), value.into(), placement)
    }

    pub fn remove(&mut self, name: impl Into<Text>, placement: Placement) -> Result<()> {
        self.step.remove_variable(self.at, name.into(), placement)
    }

    /// Computes a handler's field.
    pub fn evaluate(&mut self, source: &Source) -> Result<Value> {
        self.step.compute(self.at, source)
    }

    pub fn evaluate_expression(&mut self, expression: &Expression) -> Result<Value> {
        self.step.evaluate(self.at, expression)
    }

    /// Changes the task that a listener runs for. That runs no further listeners.
    pub fn change_task(&mut self, change: TaskChange) -> Result<()> {
        let task = self.own_task()?;
        user_task::change(self.step, task, change)
    }

    /// Adds a candidate, or another link, to the task that a listener runs for.
    pub fn link_task(&mut self, link: Link) -> Result<()> {
        let task = self.own_task()?;
        if let Party::User(user) = &link.party {
            self.step.involve(self.at.instance, user)?;
        }
        self.step.link(task, link)
    }

    /// Gives the family a command, as part of the current one. One that moves tokens waits until the handler's own
    /// move is over, and fails the whole command if it is refused then.
    pub fn submit(&mut self, command: Command) -> Result<()> {
        if !command.moves_tokens() {
            return self.step.dispatch(command);
        }
        let root = At { token: LocalId::ROOT, ..self.at };
        self.step.plan(root, Op::Command(Box::new(command)));
        Ok(())
    }

    /// Sends a signal to the other families of a tenant, once this command has committed.
    pub fn broadcast(&mut self, broadcast: Broadcast) -> Result<()> {
        self.step.emit(Event::Broadcast(Box::new(broadcast)))
    }

    /// The variables that a worker is given with this token's job: all, or those with these names.
    pub fn worker_inputs(&mut self, names: Option<&[Text]>, placement: Placement) -> Result<Variables> {
        worker::inputs(self.step, self.at, names, placement)
    }

    fn own_task(&self) -> Result<LocalId> {
        self.at.task.ok_or_else(|| self.step.wrong_state(self.at.token, "has no task here"))
    }
}
