//! What an import did, or would do.

use agendum::{Dialect, Text};
use serde::Serialize;

/// How many problems, and how many notes, a report names. Its tallies count them all.
pub const MAX_FINDINGS: usize = 10_000;

/// What an import did or, in a dry run, would do.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Whose database it is.
    pub engine: Dialect,
    pub dry_run: bool,
    pub deployments: Tally,
    pub users: Tally,
    pub groups: Tally,
    /// Root instances. Those that they called come with them.
    pub running: Tally,
    pub ended: Tally,
    pub standalone_tasks: Tally,
    /// What was left behind whole.
    pub problems: Vec<Finding>,
    /// What was left out of, or changed in, something that came over.
    pub notes: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub imported: u64,
    /// An earlier import has brought them.
    pub present: u64,
    pub failed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// `database`, `deployment`, `definition`, `instance` or `task`.
    pub what: &'static str,
    /// As the source has it.
    pub id: Text,
    /// The source's id of the definition, or the name of the deployment.
    pub process: Option<Text>,
    pub reason: String,
}

/// How far one part of an import has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Such as `instances`.
    pub part: &'static str,
    pub done: u64,
    /// Unknown while things are still being listed.
    pub total: Option<u64>,
}

impl Report {
    /// Whether nothing was left behind.
    pub fn is_complete(&self) -> bool {
        self.problems.is_empty()
    }

    pub(crate) fn problem(&mut self, finding: Finding) {
        self.problems.extend((self.problems.len() < MAX_FINDINGS).then_some(finding));
    }

    pub(crate) fn note(&mut self, finding: Finding) {
        self.notes.extend((self.notes.len() < MAX_FINDINGS).then_some(finding));
    }
}

impl Finding {
    pub(crate) fn new(what: &'static str, id: &str, process: Option<&str>, reason: impl Into<String>) -> Self {
        Self { what, id: id.into(), process: process.map(Into::into), reason: reason.into() }
    }
}
