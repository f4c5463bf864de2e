//! The ids that imported things had in the engine that they came from.

use agendum_core::Moment;
use agendum_expr::Text;

use crate::Result;

/// Each kind has ids of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormerKind {
    /// An instance, token, task or job.
    InFamily = 0,
    Definition = 1,
    Deployment = 2,
}

/// What an id leads to now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Successor {
    /// Of the family, definition or deployment.
    pub number: i64,
    pub local: agendum_core::LocalId,
    /// When that was started or deployed, which tells it from another database's with the same id.
    pub born: Moment,
}

/// They are written with what they name, and outlive it, so that a later import does not bring it back.
pub trait FormerIds {
    /// Whether anything has been imported.
    fn has_former_ids(&self) -> Result<bool>;

    /// One answer for each id.
    fn successors(&self, kind: FormerKind, ids: &[Text]) -> Result<Vec<Option<Successor>>>;
}
