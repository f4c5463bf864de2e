//! The host's code, attached to a definition as if its file had named it.

use agendum_expr::Text;
use agendum_model::chart::{Body, Mention, Routine, Station, events};
use agendum_model::{Action, Code, Definition, Handler, NodeKind, ServiceTask, TaskEvent};

use crate::host::{Binding, Extensions};

pub(crate) fn listen_to_executions(definition: &mut Definition, listener: &Text) {
    listen_to_chart(definition, listener, &[events::NODE_ENTER, events::NODE_LEAVE, events::TRANSITION]);
    for node in definition.nodes.iter_mut().filter(|node| node.parent.is_some()) {
        node.hooks.start.push(calling(listener));
        node.hooks.end.push(calling(listener));
    }
    for flow in &mut definition.flows {
        flow.hooks.push(("take".into(), calling(listener)));
    }
}

pub(crate) fn listen_to_tasks(definition: &mut Definition, listener: &Text) {
    use TaskEvent::{Assignment, Complete, Create, Delete, Update};
    listen_to_chart(
        definition,
        listener,
        &[events::TASK_CREATE, events::TASK_ASSIGN, events::TASK_START, events::TASK_END],
    );
    for node in &mut definition.nodes {
        if let NodeKind::User(task) = &mut node.kind {
            task.hooks.extend([Create, Assignment, Update, Complete, Delete].map(|event| (event, calling(listener))));
        }
    }
}

/// All of a chart's events rise to its process.
fn listen_to_chart(definition: &mut Definition, listener: &Text, events: &[&str]) {
    let Some(chart) = definition.chart_mut() else { return };
    // No place in a file has so high a number.
    let mention = Mention(u32::MAX - chart.routines.len() as u32);
    let body = Body::Handler(Handler { name: listener.clone(), ..Handler::default() });
    chart.routines.insert(mention, Routine { name: Some(listener.clone()), body, ..Routine::default() });
    chart.nodes[0].listeners.extend(events.iter().map(|&event| (event.into(), mention)));
}

/// Makes service tasks of the nodes that are bound by id, and of the script tasks that a worker stands in for.
pub(super) fn replace_bound_nodes(definition: &mut Definition, extensions: &Extensions) {
    let key = definition.key().clone();
    for node in definition.nodes.iter_mut().filter(|node| node.parent.is_some()) {
        let own_name = Text::from(format!("node:{key}/{}", node.id));
        let name = match &node.kind {
            NodeKind::Start(_) | NodeKind::Boundary(_) => continue,
            _ if extensions.bindings.contains_key(&own_name) => own_name,
            NodeKind::Service(task) => match &task.action {
                Action::Code { code: Code::Foreign(script), .. }
                    if matches!(extensions.bindings.get(&script.binding), Some(Binding::Worker(_))) =>
                {
                    script.binding.clone()
                }
                _ => continue,
            },
            _ => continue,
        };
        if let NodeKind::Station(station) = &mut node.kind {
            **station = Station::Custom(Handler { name, ..Handler::default() });
            continue;
        }
        node.kind = NodeKind::Service(Box::new(ServiceTask { action: calling(&name), triggerable: false }));
    }
}

fn calling(name: &Text) -> Action {
    Action::Handler(Box::new(Handler { name: name.clone(), ..Handler::default() }))
}
