//! The methods of `executionContext`, `token` and `processInstance`.

use std::sync::Arc;

use agendum_expr::{Text, Value, vars};
use agendum_model::chart::Part;
use jiff::Timestamp;

use super::{
    Answer, INSTANCE, SESSION, TASKS, TOKEN, VARIABLES, done, flow_name, implicit, object, part, plan_of, variables,
};
use crate::chart::{Move, route, steer};
use crate::step::{At, to_text};
use crate::{Event, InstanceChange, Kind, LocalId, Mark, Steering, Step};

pub(super) fn context<'a>(step: &mut Step<'a>, at: At<'a>, method: &str, arguments: &[Value]) -> Answer {
    let scene = &step.steering.scene;
    let holding = |key: &str, text: &Option<Text>| text.clone().map(|text| Value::Map(Arc::new(vars! { key: text })));
    Ok(Some(match method {
        "getToken" => object(step, TOKEN, at.token),
        "getNode" => part(at, Part::Node(at.index)),
        "getTask" => plan_of(step, at),
        "getTaskInstance" => implicit(step, at, "taskInstance").into(),
        "getProcessInstance" => object(step, INSTANCE, at.instance),
        "getJbpmContext" => object(step, SESSION, at.instance),
        "getTransition" => at.flow.map(|flow| part(at, Part::Flow(flow))).into(),
        "getTransitionSource" => at.flow.map(|_| part(at, Part::Node(at.index))).into(),
        "getEventSource" => scene.source.map(|source| part(at, source)).into(),
        "getEvent" => holding("eventType", &scene.event).into(),
        "getTimer" => holding("name", &scene.timer).into(),
        "getException" => holding("message", &scene.failure).into(),
        "getSubProcessInstance" => scene.callee.or(callee_of(step, at)).map(|it| object(step, INSTANCE, it)).into(),
        "leaveNode" => return steer::apply(step, at, Steering::Leave(flow_name(at, arguments))).map(done),
        _ => {
            return shared(step, at, method)
                .map_or_else(|| variables::call(step, at, method, arguments), |v| Ok(Some(v)));
        }
    }))
}

/// What both an execution context and an instance lead to.
fn shared<'a>(step: &Step<'a>, at: At<'a>, method: &str) -> Option<Value> {
    match method {
        "getProcessDefinition" => Some(part(at, Part::PROCESS)),
        "getContextInstance" => Some(object(step, VARIABLES, at.instance)),
        "getTaskMgmtInstance" => Some(object(step, TASKS, at.instance)),
        _ => None,
    }
}

fn callee_of(step: &Step<'_>, at: At<'_>) -> Option<LocalId> {
    step.state.owned(at.token, Kind::Callee).next()
}

pub(super) fn token<'a>(step: &mut Step<'a>, at: At<'a>, method: &str, arguments: &[Value]) -> Answer {
    let named = |child| Some((Text::from(step.state.mark(child, Mark::Name)?.as_str()?), object(step, TOKEN, child)));
    Ok(Some(match (method, arguments) {
        ("getId", []) => step.id(at.token).to_string().into(),
        ("getName", []) => step.state.mark(at.token, Mark::Name).cloned().into(),
        ("getFullName", []) => step.state.path(at.token).into(),
        ("getNode", []) => part(at, Part::Node(at.index)),
        ("getParent", []) => at.is_child().then(|| object(step, TOKEN, at.scope())).into(),
        ("getProcessInstance", []) => object(step, INSTANCE, at.instance),
        ("getSubProcessInstance", []) => callee_of(step, at).map(|callee| object(step, INSTANCE, callee)).into(),
        ("isRoot" | "getRoot", []) => (!at.is_child()).into(),
        ("hasParent", []) => at.is_child().into(),
        ("hasEnded", []) => step.is_over(at.token).into(),
        ("hasActiveChildren", []) => step.running_children(at.token).next().is_some().into(),
        ("getChildren" | "getActiveChildren", []) => {
            Value::Map(Arc::new(step.running_children(at.token).filter_map(named).collect()))
        }
        ("getChild" | "findToken", [Value::Text(path)]) => {
            find(step, at, path).map(|it| object(step, TOKEN, it)).into()
        }
        ("getAvailableTransitions", []) => {
            let flows = route::available(step, at)?.into_iter();
            flows.map(|flow| part(at, Part::Flow(flow))).collect::<Vec<_>>().into()
        }
        ("signal", _) => return steer::apply(step, at, Steering::Signal(flow_name(at, arguments))).map(done),
        ("end", []) => return steer::apply(step, at, Steering::End).map(done),
        ("addComment", [Value::Text(text)]) => return comment(step, at.instance, text),
        _ => return Ok(None),
    }))
}

pub(super) fn comment(step: &mut Step<'_>, on: LocalId, text: &Text) -> Answer {
    step.emit(Event::Commented { id: step.state.next_id(), on, text: text.clone(), kind: None }).map(done)
}

/// Follows a path of names from a token or, if it begins with `/`, from the first of its instance.
fn find<'a>(step: &Step<'a>, from: At<'a>, path: &str) -> Option<LocalId> {
    let start = if path.starts_with('/') { step.first_token(from.instance).ok()?.token } else { from.token };
    path.split('/').try_fold(start, |token, name| match name {
        "" | "." => Some(token),
        ".." => step.token(token).ok()?.parent.filter(|&parent| parent != from.instance),
        _ => {
            let mut children = step.state.owned(token, Kind::Child);
            children.find(|&child| step.state.mark(child, Mark::Name).and_then(Value::as_str) == Some(name))
        }
    })
}

pub(super) fn instance<'a>(step: &mut Step<'a>, at: At<'a>, method: &str, arguments: &[Value]) -> Answer {
    let instance = step.instance(at.instance)?;
    Ok(Some(match (method, arguments) {
        ("getId", []) => step.id(at.instance).to_string().into(),
        ("getKey", []) => instance.business_key.clone().into(),
        ("getStart", []) => Timestamp::from(instance.started).into(),
        ("hasEnded", []) => step.is_over(at.instance).into(),
        ("getSuperProcessToken", []) => instance.caller.map(|caller| object(step, TOKEN, caller.token)).into(),
        ("getRootToken", []) => object(step, TOKEN, step.first_token(at.instance)?.token),
        ("findToken" | "signal", _) => return token(step, step.first_token(at.instance)?, method, arguments),
        ("setKey", [key]) => {
            let change = InstanceChange::BusinessKey(to_text(key.clone()));
            return step.emit(Event::InstanceChanged { instance: at.instance, change }).map(done);
        }
        ("end", []) if at.is_steered() => {
            step.plan_move(step.first_token(at.instance)?, Move::EndInstance);
            Value::Null
        }
        _ => return Ok(shared(step, at, method)),
    }))
}
