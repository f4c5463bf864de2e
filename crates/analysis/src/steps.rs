//! What is wrong with single steps, whatever the other tokens do.

use agendum_model::{Definition, Node, NodeIx, NodeKind, Phrase, Throw, Trigger, phrase};

use crate::conditions::{Doubt, Gap};
use crate::finding::{Finding, Findings, NO_FLOW, UNCAUGHT_ERROR, UNREACHABLE, named};
use crate::flood::Flood;
use crate::graph::{Graph, Runs, Thrown, catcher};

pub fn check(graph: &Graph<'_>, runs: &Runs, neighbours: &[Definition], findings: &mut Findings<'_>) {
    let definition = graph.definition;
    for node in runs.nodes() {
        if let Some(gap) = &graph.exits(node).gap {
            report_gap(definition, node, gap, || runs.to(node), findings);
        }
        let is_caught = |code: &&str| {
            catcher(definition, node, Thrown::Error(code)).is_some()
                || is_caught_by_caller(definition, code, neighbours)
        };
        if let Some(code) = errors_of(&definition[node]).find(|code| !is_caught(code)) {
            let effect = if definition.rules.uncaught_error_ends_token {
                phrase!("token-ends", "its token just ends")
            } else {
                phrase!("step-fails", "the step fails")
            };
            let error = if code.is_empty() {
                phrase!("any-error", "an error")
            } else {
                phrase!("coded-error", "error \"{code}\"", code)
            };
            let message = phrase!(
                "uncaught",
                "{name} throws {error}, which nothing catches, so {effect}",
                name = named(definition, node),
                error,
                effect
            );
            findings.add(UNCAUGHT_ERROR, node, || Finding { message, run: runs.to(node), ..Finding::default() });
        }
    }
    // The reader has already said so if a scope has no start. Compensation events are never entered.
    let is_missed = |index: NodeIx| {
        let node = &definition[index];
        runs.rank(index).is_none()
            && node.parent.is_some_and(|scope| runs.rank(scope).is_some() && !graph.starts(scope).is_empty())
            && !matches!(node.trigger(), Some(Trigger::Compensation))
    };
    report_unreachable(definition, is_missed, findings);
}

pub fn report_gap(
    definition: &Definition,
    node: NodeIx,
    gap: &Gap,
    run: impl FnOnce() -> Vec<NodeIx>,
    findings: &mut Findings<'_>,
) {
    const MAX_FACTS: usize = 12;
    let kind = match gap.doubt {
        Doubt::None => NO_FLOW,
        Doubt::Unlisted => NO_FLOW.as_note(),
        Doubt::Remote => return,
    };
    let facts = gap
        .facts
        .iter()
        .take(MAX_FACTS)
        .cloned()
        .reduce(|others, next| phrase!("both", "{others} and {next}", others, next));
    let case = facts.map_or_else(Phrase::nothing, |facts| phrase!("when", " when {facts}", facts));
    findings.add(kind, node, || Finding {
        message: phrase!("no-flow", "{name} has no flow to take{case:.300}", name = named(definition, node), case),
        run: run(),
        flows: definition[node].outgoing.clone(),
        ..Finding::default()
    });
}

/// The codes of the business errors that the file says a node can raise.
fn errors_of(node: &Node) -> impl Iterator<Item = &str> {
    let own = match &node.kind {
        NodeKind::Throw(Throw::Error { code, .. }) => vec![code],
        NodeKind::Worker(task) => task.errors.iter().map(|(_, code)| code).collect(),
        _ => Vec::new(),
    };
    own.into_iter().chain(node.error_mappings.iter().map(|mapping| &mapping.code)).map(|code| code.as_str())
}

/// Whether a neighbour that calls this process, directly or through others, catches the error.
fn is_caught_by_caller(definition: &Definition, code: &str, neighbours: &[Definition]) -> bool {
    let mut is_caught = false;
    Flood::new([definition.key()], |callee| {
        let calls = neighbours.iter().flat_map(|caller| caller.indexed().map(move |(index, _)| (caller, index)));
        let calls_it = |(caller, node): &(&Definition, NodeIx)| {
            matches!(&caller[*node].kind, NodeKind::Call(call)
                if call.target.as_constant().is_none_or(|key| key.as_str() == Some(callee)))
        };
        let calls: Vec<_> = calls.filter(calls_it).collect();
        is_caught |= calls.iter().any(|&(caller, node)| catcher(caller, node, Thrown::Error(code)).is_some());
        calls.into_iter().map(|(caller, _)| caller.key())
    });
    is_caught
}

/// One finding for each stretch of nodes, at its first.
pub fn report_unreachable(definition: &Definition, is_missed: impl Fn(NodeIx) -> bool, findings: &mut Findings<'_>) {
    let mut is_left: Vec<_> = definition.indexed().map(|(index, _)| is_missed(index)).collect();
    let follows_another = |index: NodeIx| {
        let node = &definition[index];
        matches!(node.kind, NodeKind::Boundary(ref boundary) if is_missed(boundary.activity))
            || node.incoming.iter().any(|&flow| is_missed(definition[flow].source))
    };
    let mut missed: Vec<_> = definition.indexed().map(|(index, _)| index).filter(|&index| is_missed(index)).collect();
    missed.sort_by_cached_key(|&index| follows_another(index));
    for first in missed {
        if !std::mem::take(&mut is_left[first.0 as usize]) {
            continue;
        }
        let stretch = Flood::new([first], |index| {
            let node = &definition[index];
            let targets = node.outgoing.iter().map(|&flow| definition[flow].target);
            let next = targets.chain(node.boundaries.iter().copied()).chain(node.compensation);
            next.filter(|it| std::mem::take(&mut is_left[it.0 as usize])).collect::<Vec<_>>()
        });
        let others = match stretch.len() - 1 {
            0 => Phrase::nothing(),
            1 => phrase!("nor-next", ", nor is the node after it"),
            more => phrase!("nor-following", ", nor are the {more} nodes after it", more),
        };
        // A subprocess that always throws still needs an end after it, to be well drawn.
        let is_plain_end = |node: NodeIx| {
            matches!(definition[node].kind, NodeKind::Throw(Throw::Nothing)) && !definition[node].incoming.is_empty()
        };
        let kind = if stretch.iter().all(is_plain_end) { UNREACHABLE.as_note() } else { UNREACHABLE };
        findings.add(kind, first, || Finding {
            message: phrase!(
                "never-reached",
                "{name} is never reached{others}",
                name = named(definition, first),
                others
            ),
            nodes: stretch.iter().collect(),
            flows: definition[first].incoming.clone(),
            ..Finding::default()
        });
    }
}
