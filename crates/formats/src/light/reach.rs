//! Which nodes a join waits for.
//!
//! In a loop every node can reach every other, and two joins that each waited for all of them would wait for each
//! other. So a join waits for the nodes between it and its fork, and for a token that was sent back from there.

use agendum_model::{Flow, Node, NodeIx, NodeKind, NodeSet};

/// How many steps the searches for all joins may take. Each may have to visit the whole graph.
const MAX_WORK: usize = 20_000_000;

/// The rank of a node that the start does not lead to.
const UNREACHED: usize = usize::MAX;

struct Graph {
    next: Vec<Vec<usize>>,
    previous: Vec<Vec<usize>>,
    /// Each node's place in an order in which only the lines that close a loop lead back.
    rank: Vec<usize>,
    /// For each node, the last other node that every way to it passes.
    dominator: Vec<Option<usize>>,
}

/// `None` if that would take too long.
pub fn find_upstream_nodes(nodes: &mut [Node], flows: &[Flow], start: NodeIx) -> Option<()> {
    let is_join = |&node: &usize| matches!(nodes[node].kind, NodeKind::Inclusive(_));
    let joins: Vec<_> = (0..nodes.len()).filter(is_join).collect();
    if joins.is_empty() {
        return Some(());
    }
    let mut budget = MAX_WORK.checked_sub(joins.len().saturating_mul(nodes.len() + flows.len()))?;
    let mut graph = Graph::new(nodes.len(), flows);
    let order = graph.rank_from(start.0 as usize);
    graph.find_dominators(&order, &mut budget)?;
    joins.into_iter().for_each(|join| nodes[join].kind = NodeKind::Inclusive(graph.upstream_of(join)));
    Some(())
}

impl Graph {
    fn new(size: usize, flows: &[Flow]) -> Self {
        let (mut next, mut previous) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        for (from, to) in flows.iter().map(|flow| (flow.source.0 as usize, flow.target.0 as usize)) {
            next[from].push(to);
            previous[to].push(from);
        }
        Self { next, previous, rank: vec![UNREACHED; size], dominator: vec![None; size] }
    }

    /// Ranks the nodes in reverse postorder, and returns them in it.
    fn rank_from(&mut self, start: usize) -> Vec<usize> {
        let (mut order, mut seen) = (Vec::new(), vec![false; self.next.len()]);
        let mut path = vec![(start, self.next[start].iter())];
        seen[start] = true;
        while let Some((node, unvisited)) = path.last_mut() {
            if let Some(&next) = unvisited.find(|&&next| !seen[next]) {
                seen[next] = true;
                path.push((next, self.next[next].iter()));
            } else {
                order.push(*node);
                path.pop();
            }
        }
        order.reverse();
        order.iter().enumerate().for_each(|(rank, &node)| self.rank[node] = rank);
        order
    }

    /// By the iteration of Cooper, Harvey and Kennedy.
    fn find_dominators(&mut self, order: &[usize], budget: &mut usize) -> Option<()> {
        let (&start, others) = order.split_first()?;
        self.dominator[start] = Some(start);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &node in others {
                let mut known = self.previous[node].iter().copied().filter(|&it| self.dominator[it].is_some());
                let first = known.next()?;
                let common = known.try_fold(first, |a, b| self.common_dominator(a, b, budget))?;
                *budget = budget.checked_sub(1)?;
                has_changed |= self.dominator[node].replace(common) != Some(common);
            }
        }
        Some(())
    }

    fn common_dominator(&self, mut a: usize, mut b: usize, budget: &mut usize) -> Option<usize> {
        while a != b {
            let later = if self.rank[a] > self.rank[b] { &mut a } else { &mut b };
            *later = self.dominator[*later]?;
            *budget = budget.checked_sub(1)?;
        }
        Some(a)
    }

    fn upstream_of(&self, join: usize) -> NodeSet {
        let fork = self.dominator[join];
        let after = spread(&self.next, vec![join], |from, to| self.rank[to] > self.rank[from]);
        let can_come = spread(&self.previous, vec![join], |_, to| !after[to]);
        let between = spread(&self.previous, vec![join], |from, to| Some(from) != fork && can_come[to]);
        let branches = (0..between.len()).filter(|&node| between[node] && node != join).collect();
        let awaited = spread(&self.next, branches, |from, to| Some(from) != fork && to != join && can_come[to]);
        let mut upstream = NodeSet::default();
        (0..)
            .zip(awaited)
            .filter(|(_, is_awaited)| *is_awaited)
            .for_each(|(node, _)| _ = upstream.insert(NodeIx(node)));
        upstream
    }
}

/// Marks these nodes and all that can be reached from them by steps that `may_step` allows.
fn spread(links: &[Vec<usize>], mut pending: Vec<usize>, may_step: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    let mut marked = vec![false; links.len()];
    pending.iter().for_each(|&node| marked[node] = true);
    while let Some(from) = pending.pop() {
        pending
            .extend(links[from].iter().filter(|&&to| may_step(from, to) && !std::mem::replace(&mut marked[to], true)));
    }
    marked
}
