//! Compensation: completed activities are remembered as deeds, and undone newest first.

use agendum_model::{NodeIx, NodeKind, ScopeKind, Throw, Trigger};

use super::scope::is_event_subprocess;
use crate::step::{At, Op, Then};
use crate::{Deed, Ending, Event, Kind, LocalId, Purpose, Result, Step, Wait, approval};

/// Keeps a completed activity if it can be undone, or holds something that can.
pub(crate) fn remember<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    let inner = if at.node.scope().is_some() { step.owned(at.token, Kind::Deed) } else { Vec::new() };
    if at.node.compensation.is_none() && inner.is_empty() {
        return Ok(());
    }
    if is_event_subprocess(at) || at.purpose == Purpose::Compensate {
        return forget(step, at.token);
    }
    let owner = if at.is_round() { step.at(at.scope())?.scope() } else { at.scope() };
    let id = step.state.next_id();
    let deed = Box::new(Deed {
        owner,
        node: at.index,
        locals: step.held_locals(at.token),
        trail: step.token(at.token)?.trail,
    });
    step.emit(Event::DeedDone { id, deed })?;
    inner.into_iter().try_for_each(|deed| step.emit(Event::DeedMoved { deed, owner: id }))
}

/// Drops all deeds under a token.
pub(crate) fn forget(step: &mut Step<'_>, token: LocalId) -> Result<()> {
    let mut deeds = step.owned(token, Kind::Deed);
    while let Some(deed) = deeds.pop() {
        deeds.extend(step.state.owned(deed, Kind::Deed));
        step.emit(Event::DeedDropped { deed })?;
    }
    Ok(())
}

pub(super) fn throw<'a>(step: &mut Step<'a>, at: At<'a>, activity: Option<NodeIx>) -> Result<Then> {
    let scope = step.at(at.scope())?;
    let mut deeds = step.owned(scope.token, Kind::Deed);
    if is_event_subprocess(scope) {
        // An event subprocess also undoes the work of the scope that it belongs to.
        deeds.splice(..0, step.state.owned(scope.scope(), Kind::Deed));
    }
    if let Some(activity) = activity {
        deeds = deeds_of(step, at.on(activity), deeds);
    }
    void_approval(step, at, &deeds)?;
    if at.rules().compensation_waits {
        return undo_and_wait(step, at, deeds);
    }
    for deed in deeds.into_iter().rev() {
        // With nobody waiting, the undoing of a subprocess holds up the instance and not the thrower's scope.
        let is_subprocess = step.state.owned(deed, Kind::Deed).next().is_some();
        undo(step, if is_subprocess { at.instance } else { scope.token }, deed)?;
    }
    Ok(Then::LEAVE)
}

/// Those of these deeds, or of the deeds inside them, that were done at an activity. Old files name its handler.
fn deeds_of(step: &Step<'_>, activity: At<'_>, mut deeds: Vec<LocalId>) -> Vec<LocalId> {
    let is_meant =
        |node: NodeIx| node == activity.index || activity.definition[node].compensation == Some(activity.index);
    let mut found = Vec::new();
    while let Some(id) = deeds.pop() {
        match step.state.tables().deeds.get(&id) {
            Some(deed) if is_meant(deed.node) => found.push(id),
            _ => deeds.extend(step.state.owned(id, Kind::Deed)),
        }
    }
    found.sort();
    found
}

/// A cancel end event: stops the transaction's other work and undoes what it completed.
pub(super) fn cancel_transaction<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Then> {
    let (transaction, branch) = enclosing_transaction(step, at)?;
    step.cancel_children(transaction.token, Some(branch), &Ending::Interrupted)?;
    void_approval(step, at, &step.owned(transaction.token, Kind::Deed))?;
    if let Then::Leave(_) = undo_and_wait(step, at, step.owned(transaction.token, Kind::Deed))? {
        finish(step, at)?;
    }
    Ok(Then::Wait)
}

/// The transaction around a token, and its child under which that token is.
fn enclosing_transaction<'a>(step: &Step<'a>, at: At<'a>) -> Result<(At<'a>, LocalId)> {
    for (branch, token) in step.state.lineage(at.token).zip(step.state.lineage(at.token).skip(1)) {
        let above = step.at(token)?;
        if above.node.scope().is_some_and(|scope| matches!(scope.kind, ScopeKind::Transaction)) {
            return Ok((above, branch));
        }
    }
    Err(at.invalid("a cancel end event must be inside a transaction"))
}

fn undo_and_wait<'a>(step: &mut Step<'a>, at: At<'a>, deeds: Vec<LocalId>) -> Result<Then> {
    undo_all(step, at.token, deeds)?;
    match step.has_children(at.token) {
        true => super::wait(step, at, Wait::Compensation),
        false => Ok(Then::LEAVE),
    }
}

fn undo_all(step: &mut Step<'_>, parent: LocalId, deeds: Vec<LocalId>) -> Result<()> {
    deeds.into_iter().rev().try_for_each(|deed| undo(step, parent, deed))
}

/// Starts a deed's handler under `parent`. A subprocess is revisited, so that handlers see its variables.
fn undo(step: &mut Step<'_>, parent: LocalId, id: LocalId) -> Result<()> {
    let Some(deed) = step.state.tables().deeds.get(&id).cloned() else { return Ok(()) };
    let done = step.at(parent)?.on(deed.node);
    let inner = step.owned(id, Kind::Deed);
    let host = match (done.node.scope(), done.node.compensation) {
        (None, Some(handler)) => step.spawn(parent, handler, Purpose::Compensate, parent)?,
        _ => step.spawn(parent, deed.node, Purpose::Revisit, parent)?,
    };
    for (name, value) in deed.locals {
        step.emit(Event::VariableSet { owner: host.token, name, value })?;
    }
    inner.iter().try_for_each(|&deed| step.emit(Event::DeedMoved { deed, owner: host.token }))?;
    step.emit(Event::DeedDropped { deed: id })?;
    if host.purpose == Purpose::Compensate {
        step.plan(host, Op::Arrive);
        return Ok(());
    }
    if let Some(handler) = done.node.compensation {
        let handler = step.spawn(host.token, handler, Purpose::Compensate, parent)?;
        step.plan(handler, Op::Arrive);
        // Such a handler decides for itself what inside the subprocess is undone.
        if is_event_subprocess(handler) {
            return Ok(());
        }
    }
    undo_all(step, host.token, inner)?;
    if !step.has_children(host.token) {
        step.plan(host, Op::End);
    }
    Ok(())
}

/// The handlers under this token have all ended.
pub(super) fn finish<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    if at.purpose == Purpose::Revisit {
        forget(step, at.token)?;
        step.plan(at, Op::End);
        return Ok(());
    }
    if !matches!(at.node.kind, NodeKind::Throw(Throw::Cancel)) {
        return step.go_on(at, Then::LEAVE);
    }
    let (round, _) = enclosing_transaction(step, at)?;
    let transaction = if round.is_round() { step.at(round.scope())? } else { round };
    let mut boundaries = transaction.node.boundaries.iter().map(|&boundary| transaction.on(boundary));
    let boundary = boundaries.find(|boundary| matches!(boundary.node.trigger(), Some(Trigger::Cancel)));
    let boundary = boundary.ok_or_else(|| transaction.invalid("the transaction has no cancel boundary event"))?;
    step.complete_visit(at)?;
    step.fire(boundary, &Ending::Interrupted).map(drop)
}

/// An instance whose work is being undone no longer counts as approved.
fn void_approval(step: &mut Step<'_>, at: At<'_>, deeds: &[LocalId]) -> Result<()> {
    let is_void = !deeds.is_empty() && step.instance(at.instance)?.verdict == Some(approval::Verdict::Approved);
    if is_void { approval::set_verdict(step, at.instance, None) } else { Ok(()) }
}

/// Undoes the deeds that a return passes back over, newest first, in the instances that outlive it.
pub(crate) fn undo_since(step: &mut Step<'_>, doomed: &[LocalId], is_passed: impl Fn(&Deed) -> bool) -> Result<()> {
    let deeds = &step.state.tables().deeds;
    let mut passed = Vec::new();
    for (&id, deed) in deeds.iter().rev() {
        if is_passed(deed) && !deeds.get(&deed.owner).is_some_and(&is_passed) {
            let owner = std::iter::successors(Some(id), |id| Some(deeds.get(id)?.owner)).last().unwrap_or(id);
            passed.push((step.token(owner)?.instance, id));
        }
    }
    passed.retain(|(instance, _)| !doomed.contains(instance));
    passed.into_iter().try_for_each(|(instance, deed)| undo(step, instance, deed))
}
