//! One scope as a game of tokens on places. It is built, reduced, and then searched.

mod build;
mod freedom;
mod reduce;
mod search;
mod trace;
mod twins;

use agendum_model::{FlowIx, NodeIx};

pub use build::Site;
pub use search::{Space, Status};
use trace::{Trace, Traces};

use crate::graph::End;

pub type PlaceIx = usize;
pub type JoinIx = usize;

/// The places that hold tokens, sorted, each as often as it has one.
pub type Marking = Vec<PlaceIx>;

#[derive(Default)]
pub struct Net {
    pub places: Vec<Place>,
    pub joins: Vec<Join>,
    pub start: Marking,
    /// Whether branches were left out for being like others. Tokens that pile up are then not counted right.
    has_dropped_twins: bool,
    /// Whether some moves are missing.
    is_partial: bool,
    traces: Traces,
}

/// A token on its way through a node, or waiting at a join. Reduction merges the nodes that follow into it.
#[derive(Default)]
pub struct Place {
    pub node: NodeIx,
    /// The join at which the token waits, and the flow that it came by. It then has no moves.
    pub arrival: Option<(JoinIx, FlowIx)>,
    moves: Vec<Move>,
    /// The inclusive joins that wait for a token here.
    awaited_by: Vec<JoinIx>,
    /// What a second token here would do again: the first step, or an arrival at a parallel join.
    pub twice: Option<Spot>,
    /// The first step at which the token comes to rest, in a process whose end minds that.
    pub rests: Option<Spot>,
    /// Whether it matters to other tokens when this one moves.
    disturbs: bool,
}

/// A node that a token can get to from a place.
#[derive(Clone, Copy)]
pub struct Spot {
    pub node: NodeIx,
    /// The flow into it, if it is a join.
    pub flow: Option<FlowIx>,
    /// The nodes before it.
    trace: Trace,
}

#[derive(Clone, Default)]
struct Move {
    to: Vec<PlaceIx>,
    /// Any of these may get a token too. If `to` is empty, at least one does.
    optional: Vec<PlaceIx>,
    end: Option<End>,
    /// The nodes that the token passes.
    trace: Trace,
    /// The nodes that are passed meanwhile by tokens that reduction has taken out.
    echo: Trace,
}

pub struct Join {
    pub node: NodeIx,
    rule: Rule,
    inputs: Vec<PlaceIx>,
    output: PlaceIx,
}

/// When a join fires.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    EachFlow,
    Count,
    /// When no token that it awaits is left.
    Inclusive,
    InclusiveOrCount,
}

impl Rule {
    fn is_inclusive(self) -> bool {
        matches!(self, Self::Inclusive | Self::InclusiveOrCount)
    }
}

impl Move {
    fn outputs(&self) -> impl Iterator<Item = PlaceIx> {
        self.to.iter().chain(&self.optional).copied()
    }

    fn only_output(&self) -> Option<PlaceIx> {
        match (&self.to[..], &self.optional[..]) {
            (&[only], []) | ([], &[only]) => Some(only),
            _ => None,
        }
    }
}

impl Place {
    /// The end at which a token here can conclude its process.
    pub fn conclusion(&self) -> Option<Spot> {
        self.moves.iter().find_map(|next| match next.end {
            Some(End::Conclude(node)) => Some(Spot { node, flow: None, trace: next.trace }),
            _ => None,
        })
    }
}

impl Net {
    pub fn way_to(&self, spot: Spot) -> Vec<NodeIx> {
        self.traces.nodes(spot.trace)
    }

    /// The joins that reduction has merged with their forks. Each fires whenever its fork does.
    pub fn closed_joins(&self) -> impl Iterator<Item = NodeIx> {
        self.joins.iter().filter(|join| join.inputs.is_empty()).map(|join| join.node)
    }

    /// The flows into a join that reduction has left.
    pub fn flows_into(&self, join: NodeIx) -> impl Iterator<Item = FlowIx> {
        let inputs = self.joins.iter().filter(move |it| it.node == join).flat_map(|join| &join.inputs);
        inputs.filter_map(|&input| Some(self.places[input].arrival?.1))
    }

    /// The nodes that a token on this place passes, whichever way it goes.
    pub fn nodes_in(&self, place: PlaceIx) -> impl Iterator<Item = NodeIx> {
        self.places[place].moves.iter().flat_map(|next| self.traces.nodes(next.trace))
    }
}
