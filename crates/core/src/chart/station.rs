//! The work of each kind of station.

use agendum_expr::{Text, Value};
use agendum_model::chart::{Part, Station};
use agendum_model::{Action, FlowIx, NodeIx};

use super::{Move, Scene, Stage, call, ending, events, fork, mail, rescue, route, task};
use crate::step::At;
use crate::{Cause, Duty, Errand, Event, Mark, Next, Result, Step, Wait, Work};

pub(super) fn schedule<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    if has_branched(step, at) {
        return Ok(());
    }
    if at.node.asynchrony.before { step.send_errand(at, Errand::Execute, step.now()) } else { execute(step, at) }
}

pub(super) fn execute<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    if crate::approval::take_over(step, at)?.is_some() {
        return Ok(());
    }
    match at.node.station().ok_or_else(|| at.invalid("a chart can hold only stations"))? {
        Station::Pass => pass(step, at),
        Station::Start(_) | Station::Wait => hold(step, at),
        &Station::Act(routine) => {
            let part = Part::Node(at.index);
            let scene = Scene { source: Some(part), ..Scene::default() };
            step.in_scene(scene, |step| events::run(step, at, routine, part))?;
            let has_worker = !step.jobs_where(at.token, Work::continues_visit).is_empty();
            if has_worker { Ok(()) } else { step.next(at, Stage::Hold) }
        }
        Station::Custom(handler) => {
            let next = step.invoke(at, handler, Duty::Task)?;
            follow(step, at, next)
        }
        Station::Decide(choice) => {
            let flow = decide(step, at, choice.as_ref())?;
            step.next(at, Stage::Leave(flow))
        }
        Station::Fork(script) => fork::split(step, at, script.as_ref()),
        Station::Join(_) if at.is_child() => ending::retire(step, at).map(|()| step.plan_move(at, Move::Join)),
        Station::Join(_) => pass(step, at),
        &Station::Group(first) => descend(step, at, first),
        Station::Call(model, variables) => call::enter(step, at, model, variables),
        Station::Tasks(group) => task::enter(step, at, group),
        Station::Mail(model) => mail::send(step, at, model).and_then(|()| pass(step, at)),
        Station::Milestone => match step.state.mark(at.instance, Mark::Milestone(at.node.label().clone())) {
            Some(_) => pass(step, at),
            None => hold(step, at),
        },
        Station::Interleave => interleave(step, at),
        Station::InterleaveEnd => end_interleaving(step, at),
        Station::EndToken => ending::end_token(step, at),
        Station::EndInstance => ending::end_instance(step, at),
    }
}

pub(super) fn pass<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    step.next(at, Stage::Leave(at.default_way()?))
}

pub(super) fn hold(step: &mut Step<'_>, at: At<'_>) -> Result<()> {
    if has_branched(step, at) { Ok(()) } else { step.set_wait(at.token, Some(Wait::Trigger)) }
}

/// Whether a routine has given the token children, so that only a join can send it on.
fn has_branched(step: &Step<'_>, at: At<'_>) -> bool {
    step.token(at.token).is_ok_and(|token| token.visit.is_none())
}

/// Does what a behaviour of the host has answered.
pub(super) fn follow<'a>(step: &mut Step<'a>, at: At<'a>, next: Next) -> Result<()> {
    match next {
        _ if has_branched(step, at) => Ok(()),
        Next::Leave => pass(step, at),
        Next::Take(name) => step.next(at, Stage::Leave(at.way(Some(&name))?)),
        Next::Wait => step.next(at, Stage::Hold),
        Next::Worker(topic) => step.create_job(at, Work::Worker(topic), step.now()),
    }
}

fn decide<'a>(step: &mut Step<'a>, at: At<'a>, choice: Option<&'a Action>) -> Result<FlowIx> {
    let Some(choice) = choice else {
        for &flow in &at.node.outgoing {
            if at.definition[flow].condition.is_some() && route::is_passable(step, at, flow)? {
                return Ok(flow);
            }
        }
        return at.default_way();
    };
    match step.ask(at, choice) {
        Ok(value) => at.way_named(&value.to_string()).filter(|_| !value.is_null()).ok_or_else(|| unnamed(at, &value)),
        Err(error) if matches!(choice, Action::Handler(_)) => {
            rescue::offer(step, at, Part::Node(at.index), error.into()).and_then(|()| at.default_way())
        }
        Err(error) => Err(error),
    }
}

fn unnamed(at: At<'_>, value: &Value) -> crate::Error {
    let names = at.ways_out().filter_map(|flow| at.definition[flow].name.as_ref());
    let flows = names.map(|name| format!("there is a flow \"{name}\"")).collect();
    at.fault(Cause::NoFlowNamed { node: at.node.label().clone(), value: value.to_json().to_string(), flows })
}

fn descend<'a>(step: &mut Step<'a>, at: At<'a>, first: Option<NodeIx>) -> Result<()> {
    let to = first.ok_or_else(|| at.invalid(format_args!("`{}` has no node inside it", at.node.id)))?;
    step.end_visit(at.token)?;
    step.emit(Event::Moved { token: at.token, to, flow: None })?;
    step.next(at, Stage::Enter)
}

fn interleave<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    let name_of = |&flow: &FlowIx| at.definition[flow].name.clone().map(Value::from);
    let mut untaken = step.marked_items(at.token, Mark::Untaken);
    if untaken.is_empty() {
        untaken = at.node.outgoing.iter().rev().filter_map(name_of).collect();
    }
    let next = untaken.pop().map(|name| Text::from(name.to_string()));
    step.set_mark(at.token, Mark::Untaken, untaken)?;
    step.next(at, Stage::Leave(at.way(next.as_deref())?))
}

fn end_interleaving<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    let is_done = step.marked_items(at.token, Mark::Untaken).is_empty();
    step.next(at, Stage::Leave(at.way(Some(if is_done { "done" } else { "back" }))?))
}
