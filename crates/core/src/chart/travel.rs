//! The way from one station to the next, and the events along it.

use agendum_model::chart::{Part, Station, events::*};
use agendum_model::{FlowIx, NodeIx};

use super::events::fire;
use super::{Move, Stage, call, ending, route, task};
use crate::step::At;
use crate::{Cause, Event, Mark, Purpose, Result, Step, Stretch, Wait, Work};

/// The first token stands at its node without having come there, so no `node-enter` is fired.
pub(super) fn begin<'a>(step: &mut Step<'a>, root: At<'a>, with_task: bool) -> Result<()> {
    for (name, module) in &root.chart()?.modules {
        step.set_mark(root.token, Mark::Module(name.clone()), module.instance.clone())?;
    }
    let first = step.spawn(root.token, step.instance(root.token)?.start_node, Purpose::Flow, root.token)?;
    step.emit(Event::Entered { token: first.token, visit: step.state.next_id() })?;
    fire(step, first, Part::PROCESS, PROCESS_START)?;
    let Some(&Station::Start(plan)) = first.node.station() else { return step.next(first, Stage::Execute) };
    // A caller that is steered itself gives the first signal once it has handed over its variables.
    if step.above(root)?.is_some_and(|caller| !caller.is_steered()) {
        return request_signal(step, first, None);
    }
    match plan.filter(|_| with_task) {
        Some(plan) => task::create(step, first, plan).map(drop),
        None => step.set_wait(first.token, Some(Wait::Trigger)),
    }
}

/// Refuses a token that cannot be sent on from where it is.
pub(super) fn require_standing(step: &Step<'_>, at: At<'_>) -> Result<()> {
    let reason = match step.token(at.token)?.visit {
        _ if step.is_over(at.token) => "has ended",
        None if step.running_children(at.token).next().is_some() => "waits for its children",
        None => "is between two nodes",
        Some(_) => return Ok(()),
    };
    Err(step.wrong_state(at.token, reason))
}

pub(super) fn request_signal<'a>(step: &mut Step<'a>, at: At<'a>, name: Option<&str>) -> Result<()> {
    require_standing(step, at)?;
    if step.steering.locked == Some(at.token) {
        return Err(step.wrong_state(at.token, "cannot be signalled by an action of its own event"));
    }
    if !step.jobs_where(at.token, |work| work.errand() == Some(&crate::Errand::Execute)).is_empty() {
        return Err(step.wrong_state(at.token, "waits for a job"));
    }
    step.next(at, Stage::Signal(at.way_for_signal(name)?))
}

pub(super) fn signal<'a>(step: &mut Step<'a>, at: At<'a>, flow: FlowIx) -> Result<()> {
    let depth = step.open_log(at, Stretch::Signal(flow))?;
    fire(step, at, Part::Node(at.index), BEFORE_SIGNAL)?;
    step.next(at, Stage::Leave(flow))?;
    step.plan_move(at, Move::AfterSignal { node: at.index, depth });
    Ok(())
}

pub(super) fn after_signal<'a>(step: &mut Step<'a>, at: At<'a>, node: NodeIx, depth: u32) -> Result<()> {
    if at.chart()?.ends_implicitly {
        ending::end_if_stranded(step, at)?;
    }
    fire(step, at, Part::Node(node), AFTER_SIGNAL)?;
    step.close_log(depth, None)
}

pub(super) fn leave<'a>(step: &mut Step<'a>, at: At<'a>, mut flow: FlowIx) -> Result<()> {
    step.spend(at)?;
    match at.node.station() {
        Some(Station::Tasks(group)) => task::leave(step, at, group)?,
        Some(Station::Call(..)) => {
            call::leave(step, at)?;
            flow = at.default_way()?;
        }
        _ => {}
    }
    fire(step, at.on_flow(flow), Part::Node(at.index), NODE_LEAVE)?;
    step.next(at, Stage::Take(flow))
}

pub(super) fn take<'a>(step: &mut Step<'a>, at: At<'a>, index: FlowIx) -> Result<()> {
    let (definition, flow, on_flow) = (at.definition, &at.definition[index], at.on_flow(index));
    check(step, at, index)?;
    step.drop_jobs(at.token, Work::continues_visit)?;
    step.end_visit(at.token)?;
    let depth = step.open_log(at, Stretch::Transition(index))?;
    let contains = |group, node| definition.outward(node).skip(1).any(|outer| outer == group);
    for group in definition.outward(at.index).skip(1).take_while(|&group| !contains(group, flow.target)) {
        fire(step, on_flow, Part::Node(group), SUPERSTATE_LEAVE)?;
    }
    fire(step, on_flow, Part::Flow(index), TRANSITION)?;
    let around_goal = definition.outward(innermost(at.on(flow.target))).skip(1);
    let entered: Vec<_> = around_goal.take_while(|&group| !contains(group, flow.source)).collect();
    for group in entered.into_iter().rev() {
        fire(step, on_flow, Part::Node(group), SUPERSTATE_ENTER)?;
    }
    step.close_log(depth, None)?;
    step.emit(Event::Moved { token: at.token, to: flow.target, flow: Some(index) })?;
    step.next(at, Stage::Enter)
}

fn check<'a>(step: &mut Step<'a>, at: At<'a>, flow: FlowIx) -> Result<()> {
    if let Some(target) = at.chart()?.passage(flow).and_then(|passage| passage.missing_target.as_ref()) {
        return Err(at.on_flow(flow).invalid(format_args!("the transition leads to `{target}`, which is no node")));
    }
    if route::is_passable(step, at, flow)? {
        return Ok(());
    }
    let tried = vec![format!("the condition of the chosen flow, `{}`, is not true", at.definition[flow].id)];
    Err(at.on_flow(flow).fault(Cause::NoFlowMatched { node: at.node.label().clone(), tried }))
}

/// Where a token that comes to this node ends up, if that is a group.
fn innermost(at: At<'_>) -> NodeIx {
    let first_inside = |&node: &NodeIx| match at.definition[node].station() {
        Some(Station::Group(first)) => *first,
        _ => None,
    };
    std::iter::successors(Some(at.index), first_inside).last().unwrap_or(at.index)
}

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    step.spend(at)?;
    step.emit(Event::Entered { token: at.token, visit: step.state.next_id() })?;
    let joins = matches!(at.node.station(), Some(Station::Join(_))) && at.is_child() && !at.node.asynchrony.before;
    if joins {
        ending::retire(step, at)?;
    }
    fire(step, at, Part::Node(at.index), NODE_ENTER)?;
    if joins {
        step.plan_move(at, Move::Join);
        return Ok(());
    }
    step.next(at, Stage::Schedule)
}
