//! The work that this engine has leased, and whether it can take more.

use std::collections::hash_map::Entry;

use agendum_core::Id;
use agendum_store::{Due, StartPoint};
use foldhash::HashMap;

/// Leasing ahead keeps the threads busy; leasing far ahead would keep work from other engines.
const HELD_PER_THREAD: usize = 4;

pub(super) struct Hand {
    pub phase: Phase,
    /// Whether due work is waiting in the store for room here.
    pub is_behind: bool,
    held: HashMap<Work, Holding>,
    capacity: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Off,
    Running,
    /// It takes nothing new, and renews the leases of what is still running.
    Finishing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Work {
    Job(Id),
    Start(StartPoint),
}

struct Holding {
    due: Due,
    /// It was leased anew while it ran, as is a job that fails and is due again at once.
    is_due_again: bool,
}

impl Work {
    fn of(due: &Due) -> Self {
        match due {
            Due::Job(job) => Self::Job(*job),
            Due::Start(timer) => Self::Start(timer.start),
        }
    }
}

impl Hand {
    pub fn new(threads: usize) -> Self {
        let capacity = threads.saturating_mul(HELD_PER_THREAD);
        Self { phase: Phase::Off, is_behind: false, held: HashMap::default(), capacity }
    }

    /// Says whether the work is new to this engine, so that the caller must run it.
    pub fn hold(&mut self, due: &Due) -> bool {
        match self.held.entry(Work::of(due)) {
            Entry::Vacant(free) => {
                free.insert(Holding { due: due.clone(), is_due_again: false });
                true
            }
            Entry::Occupied(mut held) => {
                let is_due_again = matches!(due, Due::Job(_)) || held.get().due != *due;
                held.insert(Holding { due: due.clone(), is_due_again });
                false
            }
        }
    }

    /// Lets go of finished work. If it is due again, keeps and returns it.
    pub fn let_go(&mut self, due: &Due) -> Option<Due> {
        let again = self.held.remove(&Work::of(due)).filter(|holding| holding.is_due_again)?.due;
        self.hold(&again);
        Some(again)
    }

    pub fn let_go_of_all(&mut self) -> Vec<Due> {
        self.held.drain().map(|(_, holding)| holding.due).collect()
    }

    pub fn jobs(&self) -> Vec<Id> {
        self.held.keys().filter_map(|work| if let Work::Job(job) = work { Some(*job) } else { None }).collect()
    }

    /// Whether a new job can come straight here, without passing those that wait in the store.
    pub fn has_room(&self) -> bool {
        !self.is_behind && self.held.len() < self.capacity
    }

    /// How much to lease now. Waiting until there is room for much makes each lease a large one.
    pub fn appetite(&self) -> usize {
        if self.held.len() > self.capacity / 2 { 0 } else { self.capacity - self.held.len() }
    }
}
