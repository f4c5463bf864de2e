//! From a step to its commit, and what to do when the store says no.

use agendum_core::{Effects, Entry, Event, LocalId};
use agendum_model::{SerialPattern, Series};
use agendum_store::{Changes, Consumed, Delivery, Receipt, Rejection, Write};
use serde::Serialize;

use super::Order;
use super::run::{Attempted, Run};
use crate::host::{Deferred, Traces};
use crate::{Error, Refusal, Result, StorageError};

/// How often a write whose outcome is unknown is sent again.
const RESENDS: u32 = 3;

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
            // Two timers that cancel each other must not wait for each other.
            let yields_to_timers = !self.contention.has_yielded && !matches!(consumes, Some(Consumed::Job(..)));
            let consumes = consumes.clone();
            let (result, traces) = self.attempt(
                |liaison| {
                    liaison.yields_to_timers.set(yields_to_timers);
                    Ok(())
                },
                |attempted, reply, effects| {
                    if effects.entry.events.is_empty() && key.is_none() {
                        attempted.liaison.confirm()?;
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
                self.contention.won();
                self.family.state.commit();
                self.family.head = write.head();
                self.family.keep_large(traces.large);
                if write.series.is_some() {
                    // The state in memory lacks the serial number, which was drawn in the commit.
                    self.forget();
                }
                let (deferred, committed) = (traces.deferred, Some(write));
                return Some(Aftermath { reply: Ok(reply), deferred, deliveries, committed });
            }
            Err(error) => error,
        };
        self.family.state.roll_back();
        let error = match error.rejection() {
            Some(Rejection::Catalogue) => return None,
            Some(Rejection::Revision) => self.lose_race().err()?,
            Some(Rejection::Held) => self.take_lease().err()?,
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
        let (store, mut writer, mut resends) = (&self.runtime.store, &self.runtime.writer, 0);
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
                StorageError::Rejected(Rejection::Busy) => writer = &self.runtime.patient_writer,
                error => return Err(error.into()),
            }
            (write, result) = writer.commit_one(write);
        }
    }
}

impl Attempted<'_> {
    fn write(&self, effects: &Effects, consumes: Option<&Consumed>) -> Result<Write> {
        let Self { liaison, state, head } = *self;
        liaison.let_timers_fire(state)?;
        liaison.before_commit()?;
        let has_jobs = state.tables().jobs.changes().any(|change| change.before.is_none());
        let lease = has_jobs.then(|| liaison.runtime().lease_for_new_jobs(consumes)).flatten();
        let (entry, large_values) = (&effects.entry, &effects.large);
        let mut write = Write::of(Changes { state, head, entry, large_values, definitions: liaison, lease })?;
        write.runner = Some(liaison.runtime().runner.id);
        write.catalogue = liaison.choices.borrow().revision;
        write.series = self.series(&effects.entry)?;
        Ok(write)
    }

    /// That of the serial number, if the entry starts a root instance whose policy wants one.
    fn series(&self, entry: &Entry) -> Result<Option<Series>> {
        let Some(Event::InstanceStarted { id: LocalId::ROOT, instance }) = entry.events.first() else {
            return Ok(None);
        };
        let Some(pattern) = &self.liaison.compiled(instance.definition)?.definition.policy.serial else {
            return Ok(None);
        };
        let pattern: SerialPattern = pattern.parse().map_err(Refusal::Invalid)?;
        Ok(Some(pattern.series(entry.at.into(), &self.liaison.runtime().settings.zone)))
    }
}
