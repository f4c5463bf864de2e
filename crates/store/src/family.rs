//! A family as it comes from the store.

use std::sync::Arc;

use agendum_core::{DefinitionId, Entry, FamilyId, State};
use agendum_model::{Definition, HistoryLevel};

/// A journal shorter than this is folded about as fast as a snapshot is read.
const SHORT_JOURNAL_BYTES: usize = 8 << 10;

/// A state, and how far into the journal it is.
#[derive(Clone, Debug)]
pub struct Family {
    pub state: State,
    pub head: Head,
}

impl Family {
    /// A family that has not started yet.
    pub fn new(id: FamilyId) -> Self {
        Self { state: State::new(id), head: Head::default() }
    }
}

/// The end of a family's journal. The default is that of a family that has not started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Head {
    /// How many entries there are.
    pub revision: u64,
    pub(crate) snapshot_bytes: usize,
    pub(crate) bytes_since_snapshot: usize,
}

impl Head {
    pub(crate) fn at_snapshot(revision: u64, snapshot_bytes: usize) -> Self {
        Self { revision, snapshot_bytes, bytes_since_snapshot: 0 }
    }

    pub(crate) fn after_entry(self, bytes: usize) -> Self {
        Self { revision: self.revision + 1, bytes_since_snapshot: self.bytes_since_snapshot + bytes, ..self }
    }

    /// Waiting until the journal outweighs the snapshot keeps the cost of snapshots in step with that of entries.
    pub(crate) fn wants_snapshot(self) -> bool {
        self.bytes_since_snapshot > self.snapshot_bytes.max(SHORT_JOURNAL_BYTES)
    }
}

/// A place in the order of all commits. The default is before the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub i64);

agendum_core::shown_as_text!(Position);

/// One entry of the feed.
#[derive(Clone, Debug, PartialEq)]
pub struct FeedEntry {
    pub position: Position,
    pub family: FamilyId,
    pub revision: u64,
    pub entry: Entry,
    /// The entry cannot be read, and an empty one stands in for it.
    pub is_damaged: bool,
}

/// Gives names to the indexes in a family's events.
pub trait Definitions {
    /// A definition that the family runs or ran.
    fn definition(&self, id: DefinitionId) -> Option<Arc<Definition>>;

    /// Its number among the versions of its process.
    fn version(&self, id: DefinitionId) -> Option<u32>;

    /// The level for definitions that do not name their own.
    fn history_level(&self) -> HistoryLevel;
}

/// A definition with the history level that holds for it.
#[derive(Clone)]
pub(crate) struct Model {
    pub definition: Arc<Definition>,
    pub level: HistoryLevel,
}

impl Model {
    pub fn find(id: DefinitionId, definitions: &dyn Definitions) -> crate::Result<Self> {
        let definition = definitions.definition(id).ok_or(crate::Error::NotFound { what: "definition", id: id.0 })?;
        let level = definition.history_level.unwrap_or_else(|| definitions.history_level());
        Ok(Self { definition, level })
    }

    pub fn node(&self, index: agendum_model::NodeIx) -> crate::Result<&agendum_model::Node> {
        let missing = || crate::Error::Damaged(format!("process `{}` has no node {}", self.definition.key(), index.0));
        self.definition.nodes.get(index.0 as usize).ok_or_else(missing)
    }
}
