//! Comments and files on tasks and instances.

use agendum_core::{Command, Enclosure, Id};
use agendum_expr::Text;

use crate::error::not_found;
use crate::runtime::Target;
use crate::{Engine, Operation, Result, Right};

/// Comments and attachments. [`Engine::history`] lists both.
impl Engine {
    /// Adds the acting user's remark to an open task or a running instance, and returns its id.
    pub fn comment(&self, on: Id, text: impl Into<Text>) -> Result<Id> {
        self.comment_of_kind(on, text, None)
    }

    /// The same, with the host's own word for what sort of comment it is.
    pub fn comment_of_kind(&self, on: Id, text: impl Into<Text>, kind: Option<Text>) -> Result<Id> {
        self.add_remark("comment", on, Command::Comment { on: on.local, text: text.into(), kind })
    }

    /// Adds a file or a link to an open task or a running instance. [`Engine::attachment`] takes the returned id.
    pub fn attach(&self, on: Id, enclosure: Enclosure) -> Result<Id> {
        self.add_remark("attach", on, Command::Attach(on.local, Box::new(enclosure)))
    }

    /// Takes a comment or an attachment out of a running instance's history. The journal keeps it.
    pub fn retract(&self, id: Id) -> Result<()> {
        let history = self.history(id)?;
        let comments = history.comments.iter().map(|comment| (comment.id, comment.instance));
        let mut remarks = comments.chain(history.attachments.iter().map(|file| (file.id, file.instance)));
        let (_, on) = remarks.find(|(own, _)| *own == id).ok_or_else(|| not_found("comment or attachment", id))?;
        self.command("retract", on, &[Command::Retract { on: on.local, id: id.local }]).map(drop)
    }

    fn add_remark(&self, name: &'static str, on: Id, command: Command) -> Result<Id> {
        let commands = [command];
        let operation =
            Operation { target: Some(on), commands: &commands, ..Operation::needing(Right::Participate, name) };
        self.admit_reader(on)?;
        self.perform(
            operation,
            |print| print.commands(&commands),
            |key| {
                self.runtime.execute(self.order(key, Target::Running(on), |stage| {
                    let id = on.family.id(stage.state().next_id());
                    stage.run(commands[0].clone()).map(|()| id)
                }))
            },
        )
    }
}
