//! The methods of `execution` and `task`, under the names that the Java engines give them.

use std::sync::Arc;

use agendum_expr::{Object, Text, Value, vars};
use agendum_model::Placement;

use super::Execution;
use crate::step::{At, to_text};
use crate::{
    Command, Delegation, Entry, Event, Id, Input, InstanceChange, Link, LocalId, Moment, Party, Result, Role, Task,
    TaskAction, TaskChange,
};

/// `None` if there is no such method.
pub(super) fn call(
    from: &mut Execution<'_, '_>,
    id: LocalId,
    method: &str,
    arguments: &[Value],
) -> Result<Option<Value>> {
    let at = match id {
        _ if id == from.at.owner() => from.at,
        _ if id == from.at.token => At { task: None, ..from.at },
        _ => from.step.at_owner(id)?,
    };
    let object = &mut Execution::new(from.step, at);
    if let Some(value) = variables(object, method, arguments)? {
        return Ok(Some(value));
    }
    match (at.task, arguments) {
        (Some(task), []) if method == "complete" => {
            object.submit(Command::Task(task, TaskAction::Complete(Input::default()))).map(|()| Some(Value::Null))
        }
        (Some(task), []) => {
            task_property(object, task, method)?.map_or_else(|| property(object, method), |v| Ok(Some(v)))
        }
        (None, []) => property(object, method),
        (Some(task), [argument]) => change_task(object, task, method, argument),
        (Some(task), [Value::Text(name), Value::Text(role)]) => change_link(object, task, method, name, role),
        (None, [key]) if matches!(method, "setProcessBusinessKey" | "setBusinessKey") => {
            let change = InstanceChange::BusinessKey(to_text(key.clone()));
            object.step.emit(Event::InstanceChanged { instance: at.instance, change }).map(|()| Some(Value::Null))
        }
        _ => Ok(None),
    }
}

/// A task of this family by its id, open or ended; null if there is none.
pub(super) fn task(from: &Execution<'_, '_>, id: &str) -> Result<Value> {
    let Some(id) = id.parse().ok().filter(|id: &Id| id.family == from.state().family()) else { return Ok(Value::Null) };
    let tasks = &from.state().tables().tasks;
    let ended = match tasks.removed().iter().rfind(|(local, _)| *local == id.local) {
        _ if tasks.contains(&id.local) => return Ok(Value::Object(Object::Task(id.local.0))),
        Some((_, task)) => Some(task.clone()),
        None => last_state_of(id.local, &from.step.host.journal()?),
    };
    Ok(ended.map_or(Value::Null, |Task { name, assignee, owner, category, priority, .. }| {
        let id = id.to_string();
        let properties = vars! { "id": id, "name": name, "assignee": assignee, "owner": owner, "category": category, "priority": priority };
        Value::Map(Arc::new(properties))
    }))
}

fn last_state_of(wanted: LocalId, journal: &[Entry]) -> Option<Task> {
    let mut found = None;
    for event in journal.iter().flat_map(|entry| &entry.events) {
        match (event, &mut found) {
            (Event::TaskCreated { id, task }, _) if *id == wanted => found = Some((**task).clone()),
            (Event::TaskChanged { task: id, change }, Some(task)) if *id == wanted => change.apply_to(task),
            _ => {}
        }
    }
    found
}

/// `getVariable` and its many kin.
fn variables(object: &mut Execution<'_, '_>, method: &str, arguments: &[Value]) -> Result<Option<Value>> {
    let Some((verb, rest)) = method.split_once("Variable") else { return Ok(None) };
    let (verb, placement) = match verb.strip_suffix("Transient") {
        Some(verb) => (verb, Placement::Transient),
        None => (verb, if rest.contains("Local") { Placement::Local } else { Placement::Nearest }),
    };
    let noun = rest.trim_end_matches("Typed").trim_end_matches("Local");
    Ok(Some(match (verb, noun, arguments) {
        ("get", "", [Value::Text(name), ..]) => object.get(name, placement)?.unwrap_or_default(),
        ("has", "", [Value::Text(name)]) => object.get(name, placement)?.is_some().into(),
        ("set", "", [Value::Text(name), value, ..]) => object.set(name.clone(), value.clone(), placement).map(null)?,
        ("remove", "", [Value::Text(name)]) => object.remove(name.clone(), placement).map(null)?,
        ("get", "s", []) => Value::Map(Arc::new(object.variables(placement)?)),
        ("get", "Names", []) => object.variables(placement)?.keys().cloned().collect::<Vec<_>>().into(),
        ("has", "s", []) => (!object.variables(placement)?.is_empty()).into(),
        ("set", "s", [Value::Map(map)]) => {
            object.step.set_variables(object.at, (**map).clone(), placement).map(null)?
        }
        _ => return Ok(None),
    }))
}

fn property(object: &mut Execution<'_, '_>, method: &str) -> Result<Option<Value>> {
    let (at, step) = (object.at, &*object.step);
    let instance = step.instance(at.instance)?;
    let id = |local: LocalId| Value::from(step.id(local).to_string());
    let execution = |token: LocalId| Value::Object(Object::Execution(token.0));
    let flow = object.flow();
    Ok(Some(match method {
        "getId" => id(at.owner()),
        "getExecutionId" => id(at.token),
        "getProcessInstanceId" => id(at.instance),
        "getRootProcessInstanceId" => id(LocalId::ROOT),
        "getParentId" => at.parent.map(id).into(),
        "getActivityInstanceId" => id(step.token(at.token)?.visit.unwrap_or(at.token)),
        "getExecution" => execution(at.token),
        "getProcessInstance" => execution(at.instance),
        "getRootProcessInstance" => execution(LocalId::ROOT),
        "getParent" => at.parent.map(execution).into(),
        "getSuperExecution" => instance.caller.filter(|_| at.parent.is_none()).map(|c| execution(c.token)).into(),
        "getSuperExecutionId" => instance.caller.filter(|_| at.parent.is_none()).map(|c| id(c.token)).into(),
        "getProcessDefinitionName" => at.definition.process().name.clone().into(),
        "getProcessDefinitionId" => step.host.definition_name(instance.definition)?.into(),
        "getProcessDefinitionKey" => at.definition.key().clone().into(),
        "getProcessInstanceBusinessKey" | "getProcessBusinessKey" | "getBusinessKey" => {
            instance.business_key.clone().into()
        }
        "getTenantId" => instance.tenant.clone().into(),
        "getStartUserId" => instance.starter.clone().into(),
        "getStartTime" => jiff::Timestamp::from(instance.started).into(),
        "isSuspended" => instance.suspended.into(),
        "getName" => instance.name.clone().into(),
        "getEventName" => at.event.into(),
        "getCurrentActivityId" | "getActivityId" | "getTaskDefinitionKey" => match flow {
            Some(flow) if at.rules().stands_on_flows => flow.id.clone().into(),
            _ => at.node.id.clone().into(),
        },
        "getCurrentActivityName" => at.node.name.clone().into(),
        "getCurrentActivityType" => at.node.element.clone().into(),
        "getSourceActivityId" => flow.map(|flow| at.definition[flow.source].id.clone()).into(),
        "getSourceActivityName" => flow.and_then(|flow| at.definition[flow.source].name.clone()).into(),
        "getTargetActivityId" => flow.map(|flow| at.definition[flow.target].id.clone()).into(),
        "getTargetActivityName" => flow.and_then(|flow| at.definition[flow.target].name.clone()).into(),
        "getCurrentTransitionId" => flow.map(|flow| flow.id.clone()).into(),
        "getCurrentFlowElement" | "getBpmnModelElementInstance" => {
            let (id, name) = flow.map_or((&at.node.id, &at.node.name), |flow| (&flow.id, &flow.name));
            Value::Map(Arc::new(vars! { "id": id.clone(), "name": name.clone() }))
        }
        "isMultiInstanceRoot" | "getMultiInstanceRoot" => at.is_whole().into(),
        "isProcessInstanceType" | "getProcessInstanceType" => at.parent.is_none().into(),
        _ => return Ok(None),
    }))
}

fn task_property(object: &Execution<'_, '_>, id: LocalId, method: &str) -> Result<Option<Value>> {
    let task = object.step.task(id)?;
    let date = |moment: Option<Moment>| Value::from(moment.map(jiff::Timestamp::from));
    Ok(Some(match method {
        "getName" => task.name.clone().into(),
        "getDescription" => task.description.clone().into(),
        "getAssignee" => task.assignee.clone().into(),
        "getOwner" => task.owner.clone().into(),
        "getCategory" => task.category.clone().into(),
        "getFormKey" => task.form_key.clone().into(),
        "getPriority" => task.priority.into(),
        "getCreateTime" => date(Some(task.created)),
        "getDueDate" => date(task.due),
        "getFollowUpDate" => date(task.follow_up),
        "getClaimTime" => date(task.claimed),
        "getDelegationState" => match task.delegation {
            Some(Delegation::Pending) => "PENDING".into(),
            Some(Delegation::Resolved) => "RESOLVED".into(),
            None => Value::Null,
        },
        "getIdentityLinks" => object.state().links(id).map(describe_link).collect::<Vec<_>>().into(),
        "getCandidates" => {
            let candidates = object.state().links(id).filter(|link| link.role == Role::Candidate);
            candidates.map(describe_link).collect::<Vec<_>>().into()
        }
        _ => return Ok(None),
    }))
}

fn describe_link(link: &Link) -> Value {
    let (user, group) = match link.party.clone() {
        Party::User(user) => (Some(user), None),
        Party::Group(group) => (None, Some(group)),
    };
    Value::Map(Arc::new(vars! { "type": link.role.name(), "userId": user, "groupId": group }))
}

fn change_task(object: &mut Execution<'_, '_>, task: LocalId, method: &str, argument: &Value) -> Result<Option<Value>> {
    let text = to_text(argument.clone());
    let date = || match argument {
        Value::Null => Ok(None),
        value => match object.step.calendar(object.at).due_date(value, object.step.occasion.now) {
            Ok(date) => Ok(Some(date.into())),
            Err(problem) => Err(object.at.invalid(problem)),
        },
    };
    let change = match method {
        "setAssignee" => TaskChange::Assignee(text),
        "setOwner" => TaskChange::Owner(text),
        "setName" => TaskChange::Name(text),
        "setDescription" => TaskChange::Description(text),
        "setCategory" => TaskChange::Category(text),
        "setFormKey" => TaskChange::FormKey(text),
        "setDueDate" => TaskChange::Due(date()?),
        "setFollowUpDate" => TaskChange::FollowUp(date()?),
        "setPriority" => match text.and_then(|text| text.parse().ok()) {
            Some(priority) => TaskChange::Priority(priority),
            None => return Ok(None),
        },
        _ => return change_candidates(object, task, method, argument),
    };
    object.change_task(change).map(|()| Some(Value::Null))
}

fn change_candidates(
    object: &mut Execution<'_, '_>,
    task: LocalId,
    method: &str,
    argument: &Value,
) -> Result<Option<Value>> {
    let (verb, party): (_, fn(Text) -> Party) = match method.split_once("Candidate") {
        Some((verb @ ("add" | "delete"), "User" | "Users")) => (verb, Party::User),
        Some((verb @ ("add" | "delete"), "Group" | "Groups")) => (verb, Party::Group),
        _ => return Ok(None),
    };
    let names = argument.items().map_or_else(|| vec![argument.clone()], |items| items.to_vec());
    for name in names.into_iter().filter_map(to_text) {
        let link = Link { role: Role::Candidate, party: party(name) };
        if verb == "add" { object.link_task(link)? } else { object.step.unlink(task, link)? }
    }
    Ok(Some(Value::Null))
}

fn change_link(object: &mut Execution, task: LocalId, method: &str, name: &Text, role: &str) -> Result<Option<Value>> {
    let link = |party: fn(Text) -> Party| Link { role: Role::named(role), party: party(name.clone()) };
    match method {
        "addUserIdentityLink" => object.link_task(link(Party::User))?,
        "addGroupIdentityLink" => object.link_task(link(Party::Group))?,
        "deleteUserIdentityLink" => object.step.unlink(task, link(Party::User))?,
        "deleteGroupIdentityLink" => object.step.unlink(task, link(Party::Group))?,
        _ => return Ok(None),
    }
    Ok(Some(Value::Null))
}

fn null((): ()) -> Value {
    Value::Null
}
