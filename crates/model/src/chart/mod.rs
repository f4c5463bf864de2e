//! Processes whose tokens are steered: each stands at one station, and leaves it by one flow when it is signalled.
//!
//! A [`Chart`] holds what its nodes, flows and tasks do at events. Events rise from a [`Part`] to those around it.

mod routine;
mod station;
mod task;

use std::collections::BTreeMap;
use std::sync::Arc;

use agendum_expr::{Text, Value};
use minicbor::{Decode, Encode};

pub use routine::*;
pub use station::*;
pub use task::*;

use crate::time::WorkingTime;
use crate::{Definition, FlowIx, NodeIx, NodeKind, ScopeKind};

/// What belongs to a steered process as a whole.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// By node index.
    pub nodes: Vec<Reactions>,
    /// By flow index.
    pub flows: Vec<Passage>,
    pub routines: BTreeMap<Mention, Routine>,
    pub named_routines: BTreeMap<Text, Mention>,
    pub tasks: BTreeMap<Mention, TaskPlan>,
    /// The swimlanes, each with the way to find its people.
    pub lanes: BTreeMap<Text, Option<Assignment>>,
    pub working_time: Arc<WorkingTime>,
    pub mail_templates: Arc<MailTemplates>,
    pub modules: BTreeMap<Text, Module>,
    /// A signalled token that comes to rest where no flow leads on ends there.
    pub ends_implicitly: bool,
    /// The signals that start a called process, and that resume its caller, are jobs.
    pub calls_asynchronously: bool,
}

/// Names a routine or a task by its place in the file, which no later reader can number differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(transparent)]
pub struct Mention(#[n(0)] pub u32);

/// Something at which events happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(flat)]
pub enum Part {
    #[n(0)]
    Node(#[n(0)] NodeIx),
    #[n(1)]
    Flow(#[n(0)] FlowIx),
    #[n(2)]
    Task(#[n(0)] Mention),
}

/// What a part does at events and failures: its own, and those of the parts inside it.
#[derive(Clone, Debug, Default)]
pub struct Reactions {
    /// In running order, each with the type of its event.
    pub listeners: Vec<(Text, Mention)>,
    pub rescues: Vec<Rescue>,
}

/// Deals with a failure, without changing where the token goes.
#[derive(Clone, Debug, Default)]
pub struct Rescue {
    /// Without one it takes all.
    pub class: Option<Text>,
    pub routines: Vec<Mention>,
}

/// What a chart adds to a flow.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub reactions: Reactions,
    /// The nearest node around both its ends.
    pub container: NodeIx,
    /// The target as written, if there is no such node. Taking the flow then fails.
    pub missing_target: Option<Text>,
}

/// The host's own data.
#[derive(Clone, Debug, Default)]
pub struct Module {
    /// What it keeps with the definition.
    pub definition: Value,
    /// What it keeps with a new instance; null for nothing.
    pub instance: Value,
}

/// The types of the events that the engine itself fires.
pub mod events {
    pub const PROCESS_START: &str = "process-start";
    pub const PROCESS_END: &str = "process-end";
    pub const BEFORE_SIGNAL: &str = "before-signal";
    pub const AFTER_SIGNAL: &str = "after-signal";
    pub const NODE_ENTER: &str = "node-enter";
    pub const NODE_LEAVE: &str = "node-leave";
    pub const TRANSITION: &str = "transition";
    pub const SUPERSTATE_ENTER: &str = "superstate-enter";
    pub const SUPERSTATE_LEAVE: &str = "superstate-leave";
    pub const SUBPROCESS_CREATED: &str = "subprocess-created";
    pub const SUBPROCESS_END: &str = "subprocess-end";
    pub const TASK_CREATE: &str = "task-create";
    pub const TASK_ASSIGN: &str = "task-assign";
    pub const TASK_START: &str = "task-start";
    pub const TASK_END: &str = "task-end";
    pub const TIMER_CREATE: &str = "timer-create";
    pub const TIMER: &str = "timer";
}

impl Part {
    pub const PROCESS: Self = Self::Node(NodeIx::PROCESS);
}

impl Chart {
    pub fn reactions(&self, part: Part) -> Option<&Reactions> {
        match part {
            Part::Node(node) => self.nodes.get(node.0 as usize),
            Part::Flow(flow) => self.passage(flow).map(|passage| &passage.reactions),
            Part::Task(task) => self.tasks.get(&task).map(|task| &task.reactions),
        }
    }

    pub fn passage(&self, flow: FlowIx) -> Option<&Passage> {
        self.flows.get(flow.0 as usize)
    }

    /// The last task of this name in the file.
    pub fn task_named(&self, name: &str) -> Option<Mention> {
        self.tasks.iter().rfind(|(_, task)| task.name.as_deref() == Some(name)).map(|(&mention, _)| mention)
    }
}

impl Definition {
    /// Present if the process's tokens are steered.
    pub fn chart(&self) -> Option<&Chart> {
        if let ScopeKind::Chart(chart) = &self.process().scope()?.kind { Some(chart) } else { None }
    }

    pub fn chart_mut(&mut self) -> Option<&mut Chart> {
        let NodeKind::Scope(scope) = &mut self.nodes.first_mut()?.kind else { return None };
        if let ScopeKind::Chart(chart) = &mut scope.kind { Some(chart) } else { None }
    }

    /// The station with this id, to change what it does.
    pub fn station_mut(&mut self, id: &str) -> Option<&mut Station> {
        self.nodes.iter_mut().find_map(|node| match &mut node.kind {
            NodeKind::Station(station) if node.id == id => Some(&mut **station),
            _ => None,
        })
    }

    /// A node and those around it, out to the process.
    pub fn outward(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> + Clone {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    /// The part to which events and failures rise from this one.
    pub fn around(&self, part: Part) -> Option<Part> {
        Some(Part::Node(match part {
            Part::Node(node) => self[node].parent?,
            Part::Flow(flow) => self.chart()?.passage(flow)?.container,
            Part::Task(task) => self.chart()?.tasks.get(&task)?.node,
        }))
    }
}
