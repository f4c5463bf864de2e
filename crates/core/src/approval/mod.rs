//! Approvals on any human step, whatever file it came from.
//!
//! Seats decide a step by a `ballot`; its `outcome` sends the token on, back, or ends the instance. A return or a
//! withdrawal is a `rewind` along the `trail`. Whether an operation may be done is decided once, in `authority` and
//! in each operation's `check`, for doing it and for `offers` alike.

mod approvers;
mod authority;
mod ballot;
mod changes;
mod continuation;
mod fields;
mod offers;
mod outcome;
mod people;
pub(crate) mod repairs;
mod request;
mod returning;
mod rewind;
mod rule;
mod seating;
mod signing;
mod starter;
mod tasks;
mod timeouts;
pub(crate) mod trail;
mod withdrawal;

use std::sync::LazyLock;

use agendum_expr::{Text, Value};
use agendum_model::{OperationKind, Phrase, StepPolicy};

pub(crate) use ballot::abandon;
pub(crate) use fields::{check_required, guard, note_change};
pub use outcome::DECISIONS;
pub(crate) use outcome::set_verdict;
pub use people::*;
pub use request::*;
pub(crate) use seating::{retry as retry_seating, take_over};
pub(crate) use starter::{copy_at_end, copy_at_start};
pub(crate) use tasks::{coded, complete, complete_as, is_seated};
pub(crate) use timeouts::{arm as arm_timeouts, arm_where as arm_timeouts_where, fire as time_out};

use crate::step::At;
use crate::{Error, Event, LocalId, Refusal, Result, Step};

/// Carries out a request on a task or an instance.
pub(crate) fn perform(step: &mut Step<'_>, id: LocalId, request: Request) -> Result<()> {
    let at = step.at_task_or_instance(id)?;
    step.require_active(at.instance)?;
    let Request { operation, comment, attachments, input } = request;
    let note = Note { comment: comment.filter(|text| !text.trim().is_empty()), attachments };
    match operation {
        Operation::Withdraw(node) => withdrawal::withdraw(step, node.as_deref(), note),
        Operation::RemoveSign { node, user } => signing::remove(step, &node, &user, note),
        Operation::Cancel => starter::cancel(step, note),
        Operation::Recall => starter::recall(step, note),
        Operation::Copy(users) => starter::copy(step, users, note),
        Operation::Urge => starter::urge(step, note),
        Operation::Assign { node, users } => seating::assign(step, &node, users, note),
        on_seat => step.guarded(at, |step| tasks::perform(step, at, on_seat, input, note)),
    }
}

/// What a person says with an act.
#[derive(Default)]
struct Note {
    comment: Option<Text>,
    attachments: Vec<Attachment>,
}

impl Act {
    fn at(step: &Step<'_>, at: At<'_>, operation: OperationKind) -> Self {
        let task = at.task.and_then(|task| step.task(task).ok());
        Self {
            operation,
            instance: at.instance,
            node: at.parent.map(|_| task.map_or(at.index, |task| task.node)),
            visit: task.map(|task| task.visit).or(step.token(at.token).ok().and_then(|token| token.visit)),
            task: at.task,
            on_behalf_of: None,
            rule: None,
            comment: None,
            people: Vec::new(),
            targets: Vec::new(),
            manner: None,
            because: None,
        }
    }

    fn by_rule(self, rule: &'static str, on_behalf_of: Option<Text>) -> Self {
        Self { rule: Some(Text::from_static(rule)), on_behalf_of, ..self }
    }

    /// Puts it in history.
    fn record(self, step: &mut Step<'_>, note: Note) -> Result<()> {
        let instance = self.instance;
        if let Some(actor) = step.occasion.actor.clone().filter(|_| self.rule.is_none()) {
            step.involve(instance, &actor)?;
        }
        step.emit(Event::Acted(Box::new(Self { comment: note.comment, ..self })))?;
        for Attachment { name, media_type, bytes } in note.attachments {
            let size = bytes.len() as u64;
            let id = step.store_apart(&name, Value::Bytes(bytes))?;
            step.emit(Event::Attached { id, name, size, media_type })?;
        }
        Ok(())
    }
}

fn policy<'a>(at: At<'a>) -> &'a StepPolicy {
    static NONE: LazyLock<StepPolicy> = LazyLock::new(StepPolicy::default);
    at.node.policy.as_deref().unwrap_or(&NONE)
}

fn not_now(reason: Phrase) -> Error {
    Refusal::NotNow(reason.into()).into()
}

fn forbidden(reason: Phrase) -> Error {
    Refusal::Forbidden(reason.into()).into()
}

/// The directory's answer, for a question that cannot wait as an incident.
fn answered<T>(answer: Result<T, String>) -> Result<T> {
    answer.map_err(|problem| crate::Cause::Directory(problem).into())
}
