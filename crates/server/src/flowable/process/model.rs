//! A definition's graph, in the parts of Flowable's `BpmnModel` that clients draw and route by.

use agendum::Definition;
use agendum::expr::Expression;
use agendum::model::{Code, Flow, FlowIx, Node, NodeIx, NodeKind, PartyKind, UserTask};
use serde_json::{Map, Value as Json, json};

pub(super) fn show(model: &Definition) -> Json {
    let mut children = vec![Vec::new(); model.nodes.len()];
    for (index, parent) in model.indexed().filter_map(|(index, node)| Some((index, node.parent?))) {
        children[parent.0 as usize].push(index);
    }
    let mut process = show_node(model, &children, NodeIx::PROCESS);
    process["executable"] = true.into();
    process["candidateStarterUsers"] = json!(model.starter_users);
    process["candidateStarterGroups"] = json!(model.starter_groups);
    let shapes = model.diagram.shapes.iter().map(|shape| {
        let place =
            json!({ "x": shape.top_left.x, "y": shape.top_left.y, "width": shape.width, "height": shape.height });
        (model[shape.node].id.to_string(), place)
    });
    let edges = model.diagram.edges.iter().map(|edge| {
        let points = edge.points.iter().map(|point| json!({ "x": point.x, "y": point.y }));
        (model[edge.flow].id.to_string(), points.collect())
    });
    json!({
        "targetNamespace": model.category,
        "processes": [process],
        "mainProcess": process,
        "locationMap": shapes.collect::<Map<_, _>>(),
        "flowLocationMap": edges.collect::<Map<_, _>>(),
    })
}

fn show_node(model: &Definition, children: &[Vec<NodeIx>], index: NodeIx) -> Json {
    let node: &Node = &model[index];
    let flows = |flows: &[FlowIx]| flows.iter().map(|&flow| show_flow(model, &model[flow])).collect::<Vec<_>>();
    let mut shown = json!({
        "id": node.id,
        "name": node.name,
        "documentation": node.documentation,
        "incomingFlows": flows(&node.incoming),
        "outgoingFlows": flows(&node.outgoing),
        "defaultFlow": node.default_flow.map(|flow| &model[flow].id),
    });
    match &node.kind {
        NodeKind::User(task) => add_people(&mut shown, task),
        NodeKind::Start(start) => shown["formKey"] = source(&start.form.key),
        NodeKind::Scope(_) => {
            let inside = &children[index.0 as usize];
            let nodes = inside.iter().map(|&child| show_node(model, children, child));
            shown["flowElements"] =
                nodes.chain(inside.iter().flat_map(|&child| flows(&model[child].outgoing))).collect();
        }
        _ => {}
    }
    shown
}

fn add_people(shown: &mut Json, task: &UserTask) {
    let candidates = |party| {
        let rules = task.links.iter().filter(|rule| rule.party == party && rule.role == "candidate");
        rules.map(|rule| rule.names.source()).collect()
    };
    (shown["candidateUsers"], shown["candidateGroups"]) = (candidates(PartyKind::User), candidates(PartyKind::Group));
    let texts = [
        ("assignee", &task.assignee),
        ("owner", &task.owner),
        ("formKey", &task.form.key),
        ("category", &task.category),
        ("priority", &task.priority),
        ("dueDate", &task.due),
    ];
    texts.into_iter().for_each(|(name, expression)| shown[name] = source(expression));
}

fn show_flow(model: &Definition, flow: &Flow) -> Json {
    json!({
        "id": flow.id,
        "name": flow.name,
        "sourceRef": model[flow.source].id,
        "targetRef": model[flow.target].id,
        "conditionExpression": flow.condition.as_ref().and_then(Code::source),
    })
}

fn source(expression: &Option<Expression>) -> Json {
    expression.as_ref().map(Expression::source).into()
}
