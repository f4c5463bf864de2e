//! Running orders: one at a time, or many that share their commits.

use std::sync::Arc;
use std::time::Duration;

use agendum_core::{FamilyId, LocalId};
use agendum_model::Timing;
use agendum_store::{Consumed, Delivery, Rejection, Write};
use jiff::Timestamp;
use serde::Serialize;

use super::commit::{Aftermath, Prepared, Stepped};
use super::run::Run;
use super::{Enlisted, Inside, Order, Runtime, Target, Turn, Within};
use crate::host::Deferred;
use crate::{Refusal, Result, StorageError};

/// How many orders of one caller share a commit at most, and how long the first waits for the steps of the others.
pub(super) const WAVE_ORDERS: usize = 256;
const WAVE_TIME: Duration = Duration::from_millis(20);

/// How long a read waits behind one command for the state in memory. Then it loads the committed one.
const READ_PATIENCE: Duration = Duration::from_millis(10);

/// How long a command waits for a family while its thread holds another. The two holders may be waiting for each other.
const NESTED_PATIENCE: Duration = Duration::from_secs(5);

impl Runtime {
    /// Commits an order, and delivers the signals that it sent.
    pub fn execute<T: Serialize>(self: &Arc<Self>, mut order: Order<T>) -> Result<T> {
        if let Some(reply) = Within::take(&mut order) {
            return reply;
        }
        let family = self.family_for(order.target)?;
        let mut run = Run::open(self, order, family, self.turn(family)?)?;
        let aftermath = run.finish();
        run.close();
        let mut deliveries = Vec::new();
        let reply = self.conclude(aftermath, &mut deliveries);
        self.deliver(deliveries);
        reply
    }

    /// Commits orders many at once, and delivers their signals. Each succeeds or fails alone.
    pub fn execute_all<'o, T: Serialize>(
        self: &Arc<Self>,
        orders: impl Iterator<Item = Order<'o, T>>,
    ) -> Vec<Result<T>> {
        let (replies, deliveries) = self.commit_all(orders);
        self.deliver(deliveries);
        replies
    }

    /// Runs an order that only reads.
    pub fn inspect<T>(self: &Arc<Self>, mut order: Order<T>) -> Result<T> {
        if let Some(reply) = Within::take(&mut order) {
            return reply;
        }
        // A handler must not queue for a family, since it may be the one that holds it.
        let patience = if Inside::is_set() { Duration::ZERO } else { READ_PATIENCE };
        let family = self.family_for(order.target)?;
        let turn = if Enlisted::is_set() { None } else { self.queues.enter_within(family, patience) };
        let mut run = Run::open(self, order, family, turn)?;
        let reply = run.look();
        run.close();
        reply
    }

    /// Uses up work that led to no command. It is all the same if someone else was first.
    pub fn consume(&self, work: &Consumed) -> Result<()> {
        match self.store.consume(work) {
            Err(StorageError::Rejected(Rejection::Taken)) => Ok(()),
            consumed => Ok(consumed?),
        }
    }

    /// The replies in order, and the signals that are now to be delivered.
    pub(super) fn commit_all<'o, T: Serialize>(
        self: &Arc<Self>,
        orders: impl Iterator<Item = Order<'o, T>>,
    ) -> (Vec<Result<T>>, Vec<Delivery>) {
        let (members, writes, replies, deliveries) = Default::default();
        let mut wave = Wave { runtime: self, members, writes, began: self.now(), replies, deliveries };
        for order in orders {
            let member = wave.prepare(order).unwrap_or_else(|error| Member::Done(Aftermath::bare(Err(error))));
            wave.members.push(member);
            if wave.members.len() >= WAVE_ORDERS || self.settings.clock.since(wave.began) > WAVE_TIME {
                wave.commit();
            }
        }
        wave.commit();
        (wave.replies, wave.deliveries)
    }

    /// What a host may yet roll back must stay out of the cache.
    fn turn(&self, family: FamilyId) -> Result<Option<Turn<'_>>> {
        if Within::is_set() {
            let patience = if Within::holds(family) { Duration::ZERO } else { NESTED_PATIENCE };
            let turn = self.queues.enter_within(family, patience);
            return turn.map(Some).ok_or_else(|| Refusal::Busy(family.id(LocalId::ROOT)).into());
        }
        (!Enlisted::is_set()).then(|| self.queues.enter(family)).transpose()
    }

    fn family_for(&self, target: Target) -> Result<FamilyId> {
        match target {
            Target::New => self.new_family(),
            Target::Running(id) => Ok(id.family),
        }
    }

    /// The caller must hold no family, since host code may now call the engine.
    fn conclude<T>(self: &Arc<Self>, aftermath: Aftermath<T>, deliveries: &mut Vec<Delivery>) -> Result<T> {
        let Aftermath { reply, deferred, deliveries: sent, committed } = aftermath;
        if reply.is_ok() && Enlisted::is_set() {
            let runtime = self.clone();
            Enlisted::afterwards(move |ending| runtime.follow(committed.as_ref(), &deferred, ending));
        } else {
            self.follow(
                committed.as_ref(),
                &deferred,
                if reply.is_ok() { Timing::Committed } else { Timing::RolledBack },
            );
        }
        deliveries.extend(sent);
        reply
    }

    /// Tells those who wait for the way a command ended.
    fn follow(self: &Arc<Self>, write: Option<&Write>, deferred: &[Deferred], ending: Timing) {
        if let Some(write) = write.filter(|_| ending == Timing::Committed) {
            self.take_up_jobs(write);
            self.bell.notify(usize::MAX);
            write.offers().iter().for_each(|(topic, due)| self.offers.announce(topic, *due));
        }
        Deferred::conclude(deferred, ending, self);
    }
}

/// Orders that hold their families until they are committed together.
struct Wave<'r, 'o, T> {
    runtime: &'r Arc<Runtime>,
    members: Vec<Member<'r, 'o, T>>,
    /// One for each member that is waiting.
    writes: Vec<Write>,
    began: Timestamp,
    replies: Vec<Result<T>>,
    deliveries: Vec<Delivery>,
}

enum Member<'r, 'o, T> {
    Waiting(Run<'r, 'o, T>, Stepped<T>),
    Done(Aftermath<T>),
}

impl<'r, 'o, T: Serialize> Wave<'r, 'o, T> {
    fn prepare(&mut self, order: Order<'o, T>) -> Result<Member<'r, 'o, T>> {
        let (runtime, family) = (self.runtime, self.runtime.family_for(order.target)?);
        // Waiting for one family while holding others could deadlock.
        let mut turn = if Enlisted::is_set() { None } else { runtime.queues.enter_within(family, Duration::ZERO) };
        if turn.is_none() {
            self.commit();
            turn = runtime.turn(family)?;
        }
        let mut run = Run::open(runtime, order, family, turn)?;
        Ok(match run.prepare() {
            Prepared::Ready(stepped, write) => {
                self.writes.push(write);
                Member::Waiting(run, stepped)
            }
            Prepared::Settled(aftermath) => {
                run.close();
                Member::Done(aftermath)
            }
        })
    }

    fn commit(&mut self) {
        let mut written = self.runtime.writer.commit(std::mem::take(&mut self.writes)).into_iter();
        let settle = |member| match member {
            Member::Done(aftermath) => aftermath,
            Member::Waiting(mut run, stepped) => {
                let (write, result) = written.next().expect("the writer answers for every write");
                let aftermath = run.settle(stepped, write, result).unwrap_or_else(|| run.finish());
                run.close();
                aftermath
            }
        };
        let aftermaths: Vec<_> = self.members.drain(..).map(settle).collect();
        for aftermath in aftermaths {
            self.replies.push(self.runtime.conclude(aftermath, &mut self.deliveries));
        }
        self.began = self.runtime.now();
    }
}
