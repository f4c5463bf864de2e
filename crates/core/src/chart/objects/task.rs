//! The methods of `taskInstance` and `taskMgmtInstance`.

use std::sync::Arc;

use agendum_expr::{Value, vars};
use jiff::Timestamp;

use super::{
    Answer, INSTANCE, TASK, TOKEN, as_facet, as_token, done, flow_name, model, object, part_of, plan_of, running,
    variables,
};
use crate::chart::{Move, assign, steer, task};
use crate::element::user_task;
use crate::step::{At, to_text};
use crate::{Ending, Kind, LocalId, Mark, Party, Role, Steering, Step, TaskChange};

pub(super) fn call<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, method: &str, arguments: &[Value]) -> Answer {
    let task = step.task(id)?;
    Ok(Some(match (method, arguments) {
        ("getId", []) => step.id(id).to_string().into(),
        ("getName", []) => task.name.clone().into(),
        ("getDescription", []) => task.description.clone().into(),
        ("getActorId", []) => task.assignee.clone().into(),
        ("getPriority", []) => task.priority.into(),
        ("getCreate", []) => Timestamp::from(task.created).into(),
        ("getStart", []) => step.state.mark(id, Mark::Begun).cloned().into(),
        ("getDueDate", []) => task.due.map(Timestamp::from).into(),
        ("getTask", []) => plan_of(step, at),
        ("getToken", []) => object(step, TOKEN, at.token),
        ("getProcessInstance", []) => object(step, INSTANCE, at.instance),
        ("getPooledActors", []) => {
            let candidates = step.state.links(id).filter(|link| link.role == Role::Candidate);
            let name = |(Party::User(name) | Party::Group(name)): Party| actor(name.into());
            candidates.map(|link| name(link.party.clone())).collect::<Vec<_>>().into()
        }
        _ => return change(step, at, id, method, arguments),
    }))
}

fn actor(name: Value) -> Value {
    Value::Map(Arc::new(vars! { "actorId": name }))
}

fn change<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, method: &str, arguments: &[Value]) -> Answer {
    let text = || arguments.first().cloned().and_then(to_text);
    match (method, arguments) {
        ("setName", [_]) => user_task::change(step, id, TaskChange::Name(text())),
        ("setDescription", [_]) => user_task::change(step, id, TaskChange::Description(text())),
        ("setPriority", [Value::Int(priority)]) => user_task::change(step, id, TaskChange::Priority(*priority)),
        ("setDueDate", [Value::Date(due)]) => user_task::change(step, id, TaskChange::Due(Some((*due).into()))),
        ("setDueDate", [Value::Null]) => user_task::change(step, id, TaskChange::Due(None)),
        ("setActorId", [_, Value::Bool(false)]) => steer::apply(step, at, Steering::Substitute(text())),
        ("setActorId", [_, ..]) => assign::set_actor(step, id, text()).and_then(|()| assign::reassigned(step, at, id)),
        ("setPooledActors", [users]) => {
            let earlier: Vec<_> = step.state.links(id).filter(|link| link.role == Role::Candidate).cloned().collect();
            earlier.into_iter().try_for_each(|link| step.unlink(id, link))?;
            assign::offer_to_users(step, at, users.clone())
        }
        ("start", []) => task::begin(step, at, id),
        ("cancel", []) => steer::apply(step, at, Steering::CancelTask),
        ("end", _) => {
            let flow = flow_name(at, arguments).map(|name| at.on(step.task(id)?.node).way(Some(&name))).transpose()?;
            step.plan_move(at, Move::EndTask(id, Ending::Completed, flow));
            Ok(())
        }
        ("addComment", [Value::Text(text)]) => return running::comment(step, id, text),
        _ => return variables::call(step, at, method, arguments),
    }
    .map(done)
}

pub(super) fn manage<'a>(step: &mut Step<'a>, from: At<'a>, method: &str, arguments: &[Value]) -> Answer {
    let token = arguments.last().and_then(as_token).unwrap_or(from.token);
    Ok(Some(match (method, arguments) {
        ("getSwimlaneInstance", [Value::Text(lane)]) => {
            let is_known = step.state.mark(from.instance, Mark::LanePool(lane.clone())).is_some();
            is_known.then(|| actor(assign::lane_actor(step, from, lane).into())).into()
        }
        ("getUnfinishedTasks", [_]) => {
            step.state.owned(token, Kind::Task).map(|task| object(step, TASK, task)).collect::<Vec<_>>().into()
        }
        ("hasUnfinishedTasks", [_]) => step.state.owned(token, Kind::Task).next().is_some().into(),
        ("createTaskInstance", [plan, ..]) => {
            let declared = || model::name(from, part_of(from, as_facet(plan)?)?);
            let Some(name) = plan.as_str().map(Into::into).or_else(declared) else { return Ok(None) };
            let task = steer::create_task(step, step.at(token)?, &name, None)?;
            object(step, TASK, task)
        }
        _ => return Ok(None),
    }))
}
