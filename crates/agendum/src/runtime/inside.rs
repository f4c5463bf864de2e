//! Tells whether this thread is running a command, and so holds a family that others may wait for.

use std::cell::Cell;

use crate::Refusal;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Marks the thread until it is dropped.
pub(crate) struct Inside(());

impl Inside {
    pub fn set() -> Self {
        DEPTH.set(DEPTH.get() + 1);
        Self(())
    }

    pub fn is_set() -> bool {
        DEPTH.get() > 0
    }

    /// A change made from inside a command could wait for that very command, and would outlast its failure.
    /// An application's code was written to make them all the same.
    pub fn forbid(operation: &'static str) -> Result<(), Refusal> {
        if Self::is_set() && !super::Within::is_set() { Err(Refusal::InsideCommand(operation)) } else { Ok(()) }
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}
