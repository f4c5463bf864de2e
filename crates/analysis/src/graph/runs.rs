//! The nodes that tokens can come to, and a short run to each.

use std::collections::VecDeque;

use agendum_model::{NodeIx, NodeKind};
use foldhash::{HashMap, HashSet};

use super::{Graph, is_join};
use crate::flood::{Flood, OrderedMap};

/// In an order in which a node comes after its causes: one node before it or, for a parallel join, all.
pub struct Runs(OrderedMap<NodeIx, Vec<NodeIx>>);

impl Runs {
    pub fn new(graph: &Graph<'_>) -> Self {
        let definition = graph.definition;
        let mut causes = OrderedMap::from_iter([(NodeIx::PROCESS, Vec::new())]);
        let (mut arrived, mut waiting) = (HashMap::<_, Vec<_>>::default(), VecDeque::new());
        let mut visited = 0;
        loop {
            while let Some((&here, _)) = causes.get_index(visited) {
                visited += 1;
                let inner = graph.starts(here).into_iter().chain(graph.event_subprocesses(here));
                let mut seen = HashSet::default();
                let next = graph.next(here).chain(inner).chain(definition[here].compensation);
                for there in next.filter(|&there| seen.insert(there)) {
                    let node = &definition[there];
                    let sources = arrived.entry(there).or_default();
                    sources.push(here);
                    if matches!(node.kind, NodeKind::Parallel) && is_join(node) && sources.len() < node.incoming.len() {
                        waiting.push_back(there);
                    } else {
                        causes.entry(there).or_insert_with(|| sources.clone());
                    }
                }
            }
            // A join that cannot fire is reported as that, and not for all that lies behind it.
            let Some(join) = waiting.pop_front() else { return Self(causes) };
            causes.entry(join).or_insert_with(|| arrived[&join].clone());
        }
    }

    /// Earlier nodes have lower ranks. One that no token comes to has none.
    pub fn rank(&self, node: NodeIx) -> Option<usize> {
        self.0.get_index_of(&node)
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeIx> {
        self.0.keys().copied()
    }

    /// The run that ends with this node.
    pub fn to(&self, node: NodeIx) -> Vec<NodeIx> {
        let past = Flood::new([node], |node| self.0.get(&node).into_iter().flatten().copied());
        let mut run: Vec<_> = past.iter().filter(|&node| node != NodeIx::PROCESS).collect();
        run.sort_by_key(|&node| self.rank(node));
        run
    }

    pub fn before(&self, node: NodeIx) -> Vec<NodeIx> {
        let mut run = self.to(node);
        run.pop();
        run
    }
}
