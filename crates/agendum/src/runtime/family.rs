//! A family in memory.

use agendum_core::{FamilyId, LocalId, State};
use agendum_expr::Value;
use agendum_store::Head;
use foldhash::HashMap;

/// About what the first rows of a state's tables take, and each further one with its indexes.
const STATE_BYTES: usize = 8 << 10;
const ROW_BYTES: usize = 256;

pub(crate) struct Family {
    pub state: State,
    pub head: Head,
    /// The values stored apart that were last read. A loop over a long list reads it at every round.
    pub large: HashMap<LocalId, Value>,
    large_bytes: usize,
}

impl Family {
    pub fn new(id: FamilyId) -> Box<Self> {
        Self::stored(agendum_store::Family::new(id))
    }

    pub fn stored(agendum_store::Family { state, head }: agendum_store::Family) -> Box<Self> {
        Box::new(Self { state, head, large: HashMap::default(), large_bytes: 0 })
    }

    pub fn keep_large(&mut self, read: HashMap<LocalId, Value>) {
        if !read.keys().all(|id| self.large.contains_key(id)) {
            self.large_bytes = read.values().map(Value::weight).sum();
            self.large = read;
        }
    }

    /// About how many bytes it takes.
    pub fn weight(&self) -> usize {
        let tables = self.state.tables();
        let waits = tables.tokens.len() + tables.tasks.len() + tables.jobs.len() + tables.subscriptions.len();
        let data = tables.variables.len() + tables.links.len() + tables.trail.len() + tables.deeds.len();
        STATE_BYTES + (waits + data) * ROW_BYTES + self.large_bytes
    }
}
