//! Opening a user task.

use agendum_expr::{Expression, Text, Value};
use agendum_model::{LinkRule, PartyKind, Placement, TaskEvent, TaskListeners, UserTask};

use super::{actors, close, deadline, listen};
use crate::step::{At, Then, to_text};
use crate::{Cause, Ending, Error, Event, Link, LocalId, Moment, Party, Result, Role, Step, Task, Work};

const USUAL_PRIORITY: i32 = 50;

pub(in crate::element) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, model: &'a UserTask) -> Result<Then> {
    let is_skipped = step.is_skipped(at)?;
    if is_skipped && !at.rules().skipped_task_runs_create_listeners {
        return Ok(Then::LEAVE);
    }
    let mut task = Box::new(describe(step, at, model)?);
    let mut candidates = model.actors.as_ref().map_or(Ok(Vec::new()), |actors| actors::parties(step, at, actors))?;
    if let ([Party::User(only)], []) = (&candidates[..], &model.links[..]) {
        task.assignee = Some(only.clone());
        candidates.clear();
    }
    let people = [task.assignee.clone(), task.owner.clone()];
    let id = step.state.next_id();
    step.emit(Event::TaskCreated { id, task })?;
    people.iter().flatten().try_for_each(|user| step.involve(at.instance, user))?;
    candidates.into_iter().try_for_each(|party| link(step, at, id, Link { role: Role::Candidate, party }))?;
    model.links.iter().try_for_each(|rule| add_links(step, at, id, rule))?;
    if let Some(variable) = step.text(at, model.id_variable.as_ref())? {
        step.set_variable(at, variable, step.id(id).to_string().into(), Placement::Nearest)?;
    }
    announce(step, at.on_task(id), id)?;
    if is_skipped {
        close(step, at, id, Ending::Interrupted, None)?;
        return Ok(Then::LEAVE);
    }
    for (listener, (timer, _)) in (0..).zip(&model.timeouts) {
        step.start_timer(at, timer, |recurrence| Work::Timeout { task: id, listener, recurrence })?;
    }
    model.deadline.iter().try_for_each(|deadline| deadline::set_alarms(step, at, id, deadline))?;
    Ok(Then::Wait)
}

fn describe<'a>(step: &mut Step<'a>, at: At<'a>, model: &UserTask) -> Result<Task> {
    let step_token = if at.is_round() { at.scope() } else { at.token };
    let priority = model.priority.as_ref().map(|priority| step.integer(at, priority)).transpose()?;
    Ok(Task {
        instance: at.instance,
        token: at.token,
        node: at.index,
        visit: step.token(step_token)?.visit.unwrap_or_default(),
        created: step.now(),
        name: caption(step, at, model.name.as_ref())?,
        description: caption(step, at, model.description.as_ref())?,
        category: caption(step, at, model.category.as_ref())?,
        form_key: caption(step, at, model.form.key.as_ref())?,
        priority: priority.map_or(USUAL_PRIORITY, |priority| priority.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
        due: match &model.deadline {
            Some(deadline) => deadline::time(step, at, deadline.due.as_ref())?,
            None => date(step, at, model.due.as_ref())?,
        },
        follow_up: date(step, at, model.follow_up.as_ref())?,
        assignee: step.text(at, model.assignee.as_ref())?,
        owner: step.text(at, model.owner.as_ref())?,
        claimed: None,
        delegation: None,
    })
}

/// A text for people to read, which some rules would rather show raw than fail over.
fn caption<'a>(step: &mut Step<'a>, at: At<'a>, expression: Option<&Expression>) -> Result<Option<Text>> {
    match step.text(at, expression) {
        Err(Error::Fault(fault))
            if at.rules().raw_text_on_failure
                && matches!(
                    fault.cause,
                    Cause::Expression { .. } | Cause::UnknownName { .. } | Cause::Failed { .. }
                ) =>
        {
            Ok(expression.map(|expression| expression.source().into()))
        }
        other => other,
    }
}

fn date<'a>(step: &mut Step<'a>, at: At<'a>, expression: Option<&Expression>) -> Result<Option<Moment>> {
    match expression.map(|expression| step.evaluate(at, expression)).transpose()? {
        None | Some(Value::Null) => Ok(None),
        Some(value) => {
            Ok(Some(step.calendar(at).due_date(&value, step.occasion.now).map_err(|e| at.invalid(e))?.into()))
        }
    }
}

fn add_links<'a>(step: &mut Step<'a>, at: At<'a>, task: LocalId, rule: &LinkRule) -> Result<()> {
    for name in names_in(step.evaluate(at, &rule.names)?) {
        let party = match rule.party {
            PartyKind::User => Party::User(name),
            PartyKind::Group => Party::Group(name),
        };
        link(step, at, task, Link { role: Role::named(&rule.role), party })?;
    }
    Ok(())
}

fn link(step: &mut Step<'_>, at: At<'_>, task: LocalId, link: Link) -> Result<()> {
    if let Party::User(user) = &link.party {
        step.involve(at.instance, user)?;
    }
    step.link(task, link)
}

/// The items of a collection, or of a text with commas.
pub(super) fn names_in(value: Value) -> Vec<Text> {
    let mut names: Vec<Text> = match value.items() {
        Some(items) => items.iter().cloned().filter_map(to_text).collect(),
        None => to_text(value).iter().flat_map(|text| text.split(',')).map(|name| name.trim().into()).collect(),
    };
    names.retain(|name| !name.is_empty());
    names
}

/// Runs the listeners for a new task.
fn announce<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId) -> Result<()> {
    let order = match at.rules().task_listeners {
        TaskListeners::AssignmentFirst => [TaskEvent::Assignment, TaskEvent::Create],
        TaskListeners::CreateFirst => [TaskEvent::Create, TaskEvent::Assignment],
    };
    for event in order {
        if event == TaskEvent::Create || step.task(id)?.assignee.is_some() {
            listen(step, at, event)?;
        }
    }
    step.tell_task_created(id)
}
