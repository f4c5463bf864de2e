//! Opening a user task.

use std::sync::LazyLock;

use agendum_expr::{Expression, Text, Value};
use agendum_model::{LinkRule, PartyKind, Placement, TaskEvent, TaskListeners, UserTask};

use super::{actors, close, deadline, listen};
use crate::element::reseat;
use crate::step::{At, Then, to_text};
use crate::{Cause, Ending, Error, Event, Link, LocalId, Moment, Party, Result, Role, Step, Task, Work};

const USUAL_PRIORITY: i32 = 50;

pub(in crate::element) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, model: &'a UserTask) -> Result<Then> {
    let is_skipped = step.is_skipped(at)?;
    if is_skipped && !at.rules().skipped_task_runs_create_listeners {
        return Ok(Then::LEAVE);
    }
    let mut task = Task { assignee: step.text(at, model.assignee.as_ref())?, ..describe(step, at, model)? };
    let mut candidates = model.actors.as_ref().map_or(Ok(Vec::new()), |actors| actors::parties(step, at, actors))?;
    if let ([Party::User(only)], []) = (&candidates[..], &model.links[..]) {
        task.assignee = Some(only.clone());
        candidates.clear();
    }
    let id = create(step, task)?;
    candidates.into_iter().try_for_each(|party| link(step, at, id, Link { role: Role::Candidate, party }))?;
    model.links.iter().try_for_each(|rule| add_links(step, at, id, rule))?;
    announce(step, at, id, model)?;
    if is_skipped {
        close(step, id, Ending::Interrupted, None, None)?;
        return Ok(Then::LEAVE);
    }
    start_clocks(step, at, id, model).map(|()| Then::Wait)
}

/// Opens a task for one person, whoever the model names. A node that is no user task lends only its name.
pub(crate) fn open_for<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    holder: Option<Text>,
    seat: Option<LocalId>,
) -> Result<LocalId> {
    static BARE: LazyLock<UserTask> = LazyLock::new(UserTask::default);
    let model = super::model(at).unwrap_or(&BARE);
    let item = holder.as_ref().and_then(|user| reseat::item_of(at, user));
    item.iter().try_for_each(|(name, user)| step.set_variable(at, name.clone(), user.clone(), Placement::Transient))?;
    let mut task = Task { assignee: holder, seat, ..describe(step, at, model)? };
    task.name = task.name.or(at.node.name.clone());
    let id = create(step, task)?;
    announce(step, at, id, model)?;
    start_clocks(step, at, id, model).map(|()| id)
}

/// The assignee and the candidates that the model names.
pub(crate) fn parties<'a>(step: &mut Step<'a>, at: At<'a>) -> Result<Vec<Party>> {
    let Some(model) = super::model(at) else { return Ok(Vec::new()) };
    let mut parties = model.actors.as_ref().map_or(Ok(Vec::new()), |actors| actors::parties(step, at, actors))?;
    parties.extend(step.text(at, model.assignee.as_ref())?.map(Party::User));
    for rule in model.links.iter().filter(|rule| Role::named(&rule.role) == Role::Candidate) {
        let party = if rule.party == PartyKind::User { Party::User } else { Party::Group };
        parties.extend(names_in(step.evaluate(at, &rule.names)?).into_iter().map(party));
    }
    Ok(parties)
}

fn create(step: &mut Step<'_>, task: Task) -> Result<LocalId> {
    let (id, instance, people) = (step.state.next_id(), task.instance, [task.assignee.clone(), task.owner.clone()]);
    step.emit(Event::TaskCreated { id, task: Box::new(task) })?;
    people.iter().flatten().try_for_each(|user| step.involve(instance, user)).map(|()| id)
}

fn start_clocks<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, model: &'a UserTask) -> Result<()> {
    for (listener, (timer, _)) in (0..).zip(&model.timeouts) {
        step.start_timer(at, timer, |recurrence| Work::Timeout { task: id, listener, recurrence })?;
    }
    model.deadline.iter().try_for_each(|deadline| deadline::set_alarms(step, at, id, deadline))?;
    crate::approval::arm_timeouts(step, at, id)
}

fn describe<'a>(step: &mut Step<'a>, at: At<'a>, model: &UserTask) -> Result<Task> {
    let priority = model.priority.as_ref().map(|priority| step.integer(at, priority)).transpose()?;
    Ok(Task {
        instance: at.instance,
        token: at.token,
        node: at.index,
        visit: step.step_visit(at)?,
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
        owner: step.text(at, model.owner.as_ref())?,
        ..Task::default()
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
pub(crate) fn names_in(value: Value) -> Vec<Text> {
    let mut names: Vec<Text> = match value.items() {
        Some(items) => items.iter().cloned().filter_map(to_text).collect(),
        None => to_text(value).iter().flat_map(|text| text.split(',')).map(|name| name.trim().into()).collect(),
    };
    names.retain(|name| !name.is_empty());
    names
}

/// Runs the listeners for a new task.
fn announce<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, model: &UserTask) -> Result<()> {
    if let Some(variable) = step.text(at, model.id_variable.as_ref())? {
        step.set_variable(at, variable, step.id(id).to_string().into(), Placement::Nearest)?;
    }
    let at = at.on_task(id);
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
