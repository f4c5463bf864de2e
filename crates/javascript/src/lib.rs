//! Sandboxed JavaScript for the Agendum workflow engine.
//!
//! Scripts written for Nashorn in a Java engine run here on QuickJS. Each run has its own globals and reaches the
//! world only through the [`Context`] that it is given.

mod check;
mod export;
mod failure;
mod guards;
mod host;
mod import;
mod library;
mod loans;
mod names;
mod objects;
mod sandbox;
mod session;
mod source;
mod tokens;

use std::time::Duration;

use agendum_expr::{Context, Error, Outcome};

pub use check::{Flaw, check};
use session::Session;
use source::Source;

/// What one run of a script may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Time by the real clock, calls to the context included.
    pub time: Duration,
    /// Bytes of heap.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), memory: 64 << 20 }
    }
}

/// Runs a script, and returns the value of its last statement and the globals that it assigned.
///
/// The context may itself run scripts. Together they take about half a megabyte of the calling thread's stack.
pub fn run(source: &str, context: &mut dyn Context, limits: &Limits) -> Result<Outcome, Error> {
    let source = Source::new(source);
    host::lend(context, || sandbox::enter(limits, |ctx, watch| Session::run(ctx, watch, source)))
}
