//! The variables that will decide where a token goes, to ask for them where there is no form.

use std::collections::{HashSet, VecDeque};

use agendum_expr::{Expression, Text};
use agendum_model::chart::Station;
use agendum_model::{Action, Code, Definition, Node, NodeIx, NodeKind, Trigger};

/// What the conditions read between this node and the next at which a token waits, nearest first.
pub fn read_after(model: &Definition, from: NodeIx) -> Vec<Text> {
    distinct(choosers_after(model, from).into_iter().filter_map(expression_of).flat_map(Expression::names))
}

/// The conditions themselves, scripts among them.
pub(crate) fn choosers_after(model: &Definition, from: NodeIx) -> Vec<&Code> {
    let (mut tests, mut seen, mut ahead) = (Vec::new(), HashSet::from([from]), VecDeque::from([from]));
    while let Some(node) = ahead.pop_front().map(|index| &model[index]) {
        tests.extend(choosers_at(model, node));
        for flow in node.outgoing.iter().map(|&flow| &model[flow]) {
            let next = model[flow.target].scope().and_then(|scope| scope.initial).unwrap_or(flow.target);
            if !waits(&model[next]) && seen.insert(next) {
                ahead.push_back(next);
            }
        }
        // From the end of a subprocess, the token goes on outside.
        ahead.extend(node.parent.filter(|&scope| node.outgoing.is_empty() && seen.insert(scope)));
    }
    tests
}

/// What a conditional event waits on.
pub fn watched_by(event: &Node) -> Vec<Text> {
    let Some(Trigger::Condition(condition)) = event.trigger() else { return Vec::new() };
    let read = condition.test.iter().filter_map(expression_of).flat_map(Expression::names);
    distinct(condition.variable.iter().cloned().chain(read))
}

/// The expressions that choose the way out of a node.
pub(crate) fn tests_at<'m>(model: &'m Definition, node: &'m Node) -> impl Iterator<Item = &'m Expression> {
    choosers_at(model, node).filter_map(expression_of)
}

fn choosers_at<'m>(model: &'m Definition, node: &'m Node) -> impl Iterator<Item = &'m Code> {
    let chooser = match (node.station(), &node.kind) {
        (Some(Station::Decide(chooser)), _) => chooser.as_ref(),
        (_, NodeKind::Decision(decision)) => decision.chooser.as_ref(),
        _ => None,
    };
    let chooser = if let Some(Action::Code { code, .. }) = chooser { Some(code) } else { None };
    let conditions = node.outgoing.iter().filter_map(|&flow| model[flow].condition.as_ref());
    chooser.into_iter().chain(conditions)
}

pub(crate) fn distinct(names: impl IntoIterator<Item = Text>) -> Vec<Text> {
    let mut seen = HashSet::new();
    names.into_iter().filter(|name| seen.insert(name.clone())).collect()
}

fn expression_of(code: &Code) -> Option<&Expression> {
    if let Code::Expression(expression) = code { Some(expression) } else { None }
}

fn waits(node: &Node) -> bool {
    matches!(node.station(), Some(Station::Wait | Station::Tasks(_) | Station::Act(_)))
        || matches!(
            node.kind,
            NodeKind::User(_) | NodeKind::Receive(_) | NodeKind::Catch(_) | NodeKind::Worker(_) | NodeKind::Race
        )
}
