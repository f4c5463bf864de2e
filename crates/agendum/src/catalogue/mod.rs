//! Definitions: finding them, compiling them, and remembering both.

mod attach;
mod compiled;
mod lookup;
mod triggers;

use std::sync::Arc;

use agendum_core::DefinitionId;
use parking_lot::Mutex;

pub(crate) use attach::{listen_to_executions, listen_to_tasks};
pub(crate) use compiled::Compiled;
pub(crate) use lookup::{Choices, Chosen, Lookup};
pub(crate) use triggers::{START_TIMER_ATTEMPTS, armed, start_triggers};

use crate::runtime::Cache;

/// About how much memory compiled definitions may take.
const COMPILED_BYTES: usize = 64 << 20;

pub(crate) struct Catalogue {
    compiled: Mutex<Cache<DefinitionId, Arc<Compiled>>>,
    answers: Mutex<lookup::Answers>,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { compiled: Mutex::new(Cache::new(COMPILED_BYTES)), answers: Mutex::default() }
    }
}
