//! Where an instance stands, as a tree of activity instances.

use std::collections::BTreeMap;

use agendum::core::{Job, Token, Wait};
use agendum::model::{Node, NodeKind, Throw, Trigger};
use agendum::{Definition, Id, LocalId, State};
use serde_json::{Value as Json, json};

use super::wire::Definitions;
use crate::web::{Problem, Reply, Request, Result};

pub(super) fn tree(request: &Request) -> Result<Reply> {
    let instance: Id = request.param("instance")?;
    let state = request.engine.state(instance)?;
    let (tables, missing) =
        (state.tables(), || Problem::not_found(format_args!("running process instance {instance}")));
    let definition = tables.instances.get(&instance.local).ok_or_else(missing)?.definition;
    let mut tree = Tree {
        instance,
        state: &state,
        model: &*request.engine.model(definition)?,
        definition: Definitions::new(request).id(definition)?,
        children: BTreeMap::new(),
        incidents: BTreeMap::new(),
    };
    for (&id, token) in tables.tokens.iter() {
        token.parent.into_iter().for_each(|parent| tree.children.entry(parent).or_default().push((id, token)));
    }
    for (&id, job) in tables.jobs.iter().filter(|(_, job)| job.is_incident()) {
        tree.incidents.entry(job.token).or_default().push((id, job));
    }
    let mut root = tree.branch(instance.local, tables.tokens.get(&instance.local).ok_or_else(missing)?, None);
    let name = &tree.model.process().name;
    (root["activityId"], root["activityType"]) = (json!(tree.definition), json!("processDefinition"));
    (root["activityName"], root["name"]) = (json!(name), json!(name));
    Ok(Reply::json(&root))
}

struct Tree<'a> {
    instance: Id,
    state: &'a State,
    model: &'a Definition,
    definition: agendum::Text,
    children: BTreeMap<LocalId, Vec<(LocalId, &'a Token)>>,
    incidents: BTreeMap<LocalId, Vec<(LocalId, &'a Job)>>,
}

impl Tree<'_> {
    fn branch(&self, id: LocalId, token: &Token, parent: Option<Id>) -> Json {
        let (family, node) = (self.state.family(), &self.model[token.node]);
        let own = family.id(token.visit.filter(|_| parent.is_some()).unwrap_or(id));
        let incidents = self.incidents.get(&id).map_or(&[][..], Vec::as_slice);
        let incident =
            |(id, job): &(LocalId, &Job)| json!({ "id": family.id(*id), "activityId": self.model[job.node].id });
        let is_whole = token.wait == Some(Wait::Rounds);
        let mut shown = json!({
            "id": own,
            "parentActivityInstanceId": parent,
            "activityId": if is_whole { format!("{}#multiInstanceBody", node.id) } else { node.id.to_string() },
            "activityType": if is_whole { "multiInstanceBody".into() } else { activity_type(node) },
            "activityName": node.name,
            "processInstanceId": self.instance,
            "processDefinitionId": self.definition,
            "incidentIds": incidents.iter().map(|(id, _)| family.id(*id)).collect::<Vec<_>>(),
            "incidents": incidents.iter().map(incident).collect::<Json>(),
        });
        if parent.is_some() && is_between_nodes(token) {
            shown["executionId"] = json!(family.id(id));
            return shown;
        }
        let inside = |between: bool| -> Json {
            let children = self.children.get(&id).into_iter().flatten();
            let wanted = children.filter(|(_, child)| is_between_nodes(child) == between);
            wanted.map(|(id, child)| self.branch(*id, child, Some(own))).collect()
        };
        (shown["name"], shown["executionIds"]) = (json!(node.name), json!([family.id(id)]));
        (shown["childActivityInstances"], shown["childTransitionInstances"]) = (inside(false), inside(true));
        shown
    }
}

/// As before or after an asynchronous step.
fn is_between_nodes(token: &Token) -> bool {
    token.visit.is_none() && token.wait.is_none()
}

/// Camunda names an event by what it catches or throws.
pub(super) fn activity_type(node: &Node) -> String {
    let (cause, title) = match (&node.kind, node.trigger()) {
        (NodeKind::Throw(Throw::Signal(_)), _) | (_, Some(Trigger::Signal(_))) => ("signal", "Signal"),
        (NodeKind::Throw(Throw::Error { .. }), _) | (_, Some(Trigger::Error(_))) => ("error", "Error"),
        (NodeKind::Throw(Throw::Escalation { .. }), _) | (_, Some(Trigger::Escalation(_))) => {
            ("escalation", "Escalation")
        }
        (NodeKind::Throw(Throw::Compensation(_)), _) | (_, Some(Trigger::Compensation)) => {
            ("compensation", "Compensation")
        }
        (NodeKind::Throw(Throw::Cancel), _) | (_, Some(Trigger::Cancel)) => ("cancel", "Cancel"),
        (NodeKind::Throw(Throw::Link(_)), _) | (_, Some(Trigger::Link)) => ("link", "Link"),
        (NodeKind::Throw(Throw::Terminate(_)), _) => ("terminate", "Terminate"),
        (NodeKind::Service(_) | NodeKind::Worker(_), _) | (_, Some(Trigger::Message(_))) => ("message", "Message"),
        (_, Some(Trigger::Timer(_))) => ("timer", "Timer"),
        (_, Some(Trigger::Condition(_))) => ("conditional", "Conditional"),
        _ => ("none", "None"),
    };
    match (node.element.as_str(), cause) {
        ("startEvent", "none") => "startEvent".into(),
        ("startEvent", "timer") => "startTimerEvent".into(),
        ("startEvent", _) => format!("{cause}StartEvent"),
        ("endEvent", _) => format!("{cause}EndEvent"),
        ("boundaryEvent", "compensation" | "cancel") => format!("{cause}BoundaryCatch"),
        ("boundaryEvent", _) => format!("boundary{title}"),
        ("intermediateCatchEvent", "timer" | "conditional") => format!("intermediate{title}"),
        ("intermediateCatchEvent", _) => format!("intermediate{title}Catch"),
        ("intermediateThrowEvent", "signal") => "intermediateSignalThrow".into(),
        ("intermediateThrowEvent", _) => format!("intermediate{title}ThrowEvent"),
        (element, _) => element.into(),
    }
}
