//! What the nodes of a chart do.

use agendum_expr::{Expression, Text};

use super::{Access, Mail, Mention, Scripted};
use crate::{Action, Call, Handler, Node, NodeIx, NodeKind};

/// What a node does with a steered token.
#[derive(Clone, Debug, Default)]
pub enum Station {
    /// Sends it on by the default flow.
    #[default]
    Pass,
    /// Holds a new instance until its first signal. The task is created only on request.
    Start(Option<Mention>),
    /// Holds it until it is signalled.
    Wait,
    /// Runs a routine, and holds the token unless that sends it on.
    Act(Mention),
    /// Does as a behaviour of the host says.
    Custom(Handler),
    /// Takes the flow whose name this yields or, without it, the first whose condition holds.
    Decide(Option<Action>),
    /// Gives it a child for each flow, or for each that the script names.
    Fork(Option<Scripted>),
    /// Ends a child, and in time sends its parent on.
    Join(JoinMode),
    /// Holds other nodes, and passes a token to this one of them. It is no scope.
    Group(Option<NodeIx>),
    /// Runs another process. Of the call, only the target and its binding count.
    Call(Box<Call>, Vec<Access>),
    Tasks(TaskGroup),
    Mail(Box<Mail>),
    /// Holds it until the milestone of the node's name has been reached.
    Milestone,
    /// Takes a flow that the token has not yet taken.
    Interleave,
    /// Takes the flow `back` while the interleaving has flows left, and then `done`.
    InterleaveEnd,
    EndToken,
    EndInstance,
}

/// When a join sends the parent of the arriving tokens on. It does so once: children still running lose their say.
#[derive(Clone, Debug, Default)]
pub enum JoinMode {
    /// When no child runs any more.
    #[default]
    All,
    /// When this many children have come. One makes a discriminator.
    Quorum(u32),
    /// When the children with these names have ended.
    Named(Vec<Text>),
    /// When the script yields true, or the names of children that have all ended.
    Scripted(agendum_expr::Script),
}

/// The tasks of one node.
#[derive(Clone, Debug, Default)]
pub struct TaskGroup {
    /// Those that are created on entry.
    pub created: Vec<Mention>,
    pub release: Release,
    /// Whether leaving ends the node's open tasks; otherwise they stay open, and move nothing.
    pub ends_tasks: bool,
}

/// Which completion sends the token on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Release {
    /// The last. With no task to wait for, the token does not stop.
    #[default]
    Last,
    /// The last, even if there is no task yet.
    LastAwaited,
    First,
    FirstAwaited,
    /// None: the token waits for a signal.
    Never,
    /// None: the token does not stop.
    AtOnce,
}

/// A point in time: now or a computed date, moved by a [`Lapse`](crate::time::Lapse).
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    pub base: Option<Expression>,
    /// Empty for none. It is read only when it is needed.
    pub lapse: Text,
}

impl Node {
    pub fn station(&self) -> Option<&Station> {
        if let NodeKind::Station(station) = &self.kind { Some(station) } else { None }
    }
}
