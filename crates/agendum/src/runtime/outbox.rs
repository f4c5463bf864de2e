//! Handing signals to their receivers, each in a command of its own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use agendum_core::{Broadcast, Command, FamilyId, JobAction, LocalId, Moment, Start};
use agendum_model::Timing;
use agendum_store::{Consumed, Delivery, DeliveryId, Receiver, Rejection, StartPoint};
use foldhash::HashMap;
use parking_lot::Mutex;

use super::execute::WAVE_ORDERS;
use super::{Enlisted, Keyed, Order, Runtime, Stage, Target};
use crate::catalogue::Lookup;
use crate::clock::later;
use crate::{Error, Refusal, Result};

/// How long a chain of signals may be in which each is sent by a receiver of the last.
const MAX_HOPS: u32 = 100;

/// A chain that also branches grows too fast for that limit. So one call makes only so many deliveries that are
/// further than a few hops from it.
const NEAR_HOPS: u32 = 4;
const MAX_FAR_DELIVERIES: usize = 100_000;

const RUNAWAY: &str = "signals keep setting each other off; break the circle, then retry";

/// How long a delivery that could not be applied rests.
const REST: Duration = Duration::from_mins(5);

/// How many deliveries a sweep reads at once.
const SWEEP_PAGE: usize = 10_000;

/// The deliveries that a sweep must leave alone, and until when: those in progress, and those that rest.
#[derive(Default)]
pub(super) struct Outbox(Mutex<HashMap<DeliveryId, Moment>>);

const INDEFINITELY: Moment = Moment(i64::MAX);

impl Runtime {
    /// Sends a signal from outside any family.
    pub fn broadcast(self: &Arc<Self>, broadcast: &Broadcast, key: Option<&Keyed>) -> Result<()> {
        let request = key.map(|keyed| keyed.with_reply(&())).transpose()?;
        self.deliver(self.store.broadcast(broadcast, request.as_ref(), self.now().into())?);
        Ok(())
    }

    /// Delivers what others have left in the outbox, up to and including `last`.
    pub(super) fn sweep(self: &Arc<Self>, last: Option<DeliveryId>) -> Result<()> {
        loop {
            let skipped = self.outbox.0.lock().len();
            let mut left = self.store.outbox(u32::try_from(SWEEP_PAGE + skipped).unwrap_or(u32::MAX))?;
            left.retain(|delivery| last.is_none_or(|last| delivery.id <= last));
            if self.deliver(left) == 0 {
                return Ok(());
            }
        }
    }

    /// The newest delivery that the next sweep would see.
    pub(super) fn newest_delivery(&self) -> Result<Option<DeliveryId>> {
        Ok(self.store.outbox(SWEEP_PAGE as u32)?.last().map(|delivery| delivery.id))
    }

    /// Applies deliveries and those that follow from them, and counts them. What cannot be applied stays in the outbox.
    pub(super) fn deliver(self: &Arc<Self>, deliveries: Vec<Delivery>) -> usize {
        if Enlisted::is_set() {
            let runtime = self.clone();
            Enlisted::afterwards(move |ending| _ = (ending == Timing::Committed).then(|| runtime.deliver(deliveries)));
            return 0;
        }
        let (mut queue, mut count, mut far) = (VecDeque::from(self.claim(deliveries)), 0, 0);
        while !queue.is_empty() {
            let wave: Vec<_> = queue.drain(..queue.len().min(WAVE_ORDERS)).collect();
            count += wave.len();
            far += wave.iter().filter(|delivery| delivery.hops > NEAR_HOPS).count();
            let max_hops = if far > MAX_FAR_DELIVERIES { NEAR_HOPS } else { MAX_HOPS };
            let (replies, sent) = self.commit_all(wave.iter().map(|delivery| order(delivery, max_hops)));
            queue.extend(self.claim(sent));
            self.follow_up(wave.iter().zip(replies));
        }
        count
    }

    fn claim(&self, mut deliveries: Vec<Delivery>) -> Vec<Delivery> {
        if !deliveries.is_empty() {
            let (now, mut taken) = (self.now().into(), self.outbox.0.lock());
            deliveries.retain(|delivery| {
                taken.get(&delivery.id).is_none_or(|until| *until <= now) && {
                    taken.insert(delivery.id, INDEFINITELY);
                    true
                }
            });
        }
        deliveries
    }

    /// A running instance that fails on a signal gets it again as a job, where further failures make an incident.
    fn follow_up<'d>(self: &Arc<Self>, results: impl Iterator<Item = (&'d Delivery, Result<()>)>) {
        let mut postponed = Vec::new();
        for (delivery, result) in results {
            match (&delivery.receiver, result) {
                (Receiver::Family(family, subscriptions), Err(Error::Fault(_) | Error::Refused(_))) => {
                    postponed.push((delivery, *family, subscriptions));
                }
                (_, result) => self.sign_off(delivery, result),
            }
        }
        let later = |&(delivery, family, subscriptions): &(&'d Delivery, FamilyId, &'d Vec<LocalId>)| {
            delivering(delivery, running(family), move |stage| postpone(stage, delivery, subscriptions))
        };
        let replies = self.execute_all(postponed.iter().map(later));
        postponed.iter().zip(replies).for_each(|((delivery, ..), result)| self.sign_off(delivery, result));
    }

    fn sign_off(&self, delivery: &Delivery, result: Result<()>) {
        let result = match result {
            Err(error) if error.rejection() == Some(&Rejection::Taken) => Ok(()),
            Err(error) if error.is_gone() || error.is_unavailable() => self.consume(&Consumed::Delivery(delivery.id)),
            result => result,
        };
        match result {
            Ok(()) => self.outbox.0.lock().remove(&delivery.id),
            Err(error) => {
                tracing::error!(signal = %delivery.broadcast.signal, %error, "a signal stays undelivered");
                let is_runaway = matches!(error, Error::Refused(Refusal::Invalid(_)));
                let until = if is_runaway { INDEFINITELY } else { later(self.now(), REST).into() };
                self.outbox.0.lock().insert(delivery.id, until)
            }
        };
    }
}

fn order(delivery: &Delivery, max_hops: u32) -> Order<'_, ()> {
    let is_runaway = delivery.hops >= max_hops;
    match &delivery.receiver {
        Receiver::Start(_) if is_runaway => {
            delivering(delivery, Target::New, |_| Err(Refusal::Invalid(RUNAWAY.into()).into()))
        }
        Receiver::Start(point) => {
            delivering(delivery, Target::New, |stage| start(stage, *point, Some(&delivery.broadcast)))
        }
        Receiver::Family(family, subscriptions) if is_runaway => {
            delivering(delivery, running(*family), |stage| halt(stage, delivery, subscriptions))
        }
        Receiver::Family(family, subscriptions) => delivering(delivery, running(*family), |stage| {
            stage.run(Command::Signal(subscriptions.clone(), delivery.broadcast.variables.clone()))
        }),
    }
}

fn delivering<'d>(
    delivery: &Delivery,
    target: Target,
    work: impl FnMut(&mut Stage) -> Result<()> + 'd,
) -> Order<'d, ()> {
    let origin = Some(format!("signal:{:?}", delivery.id));
    Order {
        consumes: Some(Consumed::Delivery(delivery.id)),
        hops: delivery.hops + 1,
        origin,
        ..Order::new(target, work)
    }
}

fn running(family: FamilyId) -> Target {
    Target::Running(family.id(LocalId::ROOT))
}

/// Starts an instance at an event whose signal or time has come.
pub(super) fn start(stage: &mut Stage, point: StartPoint, signal: Option<&Broadcast>) -> Result<()> {
    let chosen = stage.choose(&[Lookup::Id(point.definition)])?;
    stage.run(Command::Start(Box::new(Start {
        definition: chosen.id,
        event: Some(point.node),
        tenant: chosen.tenant,
        business_key: signal.and_then(|signal| signal.business_key.clone()),
        name: None,
        serial: None,
        department: None,
        with_task: false,
        input: signal.map(|signal| signal.variables.clone().into()).unwrap_or_default(),
    })))
}

fn postpone(stage: &mut Stage, delivery: &Delivery, subscriptions: &[LocalId]) -> Result<()> {
    stage.run(Command::SignalLater(subscriptions.to_vec(), delivery.broadcast.variables.clone()))
}

/// Leaves the signal in jobs that are incidents from the start.
fn halt(stage: &mut Stage, delivery: &Delivery, subscriptions: &[LocalId]) -> Result<()> {
    postpone(stage, delivery, subscriptions)?;
    let jobs: Vec<_> = stage.state().tables().jobs.changes().map(|change| *change.key).collect();
    jobs.into_iter().try_for_each(|job| {
        stage.run(Command::Job(job, JobAction::Fail { cause: "limit-exceeded".into(), error: RUNAWAY.into() }))?;
        stage.run(Command::Job(job, JobAction::Retry(0)))
    })
}
