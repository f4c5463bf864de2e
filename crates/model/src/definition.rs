//! A process, compiled: the graph and what belongs to it as a whole.

use std::ops::Index;

use agendum_expr::Text;
use minicbor::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Diagram, Dialect, EventListener, Flow, Node, NodeKind, Rules, Scope, Trigger};

/// A node's place in [`Definition::nodes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct NodeIx(#[n(0)] pub u32);

impl NodeIx {
    /// The process itself: the outermost scope.
    pub const PROCESS: Self = Self(0);
}

/// A flow's place in [`Definition::flows`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct FlowIx(#[n(0)] pub u32);

/// An immutable, runnable process.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The first is the process, whose id is the definition's key.
    pub nodes: Vec<Node>,
    pub flows: Vec<Flow>,
    pub dialect: Dialect,
    pub rules: Rules,
    /// The name of the resource that this was read from.
    pub resource: Text,
    pub category: Option<Text>,
    pub version_tag: Option<Text>,
    /// Overrides the engine's level.
    pub history_level: Option<HistoryLevel>,
    pub history_days: Option<u32>,
    pub starter_users: Vec<Text>,
    pub starter_groups: Vec<Text>,
    pub event_listeners: Vec<EventListener>,
    pub policy: crate::Policy,
    pub diagram: Diagram,
}

impl Definition {
    pub fn process(&self) -> &Node {
        &self[NodeIx::PROCESS]
    }

    /// What all versions of this process have in common.
    pub fn key(&self) -> &Text {
        &self.process().id
    }

    /// Finds a node by the id that the file gives it. A node may share its id with the process, and then comes first.
    pub fn find(&self, id: &str) -> Option<NodeIx> {
        self.indexed().skip(1).chain(self.indexed().take(1)).find(|(_, node)| node.id == id).map(|(index, _)| index)
    }

    pub fn indexed(&self) -> impl Iterator<Item = (NodeIx, &Node)> {
        (0..).map(NodeIx).zip(&self.nodes)
    }

    /// The start event that a start by key or id uses.
    pub fn initial(&self) -> Option<NodeIx> {
        self.process().scope().and_then(|scope| scope.initial)
    }

    /// The triggers that start new instances, each with its start event.
    pub fn start_triggers(&self) -> impl Iterator<Item = (NodeIx, &Trigger)> {
        let starts = self.process().scope().into_iter().flat_map(|scope: &Scope| &scope.starts);
        starts.filter_map(|&start| match &self[start].kind {
            NodeKind::Start(event) => Some((start, event.trigger.as_ref()?)),
            _ => None,
        })
    }

    /// The numbering that stored history refers to.
    pub fn id_table(&self) -> IdTable {
        IdTable {
            nodes: self.nodes.iter().map(|node| node.id.clone()).collect(),
            flows: self.flows.iter().map(|flow| flow.id.clone()).collect(),
        }
    }
}

impl Index<NodeIx> for Definition {
    type Output = Node;

    fn index(&self, index: NodeIx) -> &Node {
        &self.nodes[index.0 as usize]
    }
}

impl Index<FlowIx> for Definition {
    type Output = Flow;

    fn index(&self, index: FlowIx) -> &Flow {
        &self.flows[index.0 as usize]
    }
}

/// The ids of a definition's nodes and flows, by index. It is stored beside the source and handed back to the
/// reader, so that a later compiler cannot renumber history.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct IdTable {
    #[n(0)]
    pub nodes: Vec<Text>,
    #[n(1)]
    pub flows: Vec<Text>,
}

/// How much of an instance can be read after the fact. Each level includes those before it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Serialize, Deserialize, JsonSchema,
)]
#[cbor(index_only)]
#[serde(rename_all = "lowercase")]
pub enum HistoryLevel {
    /// Nothing: an instance is erased when it ends.
    #[n(0)]
    None,
    /// Instances.
    #[n(1)]
    Instance,
    /// Tasks.
    #[n(2)]
    Task,
    /// Visits to nodes, and each variable's latest value.
    #[n(3)]
    Activity,
    /// Submitted forms and identity links.
    #[n(4)]
    #[default]
    Audit,
    /// Every write of a variable.
    #[n(5)]
    Full,
}
