//! Idempotency keys: the same for a handler's call on every retry, and different for every other call.

use std::cell::Cell;

use agendum_core::{Command, FamilyId, JobAction, LocalId, TaskAction, WorkerAction};

use crate::runtime::Fingerprint;

/// Makes the keys of one command.
pub(crate) struct Keys<'a> {
    family: FamilyId,
    revision: u64,
    /// The request key, delivery or firing that the command is for.
    origin: Option<&'a str>,
    addressed: Cell<Option<Addressed>>,
}

#[derive(Clone, Copy)]
enum Addressed {
    /// A task or job that the command uses up, and so names it for good.
    Once(LocalId),
    /// Something that later commands can be addressed to as well.
    Repeatedly(LocalId),
}

impl<'a> Keys<'a> {
    pub fn new(family: FamilyId, revision: u64, origin: Option<&'a str>) -> Self {
        Self { family, revision, origin, addressed: Cell::new(None) }
    }

    /// Of a composed command, the first part counts.
    pub fn note(&self, command: &Command) {
        let addressed = match command {
            Command::Task(id, TaskAction::Complete(_))
            | Command::Job(id, JobAction::Run)
            | Command::Worker(id, _, WorkerAction::Complete(_)) => Some(Addressed::Once(*id)),
            other => other.target().map(Addressed::Repeatedly),
        };
        self.addressed.set(self.addressed.get().or(addressed));
    }

    /// `occurrence` counts the command's calls of the same `sort` before this one.
    pub(super) fn key(&self, sort: &str, occurrence: u32, node: &str, name: &str) -> String {
        let (print, family) = (Fingerprint::new().with((sort, occurrence, node, name)), self.family.0);
        match (self.addressed.get(), self.origin) {
            (Some(Addressed::Once(id)), _) => print.with((family, id.0)),
            (_, Some(origin)) => print.with(origin),
            (Some(Addressed::Repeatedly(id)), None) => print.with((family, id.0, self.revision)),
            (None, None) => print.with(family),
        }
        .to_string()
    }
}
