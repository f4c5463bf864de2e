//! The host's code, attached to a definition as if its file had named it.

use agendum_expr::Text;
use agendum_model::{Action, Code, Definition, Handler, NodeKind, ServiceTask, TaskEvent};

use crate::host::{Binding, Extensions};

pub(crate) fn listen_to_executions(definition: &mut Definition, listener: &Text) {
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
    for node in &mut definition.nodes {
        if let NodeKind::User(task) = &mut node.kind {
            task.hooks.extend([Create, Assignment, Update, Complete, Delete].map(|event| (event, calling(listener))));
        }
    }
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
        node.kind = NodeKind::Service(Box::new(ServiceTask { action: calling(&name), triggerable: false }));
    }
}

fn calling(name: &Text) -> Action {
    Action::Handler(Box::new(Handler { name: name.clone(), ..Handler::default() }))
}
