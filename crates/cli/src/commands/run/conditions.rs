//! Finds the variables that will decide where a token goes, to ask for them where there is no form.

use std::collections::{HashSet, VecDeque};

use agendum::model::chart::Station;
use agendum::model::{Action, Code, Node, NodeIx, NodeKind, Trigger};
use agendum::{Definition, Text};

/// What the conditions read between this node and the next at which a token waits, nearest first.
pub fn read_after(model: &Definition, from: NodeIx) -> Vec<Text> {
    let (mut names, mut seen, mut ahead) = (Vec::new(), HashSet::from([from]), VecDeque::from([from]));
    while let Some(node) = ahead.pop_front().map(|index| &model[index]) {
        if let Some(Station::Decide(Some(Action::Code { code, .. }))) = node.station() {
            add_names(&mut names, Some(code));
        }
        if let NodeKind::Decision(decision) = &node.kind
            && let Some(Action::Code { code, .. }) = &decision.chooser
        {
            add_names(&mut names, Some(code));
        }
        for flow in node.outgoing.iter().map(|&flow| &model[flow]) {
            add_names(&mut names, flow.condition.as_ref());
            let next = model[flow.target].scope().and_then(|scope| scope.initial).unwrap_or(flow.target);
            if !waits(&model[next]) && seen.insert(next) {
                ahead.push_back(next);
            }
        }
        // From the end of a subprocess, the token goes on outside.
        ahead.extend(node.parent.filter(|&scope| node.outgoing.is_empty() && seen.insert(scope)));
    }
    names
}

/// What a conditional event waits on.
pub fn watched_by(event: &Node) -> Vec<Text> {
    let Some(Trigger::Condition(condition)) = event.trigger() else { return Vec::new() };
    let mut names = Vec::from_iter(condition.variable.clone());
    add_names(&mut names, condition.test.as_ref());
    names
}

fn add_names(names: &mut Vec<Text>, condition: Option<&Code>) {
    let Some(Code::Expression(expression)) = condition else { return };
    for name in expression.names() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
}

fn waits(node: &Node) -> bool {
    matches!(node.station(), Some(Station::Wait | Station::Tasks(_) | Station::Act(_)))
        || matches!(
            node.kind,
            NodeKind::User(_) | NodeKind::Receive(_) | NodeKind::Catch(_) | NodeKind::Worker(_) | NodeKind::Race
        )
}
