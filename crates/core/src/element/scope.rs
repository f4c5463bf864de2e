//! Processes and subprocesses: a scope lives until its last token ends.

use agendum_model::{NodeIx, NodeKind, Scope, ScopeKind, StartEvent, Trigger};

use super::{compensation, condition};
use crate::step::{At, Op, Then};
use crate::{Ending, Kind, Purpose, Result, Step, Wait};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, scope: &Scope, start: Option<NodeIx>) -> Result<Then> {
    if step.is_skipped(at)? {
        return Ok(Then::LEAVE);
    }
    create_data(step, at)?;
    arm_event_starts(step, at)?;
    if let ScopeKind::AdHoc(_) = scope.kind {
        return Ok(Then::Wait);
    }
    let Some(start) = start.or(scope.initial) else { return Ok(Then::LEAVE) };
    let first = step.spawn(at.token, start, Purpose::Flow, at.token)?;
    if condition::survives_opening(step, at, first)? {
        step.plan(first, Op::Arrive);
    }
    Ok(Then::Wait)
}

/// Begins the visit to a subprocess, or to the whole of a repeated one, and starts nothing inside.
pub(crate) fn open_empty<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    step.begin_visit(at)?;
    if at.rules().arms_boundaries_late {
        step.arm_boundaries(at)?;
    }
    if at.is_whole() { Ok(()) } else { create_data(step, at).and_then(|()| arm_event_starts(step, at)) }
}

pub(crate) fn create_data(step: &mut Step<'_>, at: At<'_>) -> Result<()> {
    let mut data = at.node.scope().into_iter().flat_map(|scope| &scope.data);
    data.try_for_each(|(name, value)| step.write(at.token, name.clone(), value.clone()))
}

pub(crate) fn arm_event_starts<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    event_starts(at).iter().try_for_each(|&start| step.arm(at.on(start)))
}

fn disarm_event_starts(step: &mut Step<'_>, at: At<'_>) -> Result<()> {
    match event_starts(at) {
        [] => Ok(()),
        starts => step.disarm_where(at.token, |node| starts.contains(&node)),
    }
}

fn event_starts<'a>(at: At<'a>) -> &'a [NodeIx] {
    at.node.scope().map_or(&[], |scope| &scope.event_starts)
}

pub(crate) fn is_event_subprocess(at: At<'_>) -> bool {
    at.node.scope().is_some_and(|scope| matches!(scope.kind, ScopeKind::Event))
}

/// `at` is the scope's token, seen at the start event that fired.
pub(crate) fn start_event_subprocess<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    start: &StartEvent,
    ending: &Ending,
) -> Result<At<'a>> {
    if start.interrupting {
        step.cancel_children(at.token, None, ending)?;
        crate::approval::trail::cut(step, at.token)?;
        let rules = at.rules();
        let stays_armed = |node: NodeIx| match at.definition[node].kind {
            NodeKind::Boundary(_) => !rules.event_subprocess_disarms_boundaries,
            _ => {
                node == at.index && rules.interrupting_cycle_repeats && matches!(start.trigger, Some(Trigger::Timer(_)))
            }
        };
        step.disarm_where(at.token, |node| !stays_armed(node))?;
    }
    let subprocess = at.node.parent.unwrap_or(at.index);
    let inside = step.spawn(at.token, subprocess, Purpose::Flow, at.token)?;
    let is_usual_start = inside.node.scope().is_some_and(|scope| scope.initial == Some(at.index));
    step.plan(inside, if is_usual_start { Op::Arrive } else { Op::Open(at.index) });
    Ok(inside)
}

/// A child of this token has ended at `last`; if it was the last, the token goes on.
pub(crate) fn settle<'a>(step: &mut Step<'a>, at: At<'a>, last: NodeIx) -> Result<()> {
    if step.has_children(at.token) {
        let only_events_run =
            || step.state.owned(at.token, Kind::Child).all(|child| step.at(child).is_ok_and(is_event_subprocess));
        if !at.rules().event_starts_outlive_flow && !event_starts(at).is_empty() && only_events_run() {
            disarm_event_starts(step, at)?;
        }
        return Ok(());
    }
    if at.purpose == Purpose::Revisit || step.token(at.token)?.wait == Some(Wait::Compensation) {
        return compensation::finish(step, at);
    }
    match at.node.scope().map(|scope| &scope.kind) {
        Some(ScopeKind::AdHoc(_)) => Ok(()),
        _ => complete(step, at, Ending::Completed, last),
    }
}

/// Nothing runs inside the scope any more.
pub(super) fn complete<'a>(step: &mut Step<'a>, at: At<'a>, ending: Ending, last: NodeIx) -> Result<()> {
    disarm_event_starts(step, at)?;
    step.guarded(at, |step| match at.parent {
        None => step.complete_instance(at, ending, Some(last)),
        Some(_) => step.go_on(at, Then::LEAVE),
    })
}
