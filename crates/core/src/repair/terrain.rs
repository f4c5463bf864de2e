//! The lie of a definition's graph: what comes after what, and which forks a node is inside.

use std::collections::BTreeSet;

use agendum_model::chart::Station;
use agendum_model::{Definition, NodeIx, NodeKind, NodeSet};

/// The graph without the flows that close loops, so that "before" and "after" have a meaning.
pub struct Terrain {
    onward: Vec<Vec<NodeIx>>,
    backward: Vec<Vec<NodeIx>>,
    forks: Vec<Vec<NodeIx>>,
}

impl Terrain {
    pub fn of(definition: &Definition) -> Self {
        let onward = without_loops(definition.indexed().map(|(index, _)| successors(definition, index)).collect());
        let mut backward = vec![Vec::new(); onward.len()];
        for (source, targets) in (0..).map(NodeIx).zip(&onward) {
            targets.iter().for_each(|target| backward[target.0 as usize].push(source));
        }
        Self { forks: open_forks(definition, &onward), onward, backward }
    }

    /// A node and all that can come after it.
    pub fn from(&self, node: NodeIx) -> NodeSet {
        reach(&self.onward, node)
    }

    /// A node and all that can come before it.
    pub fn up_to(&self, node: NodeIx) -> NodeSet {
        reach(&self.backward, node)
    }

    /// The forks that have not been joined when a token comes to this node, outermost first.
    pub(crate) fn forks_around(&self, node: NodeIx) -> &[NodeIx] {
        &self.forks[node.0 as usize]
    }
}

fn successors(definition: &Definition, index: NodeIx) -> Vec<NodeIx> {
    let node = &definition[index];
    let ends_scope = node.outgoing.is_empty() && node.parent.is_some();
    let levels = if node.station().is_some() { usize::MAX } else { 1 + usize::from(ends_scope) };
    let flows = definition.outward(index).take(levels).flat_map(|around| &definition[around].outgoing);
    let inside =
        node.scope().into_iter().flat_map(|scope| scope.initial.iter().chain(&scope.starts).chain(&scope.event_starts));
    let first = if let Some(&Station::Group(first)) = node.station() { first } else { None };
    inside
        .copied()
        .chain(first)
        .chain(flows.map(|&flow| definition[flow].target))
        .chain(node.boundaries.iter().copied())
        .collect()
}

/// Drops each edge by which a depth-first search from the process comes back to a node on its way.
fn without_loops(edges: Vec<Vec<NodeIx>>) -> Vec<Vec<NodeIx>> {
    let (mut kept, mut seen, mut is_on_way) =
        (vec![Vec::new(); edges.len()], NodeSet::default(), vec![false; edges.len()]);
    for origin in 0..edges.len() {
        let mut way = Vec::from_iter(seen.insert(NodeIx(origin as u32)).then(|| (origin, edges[origin].iter())));
        while let Some((node, untried)) = way.last_mut() {
            let (node, next) = (*node, untried.next());
            is_on_way[node] = next.is_some();
            match next {
                Some(&next) if !is_on_way[next.0 as usize] => {
                    kept[node].push(next);
                    way.extend(seen.insert(next).then(|| (next.0 as usize, edges[next.0 as usize].iter())));
                }
                Some(_) => {}
                None => _ = way.pop(),
            }
        }
    }
    kept
}

/// Where ways disagree, the one with the fewest open forks counts.
fn open_forks(definition: &Definition, edges: &[Vec<NodeIx>]) -> Vec<Vec<NodeIx>> {
    let (mut forks, mut seen) = (vec![Vec::new(); edges.len()], NodeSet::default());
    let mut frontier = BTreeSet::from([(0, NodeIx::PROCESS, Vec::new())]);
    while let Some((_, index, mut open)) = frontier.pop_first() {
        if !seen.insert(index) {
            continue;
        }
        forks[index.0 as usize].clone_from(&open);
        let node = &definition[index];
        let is_gateway = matches!(node.kind, NodeKind::Parallel);
        if is_gateway && node.incoming.len() > 1 || matches!(node.station(), Some(Station::Join(_))) {
            open.pop();
        }
        if is_gateway && node.outgoing.len() > 1 || matches!(node.station(), Some(Station::Fork(_))) {
            open.push(index);
        }
        frontier.extend(edges[index.0 as usize].iter().map(|&next| (open.len(), next, open.clone())));
    }
    forks
}

fn reach(edges: &[Vec<NodeIx>], origin: NodeIx) -> NodeSet {
    let (mut reached, mut unvisited) = (NodeSet::default(), vec![origin]);
    while let Some(node) = unvisited.pop() {
        if reached.insert(node) {
            unvisited.extend(&edges[node.0 as usize]);
        }
    }
    reached
}
