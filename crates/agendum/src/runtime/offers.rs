//! Waking those who wait for workers' jobs. A commit tells them at once; one thread watches the time and the store.

use std::collections::BTreeSet;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::thread::JoinHandle;
use std::time::Duration;

use agendum_core::Moment;
use agendum_expr::Text;
use foldhash::HashMap;
use parking_lot::Mutex;

use super::{Alarm, pool};
use crate::clock::later;
use crate::{Clock, Refusal, Result, Store};

/// How soon a job that no commit announced is noticed.
const POLL: Duration = Duration::from_secs(1);

/// How long a new job is left to the one waiter who was told of it, whose filters or tenant may not fit.
const HEAD_START: Duration = Duration::from_millis(20);

pub(crate) struct Offers {
    clock: Clock,
    alarm: Arc<Alarm>,
    board: Mutex<Board>,
}

#[derive(Default)]
struct Board {
    topics: HashMap<Text, Watch>,
    /// Those who have not been woken yet.
    waiters: HashMap<u64, Option<Waker>>,
    last_ticket: u64,
    watcher: Option<JoinHandle<()>>,
    is_closed: bool,
}

/// It outlives its last waiter until the next look, since that one usually comes back.
struct Watch {
    tickets: BTreeSet<u64>,
    next_look: Moment,
}

/// Resolves once a worker's job may have become available. See [`Engine::work_offered`](crate::Engine::work_offered).
#[must_use]
pub struct WorkOffered {
    offers: Arc<Offers>,
    topics: Vec<Text>,
    ticket: u64,
}

impl Offers {
    pub fn new(clock: &Clock) -> Arc<Self> {
        let alarm = Arc::default();
        clock.watch(&alarm);
        Arc::new(Self { clock: clock.clone(), alarm, board: Mutex::default() })
    }

    pub fn wait(self: &Arc<Self>, topics: Vec<Text>, store: &Arc<dyn Store>) -> Result<WorkOffered> {
        let next_look = later(self.clock.now(), POLL).into();
        let mut board = self.board.lock();
        board.last_ticket += 1;
        let ticket = board.last_ticket;
        if !board.is_closed {
            if board.watcher.is_none() {
                let (offers, store) = (self.clone(), store.clone());
                let watcher = pool::spawn("agendum-offers", move || offers.keep_watching(&*store));
                board.watcher = Some(watcher.map_err(Refusal::no_thread)?);
            }
            board.waiters.insert(ticket, None);
            for topic in &topics {
                let new = || Watch { tickets: BTreeSet::new(), next_look };
                board.topics.entry(topic.clone()).or_insert_with(new).tickets.insert(ticket);
            }
        }
        Ok(WorkOffered { offers: self.clone(), topics, ticket })
    }

    /// Says that a job on this topic can be leased from this time.
    pub fn announce(&self, topic: &str, due: Moment) {
        self.tell(1, topic, due);
    }

    /// Wakes those who have waited longest, if the job is due.
    fn tell(&self, count: usize, topic: &str, due: Moment) {
        let now = self.clock.now();
        let mut board = self.board.lock();
        let Board { topics, waiters, .. } = &mut *board;
        let Some(watch) = topics.get_mut(topic) else { return };
        let (mut wakers, mut look) = (Vec::new(), Some(due));
        if due <= now.into() {
            let waiting = std::iter::from_fn(|| watch.tickets.pop_first()).filter_map(|ticket| waiters.remove(&ticket));
            wakers.extend(waiting.take(count).flatten());
            look = (!watch.tickets.is_empty()).then(|| later(now, HEAD_START).into());
        }
        if let Some(look) = look.filter(|look| *look < watch.next_look) {
            watch.next_look = look;
            self.alarm.ring_by(look);
        }
        drop(board);
        wakers.into_iter().for_each(Waker::wake);
    }

    /// Asks the store about every topic, after another process has committed.
    pub fn look_again(&self) {
        let now = self.clock.now().into();
        self.board
            .lock()
            .topics
            .values_mut()
            .filter(|watch| !watch.tickets.is_empty())
            .for_each(|watch| watch.next_look = now);
        self.alarm.ring();
    }

    /// Wakes everyone, and lets nobody wait again.
    pub fn close(&self) {
        let closed = Board { is_closed: true, ..Board::default() };
        let Board { waiters, watcher, .. } = std::mem::replace(&mut *self.board.lock(), closed);
        waiters.into_values().flatten().for_each(Waker::wake);
        self.alarm.ring();
        watcher.into_iter().for_each(pool::join);
    }

    fn keep_watching(&self, store: &dyn Store) {
        while !self.board.lock().is_closed {
            let now = self.clock.now();
            let latest = later(now, POLL).into();
            for topic in self.topics_to_look_at(now.into(), latest) {
                match store.next_offer(&topic) {
                    Ok(due) => due.into_iter().for_each(|due| self.tell(usize::MAX, &topic, due)),
                    Err(error) => tracing::error!(%error, "cannot look for workers' jobs"),
                }
            }
            let next = self.board.lock().topics.values().map(|watch| watch.next_look).fold(latest, Moment::min);
            self.alarm.sleep(self.clock.now().into(), next);
        }
    }

    fn topics_to_look_at(&self, now: Moment, next_look: Moment) -> Vec<Text> {
        let mut board = self.board.lock();
        board.topics.retain(|_, watch| watch.next_look > now || !watch.tickets.is_empty());
        let due = board.topics.iter_mut().filter(|(_, watch)| watch.next_look <= now);
        due.map(|(topic, watch)| {
            watch.next_look = next_look;
            topic.clone()
        })
        .collect()
    }
}

impl Future for WorkOffered {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let mut board = self.offers.board.lock();
        let Some(waker) = board.waiters.get_mut(&self.ticket) else { return Poll::Ready(()) };
        *waker = Some(context.waker().clone());
        Poll::Pending
    }
}

impl Drop for WorkOffered {
    fn drop(&mut self) {
        let mut board = self.offers.board.lock();
        board.waiters.remove(&self.ticket);
        for topic in &self.topics {
            if let Some(watch) = board.topics.get_mut(topic) {
                watch.tickets.remove(&self.ticket);
            }
        }
    }
}
