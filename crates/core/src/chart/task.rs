//! Tasks that belong to a token. Only those of its present visit can move it.

use agendum_expr::{Text, Value, Variables};
use agendum_model::chart::{Controller, Mention, Part, Release, Station, TaskGroup, TaskPlan, events::*};
use agendum_model::{FlowIx, NodeIx, Placement, phrase};

use super::{Stage, assign, events, route, station, timer};
use crate::step::At;
use crate::{Duty, Ending, Event, Input, Kind, LocalId, Mark, Refusal, Result, Step, Task};

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, group: &TaskGroup) -> Result<()> {
    for &mention in &group.created {
        let condition = plan(at, mention)?.condition.as_ref();
        if condition.map_or(Ok(true), |condition| route::holds(step, at, condition))? {
            create(step, at, mention)?;
        }
    }
    match group.release {
        Release::AtOnce => station::pass(step, at),
        Release::Never => station::hold(step, at),
        _ if has_signalling_task(step, at) => Ok(()),
        Release::Last | Release::First => station::pass(step, at),
        Release::LastAwaited | Release::FirstAwaited => station::hold(step, at),
    }
}

fn plan(at: At<'_>, mention: Mention) -> Result<&TaskPlan> {
    at.chart()?.tasks.get(&mention).ok_or_else(|| at.invalid("the definition no longer has this task"))
}

/// What an open task was made from.
pub(super) fn origin<'a>(step: &Step<'a>, at: At<'a>, task: LocalId) -> Result<(Mention, &'a TaskPlan)> {
    let number = step.state.mark(task, Mark::Plan).and_then(Value::as_i64);
    let mention = Mention(number.ok_or_else(|| step.not_found("open task", task))? as u32);
    Ok((mention, plan(at, mention)?))
}

pub(super) fn fire<'a>(step: &mut Step<'a>, at: At<'a>, task: LocalId, event: &'static str) -> Result<()> {
    events::fire(step, at.on_task(task), Part::Task(origin(step, at, task)?.0), event)
}

pub(super) fn create<'a>(step: &mut Step<'a>, at: At<'a>, mention: Mention) -> Result<LocalId> {
    let (at, plan) = (at.plain(), plan(at, mention)?);
    step.spend(at)?;
    let task = Box::new(Task {
        instance: at.instance,
        token: at.token,
        node: if plan.node == NodeIx::PROCESS { at.index } else { plan.node },
        visit: step.token(at.token)?.visit.unwrap_or_default(),
        created: step.now(),
        priority: plan.priority,
        name: plan.name.clone(),
        ..Task::default()
    });
    let id = step.state.next_id();
    step.emit(Event::TaskCreated { id, task })?;
    step.set_mark(id, Mark::Plan, mention.0)?;
    fill(step, at.on_task(id), id, plan)?;
    fire(step, at, id, TASK_CREATE)?;
    assign::assign(step, at.on_task(id), id)?;
    crate::approval::arm_timeouts(step, at, id)?;
    step.tell_task_created(id).map(|()| id)
}

/// The due date and the description can use the variables that the controller gives the task.
fn fill<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, plan: &TaskPlan) -> Result<()> {
    match &plan.controller {
        Some(Controller::Handler(handler)) => drop(step.invoke(at.during(TASK_CREATE), handler, Duty::Listener)?),
        Some(Controller::Variables(variables)) => {
            for access in variables {
                let value = if access.is_read { step.variable(at.token, &access.name)? } else { None };
                step.write(id, access.alias.clone(), value.unwrap_or_default())?;
            }
        }
        None => {}
    }
    let due = plan.due.as_ref().map(|due| timer::due(step, at, due)).transpose()?;
    let changes =
        [crate::TaskChange::Due(due), crate::TaskChange::Description(step.text(at, plan.description.as_ref())?)];
    changes.into_iter().try_for_each(|change| crate::element::user_task::change(step, id, change))
}

pub(super) fn begin<'a>(step: &mut Step<'a>, at: At<'a>, task: LocalId) -> Result<()> {
    if step.state.mark(task, Mark::Begun).is_some() {
        return Err(step.wrong_state(task, "has already been started"));
    }
    step.set_mark(task, Mark::Begun, step.occasion.now)?;
    fire(step, at, task, TASK_START)
}

/// Variables go to the task's own if it has one of that name.
pub(crate) fn complete<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, input: Input) -> Result<()> {
    let flow = take_in(step, at, id, input)?;
    crate::approval::check_required(step, at, None, None)?;
    finish(step, at, id, Ending::Completed, flow)
}

/// Returns the flow that was asked for.
pub(super) fn take_in<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, mut input: Input) -> Result<Option<FlowIx>> {
    let flow = input.flow.as_ref().map(|name| at.on(step.task(id)?.node).way(Some(name))).transpose()?;
    let mut variables = std::mem::take(&mut input.variables);
    if let Some(values) = input.form.take() {
        variables.extend(values.iter().cloned());
        step.emit(Event::FormSubmitted { on: id, values })?;
    }
    step.set_variables(at, variables, Placement::Nearest)?;
    step.accept(at, input)?;
    Ok(flow)
}

/// Ends a task, and signals its token if that was what it waited for.
pub(super) fn finish<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    id: LocalId,
    ending: Ending,
    flow: Option<FlowIx>,
) -> Result<()> {
    let signals = is_signalling(step, at, id);
    end(step, at, id, ending)?;
    if signals { release(step, at.plain(), flow) } else { Ok(()) }
}

/// Signals the token, unless its node waits for more.
pub(super) fn release<'a>(step: &mut Step<'a>, at: At<'a>, flow: Option<FlowIx>) -> Result<()> {
    let releases = match at.node.station() {
        Some(Station::Start(_)) => true,
        Some(Station::Tasks(group)) => match group.release {
            Release::First | Release::FirstAwaited => true,
            Release::Last | Release::LastAwaited => !has_signalling_task(step, at),
            Release::Never | Release::AtOnce => false,
        },
        _ => false,
    };
    if releases { step.next(at, Stage::Signal(flow.map_or_else(|| at.default_way(), Ok)?)) } else { Ok(()) }
}

fn end<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, ending: Ending) -> Result<()> {
    let by = step.occasion.actor.clone().filter(|_| ending == Ending::Completed);
    end_with(step, at, id, ending, by, None)
}

pub(super) fn end_with<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    id: LocalId,
    ending: Ending,
    by: Option<Text>,
    verdict: Option<crate::approval::Verdict>,
) -> Result<()> {
    let outputs = submit(step, at, id)?;
    step.set_variables(at.plain(), outputs, Placement::Nearest)?;
    fire(step, at, id, TASK_END)?;
    let actor = step.occasion.actor.clone().filter(|_| ending != Ending::Interrupted);
    actor.iter().try_for_each(|user| step.involve(at.instance, user))?;
    step.note_if_over(at.token);
    crate::element::user_task::close(step, id, ending, by, verdict)
}

/// What goes from the task's variables to its token's.
fn submit<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId) -> Result<Variables> {
    let variables = match &origin(step, at, id)?.1.controller {
        None => return step.variables(at, Placement::Local),
        Some(Controller::Handler(handler)) => {
            return step.invoke(at.during(TASK_END), handler, Duty::Listener).map(|_| Variables::new());
        }
        Some(Controller::Variables(variables)) => variables,
    };
    let mut outputs = Variables::new();
    for access in variables {
        match step.own_variable(id, access.alias.clone())? {
            None if access.is_required => return Err(missing(&access.alias)),
            Some(value) if access.is_written && !value.is_null() => drop(outputs.insert(&access.name, value)),
            _ => {}
        }
    }
    Ok(outputs)
}

fn missing(field: &Text) -> crate::Error {
    Refusal::Form { field: field.clone(), problem: phrase!("required", "is required").into() }.into()
}

fn is_current(step: &Step<'_>, at: At<'_>, task: LocalId) -> bool {
    let visit = step.token(at.token).ok().and_then(|token| token.visit);
    step.task(task).is_ok_and(|task| Some(task.visit) == visit) && !step.is_over(at.token)
}

pub(super) fn is_signalling<'a>(step: &Step<'a>, at: At<'a>, task: LocalId) -> bool {
    is_current(step, at, task) && origin(step, at, task).is_ok_and(|(_, plan)| plan.signals)
}

fn has_signalling_task<'a>(step: &Step<'a>, at: At<'a>) -> bool {
    step.state.owned(at.token, Kind::Task).rev().any(|task| is_signalling(step, at, task))
}

pub(super) fn leave<'a>(step: &mut Step<'a>, at: At<'a>, group: &TaskGroup) -> Result<()> {
    let open = step.owned(at.token, Kind::Task);
    if let Some(&task) = open.iter().find(|&&task| origin(step, at, task).is_ok_and(|(_, plan)| plan.blocks)) {
        return Err(step.wrong_state(task, "is a blocking task, and must be completed before its token leaves"));
    }
    for task in open.into_iter().filter(|_| group.ends_tasks) {
        if step.task(task)?.node == at.index {
            end(step, at.on_task(task), task, Ending::Interrupted)?;
        }
    }
    Ok(())
}
