//! From where a token can still come to an inclusive gateway.

use agendum_model::{NodeIx, NodeKind, NodeSet, Throw};

use super::problems::*;
use super::wiring::Graph;

/// How many steps the searches for all inclusive gateways of a file may take. Each may have to visit its whole scope.
pub const MAX_REACH_WORK: usize = 100_000_000;

impl Graph<'_> {
    pub fn find_upstream_nodes(&mut self) {
        let is_inclusive = |&node: &NodeIx| matches!(self[node].kind, NodeKind::Inclusive(_));
        let gateways: Vec<_> = self.outline.nodes.iter().map(|node| node.index).filter(is_inclusive).collect();
        if gateways.is_empty() {
            return;
        }
        let predecessors = self.predecessors();
        let budget = &self.process.model.reach_budget;
        for gateway in gateways {
            let (upstream, steps) = search(gateway, &predecessors);
            // The set itself takes a bit for each node.
            let Some(left) = budget.get().checked_sub(steps + self.nodes.len() / 8) else {
                budget.set(0);
                return self
                    .element(gateway)
                    .report(TOO_LARGE, "the file has too many inclusive gateways for its size");
            };
            budget.set(left);
            self[gateway].kind = NodeKind::Inclusive(upstream);
        }
    }

    /// For each node, the nodes of its scope from which a token comes straight to it.
    fn predecessors(&self) -> Vec<Vec<NodeIx>> {
        let boundaries_count = self.process.model.habits.joins_await_boundaries;
        let jumps = (0..).map(NodeIx).zip(&self.nodes).filter_map(|(index, node)| match &node.kind {
            NodeKind::Throw(Throw::Link(catch)) => Some((index, *catch)),
            NodeKind::Boundary(boundary) if boundaries_count => Some((boundary.activity, index)),
            _ => None,
        });
        let mut predecessors = vec![Vec::new(); self.nodes.len()];
        for (from, to) in self.flows.iter().map(|flow| (flow.source, flow.target)).chain(jumps) {
            if self[from].parent == self[to].parent {
                predecessors[to.0 as usize].push(from);
            }
        }
        predecessors
    }
}

/// The nodes upstream of `gateway`, and how many steps it took to find them.
fn search(gateway: NodeIx, predecessors: &[Vec<NodeIx>]) -> (NodeSet, usize) {
    let (mut upstream, mut steps) = (NodeSet::default(), 0);
    let mut pending = vec![gateway];
    while let Some(node) = pending.pop() {
        let before = &predecessors[node.0 as usize];
        steps += before.len();
        pending.extend(before.iter().filter(|&&earlier| earlier != gateway && upstream.insert(earlier)));
    }
    (upstream, steps)
}
