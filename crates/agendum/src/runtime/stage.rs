//! What the runtime is asked to do to a family, and what that work is given.

use std::cell::RefCell;
use std::sync::Arc;

use agendum_core::{Command, DefinitionId, Event, Execution, Held, Id, Instance, LocalId, State, Step};
use agendum_expr::{Text, Value};
use agendum_store::Consumed;

use super::Keyed;
use crate::catalogue::{Chosen, Compiled, Lookup};
use crate::host::{Liaison, Recall};
use crate::{Error, Permit, Result, StorageError};

/// Work on one family, to commit as one. It may be attempted several times.
pub(crate) struct Order<'a, T> {
    pub target: Target,
    pub actor: Option<Text>,
    pub permit: Option<Arc<Permit>>,
    pub key: Option<&'a Keyed>,
    pub consumes: Option<Consumed>,
    /// How many deliveries of signals led to it.
    pub hops: u32,
    /// Names work that the engine itself repeats, for the idempotency keys of its handlers.
    pub origin: Option<String>,
    pub recall: RefCell<Recall>,
    pub work: Box<Work<'a, T>>,
}

pub(super) type Work<'a, T> = dyn FnMut(&mut Stage) -> Result<T> + 'a;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    New,
    /// The family of this id.
    Running(Id),
}

impl<'a, T> Order<'a, T> {
    pub fn new(target: Target, work: impl FnMut(&mut Stage) -> Result<T> + 'a) -> Self {
        let (recall, work) = (RefCell::default(), Box::new(work));
        Self { target, actor: None, permit: None, key: None, consumes: None, hops: 0, origin: None, recall, work }
    }
}

/// Why an attempt came to nothing.
pub(crate) enum Setback {
    /// Another process has changed the family.
    Behind,
    /// Another command took the family over while a handler ran.
    Displaced,
    /// It would cancel this timer, which another engine has begun to fire.
    Firing(Id),
    /// Something else that the attempt relied on has changed.
    Again,
    Failed(Error),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<StorageError> for Setback {
    fn from(error: StorageError) -> Self {
        Self::Failed(error.into())
    }
}

/// One attempt in progress.
pub(crate) struct Stage<'s, 'a> {
    pub(super) step: &'s mut Step<'a>,
    pub(super) liaison: &'s Liaison<'s>,
    pub(super) permit: Option<&'s Permit>,
    /// Whether it lies [within](super::Within) a command that is under way.
    pub(super) is_part: bool,
    /// After a failed command the state is half changed, so nothing more may succeed.
    pub(super) failure: Option<Error>,
}

impl<'s, 'a> Stage<'s, 'a> {
    pub fn run(&mut self, command: Command) -> Result<()> {
        if self.failure.is_none() {
            let admitted = self.permit.map_or(Ok(()), |permit| permit.admit(&command, self.step, self.liaison));
            self.failure = admitted.and_then(|()| Ok(self.give(command)?)).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn adopt(&mut self, story: &agendum_core::adoption::Story) -> Result<()> {
        Ok(self.step.adopt(story)?)
    }

    fn give(&mut self, command: Command) -> agendum_core::Result<()> {
        if self.is_part {
            return self.step.execution(LocalId::ROOT)?.submit(command);
        }
        self.liaison.keys.note(&command);
        self.step.run(command)
    }

    pub fn state(&self) -> &State {
        self.step.state()
    }

    /// What has happened in this attempt so far.
    pub fn events(&self) -> &[Event] {
        self.step.events()
    }

    pub fn load(&mut self, held: Held) -> Result<Value> {
        Ok(self.step.load(held)?)
    }

    pub fn execution(&mut self, id: LocalId) -> Result<Execution<'_, 'a>> {
        Ok(self.step.execution(id)?)
    }

    pub fn offers(&mut self, instance: LocalId) -> Result<Vec<agendum_core::approval::Offer>> {
        Ok(self.step.offers(instance)?)
    }

    /// A running instance, with its definition.
    pub fn instance(&self, id: LocalId) -> Result<(&Instance, &'s Compiled)> {
        let instance = self.state().tables().instances.get(&id);
        let instance = instance.ok_or_else(|| self.state().not_found("running instance", id))?;
        Ok((instance, self.liaison.compiled(instance.definition)?))
    }

    /// As [`instance`](Self::instance), or one that this attempt has ended, as it was last.
    pub fn last_of_instance(&self, id: LocalId) -> Result<(&Instance, &'s Compiled)> {
        match self.state().tables().instances.removed().iter().rfind(|(ended, _)| *ended == id) {
            Some((_, last)) => Ok((last, self.liaison.compiled(last.definition)?)),
            None => self.instance(id),
        }
    }

    /// The definition to start.
    pub fn choose(&self, lookups: &[Lookup]) -> Result<Chosen> {
        self.liaison.runtime().choose(lookups, &mut self.liaison.choices.borrow_mut())
    }

    /// Refuses a starter whose department is not clear enough for a definition.
    pub fn admit_starter(&self, definition: DefinitionId, starter: &str, department: Option<&str>) -> Result<()> {
        self.liaison.staff.admit_starter(starter, department, self.liaison.compiled(definition)?.needs_of_starter)
    }

    /// To be called before host code sees the state.
    pub fn confirm(&self) -> Result<()> {
        Ok(self.liaison.confirm()?)
    }
}
