//! Work for people.

use agendum_core::{BusinessError, Command, Id, Input, Link, TaskAction, TaskChange};
use agendum_expr::Text;

use super::perform::instance_of;
use crate::{Engine, Progress, Result};

/// Tasks. Only in the light formats does the engine check that the acting user is one of a task's actors.
impl Engine {
    /// Gives a task to a user, unless another holds it.
    pub fn claim(&self, task: Id, user: impl Into<Text>) -> Result<()> {
        self.on_task("claim", task, TaskAction::Claim(user.into())).map(drop)
    }

    /// Takes a task from whoever holds it.
    pub fn unclaim(&self, task: Id) -> Result<()> {
        self.on_task("unclaim", task, TaskAction::Unclaim).map(drop)
    }

    /// Gives a task to a user, whoever holds it.
    pub fn assign(&self, task: Id, user: impl Into<Text>) -> Result<()> {
        self.on_task("assign", task, TaskAction::Change(TaskChange::Assignee(Some(user.into())))).map(drop)
    }

    /// Lends a task to a user, who [resolves](Self::resolve) it.
    pub fn delegate(&self, task: Id, user: impl Into<Text>) -> Result<()> {
        self.on_task("delegate", task, TaskAction::Delegate(user.into())).map(drop)
    }

    /// Hands a delegated task back to its owner.
    pub fn resolve(&self, task: Id, input: impl Into<Input>) -> Result<()> {
        self.on_task("resolve", task, TaskAction::Resolve(input.into())).map(drop)
    }

    /// Takes data, and leaves the task open.
    pub fn save(&self, task: Id, input: impl Into<Input>) -> Result<()> {
        self.on_task("save", task, TaskAction::Save(input.into())).map(drop)
    }

    /// Completes a task, and runs its instance until it waits or ends. `input` can be plain variables.
    pub fn complete(&self, task: Id, input: impl Into<Input>) -> Result<Progress> {
        self.on_task("complete", task, TaskAction::Complete(input.into()))
    }

    /// Raises a business error at a task, for the model to catch.
    pub fn raise(&self, task: Id, error: BusinessError) -> Result<Progress> {
        self.on_task("raise", task, TaskAction::Raise(error))
    }

    /// Changes a task's name, owner, priority, due date and the like, all at once.
    pub fn change_task(&self, task: Id, changes: impl IntoIterator<Item = TaskChange>) -> Result<()> {
        let command = |change| Command::Task(task.local, TaskAction::Change(change));
        self.command("change-task", task, &changes.into_iter().map(command).collect::<Vec<_>>()).map(drop)
    }

    /// The candidates and other people tied to an open task or a running instance.
    pub fn links(&self, of: Id) -> Result<Vec<Link>> {
        self.inspect(of, |stage| {
            instance_of(stage.state(), of.local)?;
            Ok(stage.state().links(of.local).cloned().collect())
        })
    }

    /// Ties a user or a group to a task or an instance.
    pub fn link(&self, to: Id, link: Link) -> Result<()> {
        self.command("link", to, &[Command::Link(to.local, link)]).map(drop)
    }

    /// Removes a link.
    pub fn unlink(&self, from: Id, link: Link) -> Result<()> {
        self.command("unlink", from, &[Command::Unlink(from.local, link)]).map(drop)
    }

    fn on_task(&self, name: &'static str, task: Id, action: TaskAction) -> Result<Progress> {
        self.command(name, task, &[Command::Task(task.local, action)])
    }
}
