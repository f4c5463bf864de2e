//! The methods of a definition, its nodes, its transitions and its tasks.

use agendum_expr::{Text, Value};
use agendum_model::chart::Part;

use super::{Answer, as_token, done, flow_name, part};
use crate::chart::steer;
use crate::step::At;
use crate::{Steering, Step};

pub(super) fn name(at: At<'_>, part: Part) -> Option<Text> {
    match part {
        Part::Node(node) => at.definition[node].name.clone(),
        Part::Flow(flow) => at.definition[flow].name.clone(),
        Part::Task(task) => at.chart().ok()?.tasks.get(&task)?.name.clone(),
    }
}

pub(super) fn call<'a>(step: &mut Step<'a>, at: At<'a>, of: Part, method: &str, arguments: &[Value]) -> Answer {
    let (chart, flow) = (at.chart()?, |flow| part(at, Part::Flow(flow)));
    Ok(Some(match (of, method, arguments) {
        (_, "getName", []) => name(at, of).into(),
        (_, "getParent", []) => at.definition.around(of).map(|around| part(at, around)).into(),
        (_, "getProcessDefinition", []) => part(at, Part::PROCESS),
        (Part::PROCESS, "getId", []) => step.host.definition_name(step.instance(at.instance)?.definition)?.into(),
        (Part::PROCESS, "getNode" | "findNode", [Value::Text(id)]) => {
            let found = at.definition.indexed().skip(1).find(|(_, node)| node.id == *id);
            found.map(|(node, _)| part(at, Part::Node(node))).into()
        }
        (Part::Node(node), "getFullyQualifiedName", []) => at.definition[node].id.clone().into(),
        (Part::Node(node), "getDescription", []) => at.definition[node].documentation.clone().into(),
        (Part::Node(node), "getLeavingTransitions", []) => at.on(node).ways_out().map(flow).collect::<Vec<_>>().into(),
        (Part::Node(node), "getDefaultLeavingTransition", []) => at.on(node).default_way().ok().map(flow).into(),
        (Part::Node(node), "getLeavingTransition", [Value::Text(name)]) => at.on(node).way_named(name).map(flow).into(),
        (Part::Node(node), "hasLeavingTransition", [Value::Text(name)]) => at.on(node).way_named(name).is_some().into(),
        (Part::Node(_), "getTask", [Value::Text(name)]) => {
            chart.task_named(name).map(|it| part(at, Part::Task(it))).into()
        }
        (Part::Node(_), "leave", [context, rest @ ..]) => {
            let Some(token) = as_token(context) else { return Ok(None) };
            return steer::apply(step, step.at(token)?, Steering::Leave(flow_name(at, rest))).map(done);
        }
        (Part::Flow(flow), "getFrom", []) => part(at, Part::Node(at.definition[flow].source)),
        (Part::Flow(flow), "getTo", []) => part(at, Part::Node(at.definition[flow].target)),
        (Part::Task(task), "getPriority", []) => chart.tasks.get(&task).map(|plan| plan.priority).into(),
        _ => return Ok(None),
    }))
}
