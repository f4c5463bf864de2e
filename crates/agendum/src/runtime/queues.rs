//! Turns on a family, first come first served, and the states that are kept between turns.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::{Duration, Instant};

use agendum_core::{FamilyId, LocalId};
use foldhash::HashMap;
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::cache::Cache;
use super::family::Family;
use crate::{Refusal, Result};

/// How long a holder that has stepped aside keeps its turn. Taking over costs a reload and a second step, which is
/// not worth it for a quick handler.
const GRACE: Duration = Duration::from_millis(20);

pub(crate) struct Queues {
    desk: Mutex<Desk>,
    patience: Duration,
}

struct Desk {
    busy: HashMap<FamilyId, Queue>,
    idle: Cache<FamilyId, Box<Family>>,
    last_ticket: u64,
}

#[derive(Default)]
struct Queue {
    holder: u64,
    /// From when the first in line may take over.
    yields_at: Option<Instant>,
    line: VecDeque<(u64, Arc<Condvar>)>,
}

/// The right to change one family. Dropping it lets the next in line go on.
pub(crate) struct Turn<'a> {
    queues: &'a Queues,
    id: FamilyId,
    ticket: u64,
    /// What the last holder left, and what the next will find. It must hold no uncommitted change.
    pub cached: Option<Box<Family>>,
}

impl Queues {
    pub fn new(cache_bytes: usize, patience: Duration) -> Self {
        let desk = Desk { busy: HashMap::default(), idle: Cache::new(cache_bytes), last_ticket: 0 };
        Self { desk: Mutex::new(desk), patience }
    }

    /// Waits for a turn.
    pub fn enter(&self, id: FamilyId) -> Result<Turn<'_>> {
        self.enter_within(id, self.patience).ok_or_else(|| Refusal::Busy(id.id(LocalId::ROOT)).into())
    }

    /// Waits for a turn, unless any one holder keeps the family for longer than `patience`.
    pub fn enter_within(&self, id: FamilyId, patience: Duration) -> Option<Turn<'_>> {
        let mut desk = self.desk.lock();
        let (ticket, is_free) = desk.claim(id);
        let is_ours = is_free || (!patience.is_zero() && Self::wait(&mut desk, id, ticket, patience));
        is_ours.then(|| Turn { queues: self, id, ticket, cached: desk.idle.take(&id) })
    }

    /// Drops the kept states, after families were removed behind the queues' back.
    pub fn forget_all(&self) {
        self.desk.lock().idle.clear();
    }

    fn wait(desk: &mut MutexGuard<'_, Desk>, id: FamilyId, ticket: u64, patience: Duration) -> bool {
        let bell = Arc::new(Condvar::new());
        desk.busy.entry(id).or_default().line.push_back((ticket, bell.clone()));
        let (mut watched, mut since) = (0, Instant::now());
        loop {
            let (queue, now) = (desk.busy.entry(id).or_default(), Instant::now());
            let is_first = queue.line.front().is_some_and(|(first, _)| *first == ticket);
            let takeover = queue.yields_at.filter(|_| is_first);
            if takeover.is_some_and(|time| time <= now) {
                queue.advance();
            }
            if queue.holder == ticket {
                return true;
            }
            if queue.holder != watched {
                (watched, since) = (queue.holder, now);
            }
            let left = patience.saturating_sub(now - since);
            if left.is_zero() {
                queue.line.retain(|(waiter, _)| *waiter != ticket);
                queue.alert_first();
                return false;
            }
            bell.wait_for(desk, takeover.map_or(left, |time| left.min(time - now)));
        }
    }
}

impl Desk {
    /// Draws a ticket, and makes it the holder if the family is free.
    fn claim(&mut self, id: FamilyId) -> (u64, bool) {
        self.last_ticket += 1;
        let Entry::Vacant(free) = self.busy.entry(id) else { return (self.last_ticket, false) };
        free.insert(Queue { holder: self.last_ticket, ..Queue::default() });
        (self.last_ticket, true)
    }
}

impl Queue {
    /// Hands the family to the first in line, if there is one.
    fn advance(&mut self) -> bool {
        let Some((ticket, bell)) = self.line.pop_front() else { return false };
        (self.holder, self.yields_at) = (ticket, None);
        bell.notify_one();
        true
    }

    fn alert_first(&self) {
        if let Some((_, bell)) = self.line.front() {
            bell.notify_one();
        }
    }
}

impl Turn<'_> {
    /// Runs slow work during which others may take the family over. Also says whether the turn is still ours.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        self.set_yielding(Some(Instant::now() + GRACE));
        let result = work();
        (result, self.set_yielding(None))
    }

    fn set_yielding(&self, from: Option<Instant>) -> bool {
        let mut desk = self.queues.desk.lock();
        let Some(queue) = self.own_queue(&mut desk) else { return false };
        queue.yields_at = from;
        if from.is_some() {
            queue.alert_first();
        }
        true
    }

    fn own_queue<'d>(&self, desk: &'d mut Desk) -> Option<&'d mut Queue> {
        desk.busy.get_mut(&self.id).filter(|queue| queue.holder == self.ticket)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let kept = self.cached.take().filter(|family| family.state.is_running());
        let mut desk = self.queues.desk.lock();
        let Some(queue) = self.own_queue(&mut desk) else { return };
        if !queue.advance() {
            desk.busy.remove(&self.id);
        }
        if let Some(family) = kept {
            let weight = family.weight();
            desk.idle.insert(self.id, family, weight);
        }
    }
}
