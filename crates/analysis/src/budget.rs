//! A bound on work that does not depend on the machine, so that one file always gets the same findings.

use std::cell::Cell;

/// In units of about one look at a place or a node.
const WORK: usize = 5_000_000;

pub struct Budget(Cell<usize>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(WORK))
    }

    /// `None` once all is spent.
    pub fn spend(&self, work: usize) -> Option<()> {
        self.0.set(self.0.get().saturating_sub(work));
        (self.0.get() > 0).then_some(())
    }
}
