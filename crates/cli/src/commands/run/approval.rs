//! Answering a step that has a policy, as its holder.

use agendum::approval::{Operation, OperationKind};
use agendum::{Engine, Id, Input, Note, Offer, Text};

use super::dialogue::Dialogue;
use crate::error::Result;

/// Takes the pooled tasks of a walk without `--as`.
const WALKER: &str = "you";

pub struct Answer {
    task: Id,
    holder: Text,
    pub operation: Operation,
    comment: String,
}

impl Answer {
    /// Nothing if the holder is offered no answer.
    pub fn ask(dialogue: &mut Dialogue, engine: &Engine, task: Id, user: Option<&str>) -> Result<Option<Self>> {
        let holder = match engine.task(task)?.assignee {
            Some(holder) => holder,
            None => engine.assign(task, user.unwrap_or(WALKER)).map(|()| user.unwrap_or(WALKER).into())?,
        };
        let offers = engine.as_user(&holder).offers(task)?;
        let (labels, mut operations): (Vec<_>, Vec<_>) =
            offers.iter().filter(|offer| offer.on == task).flat_map(options).unzip();
        if labels.is_empty() {
            return Ok(None);
        }
        let operation = operations.swap_remove(dialogue.choose(&labels)?);
        let comment = dialogue.ask("Comment", |text| Ok(text.to_owned()))?;
        Ok(Some(Self { task, holder, operation, comment }))
    }

    pub fn give(&self, engine: &Engine, input: Input) -> agendum::Result<()> {
        let note = Some(&self.comment).filter(|text| !text.is_empty()).into_iter().fold(input.into(), Note::comment);
        engine.as_user(&self.holder).act(self.task, note.with(self.operation.clone())).map(drop)
    }
}

fn options(offer: &Offer) -> Vec<(String, Operation)> {
    let back = |to: &Text| (format!("Return to {to}"), Operation::Return { to: to.as_str().into(), mode: None });
    match offer.operation {
        OperationKind::Approve => vec![("Approve".into(), Operation::Approve)],
        OperationKind::Resubmit => vec![("Resubmit".into(), Operation::Resubmit)],
        OperationKind::Reject => vec![("Reject".into(), Operation::Reject)],
        OperationKind::Return => offer.targets.iter().map(back).collect(),
        _ => Vec::new(),
    }
}
