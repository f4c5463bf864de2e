//! What is done to a request as a whole: cancelling, recalling, urging and copying.

use std::collections::BTreeSet;

use agendum_expr::{Text, Value};
use agendum_model::chart::Station;
use agendum_model::{Approvers, CancelWindow, NodeIx, NodeKind, OperationKind, phrase};

use super::authority::{self, Capacity};
use super::returning::{self, Route};
use super::{Act, Note, Verdict, approvers, not_now, policy};
use crate::step::At;
use crate::{Ending, Event, InstanceChange, LocalId, Moment, Party, Result, Step};

const USUAL_URGE_GAP: &str = "PT1H";

/// Whether this is where the starter makes the request: a step that the policy calls so, or the one supplied.
pub(super) fn is_own_step(at: At<'_>) -> bool {
    policy(at).starter || at.index == NodeIx::PROCESS || is_a_mere_start(at)
}

/// A chart may begin at a node that has work of its own.
pub(super) fn is_a_mere_start(at: At<'_>) -> bool {
    let is_start = matches!(at.node.kind, NodeKind::Start(_)) || matches!(at.node.station(), Some(Station::Start(_)));
    is_start && at.node.parent == Some(NodeIx::PROCESS)
}

/// Whether an operation on the whole is switched off at a step where the request stands.
fn where_it_stands(step: &Step<'_>, capacity: Capacity, operation: OperationKind) -> Result<Capacity> {
    step.require_active(LocalId::ROOT)?;
    let tokens: BTreeSet<_> = step.state.tables().tasks.iter().map(|(_, task)| task.token).collect();
    tokens.into_iter().try_fold(capacity, |capacity, token| capacity.under_policy(step.at(token)?, operation))
}

pub(super) fn check_cancel(step: &Step<'_>, operation: OperationKind) -> Result<Capacity> {
    let capacity = where_it_stands(step, authority::as_starter(step)?, operation)?;
    let is_approved = || {
        let mut approvals =
            step.standing_answers().filter(|(_, it)| it.verdict == Some(Verdict::Approved) && !it.is_automatic());
        approvals.any(|(_, it)| !step.at(it.instance).is_ok_and(|root| is_own_step(root.on(it.node))))
    };
    let reason = match step.at(LocalId::ROOT)?.definition.policy.cancel {
        CancelWindow::Never => phrase!("never-cancelled", "this process cannot be cancelled by its starter"),
        CancelWindow::UntilFirstApproval if is_approved() => {
            phrase!("already-approved", "someone has already approved")
        }
        _ => return Ok(capacity),
    };
    authority::as_administrator(step).map(|_| Capacity { needs_comment: true, ..capacity }).map_err(|_| not_now(reason))
}

fn record(
    step: &mut Step<'_>,
    operation: OperationKind,
    capacity: Capacity,
    people: Vec<Text>,
    note: Note,
) -> Result<()> {
    capacity.require_reason(operation, &note)?;
    let act = Act::at(step, step.at(LocalId::ROOT)?, operation);
    Act { on_behalf_of: capacity.on_behalf_of, people, ..act }.record(step, note)
}

pub(super) fn cancel(step: &mut Step<'_>, note: Note) -> Result<()> {
    let (capacity, reason) = (check_cancel(step, OperationKind::Cancel)?, note.comment.clone());
    record(step, OperationKind::Cancel, capacity, Vec::new(), note)?;
    step.cancel(LocalId::ROOT, &Ending::Cancelled(reason))
}

pub(super) fn check_recall(step: &Step<'_>) -> Result<(Capacity, Route)> {
    let (capacity, root) = (check_cancel(step, OperationKind::Recall)?, step.at(LocalId::ROOT)?);
    let is_own = |instance, node| instance == LocalId::ROOT && is_own_step(root.on(node));
    if step.state.tables().tasks.iter().any(|(_, task)| is_own(task.instance, task.node)) {
        return Err(not_now(phrase!("with-starter", "the request is with its starter already")));
    }
    let made = step.standing_answers().filter(|(_, answer)| is_own(answer.instance, answer.node));
    let on_the_way = |id: &LocalId| returning::leads_to_all_work(step, *id);
    let route = match made.map(|(id, _)| id).rfind(on_the_way) {
        Some(answer) => Route::to_answers(step, &[answer])?,
        None => Route::to_beginning(step)?,
    };
    route.rewind.require_reversible(step).map(|()| (capacity, route))
}

pub(super) fn recall(step: &mut Step<'_>, note: Note) -> Result<()> {
    let (capacity, route) = check_recall(step)?;
    record(step, OperationKind::Recall, capacity, Vec::new(), note)?;
    route.replay(step)
}

/// Returns whom it would reach.
pub(super) fn check_urge(step: &Step<'_>) -> Result<(Capacity, Vec<Text>)> {
    let (capacity, root) =
        (where_it_stands(step, authority::as_starter(step)?, OperationKind::Urge)?, step.at(LocalId::ROOT)?);
    if let Some(last) = step.instance(root.instance)?.urged {
        let gap = Value::from(root.definition.policy.urge_every.as_deref().unwrap_or(USUAL_URGE_GAP));
        let next = step.calendar(root).due_date(&gap, last.into()).map_err(|problem| root.invalid(problem))?;
        if Moment::from(next) > step.now() {
            return Err(not_now(phrase!(
                "urged-lately",
                "the holders were urged a short while ago; try again at {when}",
                when = next
            )));
        }
    }
    let mut people = BTreeSet::new();
    for (&id, task) in step.state.tables().tasks.iter().filter(|(_, task)| task.hold.is_none()) {
        people.extend(addressees(step, id, task)?);
    }
    people.remove(authority::actor(step)?);
    if people.is_empty() {
        return Err(not_now(phrase!("nobody-to-urge", "nobody else holds a task to be urged about")));
    }
    Ok((capacity, people.into_iter().collect()))
}

/// Who is told about a task: its assignee or else all its candidates.
pub(super) fn addressees(step: &Step<'_>, id: LocalId, task: &crate::Task) -> Result<Vec<Text>> {
    let mut people = Vec::from_iter(task.assignee.clone());
    for link in step.state.links(id).filter(|link| task.assignee.is_none() && link.role == crate::Role::Candidate) {
        match &link.party {
            Party::User(user) => people.push(user.clone()),
            Party::Group(group) => {
                people.extend(super::answered(step.host.people().find(super::Lookup::Group(group)))?)
            }
        }
    }
    Ok(people)
}

pub(super) fn urge(step: &mut Step<'_>, note: Note) -> Result<()> {
    let (capacity, people) = check_urge(step)?;
    step.emit(Event::InstanceChanged { instance: LocalId::ROOT, change: InstanceChange::Urged(step.now()) })?;
    record(step, OperationKind::Urge, capacity, people, note)
}

/// The starter may copy, and so may whoever holds a task.
pub(super) fn check_copy(step: &Step<'_>) -> Result<Capacity> {
    let as_holder = |(&id, _): (&LocalId, _)| {
        authority::as_holder(step, step.at_task(id).ok()?, id).ok().filter(|it| !it.needs_comment)
    };
    let capacity = match authority::as_starter(step) {
        Ok(capacity) if !capacity.needs_comment => capacity,
        other => step.state.tables().tasks.iter().find_map(as_holder).map_or(other, Ok)?,
    };
    where_it_stands(step, capacity, OperationKind::Copy)
}

pub(super) fn copy(step: &mut Step<'_>, users: Vec<Text>, note: Note) -> Result<()> {
    let (capacity, people) = (check_copy(step)?, approvers::active(step, users)?);
    if people.is_empty() || people.iter().any(|user| user.trim().is_empty()) {
        return Err(not_now(phrase!("nobody-active-named", "name at least one active person")));
    }
    record(step, OperationKind::Copy, capacity, people, note)
}

pub(super) fn copy_by_policy<'a>(step: &mut Step<'a>, at: At<'a>, sources: &[Approvers]) -> Result<()> {
    if sources.is_empty() {
        return Ok(());
    }
    let people = approvers::find(step, at, sources)?;
    if people.is_empty() {
        return Ok(());
    }
    Act { people, ..Act::at(step, at, OperationKind::Copy) }.by_rule("policy", None).record(step, Note::default())
}

pub(crate) fn copy_at_start<'a>(step: &mut Step<'a>, root: At<'a>) -> Result<()> {
    copy_by_policy(step, root, &root.definition.policy.copy_at_start)
}

pub(crate) fn copy_at_end<'a>(step: &mut Step<'a>, root: At<'a>) -> Result<()> {
    copy_by_policy(step, root, &root.definition.policy.copy_at_end)
}
