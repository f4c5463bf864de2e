//! In what capacity the acting user may act.

use agendum_expr::Text;
use agendum_model::{OperationKind, Phrase, phrase};

use super::{Note, answered, ballot, forbidden, not_now};
use crate::step::At;
use crate::{LocalId, Party, Result, Role, Step};

#[derive(Clone, Debug, Default)]
pub(super) struct Capacity {
    pub on_behalf_of: Option<Text>,
    /// An administrator must say why, and a policy may ask it of anyone.
    pub needs_comment: bool,
}

impl Capacity {
    pub fn require_reason(&self, operation: OperationKind, note: &Note) -> Result<()> {
        match self.needs_comment && note.comment.is_none() {
            true => Err(not_now(phrase!(
                "needs-comment",
                "`{operation}` needs a comment here",
                operation = operation.name()
            ))),
            false => Ok(()),
        }
    }

    /// Applies what the step's policy says of an operation.
    pub fn under_policy(mut self, at: At<'_>, operation: OperationKind) -> Result<Self> {
        let policy = super::policy(at);
        if policy.disabled.contains(&operation) {
            return Err(not_now(phrase!(
                "switched-off",
                "`{operation}` is switched off at \"{node}\"",
                operation = operation.name(),
                node = at.node.label()
            )));
        }
        self.needs_comment |= policy.needs_comment.contains(&operation);
        Ok(self)
    }
}

pub(super) fn actor<'s>(step: &'s Step<'_>) -> Result<&'s Text> {
    step.occasion
        .actor
        .as_ref()
        .ok_or_else(|| forbidden(phrase!("needs-actor", "an approval operation needs an acting user")))
}

pub(super) fn as_administrator(step: &Step<'_>) -> Result<Capacity> {
    instead_of(step, None, || phrase!("no-administrator", "is no administrator"))
}

/// An administrator may act in anyone's place. `lack` says what anyone else is missing.
pub(super) fn instead_of(step: &Step<'_>, user: Option<&Text>, lack: impl FnOnce() -> Phrase) -> Result<Capacity> {
    let actor = actor(step)?;
    match answered(step.host.people().is_administrator(actor))? {
        true => Ok(Capacity { on_behalf_of: user.cloned(), needs_comment: true }),
        false => Err(forbidden(phrase!("user-lacks", "{user} {lack}", user = actor, lack = lack()))),
    }
}

pub(super) fn as_starter(step: &Step<'_>) -> Result<Capacity> {
    let starter = step.instance(LocalId::ROOT)?.starter.as_ref();
    if starter == Some(actor(step)?) {
        return Ok(Capacity::default());
    }
    instead_of(step, starter, || phrase!("not-starter", "did not start this request"))
}

pub(super) fn as_holder(step: &Step<'_>, at: At<'_>, id: LocalId) -> Result<Capacity> {
    let (actor, task) = (actor(step)?, step.task(id)?);
    if holds(step, id, actor)? {
        return Ok(Capacity::default());
    }
    let tenant = step.instance(at.instance)?.tenant.as_deref();
    for principal in answered(step.host.people().principals_of(actor, at.definition.key(), tenant))? {
        let is_covered = principal.since.is_none_or(|since| since <= task.created);
        if is_covered && holds(step, id, &principal.user)? && may_stand_in(step, at, actor)? {
            return Ok(Capacity { on_behalf_of: Some(principal.user), needs_comment: false });
        }
    }
    instead_of(step, task.assignee.as_ref(), || phrase!("not-holder", "does not hold task {task}", task = step.id(id)))
}

/// Nobody approves their own request, or gets a second voice, by being a proxy.
fn may_stand_in(step: &Step<'_>, at: At<'_>, user: &Text) -> Result<bool> {
    Ok(step.instance(LocalId::ROOT)?.starter.as_ref() != Some(user) && !ballot::neighbours(step, at).contains(user))
}

impl Step<'_> {
    /// The acting user.
    pub fn actor(&self) -> Option<&Text> {
        self.occasion.actor.as_ref()
    }

    /// Refuses unless the acting user holds a task, may take it, or may stand in for one who does.
    pub fn require_holder(&self, task: LocalId) -> Result<()> {
        as_holder(self, self.at_task(task)?, task).map(drop)
    }

    /// Refuses unless a task is offered to the acting user, whoever holds it now.
    pub fn require_candidate(&self, task: LocalId) -> Result<()> {
        match is_candidate(self, task, actor(self)?)? {
            true => Ok(()),
            false => Err(forbidden(phrase!(
                "no-candidate",
                "{user} is no candidate for task {task}",
                user = actor(self)?,
                task = self.id(task)
            ))),
        }
    }
}

fn holds(step: &Step<'_>, task: LocalId, user: &Text) -> Result<bool> {
    match &step.task(task)?.assignee {
        Some(assignee) => Ok(assignee == user),
        None => is_candidate(step, task, user),
    }
}

fn is_candidate(step: &Step<'_>, task: LocalId, user: &Text) -> Result<bool> {
    let candidates: Vec<_> =
        step.state.links(task).filter(|link| link.role == Role::Candidate).map(|link| &link.party).collect();
    if candidates.is_empty() {
        return Ok(step.host.people().takes_unoffered());
    }
    if candidates.contains(&&Party::User(user.clone())) {
        return Ok(true);
    }
    let groups = answered(step.host.people().groups_of(user))?;
    Ok(candidates.iter().any(|party| matches!(party, Party::Group(group) if groups.contains(group))))
}
