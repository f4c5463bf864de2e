//! User tasks: what people do with one, and which listeners hear of it.

pub(super) mod actors;
mod create;
pub(crate) mod deadline;

use agendum_expr::{Text, Value};
use agendum_model::{NodeKind, Placement, TaskEvent, TaskListeners, UserTask};

pub(super) use create::enter;
pub(crate) use create::{names_in, open_for, parties};

use crate::approval::{self, Verdict};
use crate::chart;
use crate::step::{At, Exit, Then};
use crate::{Delegation, Ending, Event, Input, Kind, LocalId, Refusal, Result, Step, TaskAction, TaskChange};

/// Every transition of an open task. `at` is at the task.
pub(crate) fn act<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, action: TaskAction) -> Result<()> {
    if let Some(user) = acting_user(step, id, &action).filter(|_| at.rules().checks_actors) {
        actors::admit(step, id, user)?;
    }
    transition(step, at, id, action)
}

pub(crate) fn transition<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, action: TaskAction) -> Result<()> {
    let task = step.task(id)?;
    let (assignee, owner, delegation) = (task.assignee.clone(), task.owner.clone(), task.delegation);
    let is_pending = delegation == Some(Delegation::Pending);
    match action {
        TaskAction::Claim(user) => match assignee {
            Some(holder) if holder == user => Ok(()),
            Some(holder) => Err(Refusal::AlreadyClaimed { task: step.id(id), holder }.into()),
            None => update(step, at, id, [TaskChange::Claimed(Some(step.now())), TaskChange::Assignee(Some(user))]),
        },
        TaskAction::Unclaim => {
            assignee
                .filter(|_| at.rules().checks_actors)
                .map_or(Ok(()), |user| actors::keep_offered(step, id, user))?;
            update(step, at, id, [TaskChange::Claimed(None), TaskChange::Assignee(None)])
        }
        TaskAction::Change(change) => update(step, at, id, [change]),
        TaskAction::Delegate(user) => {
            let pending = TaskChange::Delegation(Some(Delegation::Pending));
            update(step, at, id, [TaskChange::Owner(owner.or(assignee)), pending, TaskChange::Assignee(Some(user))])
        }
        TaskAction::Resolve(_) if !is_pending => Err(step.wrong_state(id, "is not delegated")),
        TaskAction::Resolve(input) => resolve(step, at, id, input, owner),
        TaskAction::Save(input) => step.accept(at, input),
        TaskAction::Complete(_) if is_pending && !at.rules().completes_delegated_tasks => {
            Err(Refusal::Delegated(step.id(id)).into())
        }
        TaskAction::Complete(input) if is_pending && input.form.is_some() => resolve(step, at, id, input, owner),
        TaskAction::Complete(input) if let Some(meaning) = approval::coded(at, &input) => {
            approval::complete_as(step, at, meaning, input)
        }
        TaskAction::Complete(input) if approval::is_seated(step, at, step.task(id)?) => {
            approval::complete(step, at, input)
        }
        TaskAction::Complete(input) if at.is_steered() => chart::complete(step, at, id, input),
        TaskAction::Complete(input) => complete(step, at, id, input),
        TaskAction::Raise(error) => step.raise(At { task: None, ..at }, &error),
    }
}

/// Who takes or answers a task by this action. Reassigning one is the host's affair.
fn acting_user<'s>(step: &'s Step<'_>, id: LocalId, action: &'s TaskAction) -> Option<&'s Text> {
    match action {
        TaskAction::Claim(user) => step.task(id).ok()?.assignee.is_none().then_some(user),
        TaskAction::Change(_) => None,
        _ => step.occasion.actor.as_ref(),
    }
}

pub(crate) fn resolve<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    id: LocalId,
    input: Input,
    owner: Option<Text>,
) -> Result<()> {
    step.accept(at, input)?;
    update(step, at, id, [TaskChange::Delegation(Some(Delegation::Resolved)), TaskChange::Assignee(owner)])
}

fn complete<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, input: Input) -> Result<()> {
    let exit = answer(step, at, id, input, step.occasion.actor.clone(), None)?;
    step.go_on(At { task: None, ..at }, Then::Leave(exit))
}

/// Takes in the data and closes the task. Returns the way out that was asked for.
pub(crate) fn answer<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    id: LocalId,
    input: Input,
    by: Option<Text>,
    verdict: Option<Verdict>,
) -> Result<Exit> {
    let exit = at.requested_exit(input.flow.as_ref())?;
    step.accept(at, input)?;
    approval::check_required(step, at, by.as_ref(), verdict)?;
    let actor = step.occasion.actor.clone();
    if let Some(variable) = step.text(at, model(at).and_then(|task| task.completer_variable.as_ref()))? {
        step.set_variable(at, variable, actor.clone().map_or(Value::Null, Value::Text), Placement::Nearest)?;
    }
    listen(step, at, TaskEvent::Complete)?;
    if let Some(user) = &actor {
        step.involve(at.instance, user)?;
    }
    if at.rules().task_listeners == TaskListeners::AssignmentFirst {
        listen(step, at, TaskEvent::Delete)?;
    }
    close(step, id, Ending::Completed, by, verdict).map(|()| exit)
}

pub(crate) fn cancel<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, ending: Ending) -> Result<()> {
    listen(step, at, TaskEvent::Delete)?;
    close(step, id, ending, None, None)
}

pub(crate) fn close(
    step: &mut Step<'_>,
    task: LocalId,
    ending: Ending,
    by: Option<Text>,
    verdict: Option<Verdict>,
) -> Result<()> {
    for job in step.owned(task, Kind::Job) {
        step.emit(Event::JobEnded { job, ending: Ending::Interrupted })?;
    }
    step.emit(Event::TaskEnded { task, ending, by, verdict })
}

pub(crate) fn time_out<'a>(step: &mut Step<'a>, at: At<'a>, listener: u32) -> Result<()> {
    let timeout = model(at).and_then(|task| task.timeouts.get(listener as usize));
    timeout.map_or(Ok(()), |(_, action)| step.listen(at.during("timeout"), action))
}

/// Makes changes on request, and runs the listeners for those that were real.
pub(crate) fn update<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    id: LocalId,
    changes: impl IntoIterator<Item = TaskChange>,
) -> Result<()> {
    let before = step.task(id)?.clone();
    let mut assigns = false;
    for each in changes {
        assigns |= matches!(each, TaskChange::Assignee(_));
        change(step, id, each)?;
    }
    if assigns && chart::is_planned(step, id) {
        return chart::reassigned(step, at, id);
    }
    if *step.task(id)? != before {
        listen(step, at, TaskEvent::Update)?;
    }
    if step.task(id)?.assignee != before.assignee {
        listen(step, at, TaskEvent::Assignment)?;
    }
    Ok(())
}

/// Makes a change without running listeners, as a listener itself does.
pub(crate) fn change(step: &mut Step<'_>, id: LocalId, change: TaskChange) -> Result<()> {
    let mut task = step.task(id)?.clone();
    change.apply_to(&mut task);
    if task == *step.task(id)? {
        return Ok(());
    }
    if let TaskChange::Assignee(Some(user)) | TaskChange::Owner(Some(user)) = &change {
        step.involve(task.instance, user)?;
    }
    step.emit(Event::TaskChanged { task: id, change })
}

fn listen<'a>(step: &mut Step<'a>, at: At<'a>, event: TaskEvent) -> Result<()> {
    let mut hooks = model(at).into_iter().flat_map(|task| &task.hooks).filter(|(when, _)| *when == event);
    hooks.try_for_each(|(_, action)| step.listen(at.during(event.name()), action))
}

fn model<'a>(at: At<'a>) -> Option<&'a UserTask> {
    match &at.node.kind {
        NodeKind::User(task) => Some(task),
        _ => None,
    }
}
