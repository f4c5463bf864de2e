//! Group commit: the writes that are ready together share a transaction.

use std::sync::Arc;

use agendum_store::{Error, Receipt, Relay, Result, Write};

use super::Enlisted;
use crate::Store;

pub(super) struct Writer {
    store: Arc<dyn Store>,
    /// Whether its writes [wait](Write::waits) for other transactions, and all that are in line with them.
    waits: bool,
    relay: Relay<Write, Result<Receipt>>,
}

impl Writer {
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self { store, waits: false, relay: Relay::default() }
    }

    /// For the writes that another transaction is in the way of, so that they do not hold up the rest.
    pub fn patient(store: Arc<dyn Store>) -> Self {
        Self { store, waits: true, relay: Relay::default() }
    }

    /// Returns each write with what became of it, once it is on disk or has failed.
    pub fn commit(&self, mut writes: Vec<Write>) -> Vec<(Write, Result<Receipt>)> {
        if writes.is_empty() {
            return Vec::new();
        }
        if Enlisted::is_set() {
            let results = self.store.commit(&writes);
            return writes.into_iter().zip(results).collect();
        }
        writes.iter_mut().for_each(|write| write.waits = self.waits);
        let unanswered = || Err(Error::UnknownOutcome("the store gave no answer".into()));
        let written = self.relay.run(writes, |writes| self.store.commit(writes));
        written.into_iter().map(|(write, result)| (write, result.unwrap_or_else(unanswered))).collect()
    }

    pub fn commit_one(&self, write: Write) -> (Write, Result<Receipt>) {
        self.commit(vec![write]).swap_remove(0)
    }
}
