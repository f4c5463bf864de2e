//! Conditional events. Changes of variables are gathered, and heard at the safe points between moves.

use agendum_expr::Text;
use agendum_model::{Condition, NodeKind, Trigger, VariableChange};

use crate::step::At;
use crate::{Cause, Ending, Error, Kind, LocalId, Result, Step, Topic};

/// A change of a variable, and the subscriptions that waited when it was made.
pub(crate) struct VariableEvent {
    name: Text,
    change: VariableChange,
    subscriptions: Vec<LocalId>,
}

/// Call before the change is made. Without a `change`, the variable is about to be set.
pub(crate) fn note_change(step: &mut Step<'_>, key: &(LocalId, Text), change: Option<VariableChange>) {
    let sees_it =
        |id: &LocalId| step.subscription(*id).is_ok_and(|s| step.state.lineage(s.token).any(|id| id == key.0));
    let subscriptions: Vec<_> = step.state.subscribers(&Topic::Condition).filter(sees_it).collect();
    if !subscriptions.is_empty() {
        let exists = step.state.tables().variables.contains(key);
        let change = change.unwrap_or(if exists { VariableChange::Update } else { VariableChange::Create });
        step.unheard.push(VariableEvent { name: key.1.clone(), change, subscriptions });
    }
}

/// Call once a new instance's event subprocesses are armed.
pub(crate) fn note_start_variables(step: &mut Step<'_>, root: At<'_>) {
    if root.rules().start_variables_are_changes && step.state.owned(root.token, Kind::Subscription).next().is_some() {
        for (name, _) in step.held_locals(root.token) {
            note_change(step, &(root.token, name), Some(VariableChange::Create));
        }
    }
}

pub(crate) fn hear_changes(step: &mut Step<'_>) -> Result<()> {
    for event in std::mem::take(&mut step.unheard) {
        for &subscription in &event.subscriptions {
            fire_if(step, subscription, |at, condition| {
                (at.rules().watches_conditions || condition.test.is_none())
                    && condition.variable.as_ref().is_none_or(|name| *name == event.name)
                    && (condition.changes.is_empty() || condition.changes.contains(&event.change))
            })?;
        }
    }
    Ok(())
}

/// Hears the changes so far, and says whether the token is still there.
pub(crate) fn survives_changes(step: &mut Step<'_>, at: At<'_>) -> Result<bool> {
    if step.unheard.is_empty() {
        return Ok(true);
    }
    hear_changes(step)?;
    Ok(step.is_alive(at.token))
}

/// The same for a token about to work at its node, whose conditional boundary events get their first test.
pub(crate) fn survives_entry(step: &mut Step<'_>, at: At<'_>) -> Result<bool> {
    if !at.node.boundaries.is_empty() {
        test_afresh(step, at, |kind| matches!(kind, NodeKind::Boundary(_)))?;
    }
    Ok(survives_changes(step, at)? && step.is_alive(at.token))
}

/// The same for the first token of a scope, whose conditional event subprocesses get their first test.
pub(crate) fn survives_opening(step: &mut Step<'_>, scope: At<'_>, first: At<'_>) -> Result<bool> {
    test_afresh(step, scope, |kind| matches!(kind, NodeKind::Start(_)))?;
    Ok(step.is_alive(first.token))
}

/// Tests newly armed conditions, which then need not hear of the changes made so far.
fn test_afresh(step: &mut Step<'_>, at: At<'_>, is_meant: fn(&NodeKind) -> bool) -> Result<()> {
    if !at.rules().watches_conditions {
        return Ok(());
    }
    for id in step.owned(at.token, Kind::Subscription) {
        if step.at_subscription(id)?.is_some_and(|at| is_meant(&at.node.kind)) {
            if at.parent.is_some() || !at.rules().start_variables_are_changes {
                step.unheard.iter_mut().for_each(|event| event.subscriptions.retain(|&other| other != id));
            }
            fire_if(step, id, |_, condition| condition.test.is_some())?;
        }
    }
    Ok(())
}

/// Tests all conditions of an instance, on request.
pub(crate) fn test_all(step: &mut Step<'_>, instance: LocalId) -> Result<()> {
    step.unheard.clear();
    let mut subscriptions = step.subscribers_in(instance, &Topic::Condition).into_iter();
    subscriptions.try_for_each(|id| fire_if(step, id, |_, condition| condition.test.is_some()))
}

/// Whether a catch event need not wait at all.
pub(super) fn holds_on_entry<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<bool> {
    match at.node.trigger() {
        Some(Trigger::Condition(condition)) if at.rules().watches_conditions && condition.test.is_some() => {
            holds(step, at, condition)
        }
        _ => Ok(false),
    }
}

fn fire_if<'a>(step: &mut Step<'a>, id: LocalId, is_concerned: impl Fn(At<'a>, &Condition) -> bool) -> Result<()> {
    if let Some(at) = step.at_subscription(id)?
        && let Some(Trigger::Condition(condition)) = at.node.trigger()
        && is_concerned(at, condition)
        && holds(step, at, condition)?
    {
        step.fire(at, &Ending::Interrupted)?;
    }
    Ok(())
}

/// A condition on a variable that is not there yet does not hold.
fn holds<'a>(step: &mut Step<'a>, at: At<'a>, condition: &Condition) -> Result<bool> {
    match condition.test.as_ref().map_or(Ok(true), |test| step.holds(at, test)) {
        Err(Error::Fault(fault)) if matches!(fault.cause, Cause::UnknownName { .. }) => Ok(false),
        other => other,
    }
}
