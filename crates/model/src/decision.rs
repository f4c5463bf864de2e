//! Nodes that choose a flow by its name.

use crate::Action;

/// Code says which flow to take: by its id, else by that in any case, else by the id of its target. With no answer or
/// a boolean, every flow is taken that has a condition which holds. Failing all that, the node's default flow is, and
/// without one that is a fault.
#[derive(Clone, Debug)]
pub struct Decision {
    /// Without one, there is no answer.
    pub chooser: Option<Action>,
}
