//! Whether what a resubmission changed lets the approvals stand.

use std::collections::{BTreeMap, BTreeSet};

use agendum_expr::Expression;
use agendum_model::{Action, Approvers, Code, Definition, Node, NodeIx, NodeKind, Repeat, RepeatKind};

use crate::step::At;
use crate::{Pause, Step};

/// A change voids the approvals given since the target if it is material, or if what was decided on the way read it.
pub(super) fn reason_to_replay(step: &Step<'_>, detour: At<'_>, pause: &Pause) -> Option<String> {
    let now = step.held_locals(detour.instance);
    let (before, after): (BTreeMap<_, _>, BTreeMap<_, _>) =
        (pause.variables.iter().cloned().collect(), now.into_iter().collect());
    let tasks = pause.tasks.iter().filter_map(|&task| step.task(task).ok());
    let standing: BTreeSet<_> = tasks.filter(|task| task.instance == detour.instance).map(|task| task.node).collect();
    let (definition, on_the_way) = (detour.definition, passed_over(detour, &standing));
    let mut changed = before.keys().chain(after.keys()).filter(|&name| before.get(name) != after.get(name));
    changed.find_map(|name| {
        if definition.policy.material.contains(name) {
            return Some(format!("`{name}` has changed, and is material"));
        }
        let decides = |index: &&NodeIx| {
            let node = &definition[**index];
            let routes = !standing.contains(index) && routes_by(definition, node, name);
            routes || **index != detour.index && finds_people_by(node, name)
        };
        let reader = on_the_way.iter().find(decides)?;
        Some(format!("`{name}` has changed, and \"{}\" depends on it", definition[*reader].label()))
    })
}

/// The nodes from the target up to and including those where the work stands.
fn passed_over(target: At<'_>, standing: &BTreeSet<NodeIx>) -> BTreeSet<NodeIx> {
    let (mut seen, mut unvisited) = (BTreeSet::new(), vec![target.index]);
    while let Some(index) = unvisited.pop() {
        let node = &target.definition[index];
        if seen.insert(index) && !standing.contains(&index) {
            unvisited.extend(node.outgoing.iter().map(|&flow| target.definition[flow].target));
            unvisited.extend(node.scope().and_then(|scope| scope.initial));
            unvisited.extend(node.parent.filter(|&parent| node.outgoing.is_empty() && parent != NodeIx::PROCESS));
        }
    }
    seen
}

/// What a script or a handler reads cannot be known, so they count as reading everything.
fn routes_by(definition: &Definition, node: &Node, name: &str) -> bool {
    let reads = |code: &Code| if let Code::Expression(expression) = code { mentions(expression, name) } else { true };
    let chooser = if let NodeKind::Decision(decision) = &node.kind { decision.chooser.as_ref() } else { None };
    let chooses = chooser.is_some_and(|action| if let Action::Code { code, .. } = action { reads(code) } else { true });
    chooses || node.outgoing.iter().filter_map(|&flow| definition[flow].condition.as_ref()).any(reads)
}

fn finds_people_by(node: &Node, name: &str) -> bool {
    let mut sources = node.policy.iter().flat_map(|policy| &policy.approvers);
    let by_policy = sources.any(|source| match source {
        Approvers::Field(field) | Approvers::Chosen { field, .. } => field == name,
        Approvers::Expression(expression) => mentions(expression, name),
        _ => false,
    });
    let mut expressions = Vec::new();
    if let NodeKind::User(task) = &node.kind {
        expressions.extend(task.assignee.iter().chain(task.links.iter().map(|link| &link.names)));
    }
    if let Some(Repeat { kind: RepeatKind::Each(each), .. }) = node.repeat.as_deref() {
        expressions.extend(each.collection.iter().chain(&each.cardinality));
    }
    by_policy || expressions.into_iter().any(|expression| mentions(expression, name))
}

/// As a name or in quotes, since `execution.getVariable('x')` reads `x` too.
fn mentions(expression: &Expression, name: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let source = expression.source();
    source
        .match_indices(name)
        .any(|(at, _)| !source[..at].ends_with(is_in_name) && !source[at + name.len()..].starts_with(is_in_name))
}
