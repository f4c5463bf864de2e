//! The go-between of the core and the engine, for one attempt at one command.

mod host;

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use agendum_core::{DefinitionId, Execution, FamilyId, Job, LocalId, Next, Result, State, Work};
use agendum_expr::Value;
use agendum_model::{Definition, HistoryLevel};
use foldhash::HashMap;

use super::application::Successors;
use super::call::{Callee, View};
use super::keys::Keys;
use super::recording::Recording;
use super::{Binding, Call, Deferred, NameKind, Recall};
use crate::catalogue::{Choices, Compiled};
use crate::directory::Staff;
use crate::runtime::{Runtime, Setback, Turn};
use crate::{Error, Permit};

/// How often an asynchronous handler lets others change its instance meanwhile. After that it holds the instance, so
/// that a busy one cannot make it run for ever.
const CALLS_ASIDE: u32 = 2;

/// What an attempt starts from.
pub(crate) struct Circumstances<'a> {
    pub runtime: &'a Arc<Runtime>,
    pub family: FamilyId,
    pub revision: u64,
    pub turn: Option<&'a Turn<'a>>,
    /// The large values that the family's last command read.
    pub large: &'a HashMap<LocalId, Value>,
    /// Names the command, if what it resumes does not.
    pub origin: Option<&'a str>,
    pub recall: &'a RefCell<Recall>,
    pub permit: Option<&'a Permit>,
}

pub(crate) struct Liaison<'a> {
    given: Circumstances<'a>,
    is_confirmed: Cell<bool>,
    /// Whether to wait for the timers that other engines are firing, instead of cancelling them.
    pub yields_to_timers: Cell<bool>,
    has_called_out: Cell<bool>,
    shelf: Shelf,
    /// The calls of scripts, beans and the host's listeners, which the core does not count.
    other_calls: Cell<u32>,
    pub keys: Keys<'a>,
    pub staff: Staff<'a>,
    setback: RefCell<Option<Setback>>,
    pub choices: RefCell<Choices>,
    large: RefCell<HashMap<LocalId, Value>>,
    pub(super) deferred: RefCell<Vec<Deferred>>,
    pub(super) successors: Successors,
}

/// What an attempt leaves beside its events.
pub(crate) struct Traces {
    pub choices: Choices,
    pub large: HashMap<LocalId, Value>,
    pub deferred: Vec<Deferred>,
}

/// A list that only grows, and so can lend its definitions out while it does.
#[derive(Default)]
struct Shelf(OnceCell<Box<(DefinitionId, Arc<Compiled>, Shelf)>>);

impl<'a> Liaison<'a> {
    /// Unless the state `is_confirmed`, another process may have moved on from it.
    pub fn new(given: Circumstances<'a>, is_confirmed: bool) -> Self {
        Self {
            keys: Keys::new(given.family, given.revision, given.origin),
            staff: Staff::new(given.runtime, given.permit),
            given,
            is_confirmed: is_confirmed.into(),
            yields_to_timers: Cell::new(false),
            has_called_out: Cell::new(false),
            shelf: Shelf::default(),
            other_calls: Cell::new(0),
            setback: RefCell::default(),
            choices: RefCell::default(),
            large: RefCell::default(),
            deferred: RefCell::default(),
            successors: Successors::default(),
        }
    }

    pub fn runtime(&self) -> &'a Arc<Runtime> {
        self.given.runtime
    }

    /// Of the family, before this command.
    pub fn revision(&self) -> u64 {
        self.given.revision
    }

    /// What an attempt comes to. It is void after an abort, whatever the step made of that, and a failure counts only
    /// if the state and the definitions that led to it are still the latest.
    pub fn verdict<T>(&self, result: crate::Result<T>) -> Result<T, Setback> {
        if result.is_err() && self.confirm().is_ok() && !self.runtime().still_stand(&mut self.choices.borrow_mut())? {
            return Err(Setback::Again);
        }
        self.setback.take().map_or_else(|| Ok(result?), Err)
    }

    /// The error for which a step was aborted, if it was.
    pub fn trouble(&self) -> Option<Error> {
        if let Some(Setback::Failed(error)) = self.setback.take() { Some(error) } else { None }
    }

    pub fn before_commit(&self) -> crate::Result<()> {
        Deferred::before_commit(&self.deferred.borrow(), self.runtime())
    }

    pub fn into_traces(self) -> Traces {
        Traces {
            choices: self.choices.into_inner(),
            large: self.large.into_inner(),
            deferred: self.deferred.into_inner(),
        }
    }

    /// Makes sure that the state is the latest, before anything outside learns of it.
    pub fn confirm(&self) -> Result<()> {
        if self.setback.borrow().is_some() {
            return Err(agendum_core::Error::Aborted);
        }
        if !self.is_confirmed.replace(true) {
            let revision = self.runtime().store.revision(self.given.family).map_err(|error| self.abort(error))?;
            if revision != Some(self.given.revision) {
                return Err(self.abort(Setback::Behind));
            }
        }
        Ok(())
    }

    /// Aborts a step that has cancelled a timer which another engine is firing. That timer has won.
    pub fn let_timers_fire(&self, state: &State) -> Result<()> {
        let (runtime, now) = (self.runtime(), self.runtime().now().into());
        let is_due = |job: &Job| matches!(job.work, Work::Timer(_)) && job.due <= now;
        for change in state.tables().jobs.changes().take_while(|_| self.yields_to_timers.get()) {
            if change.after.is_none() && change.before.is_some_and(is_due) {
                let timer = self.given.family.id(*change.key);
                if runtime.store.is_leased_elsewhere(timer, runtime.runner.id, now).map_err(|it| self.abort(it))? {
                    return Err(self.abort(Setback::Firing(timer)));
                }
            }
        }
        Ok(())
    }

    /// Comes before host code that may have effects outside.
    pub(super) fn call_out(&self, from: &Execution) -> Result<()> {
        self.confirm()?;
        if self.has_called_out.replace(true) { Ok(()) } else { self.let_timers_fire(from.state()) }
    }

    pub fn compiled(&self, id: DefinitionId) -> crate::Result<&Arc<Compiled>> {
        let mut shelf = &self.shelf;
        while let Some((shelved, compiled, rest)) = shelf.0.get().map(Box::as_ref) {
            if *shelved == id {
                return Ok(compiled);
            }
            shelf = rest;
        }
        let compiled = self.runtime().compiled(id)?;
        Ok(&shelf.0.get_or_init(|| Box::new((id, compiled, Shelf::default()))).1)
    }

    pub fn abort(&self, setback: impl Into<Setback>) -> agendum_core::Error {
        self.setback.borrow_mut().get_or_insert(setback.into());
        agendum_core::Error::Aborted
    }

    pub(super) fn call<T>(
        &self,
        name: &str,
        kind: NameKind,
        from: &mut Execution,
        run: impl FnOnce(&mut Call) -> T,
    ) -> T {
        let occurrence = self.other_calls.replace(self.other_calls.get().wrapping_add(1));
        let node = &from.node().id;
        let key = || self.keys.key("host", occurrence, node, name);
        run(&mut Call::new(self.runtime(), Callee::named(name, kind, &key), View::Live(from, self)))
    }

    /// Runs an asynchronous task's handler without holding up the family.
    fn run_aside(&self, binding: &Binding, turn: &Turn, mut call: Call) -> Result<Next> {
        let earlier = self.given.recall.borrow_mut().last_call.take();
        let (recording, next, is_ours) = match earlier {
            Some((recording, _)) if !recording.replay(&mut call) => return Err(self.abort(Setback::Again)),
            Some((recording, next)) => (Some(recording), next, true),
            None => {
                self.given.recall.borrow_mut().calls += 1;
                call.recording = Some(Recording::default());
                let may_yield = self.given.recall.borrow().calls <= CALLS_ASIDE;
                let (next, is_ours) =
                    if may_yield { turn.aside(|| binding.run(&mut call)) } else { (binding.run(&mut call), true) };
                (call.recording, next, is_ours)
            }
        };
        if !matches!(next, Err(agendum_core::Error::Aborted)) {
            self.given.recall.borrow_mut().last_call = recording.map(|recording| (recording, next.clone()));
        }
        if is_ours { next } else { Err(self.abort(Setback::Displaced)) }
    }
}

impl agendum_store::Definitions for Liaison<'_> {
    fn definition(&self, id: DefinitionId) -> Option<Arc<Definition>> {
        self.compiled(id).map_err(|error| self.abort(error)).ok().map(|compiled| compiled.definition.clone())
    }

    fn version(&self, id: DefinitionId) -> Option<u32> {
        self.compiled(id).ok().map(|compiled| compiled.version)
    }

    fn history_level(&self) -> HistoryLevel {
        self.runtime().settings.history
    }
}
