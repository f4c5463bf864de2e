//! The background runner: one thread that leases due work and renews its leases, and a pool that runs it.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use agendum_store::{Consumed, DeliveryId, Due, Lease, RunnerId, Write};
use jiff::Timestamp;
use parking_lot::Mutex;

use super::hand::{Hand, Phase};
use super::pool::{self, Pool};
use super::{Alarm, Enlisted, Runtime};
use crate::builder::Settings;
use crate::clock::later;
use crate::{Jobs, Refusal, Result};

/// How soon work that another process left is noticed. This engine's own commits wake the runner at once.
const POLL: Duration = Duration::from_secs(1);
/// How soon due work is asked for again that another transaction had locked.
const LOCKED_POLL: Duration = Duration::from_millis(20);
const SWEEP: Duration = Duration::from_secs(5);

pub(crate) struct Runner {
    pub id: RunnerId,
    pub alarm: Arc<Alarm>,
    pool: Arc<Pool>,
    hand: Mutex<Hand>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

/// When the runner's thread next does what.
struct Rota {
    renewal: Timestamp,
    sweep: Timestamp,
    /// What was in the outbox at the last look, and so is not on its way by the hands of its sender.
    stale: Option<DeliveryId>,
}

impl Runner {
    pub fn new(settings: &Settings) -> Self {
        Self {
            id: RunnerId(fastrand::i64(..)),
            alarm: Arc::default(),
            pool: Pool::new("agendum-job", settings.job_threads),
            hand: Mutex::new(Hand::new(settings.job_threads)),
            thread: Mutex::default(),
        }
    }

    /// Returns the work if it is due again.
    fn let_go(&self, due: &Due) -> Option<Due> {
        let mut hand = self.hand.lock();
        let again = hand.let_go(due);
        if hand.is_behind && hand.appetite() > 0 {
            hand.is_behind = false;
            self.alarm.ring();
        }
        again
    }

    /// How much of the due work in the store to lease. If none, finishing jobs will ring the alarm.
    fn appetite(&self) -> u32 {
        let mut hand = self.hand.lock();
        hand.is_behind = hand.appetite() == 0;
        u32::try_from(hand.appetite()).unwrap_or(u32::MAX)
    }
}

impl Runtime {
    pub fn start_runner(self: &Arc<Self>) -> Result<()> {
        if self.settings.jobs == Jobs::Background {
            self.runner.hand.lock().phase = Phase::Running;
            self.settings.clock.watch(&self.runner.alarm);
            let rota = Rota { renewal: self.next_renewal(), sweep: self.now(), stale: None };
            let runtime = self.clone();
            let thread =
                pool::spawn("agendum-runner", move || runtime.keep_running(rota)).map_err(Refusal::no_thread)?;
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
        let unstarted = self.runner.hand.lock().let_go_of_all();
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
        let is_welcome =
            hand.phase == Phase::Running && (hand.has_room() || matches!(consumes, Some(Consumed::Job(..))));
        drop(hand);
        (is_welcome && !Enlisted::is_set()).then(|| self.lease())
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
        let is_new = self.runner.hand.lock().hold(&due);
        if is_new { self.run_held(due) } else { Ok(()) }
    }

    fn run_held(self: &Arc<Self>, mut due: Due) -> Result<()> {
        loop {
            // Only an interceptor can panic here.
            let result = crate::host::guarded(|| Ok(self.run_leased(&due)));
            match self.runner.let_go(&due) {
                Some(again) => due = again,
                None => return result?,
            }
        }
    }

    fn dispatch(self: &Arc<Self>, due: Due) {
        let (is_new, work) = (self.runner.hand.lock().hold(&due), due.clone());
        if is_new && !self.in_background(move |runtime| runtime.run_held(work)) {
            self.runner.let_go(&due);
        }
    }

    pub fn in_background(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) -> Result<()> + Send + 'static) -> bool {
        let runtime = self.clone();
        let queued = self.runner.pool.run(move || report(work(&runtime)));
        queued.inspect_err(|error| tracing::error!(%error, "cannot start a thread for jobs")).is_ok()
    }

    fn keep_running(self: &Arc<Self>, mut rota: Rota) {
        // At the start, whatever is in the outbox was most likely left by a crash.
        report(self.newest_delivery().map(|newest| rota.stale = newest));
        loop {
            let (phase, now) = (self.runner.hand.lock().phase, self.now());
            // The clock may have been put back.
            rota.sweep = rota.sweep.min(later(now, SWEEP));
            rota.renewal = rota.renewal.min(self.next_renewal());
            let mut wake = later(now, POLL);
            match phase {
                Phase::Off => return,
                Phase::Running => report(self.take_work(now, &mut rota).map(|next| wake = wake.min(next))),
                Phase::Finishing => {}
            }
            if rota.renewal <= now {
                rota.renewal = self.next_renewal();
                report(self.renew_leases());
            }
            self.runner.alarm.sleep(self.now().into(), wake.min(rota.renewal).into());
        }
    }

    /// Says when there will be more.
    fn take_work(self: &Arc<Self>, now: Timestamp, rota: &mut Rota) -> Result<Timestamp> {
        if rota.sweep <= now {
            rota.sweep = later(now, SWEEP);
            self.take_up_batches();
            self.extensions.applications.recall(&self.store)?;
            if self.store.has_departed()? {
                self.in_background(|runtime| runtime.tidy_feed());
            }
            if let Some(last) = std::mem::replace(&mut rota.stale, self.newest_delivery()?) {
                self.in_background(move |runtime| runtime.sweep(Some(last)));
            }
        }
        if self.is_time_to_erase() {
            self.in_background(|runtime| runtime.erase_expired().map(drop));
        }
        let next = self.store.next_due()?.map_or(Timestamp::MAX, Timestamp::from);
        if next > now {
            return Ok(next);
        }
        let room = self.runner.appetite();
        if room == 0 {
            return Ok(Timestamp::MAX);
        }
        let leased = self.store.lease(now.into(), self.lease(), room)?;
        let next = if leased.is_empty() { later(now, LOCKED_POLL) } else { now };
        leased.into_iter().for_each(|due| self.dispatch(due));
        Ok(next)
    }

    fn next_renewal(&self) -> Timestamp {
        later(self.now(), self.settings.job_lease / 3)
    }

    fn renew_leases(&self) -> Result<()> {
        let jobs = self.runner.hand.lock().jobs();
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
