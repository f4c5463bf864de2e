//! One order on its way, from its turn to its commit, through as many attempts as that takes.

use std::sync::Arc;
use std::time::Duration;

use agendum_core::{Effects, Id, LocalId, Occasion, Step};
use agendum_store::{Changes, Consumed, Delivery, Receipt, Rejection, Write};
use serde::Serialize;

use super::family::Family;
use super::{Inside, Order, Runtime, Setback, Stage, Target, Turn};
use crate::error::not_found;
use crate::host::{Bridge, Circumstances, Deferred, Traces, guarded};
use crate::{Error, Result, StorageError};

/// How often a write whose outcome is unknown is sent again.
const RESENDS: u32 = 3;

/// After losing to another process again and again, a command pauses for up to this long, to get out of step with it.
const MAX_PAUSE_MICROS: u64 = 10_000;

pub(super) struct Run<'r, 'o, T> {
    runtime: &'r Arc<Runtime>,
    order: Order<'o, T>,
    /// Only a read from inside a command goes without.
    turn: Option<Turn<'r>>,
    family: Box<Family>,
    /// Whether the family is known to be as the store has it.
    is_confirmed: bool,
    losses: u32,
}

/// A step that has yet to be committed.
pub(super) struct Stepped<T> {
    reply: T,
    traces: Traces,
}

pub(super) enum Prepared<T> {
    Ready(Stepped<T>, Write),
    /// It failed, or it changes nothing.
    Settled(Aftermath<T>),
}

/// What is left to do once the family has been let go.
pub(super) struct Aftermath<T> {
    pub reply: Result<T>,
    pub deferred: Vec<Deferred>,
    pub deliveries: Vec<Delivery>,
    pub committed: Option<Write>,
}

impl<T> Aftermath<T> {
    pub fn bare(reply: Result<T>) -> Self {
        Self { reply, deferred: Vec::new(), deliveries: Vec::new(), committed: None }
    }

    fn failed(error: Error, traces: Traces) -> Self {
        Self { deferred: traces.deferred, ..Self::bare(Err(error)) }
    }
}

impl<'r, 'o, T> Run<'r, 'o, T> {
    pub fn open(runtime: &'r Arc<Runtime>, order: Order<'o, T>, mut turn: Option<Turn<'r>>) -> Result<Self> {
        let (family, is_confirmed) = fetch(runtime, order.target, turn.as_mut())?;
        Ok(Self { runtime, order, turn, family, is_confirmed, losses: 0 })
    }

    /// Lets the family go, and keeps its state for the next command.
    pub fn close(self) {
        if let Some(mut turn) = self.turn {
            turn.cached = Some(self.family);
        }
    }

    /// Runs the order for its reply alone.
    pub fn look(&mut self) -> Result<T> {
        loop {
            let (result, traces) = self.attempt(|bridge| Ok(bridge.confirm()?), |_, reply, _| Ok(reply));
            self.family.state.roll_back();
            self.family.keep_large(traces.large);
            match result {
                Ok(reply) => return Ok(reply),
                Err(setback) => self.recover(setback)?,
            }
        }
    }

    /// Runs the step, and lets `finish` make something of it. The state is left as the step left it.
    fn attempt<U>(
        &mut self,
        begin: impl FnOnce(&Bridge) -> Result<()>,
        finish: impl FnOnce(&Attempted, T, Effects) -> Result<U>,
    ) -> (Result<U, Setback>, Traces) {
        let _inside = Inside::set();
        let (runtime, Order { work, recall, origin, actor, key, .. }) = (self.runtime, &mut self.order);
        let Family { state, head, large, .. } = &mut *self.family;
        let origin = origin.as_deref().or(key.map(|keyed| keyed.origin.as_str()));
        let (family, revision, turn) = (state.family(), head.revision, self.turn.as_ref());
        let bridge =
            Bridge::new(Circumstances { runtime, family, revision, turn, large, origin, recall }, self.is_confirmed);
        let (zone, limits) = (runtime.settings.zone.clone(), runtime.settings.limits);
        let step = Step::new(state, &bridge, Occasion { now: runtime.now(), zone, actor: actor.clone(), limits });
        let stepped = begin(&bridge).and_then(|()| perform(Stage { step, bridge: &bridge, failure: None }, work));
        let result = stepped
            .and_then(|(reply, effects)| finish(&Attempted { bridge: &bridge, state, head: *head }, reply, effects));
        let result = bridge.verdict(result);
        (result, bridge.into_traces())
    }

    /// Makes ready for another attempt, if there can be one.
    fn recover(&mut self, setback: Setback) -> Result<()> {
        match setback {
            Setback::Failed(error) => return Err(error),
            Setback::Again => {}
            Setback::Behind => self.catch_up()?,
            Setback::Displaced => {
                let turn = self.turn.insert(self.runtime.queues.enter(self.family.state.family())?);
                let fetched = fetch(self.runtime, self.order.target, Some(turn));
                (self.family, self.is_confirmed) = fetched.inspect_err(|_| self.turn = None)?;
            }
        }
        Ok(())
    }

    fn catch_up(&mut self) -> Result<()> {
        let id = self.family.state.family();
        let Family { state, head, .. } = *std::mem::replace(&mut self.family, Family::new(id));
        let latest = self.runtime.store.catch_up(agendum_store::Family { state, head })?;
        let target = if let Target::Running(target) = self.order.target { target } else { id.id(LocalId::ROOT) };
        (self.family, self.is_confirmed) = (running(latest, target)?, true);
        Ok(())
    }
}

/// A step that is over.
struct Attempted<'a> {
    bridge: &'a Bridge<'a>,
    state: &'a agendum_core::State,
    head: agendum_store::Head,
}

impl<T: Serialize> Run<'_, '_, T> {
    /// Takes the order all the way by itself.
    pub fn finish(&mut self) -> Aftermath<T> {
        loop {
            let (stepped, write) = match self.prepare() {
                Prepared::Ready(stepped, write) => (stepped, write),
                Prepared::Settled(aftermath) => return aftermath,
            };
            let (write, result) = self.runtime.writer.commit_one(write);
            if let Some(aftermath) = self.settle(stepped, write, result) {
                return aftermath;
            }
        }
    }

    pub fn prepare(&mut self) -> Prepared<T> {
        loop {
            let Order { key, ref consumes, hops, .. } = self.order;
            let consumes = consumes.clone();
            let (result, traces) = self.attempt(
                |_| Ok(()),
                |attempted, reply, effects| {
                    if effects.entry.events.is_empty() && key.is_none() {
                        attempted.bridge.confirm()?;
                        return Ok((reply, None));
                    }
                    let mut write = attempted.write(&effects, consumes.as_ref())?;
                    write.request = key.map(|keyed| keyed.with_reply(&reply)).transpose()?;
                    (write.consumes, write.hops) = (consumes, hops);
                    Ok((reply, Some(write)))
                },
            );
            let setback = match result {
                Ok((reply, Some(write))) => return Prepared::Ready(Stepped { reply, traces }, write),
                Ok((reply, None)) => return Prepared::Settled(self.unchanged(reply, traces)),
                Err(setback) => setback,
            };
            self.family.state.roll_back();
            if let Err(error) = self.recover(setback) {
                return Prepared::Settled(Aftermath::failed(error, traces));
            }
        }
    }

    fn unchanged(&self, reply: T, traces: Traces) -> Aftermath<T> {
        let consumed = self.order.consumes.as_ref().map_or(Ok(()), |work| self.runtime.consume(work));
        Aftermath { deferred: traces.deferred, ..Aftermath::bare(consumed.map(|()| reply)) }
    }

    /// Deals with the store's answer. Without an aftermath, the order must be prepared again.
    pub fn settle(
        &mut self,
        Stepped { reply, mut traces }: Stepped<T>,
        write: Write,
        result: Result<Receipt, StorageError>,
    ) -> Option<Aftermath<T>> {
        let error = match self.insist(write, result, &mut traces) {
            Ok((write, deliveries)) => {
                self.family.state.commit();
                self.family.head = write.head();
                self.family.keep_large(traces.large);
                return Some(Aftermath {
                    reply: Ok(reply),
                    deferred: traces.deferred,
                    deliveries,
                    committed: Some(write),
                });
            }
            Err(error) => error,
        };
        self.family.state.roll_back();
        let error = match error.rejection() {
            Some(Rejection::Catalogue) => return None,
            Some(Rejection::Revision) => self.lose_race().err()?,
            _ if matches!(error, Error::Storage(StorageError::UnknownOutcome(_))) => {
                return Some(Aftermath::bare(Err(error)));
            }
            _ => error,
        };
        Some(Aftermath::failed(error, traces))
    }

    /// Sends the same write again for as long as that can help.
    fn insist(
        &self,
        mut write: Write,
        mut result: Result<Receipt, StorageError>,
        traces: &mut Traces,
    ) -> Result<(Write, Vec<Delivery>)> {
        let (store, mut resends) = (&self.runtime.store, 0);
        loop {
            let error = match result {
                Ok(receipt) => return Ok((write, receipt.deliveries)),
                Err(error) => error,
            };
            let is_unknown = matches!(error, StorageError::UnknownOutcome(_));
            let unknown = |reason: StorageError| StorageError::UnknownOutcome(reason.to_string());
            if (is_unknown || resends > 0) && store.has_landed(&write).map_err(unknown)? {
                // Its receipt is lost. If the outbox cannot be read either, the next sweep finds the deliveries.
                return Ok((write, store.outbox(u32::MAX).unwrap_or_default()));
            }
            match error {
                StorageError::UnknownOutcome(_) if resends < RESENDS => resends += 1,
                StorageError::Rejected(Rejection::Catalogue) if self.runtime.still_stand(&mut traces.choices)? => {
                    write.catalogue = traces.choices.revision;
                }
                error => return Err(error.into()),
            }
            (write, result) = self.runtime.writer.commit_one(write);
        }
    }

    fn lose_race(&mut self) -> Result<()> {
        if self.losses > 0 {
            let longest = MAX_PAUSE_MICROS.min(u64::from(self.losses) * 200);
            std::thread::sleep(Duration::from_micros(fastrand::u64(..longest)));
        }
        self.losses += 1;
        self.catch_up()
    }
}

impl Attempted<'_> {
    fn write(&self, effects: &Effects, consumes: Option<&Consumed>) -> Result<Write> {
        let Self { bridge, state, head } = *self;
        bridge.before_commit()?;
        let has_jobs = state.tables().jobs.changes().any(|change| change.before.is_none());
        let lease = has_jobs.then(|| bridge.runtime().lease_for_new_jobs(consumes)).flatten();
        let (entry, large_values) = (&effects.entry, &effects.large);
        let mut write = Write::of(Changes { state, head, entry, large_values, definitions: bridge, lease })?;
        write.catalogue = bridge.choices.borrow().revision;
        Ok(write)
    }
}

/// Runs an order's work. Even a panic in it fails only that order.
fn perform<T>(mut stage: Stage, work: &mut dyn FnMut(&mut Stage) -> Result<T>) -> Result<(T, Effects)> {
    let reply = guarded(|| Ok(work(&mut stage)))??;
    stage.failure.map_or_else(|| Ok((reply, stage.step.finish())), Err)
}

/// The family as the turn or else the store has it, and whether that is known to be the latest.
fn fetch(runtime: &Runtime, target: Target, turn: Option<&mut Turn>) -> Result<(Box<Family>, bool)> {
    let id = turn.as_ref().map(|turn| turn.family()).unwrap_or_default();
    match (turn.and_then(|turn| turn.cached.take()), target) {
        (Some(cached), _) => Ok((cached, false)),
        (None, Target::New) => Ok((Family::new(id), true)),
        (None, Target::Running(target)) => Ok((running(runtime.store.load(target.family)?, target)?, true)),
    }
}

fn running(family: Option<agendum_store::Family>, target: Id) -> Result<Box<Family>> {
    let what = if target.local == LocalId::ROOT { "running instance" } else { "running instance that has" };
    family.filter(|family| family.state.is_running()).map(Family::stored).ok_or_else(|| not_found(what, target))
}
