//! The background runner: one thread that leases due work and renews its leases, and a pool that runs it.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use agendum_core::Id;
use agendum_store::{Consumed, DeliveryId, Due, Lease, RunnerId, StartPoint, Write};
use foldhash::HashMap;
use jiff::Timestamp;
use parking_lot::Mutex;

use super::pool::{self, Pool};
use super::{Alarm, Runtime};
use crate::builder::Settings;
use crate::clock::later;
use crate::{Jobs, Refusal, Result};

/// How soon work that another process left is noticed. This engine's own commits wake the runner at once.
const POLL: Duration = Duration::from_secs(1);
const SWEEP: Duration = Duration::from_secs(5);
const FIRST_TIDY: Duration = Duration::from_mins(1);
const TIDY: Duration = Duration::from_hours(1);

/// Leasing ahead keeps the threads busy; leasing far ahead would keep work from other engines.
const HELD_PER_THREAD: usize = 4;

pub(crate) struct Runner {
    pub id: RunnerId,
    pub alarm: Arc<Alarm>,
    pool: Arc<Pool>,
    capacity: usize,
    hand: Mutex<Hand>,
    next_tidy: Mutex<Timestamp>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

/// The work that this engine has leased.
#[derive(Default)]
struct Hand {
    phase: Phase,
    held: HashMap<Work, Holding>,
    /// Whether due work is waiting in the store for room here.
    is_behind: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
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

/// When the runner's thread next does what.
struct Rota {
    renewal: Timestamp,
    sweep: Timestamp,
    /// What was in the outbox at the last look, and so is not on its way by the hands of its sender.
    stale: Option<DeliveryId>,
}

impl Work {
    fn of(due: &Due) -> Self {
        match due {
            Due::Job(job) => Self::Job(*job),
            Due::Start(timer) => Self::Start(timer.start),
        }
    }
}

impl Runner {
    pub fn new(settings: &Settings) -> Self {
        Self {
            id: RunnerId(fastrand::i64(..)),
            alarm: Arc::default(),
            pool: Pool::new("agendum-job", settings.job_threads),
            capacity: settings.job_threads.saturating_mul(HELD_PER_THREAD),
            hand: Mutex::default(),
            next_tidy: Mutex::new(later(settings.clock.now(), FIRST_TIDY)),
            thread: Mutex::default(),
        }
    }

    pub(super) fn is_time_to_tidy(&self, now: Timestamp) -> bool {
        let mut next = self.next_tidy.lock();
        *next <= now && {
            *next = later(now, TIDY);
            true
        }
    }

    /// Says whether the work is new to this engine, so that the caller must run it.
    fn hold(&self, due: &Due) -> bool {
        match self.hand.lock().held.entry(Work::of(due)) {
            Entry::Vacant(free) => _ = free.insert(Holding { due: due.clone(), is_due_again: false }),
            Entry::Occupied(mut held) => {
                let is_due_again = matches!(due, Due::Job(_)) || held.get().due != *due;
                held.insert(Holding { due: due.clone(), is_due_again });
                return false;
            }
        }
        true
    }

    /// Lets go of finished work, unless it is due again.
    fn let_go(&self, work: Work) -> Option<Due> {
        let mut hand = self.hand.lock();
        let holding = hand.held.remove(&work)?;
        if holding.is_due_again {
            hand.held.insert(work, Holding { due: holding.due.clone(), is_due_again: false });
            return Some(holding.due);
        }
        if hand.is_behind && hand.held.len() <= self.capacity / 2 {
            hand.is_behind = false;
            self.alarm.ring();
        }
        None
    }

    /// How much to lease now. Waiting until there is room for much makes each lease a large one.
    fn room(&self) -> usize {
        let mut hand = self.hand.lock();
        hand.is_behind = hand.held.len() > self.capacity / 2;
        if hand.is_behind { 0 } else { self.capacity - hand.held.len() }
    }
}

impl Runtime {
    pub fn start_runner(self: &Arc<Self>) -> Result<()> {
        if self.settings.jobs == Jobs::Background {
            self.runner.hand.lock().phase = Phase::Running;
            self.settings.clock.watch(&self.runner.alarm);
            let runtime = self.clone();
            let thread = pool::spawn("agendum-runner", move || runtime.keep_running()).map_err(Refusal::no_thread)?;
            *self.runner.thread.lock() = Some(thread);
        }
        Ok(())
    }

    pub(super) fn stop_runner(&self) {
        let Some(thread) = self.runner.thread.lock().take() else { return };
        self.runner.hand.lock().phase = Phase::Finishing;
        self.runner.pool.close();
        self.runner.hand.lock().phase = Phase::Off;
        self.runner.alarm.ring();
        pool::join(thread);
        let unstarted: Vec<_> = self.runner.hand.lock().held.drain().map(|(_, holding)| holding.due).collect();
        if !unstarted.is_empty() {
            report(self.store.release(&unstarted, self.runner.id).map_err(Into::into));
        }
    }

    pub(super) fn lease(&self) -> Lease {
        Lease { runner: self.runner.id, until: later(self.now(), self.settings.job_lease).into() }
    }

    /// The lease under which a command writes its new jobs, if the runner can take them. The job that follows a job
    /// takes that one's place.
    pub(super) fn lease_for_new_jobs(&self, consumes: Option<&Consumed>) -> Option<Lease> {
        let hand = self.runner.hand.lock();
        let has_room = !hand.is_behind && hand.held.len() < self.runner.capacity;
        let is_welcome = hand.phase == Phase::Running && (has_room || matches!(consumes, Some(Consumed::Job(..))));
        drop(hand);
        is_welcome.then(|| self.lease())
    }

    /// Acts on the jobs that a commit has left.
    pub(super) fn take_up_jobs(self: &Arc<Self>, write: &Write) {
        write.leased_jobs().iter().for_each(|&job| self.dispatch(Due::Job(write.family().id(job))));
        if let Some(due) = write.next_due()
            && !self.runner.hand.lock().is_behind
        {
            self.runner.alarm.ring_by(due);
        }
    }

    /// Runs leased work on this thread, and has its lease renewed meanwhile if there is a runner.
    pub(super) fn run_here(self: &Arc<Self>, due: Due) -> Result<()> {
        if self.runner.hold(&due) { self.run_held(due) } else { Ok(()) }
    }

    fn run_held(self: &Arc<Self>, mut due: Due) -> Result<()> {
        loop {
            // Only an interceptor can panic here.
            let result = crate::host::guarded(|| Ok(self.run_leased(&due)));
            match self.runner.let_go(Work::of(&due)) {
                Some(again) => due = again,
                None => return result?,
            }
        }
    }

    fn dispatch(self: &Arc<Self>, due: Due) {
        let work = Work::of(&due);
        if self.runner.hold(&due) && !self.in_background(move |runtime| runtime.run_held(due)) {
            self.runner.hand.lock().held.remove(&work);
        }
    }

    fn in_background(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) -> Result<()> + Send + 'static) -> bool {
        let runtime = self.clone();
        let queued = self.runner.pool.run(move || report(work(&runtime)));
        queued.inspect_err(|error| tracing::error!(%error, "cannot start a thread for jobs")).is_ok()
    }

    fn keep_running(self: &Arc<Self>) {
        let mut rota = Rota { renewal: self.now(), sweep: self.now(), stale: None };
        // At the start, whatever is in the outbox was most likely left by a crash.
        report(self.newest_delivery().map(|newest| rota.stale = newest));
        loop {
            let (phase, now) = (self.runner.hand.lock().phase, self.now());
            let mut wake = later(now, POLL);
            match phase {
                Phase::Off => return,
                Phase::Running => report(self.take_work(now, &mut rota).map(|next| wake = wake.min(next))),
                Phase::Finishing => {}
            }
            if rota.renewal <= now {
                rota.renewal = later(now, self.settings.job_lease / 3);
                report(self.renew_leases());
            }
            self.runner.alarm.sleep(self.now().into(), wake.min(rota.renewal).into());
        }
    }

    /// Says when there will be more.
    fn take_work(self: &Arc<Self>, now: Timestamp, rota: &mut Rota) -> Result<Timestamp> {
        if rota.sweep <= now {
            rota.sweep = later(now, SWEEP);
            if let Some(last) = std::mem::replace(&mut rota.stale, self.newest_delivery()?) {
                self.in_background(move |runtime| runtime.sweep(Some(last)));
            }
        }
        if self.runner.is_time_to_tidy(now) {
            self.in_background(|runtime| runtime.tidy());
        }
        let next = self.store.next_due()?.map_or(Timestamp::MAX, Timestamp::from);
        if next > now {
            return Ok(next);
        }
        let room = u32::try_from(self.runner.room()).unwrap_or(u32::MAX);
        if room == 0 {
            return Ok(Timestamp::MAX);
        }
        self.store.lease(now.into(), self.lease(), room)?.into_iter().for_each(|due| self.dispatch(due));
        Ok(now)
    }

    fn renew_leases(&self) -> Result<()> {
        let job = |work: &Work| if let Work::Job(job) = work { Some(*job) } else { None };
        let jobs: Vec<_> = self.runner.hand.lock().held.keys().filter_map(job).collect();
        if !jobs.is_empty() {
            self.store.renew(&jobs, self.lease())?;
        }
        Ok(())
    }
}

/// Background work has no caller to tell. What failed is tried again when its lease runs out.
fn report(result: Result<()>) {
    if let Err(error) = result {
        tracing::error!(code = error.code(), %error, "background work failed");
    }
}
