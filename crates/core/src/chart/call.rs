//! Calling another process from a chart, and returning from one.

use agendum_expr::Variables;
use agendum_model::chart::{Access, Part, Station, events::*};
use agendum_model::{Call, Placement};

use super::{Scene, Stage, events, travel};
use crate::element::call;
use crate::step::{At, Then};
use crate::{Caller, Errand, Event, Input, Kind, LocalId, Result, Start, Step};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, model: &Call, variables: &[Access]) -> Result<()> {
    let (definition, tenant) = call::find(step, at, model)?;
    let callee = step.host.definition(definition)?;
    // One that does not wait for a first signal needs its inputs from the start.
    let waits = callee.initial().is_some_and(|start| matches!(callee[start].station(), Some(Station::Start(_))));
    let input = if waits { Input::default() } else { inputs(step, at, variables)? };
    let start = Start { definition, tenant, input, ..Start::default() };
    let callee = step.start_instance(start, Some(Caller { instance: at.instance, token: at.token }))?;
    if waits { step.next(at, Stage::Feed(callee)) } else { fire(step, at, SUBPROCESS_CREATED, Some(callee)) }
}

pub(super) fn feed<'a>(step: &mut Step<'a>, at: At<'a>, callee: LocalId) -> Result<()> {
    let Some(Station::Call(_, variables)) = at.node.station() else { return Ok(()) };
    fire(step, at, SUBPROCESS_CREATED, Some(callee))?;
    let (first, input) = (step.first_token(callee)?, inputs(step, at, variables)?);
    step.accept(first, input)?;
    match at.chart()?.calls_asynchronously {
        true => step.set_wait(first.token, None).and_then(|()| signal_later(step, first, Variables::new())),
        false => travel::request_signal(step, first, None),
    }
}

fn signal_later<'a>(step: &mut Step<'a>, at: At<'a>, returned: Variables) -> Result<()> {
    step.send_errand(at, Errand::Signal(returned), step.now())
}

fn inputs<'a>(step: &mut Step<'a>, at: At<'a>, variables: &[Access]) -> Result<Input> {
    let mut input = Input::default();
    for access in variables.iter().filter(|access| access.is_read) {
        let value = step.variable(at.token, &access.name)?.filter(|value| !value.is_null());
        input.variables.extend(value.map(|value| (&access.alias, value)));
    }
    if !variables.is_empty() {
        input.transient = step.variables(at, Placement::Transient)?;
    }
    Ok(input)
}

/// A chart's instance has ended, and whatever called it goes on.
pub(super) fn hand_back<'a>(step: &mut Step<'a>, root: At<'a>) -> Result<()> {
    let Some(caller) = step.above(root)? else { return Ok(()) };
    step.require_active(caller.instance)?;
    call::map_outputs(step, root, caller)?;
    step.emit(Event::Detached { instance: root.token })?;
    step.go_on(caller, Then::LEAVE)
}

/// Keeps a called instance's outputs until its caller leaves.
pub(crate) fn take_back<'a>(step: &mut Step<'a>, callee: At<'a>, caller: At<'a>) -> Result<()> {
    let Some(Station::Call(_, variables)) = caller.node.station() else { return Ok(()) };
    let mut returned = Variables::new();
    for access in variables.iter().filter(|access| access.is_written) {
        let value = step.variable(callee.token, &access.alias)?.filter(|value| !value.is_null());
        returned.extend(value.map(|value| (&access.name, value)));
    }
    step.steering.returned.insert(caller.token, returned);
    step.steering.callees.insert(caller.token, callee.token);
    Ok(())
}

/// What the token waited for outside its chart is done.
pub(crate) fn resume<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    if at.chart()?.calls_asynchronously && matches!(at.node.station(), Some(Station::Call(..))) {
        let returned = step.steering.returned.remove(&at.token).unwrap_or_default();
        return signal_later(step, at, returned);
    }
    travel::request_signal(step, at, None)
}

/// A called instance that still runs is left to itself.
pub(super) fn leave<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<()> {
    for instance in step.owned(at.token, Kind::Callee) {
        take_back(step, step.at(instance)?, at)?;
        step.emit(Event::Detached { instance })?;
    }
    let returned = step.steering.returned.remove(&at.token).unwrap_or_default();
    step.set_variables(at, returned, Placement::Nearest)?;
    let callee = step.steering.callees.remove(&at.token);
    fire(step, at, SUBPROCESS_END, callee)
}

fn fire<'a>(step: &mut Step<'a>, at: At<'a>, event: &'static str, callee: Option<LocalId>) -> Result<()> {
    events::fire_in(step, at.during(event), Part::Node(at.index), event, Scene { callee, ..Scene::default() })
}
