//! Calls on the engine that an application makes while a command waits for its code.
//!
//! Those about the command's own family see it as it is now, and become part of the command.

use std::cell::RefCell;
use std::sync::Arc;

use agendum_core::{Effects, Entry, Event, FamilyId, Held, LocalId, State, Step};
use agendum_expr::Value;
use agendum_store::{Changes, Families, Head, Write};
use scoped_tls_hkt::scoped_thread_local;

use super::{Order, Runtime, Stage, Target};
use crate::host::Liaison;
use crate::{Error, Permit, Result, Store};

scoped_thread_local!(static mut INNERMOST: for<'a> &'a mut (dyn Waiting + 'a));

thread_local! {
    /// The families whose commands wait on this thread, innermost last.
    static HELD: RefCell<Vec<FamilyId>> = const { RefCell::new(Vec::new()) };
}

/// Hides the lifetimes of a command.
trait Waiting {
    fn join(&mut self, permit: Option<&Permit>, work: &mut dyn FnMut(&mut Stage) -> Result<()>) -> Result<()>;

    fn as_store(&mut self) -> Result<Arc<dyn Store>>;
}

pub(crate) struct Within<'s, 'a> {
    step: &'s mut Step<'a>,
    liaison: &'s Liaison<'s>,
    copy: Option<Arc<dyn Store>>,
}

impl<'s, 'a> Within<'s, 'a> {
    /// `work` must not panic.
    pub fn run(step: &'s mut Step<'a>, liaison: &'s Liaison<'s>, work: impl FnOnce()) {
        HELD.with_borrow_mut(|held| held.push(step.state().family()));
        INNERMOST.set(&mut Self { step, liaison, copy: None }, work);
        HELD.with_borrow_mut(Vec::pop);
    }

    pub fn is_set() -> bool {
        HELD.with_borrow(|held| !held.is_empty())
    }

    /// Whether waiting for this family would be waiting for this thread.
    pub(super) fn holds(family: FamilyId) -> bool {
        HELD.with_borrow(|held| held.contains(&family))
    }

    fn is_open(family: FamilyId) -> bool {
        HELD.with_borrow(|held| held.last() == Some(&family)) && INNERMOST.is_set()
    }

    /// Runs an order as part of the waiting command, if it is for that family.
    pub(super) fn take<T>(order: &mut Order<T>) -> Option<Result<T>> {
        let Target::Running(target) = order.target else { return None };
        let mut reply = None;
        let mut work = |stage: &mut Stage| (order.work)(stage).map(|value| reply = Some(value));
        let joined = Self::is_open(target.family)
            .then(|| INNERMOST.with(|command| command.join(order.permit.as_deref(), &mut work)))?;
        joined.map(|()| reply).transpose()
    }
}

impl Waiting for Within<'_, '_> {
    fn join(&mut self, permit: Option<&Permit>, work: &mut dyn FnMut(&mut Stage) -> Result<()>) -> Result<()> {
        self.copy = None;
        let mut stage = Stage { step: self.step, liaison: self.liaison, permit, is_part: true, failure: None };
        let result = work(&mut stage);
        // It has left the state half changed, whether or not the application goes on.
        if let Some(error @ (Error::Fault(_) | Error::Storage(_))) = stage.failure {
            self.liaison.abort(error);
        }
        result
    }

    fn as_store(&mut self) -> Result<Arc<dyn Store>> {
        if let Some(copy) = &self.copy {
            return Ok(copy.clone());
        }
        let copy = copy_of(self.step.state().family(), self.step.so_far(), self.liaison)?;
        Ok(self.copy.insert(copy).clone())
    }
}

/// Only SQL can answer a query, so the family is committed to a database of its own, in memory.
fn copy_of(family: FamilyId, pending: Effects, liaison: &Liaison) -> Result<Arc<dyn Store>> {
    let (store, copy) = (&liaison.runtime().store, agendum_sqlite::memory()?);
    let (mut state, mut head) = (State::new(family), Head::default());
    let mut commit = |entry: &Entry, large_values: &[(LocalId, Value)]| -> Result<()> {
        entry.events.iter().try_for_each(|event| state.apply(event)).map_err(agendum_core::Error::from)?;
        let write = Write::of(Changes { state: &state, head, entry, large_values, definitions: liaison, lease: None })?;
        head = write.head();
        state.commit();
        Ok(copy.commit(&[write]).into_iter().try_for_each(|result| result.map(drop))?)
    };
    let mut loaded = std::collections::BTreeSet::new();
    for entry in store.journal(family, 0)?.iter().take(liaison.revision() as usize) {
        let apart = entry.events.iter().filter_map(|event| match event {
            Event::VariableSet { value: Held::Apart(id), .. } if loaded.insert(*id) => Some(*id),
            _ => None,
        });
        commit(entry, &apart.map(|id| Ok((id, store.large_value(family, id)?))).collect::<Result<Vec<_>>>()?)?;
    }
    commit(&pending.entry, &pending.large)?;
    Ok(Arc::new(copy))
}

impl Runtime {
    /// Where to read about a family, or about any.
    pub fn store_of(&self, family: Option<FamilyId>) -> Result<Arc<dyn Store>> {
        match family.is_some_and(Within::is_open) {
            true => INNERMOST.with(|command| command.as_store()),
            false => Ok(self.store.clone()),
        }
    }
}
