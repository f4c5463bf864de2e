//! The ways in which a token can leave each node. A subprocess is one node, with a way for each of its endings.

mod escapes;
mod flows;
mod runs;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use agendum_model::{Definition, FlowIx, Node, NodeIx, NodeKind, ScopeKind, Throw, Trigger};

use crate::budget::Budget;
use crate::conditions::Gap;
use crate::flood::Flood;
use escapes::Escape;
pub use escapes::{Thrown, catcher};
pub use runs::Runs;

/// One way to leave a node. With nowhere to go, the token ends.
#[derive(Clone, Default)]
pub struct Way {
    pub to: Vec<Hop>,
    /// Any of these may be taken too. If `to` is empty, at least one is.
    pub optional: Vec<Hop>,
    pub end: Option<End>,
}

#[derive(Clone, Copy)]
pub struct Hop {
    pub node: NodeIx,
    pub flow: Option<FlowIx>,
}

/// How a token takes all others of its scope along.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    Terminate,
    /// The scope does not complete: something further out takes over, or the command fails.
    Abort,
    /// At an end that fails while other work is open.
    Conclude(NodeIx),
}

#[derive(Default)]
pub struct Exits {
    pub ways: Vec<Way>,
    /// The boundary events that can fire and leave the token where it is.
    pub sides: Vec<NodeIx>,
    /// A case in which the token finds no flow to take.
    pub gap: Option<Gap>,
    /// Whether some of the ways are missing, because there are too many.
    pub is_partial: bool,
    /// What is thrown here or inside, and is not caught at this node.
    escapes: BTreeSet<Escape>,
}

pub struct Graph<'d> {
    pub definition: &'d Definition,
    exits: Vec<Exits>,
}

impl<'d> Graph<'d> {
    pub fn new(definition: &'d Definition, budget: &Budget) -> Self {
        let mut graph = Self { definition, exits: definition.nodes.iter().map(|_| Exits::default()).collect() };
        let mut inner_first: Vec<_> = definition.indexed().map(|(index, _)| index).collect();
        inner_first.sort_by_cached_key(|&node| Reverse(definition.outward(node).count()));
        inner_first.into_iter().for_each(|node| graph.exits[node.0 as usize] = graph.find_exits(node, budget));
        graph
    }

    pub fn exits(&self, node: NodeIx) -> &Exits {
        &self.exits[node.0 as usize]
    }

    /// The nodes to which a token can go from this one, but for its sides.
    pub fn onward(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> {
        self.exits(node).ways.iter().flat_map(|way| way.to.iter().chain(&way.optional)).map(|hop| hop.node)
    }

    pub fn next(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> {
        self.onward(node).chain(self.exits(node).sides.iter().copied())
    }

    /// The nodes at which a scope's own flow can begin.
    pub fn starts(&self, node: NodeIx) -> Vec<NodeIx> {
        let Some(scope) = self.definition[node].scope() else { return Vec::new() };
        let mut starts = match &scope.kind {
            ScopeKind::AdHoc(ad_hoc) => ad_hoc.entries.clone(),
            ScopeKind::Event => scope.starts.clone(),
            _ if node == NodeIx::PROCESS => scope.starts.clone(),
            _ => Vec::new(),
        };
        starts.extend(scope.initial.filter(|initial| !starts.contains(initial)));
        starts
    }

    pub fn event_subprocesses(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> {
        let starts = self.definition[node].scope().into_iter().flat_map(|scope| &scope.event_starts);
        starts.filter_map(|&start| self.definition[start].parent)
    }

    /// The nodes directly inside a scope that a token can come to.
    pub fn inside(&self, scope: NodeIx) -> Flood<NodeIx> {
        Flood::new(self.starts(scope).into_iter().chain(self.event_subprocesses(scope)), |node| self.next(node))
    }

    fn find_exits(&self, index: NodeIx, budget: &Budget) -> Exits {
        let node = &self.definition[index];
        let (mut escapes, can_complete) = self.endings(index);
        let mut exits = match node.kind {
            _ if !can_complete => Exits::default(),
            NodeKind::Throw(Throw::Link(target)) => Exits::by(Way::to(target)),
            NodeKind::Throw(Throw::Terminate(_)) => Exits::by(Way::ending(End::Terminate)),
            NodeKind::Throw(Throw::Conclusion) => Exits::by(Way::ending(End::Conclude(index))),
            _ => flows::exits(self.definition, node, budget),
        };
        escapes.extend(node.boundaries.iter().filter(|&&it| self.fires_unasked(node, it)).map(|&it| Escape::To(it)));
        escapes.into_iter().for_each(|escape| exits.add(self.definition, node, escape));
        if exits.ways.is_empty() {
            exits.ways.push(Way::ending(End::Abort));
        }
        exits
    }

    /// Whether a boundary event can fire though the model throws nothing for it. Any work may raise an error.
    fn fires_unasked(&self, activity: &Node, boundary: NodeIx) -> bool {
        match self.definition[boundary].trigger() {
            Some(Trigger::Cancel) => activity.scope().is_none(),
            _ => true,
        }
    }
}

impl Exits {
    fn by(way: Way) -> Self {
        Self { ways: vec![way], ..Self::default() }
    }
}

impl Way {
    fn to(node: NodeIx) -> Self {
        Self { to: vec![Hop { node, flow: None }], ..Self::default() }
    }

    fn ending(end: End) -> Self {
        Self { end: Some(end), ..Self::default() }
    }
}

/// Whether tokens wait for each other at this node.
pub fn is_join(node: &Node) -> bool {
    matches!(node.kind, NodeKind::Parallel | NodeKind::Inclusive(_)) && node.incoming.len() > 1
}

/// Whether a token that passes this node does something, so that a second token does it again.
pub fn is_work(node: &Node) -> bool {
    match &node.kind {
        NodeKind::Exclusive | NodeKind::Decision(_) | NodeKind::Parallel | NodeKind::Inclusive(_) => false,
        NodeKind::Start(_) | NodeKind::Boundary(_) | NodeKind::Race | NodeKind::Catch(Trigger::Link) => false,
        // Nothing waits for it, so each pass of a loop may well leave one open.
        NodeKind::User(task) => !task.advisory,
        NodeKind::Throw(thrown) => matches!(thrown, Throw::Signal(_) | Throw::Escalation { .. }),
        _ => true,
    }
}
