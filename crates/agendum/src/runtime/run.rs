//! An order with its family, and the attempts at its step.

use std::sync::Arc;

use agendum_core::{Effects, FamilyId, Id, LocalId, Occasion, State, Step};
use agendum_store::Head;

use super::contention::Contention;
use super::family::Family;
use super::stage::Work;
use super::{Inside, Order, Runtime, Setback, Stage, Target, Turn};
use crate::Result;
use crate::error::not_running;
use crate::host::{Circumstances, Liaison, Traces, guarded};

pub(super) struct Run<'r, 'o, T> {
    pub runtime: &'r Arc<Runtime>,
    pub order: Order<'o, T>,
    /// Only a read, or a command in a host's transaction, can go without.
    turn: Option<Turn<'r>>,
    pub family: Box<Family>,
    /// Whether the family is known to be as the store has it.
    is_confirmed: bool,
    pub contention: Contention,
}

impl<'r, 'o, T> Run<'r, 'o, T> {
    pub fn open(
        runtime: &'r Arc<Runtime>,
        order: Order<'o, T>,
        id: FamilyId,
        mut turn: Option<Turn<'r>>,
    ) -> Result<Self> {
        let (family, is_confirmed) = fetch(runtime, order.target, id, turn.as_mut())?;
        Ok(Self { runtime, order, turn, family, is_confirmed, contention: Contention::default() })
    }

    /// Lets the family go, and keeps its state for the next command.
    pub fn close(self) {
        self.give_up_lease();
        if let Some(mut turn) = self.turn {
            turn.cached = Some(self.family);
        }
    }

    /// Lets the family go, so that the next command loads it from the store.
    pub fn forget(&mut self) {
        self.turn = None;
    }

    /// Runs the order for its reply alone.
    pub fn look(&mut self) -> Result<T> {
        loop {
            let (result, traces) = self.attempt(|liaison| Ok(liaison.confirm()?), |_, reply, _| Ok(reply));
            self.family.state.roll_back();
            self.family.keep_large(traces.large);
            match result {
                Ok(reply) => return Ok(reply),
                Err(setback) => self.recover(setback)?,
            }
        }
    }

    /// Runs the step, and lets `finish` make something of it. The state is left as the step left it.
    pub fn attempt<U>(
        &mut self,
        begin: impl FnOnce(&Liaison) -> Result<()>,
        finish: impl FnOnce(&Attempted, T, Effects) -> Result<U>,
    ) -> (Result<U, Setback>, Traces) {
        let _inside = Inside::set();
        let (runtime, Order { target, work, recall, origin, actor, permit, key, .. }) = (self.runtime, &mut self.order);
        let Family { state, head, large, .. } = &mut *self.family;
        let origin = origin.as_deref().or(key.map(|keyed| keyed.origin.as_str()));
        let (family, revision, turn) = (state.family(), head.revision, self.turn.as_ref());
        let permit = permit.as_deref();
        let admitted = match (permit, target) {
            (Some(permit), Target::Running(target)) => permit.admit_to(state, *target),
            _ => Ok(()),
        };
        let given = Circumstances { runtime, family, revision, turn, large, origin, recall, permit };
        let liaison = Liaison::new(given, self.is_confirmed);
        let (zone, limits) = (runtime.settings.zone.clone(), runtime.settings.limits);
        let step = Step::new(state, &liaison, Occasion { now: runtime.now(), zone, actor: actor.clone(), limits });
        let stepped = admitted.and_then(|()| begin(&liaison)).and_then(|()| perform(step, &liaison, work));
        let result = stepped
            .and_then(|(reply, effects)| finish(&Attempted { liaison: &liaison, state, head: *head }, reply, effects));
        let result = liaison.verdict(result);
        (result, liaison.into_traces())
    }

    /// Makes ready for another attempt, if there can be one.
    pub fn recover(&mut self, setback: Setback) -> Result<()> {
        match setback {
            Setback::Failed(error) => return Err(error),
            Setback::Again => {}
            Setback::Behind => self.catch_up()?,
            Setback::Firing(timer) => self.await_timer(timer)?,
            Setback::Displaced => {
                let id = self.family.state.family();
                let turn = self.turn.insert(self.runtime.queues.enter(id)?);
                let fetched = fetch(self.runtime, self.order.target, id, Some(turn));
                (self.family, self.is_confirmed) = fetched.inspect_err(|_| self.turn = None)?;
            }
        }
        Ok(())
    }

    pub fn catch_up(&mut self) -> Result<()> {
        let id = self.family.state.family();
        let Family { state, head, .. } = *std::mem::replace(&mut self.family, Family::new(id));
        let latest = self.runtime.store.catch_up(agendum_store::Family { state, head })?;
        let target = if let Target::Running(target) = self.order.target { target } else { id.id(LocalId::ROOT) };
        (self.family, self.is_confirmed) = (running(latest, target)?, true);
        Ok(())
    }
}

/// A step that is over.
pub(super) struct Attempted<'a> {
    pub liaison: &'a Liaison<'a>,
    pub state: &'a State,
    pub head: Head,
}

/// Runs an order's work. Even a panic in it fails only that order.
fn perform<T>(mut step: Step, liaison: &Liaison, work: &mut Work<T>) -> Result<(T, Effects)> {
    let mut stage = Stage { step: &mut step, liaison, permit: liaison.staff.permit, is_part: false, failure: None };
    let reply = guarded(|| Ok(work(&mut stage)))??;
    stage.failure.map_or(Ok(()), Err)?;
    let mut effects = step.finish();
    let account = liaison.staff.permit.map(|permit| &permit.account);
    effects.entry.via = account.filter(|&account| Some(account) != effects.entry.actor.as_ref()).cloned();
    Ok((reply, effects))
}

/// The family as the turn or else the store has it, and whether that is known to be the latest.
fn fetch(runtime: &Runtime, target: Target, id: FamilyId, turn: Option<&mut Turn>) -> Result<(Box<Family>, bool)> {
    match (turn.and_then(|turn| turn.cached.take()), target) {
        (Some(cached), _) => Ok((cached, false)),
        (None, Target::New) => Ok((Family::new(id), true)),
        (None, Target::Running(target)) => Ok((running(runtime.store.load(target.family)?, target)?, true)),
    }
}

fn running(family: Option<agendum_store::Family>, target: Id) -> Result<Box<Family>> {
    family.filter(|family| family.state.is_running()).map(Family::stored).ok_or_else(|| not_running(target))
}
