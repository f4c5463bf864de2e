//! Answering a step that has a policy, as its holder.

use agendum::trial::{self, Move, holder_and_answers};
use agendum::{Engine, Id, Input, Text};

use super::dialogue::Dialogue;
use crate::error::Result;

pub struct Answer {
    task: Id,
    holder: Text,
    pub operation: trial::Answer,
    comment: String,
}

impl Answer {
    /// Nothing if the holder is offered no answer.
    pub fn ask(dialogue: &mut Dialogue, engine: &Engine, chosen: &Move, user: Option<&str>) -> Result<Option<Self>> {
        let Some((holder, mut operations)) = holder_and_answers(engine, chosen, user)? else { return Ok(None) };
        let labels: Vec<_> = operations.iter().map(label).collect();
        let operation = operations.swap_remove(dialogue.choose(&labels)?);
        let comment = dialogue.ask("Comment", |text| Ok(text.to_owned()))?;
        Ok(Some(Self { task: chosen.target, holder, operation, comment }))
    }

    pub fn give(&self, engine: &Engine, input: Input) -> agendum::Result<()> {
        let comment = Some(self.comment.as_str()).filter(|text| !text.is_empty());
        self.operation.give(&engine.as_user(&self.holder), self.task, input, comment)
    }
}

fn label(answer: &trial::Answer) -> String {
    match answer {
        trial::Answer::Return(to) => format!("Return to {to}"),
        trial::Answer::Reject => "Reject".into(),
        trial::Answer::Resubmit => "Resubmit".into(),
        trial::Answer::Approve => "Approve".into(),
    }
}
