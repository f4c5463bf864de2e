//! What a family keeps for tokens that are steered. Field numbers are stored: never reuse one.

use agendum_expr::{Text, Variables};
use agendum_model::chart::{Mention, Part};
use agendum_model::{FlowIx, NodeIx};
use minicbor::{Decode, Encode};

use crate::{LocalId, Moment};

/// A fact that the engine notes about an instance, a token or a task, out of the reach of expressions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum Mark {
    /// A token's name among its siblings.
    #[n(0)] Name,
    /// How many children of this name a token has had.
    #[n(1)] Children(#[n(0)] Text),
    /// How many of a token's children have come to this join.
    #[n(2)] Arrivals(#[n(0)] NodeIx),
    /// The token's parent has gone on without it.
    #[n(3)] Outrun,
    /// The flows that an interleaving token has yet to take.
    #[n(4)] Untaken,
    /// What a task was made from.
    #[n(5)] Plan,
    /// When work on a task began.
    #[n(6)] Begun,
    /// An instance's actor in a swimlane.
    #[n(7)] LaneActor(#[n(0)] Text),
    /// Its candidate users and groups there.
    #[n(8)] LanePool(#[n(0)] Text),
    /// The names of the routines and handlers that one instance also runs at an event.
    #[n(9)] Added(#[n(0)] Part, #[n(1)] Text),
    #[n(10)] Milestone(#[n(0)] Text),
    /// What a module of the host keeps with an instance.
    #[n(11)] Module(#[n(0)] Text),
    /// The batch with this number has repaired this part of the family.
    #[n(20)] Batch(#[n(0)] u64, #[n(1)] LocalId),
}

/// When and where an instance ended that still has open tasks or jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Conclusion {
    #[n(0)]
    pub at: Moment,
    #[n(1)]
    pub node: Option<NodeIx>,
}

/// The work of a steered token's job.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum Errand {
    /// Do the work of the station that the token has entered.
    #[n(0)] Execute,
    #[n(1)] Run { #[n(0)] routine: Mention, #[n(1)] task: Option<LocalId> },
    /// Signal the token, which brings these variables back from a called process.
    #[n(2)] Signal(#[n(0)] Variables),
    #[n(3)] Ring(#[n(0)] NamedTimer),
}

/// A named timer that has been set.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct NamedTimer {
    /// The routine that set it.
    #[n(0)]
    pub setter: Mention,
    /// Where the event was that it was set at.
    #[n(1)]
    pub source: Part,
    #[n(2)]
    pub task: Option<LocalId>,
    /// The lapse from one firing to the next.
    #[n(3)]
    pub repeat: Option<Text>,
}

/// A stretch of a command that the log shows with all that happened in it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum Stretch {
    #[n(0)] Signal(#[n(0)] FlowIx),
    #[n(1)] Transition(#[n(0)] FlowIx),
    #[n(2)] Routine(#[n(0)] Mention),
    /// A handler that was added to this one instance.
    #[n(3)] Handler(#[n(0)] Text),
}
