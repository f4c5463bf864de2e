//! Nodes that choose a flow by its name.

use crate::Action;

/// Code says which flow to take. If none matches and the node has no default flow, that is a fault.
#[derive(Clone, Debug)]
pub struct Decision {
    /// Without one, there is no answer.
    pub chooser: Option<Action>,
    pub matching: Matching,
}

/// How a decision's answer finds its flows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// Its text, `true` and `false` included, is the name of a flow.
    Name,
    /// It is the id of a flow, else that in any case, else the id of a flow's target. With no answer or a boolean,
    /// every flow is taken that has a condition which holds.
    IdOrConditions,
}
