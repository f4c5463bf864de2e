//! What expressions and scripts see of a chart, under the names that jBPM gives it.

mod model;
mod running;
mod task;
mod variables;

use std::sync::Arc;

use agendum_expr::{Facet, Object, Text, Value};
use agendum_model::chart::{Mention, Part};
use agendum_model::{FlowIx, NodeIx};

use crate::step::At;
use crate::{LocalId, Result, Step};

/// The running routine's own view. Its id is the token's.
const CONTEXT: &str = "ExecutionContext";
const TOKEN: &str = "Token";
const TASK: &str = "TaskInstance";
/// These four have the id of their instance.
const INSTANCE: &str = "ProcessInstance";
const VARIABLES: &str = "ContextInstance";
const TASKS: &str = "TaskMgmtInstance";
const SESSION: &str = "JbpmContext";
/// These are parts of the definition of the token that is looking.
const NODE: &str = "Node";
const FLOW: &str = "Transition";
const PLAN: &str = "Task";

/// `None` if the object has no such method.
type Answer = Result<Option<Value>>;

/// The objects that an expression can name.
pub(crate) fn implicit<'a>(step: &Step<'a>, at: At<'a>, name: &str) -> Option<Value> {
    Some(match name {
        "taskInstance" => at.task.map(|task| object(step, TASK, task)).into(),
        "processInstance" => object(step, INSTANCE, at.instance),
        "processDefinition" => part(at, Part::PROCESS),
        "token" => object(step, TOKEN, at.token),
        "taskMgmtInstance" => object(step, TASKS, at.instance),
        "contextInstance" => object(step, VARIABLES, at.instance),
        _ => return None,
    })
}

/// The objects that a script can name.
pub(super) fn script_input<'a>(step: &Step<'a>, at: At<'a>, name: &str) -> Option<Value> {
    match name {
        "executionContext" => Some(object(step, CONTEXT, at.token)),
        "node" => Some(part(at, Part::Node(at.index))),
        "task" => Some(plan_of(step, at)),
        "token" | "taskInstance" => implicit(step, at, name),
        _ => None,
    }
}

pub(crate) fn call<'a>(step: &mut Step<'a>, from: At<'a>, facet: &Facet, method: &str, arguments: &[Value]) -> Answer {
    let id = LocalId(facet.id);
    match facet.kind {
        _ if method == "toString" => Ok(Some(facet.label.clone().into())),
        CONTEXT => running::context(step, from, method, arguments),
        TOKEN => running::token(step, step.at(id)?, method, arguments),
        INSTANCE => running::instance(step, step.at(id)?, method, arguments),
        VARIABLES => variables::of_instance(step, step.at(id)?, method, arguments),
        TASK => task::call(step, step.at_task(id)?, id, method, arguments),
        TASKS => task::manage(step, from, method, arguments),
        SESSION => Ok((method == "getActorId").then(|| step.occasion.actor.clone().into())),
        _ => part_of(from, facet).map_or(Ok(None), |part| model::call(step, from, part, method, arguments)),
    }
}

fn facet(kind: &'static str, id: u32, label: String) -> Value {
    Value::Object(Object::Facet(Arc::new(Facet { kind, id, label: label.into() })))
}

fn object(step: &Step<'_>, kind: &'static str, id: LocalId) -> Value {
    let name = if kind == TOKEN { step.state.path(id) } else { Text::from(step.id(id).to_string()) };
    facet(kind, id.0, format!("{kind}({name})"))
}

fn part(at: At<'_>, part: Part) -> Value {
    let (kind, id) = match part {
        Part::Node(node) => (NODE, node.0),
        Part::Flow(flow) => (FLOW, flow.0),
        Part::Task(task) => (PLAN, task.0),
    };
    facet(kind, id, format!("{kind}({})", model::name(at, part).unwrap_or_default()))
}

fn part_of(at: At<'_>, facet: &Facet) -> Option<Part> {
    let part = match facet.kind {
        NODE => Part::Node(NodeIx(facet.id)),
        FLOW => Part::Flow(FlowIx(facet.id)),
        PLAN => Part::Task(Mention(facet.id)),
        _ => return None,
    };
    at.chart().ok()?.reactions(part).map(|_| part)
}

fn plan_of<'a>(step: &Step<'a>, at: At<'a>) -> Value {
    let origin = at.task.and_then(|task| super::task::origin(step, at, task).ok());
    origin.map(|(mention, _)| part(at, Part::Task(mention))).into()
}

fn as_facet(value: &Value) -> Option<&Facet> {
    if let Value::Object(Object::Facet(facet)) = value { Some(facet) } else { None }
}

/// The token of an argument that is a token or an execution context.
fn as_token(value: &Value) -> Option<LocalId> {
    as_facet(value).filter(|facet| [TOKEN, CONTEXT].contains(&facet.kind)).map(|facet| LocalId(facet.id))
}

/// The name in an optional argument that is a transition, or the name of one.
fn flow_name(at: At<'_>, arguments: &[Value]) -> Option<Text> {
    match arguments.first()? {
        Value::Text(name) => Some(name.clone()),
        other => model::name(at, part_of(at, as_facet(other)?)?),
    }
}

fn done((): ()) -> Option<Value> {
    Some(Value::Null)
}
