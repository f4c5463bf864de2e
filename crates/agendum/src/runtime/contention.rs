//! Races with other engines for one family. A command that keeps losing them takes a lease on it.

use std::time::Duration;

use agendum_core::{FamilyId, Id, LocalId, Moment};
use agendum_store::Lease;
use jiff::Timestamp;

use super::run::Run;
use crate::clock::later;
use crate::{Refusal, Result};

/// A lease costs a commit, so a single loss is not worth one.
const LOSSES_BEFORE_LEASE: u32 = 2;

/// A lease is this much longer than twice the command's last attempt, so the family of an engine that dies is soon free.
const LEASE_MARGIN: Duration = Duration::from_secs(1);

/// Those who wait for a lease ask for it again after ever longer pauses.
const MIN_PAUSE: Duration = Duration::from_millis(1);
const MAX_PAUSE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Contention {
    losses: u32,
    /// When the attempt began that came after the last loss.
    retried: Option<Timestamp>,
    leased: Option<FamilyId>,
    /// A command waits for a timer only once.
    pub has_yielded: bool,
}

impl Contention {
    /// The commit has ended the lease.
    pub fn won(&mut self) {
        self.leased = None;
    }
}

impl<T> Run<'_, '_, T> {
    /// Makes ready for another attempt, after another engine has committed first.
    pub fn lose_race(&mut self) -> Result<()> {
        self.contention.losses += 1;
        if self.contention.losses >= LOSSES_BEFORE_LEASE { self.take_lease() } else { self.retry() }
    }

    /// Makes ready for an attempt that no other engine can spoil.
    pub fn take_lease(&mut self) -> Result<()> {
        let (runtime, family) = (self.runtime, self.family.state.family());
        let last_attempt = self.contention.retried.map(|began| runtime.settings.clock.since(began));
        let last_attempt = last_attempt.unwrap_or_default().min(runtime.settings.patience);
        let period = (2 * last_attempt + LEASE_MARGIN).min(Lease::LONGEST_HOLD);
        self.wait(|expired| {
            let until = later(runtime.now(), period).into();
            runtime.store.hold(family, Lease { runner: runtime.runner.id, until }, expired)
        })?;
        self.contention.leased = Some(family);
        self.retry()
    }

    /// Makes ready for another attempt, once the engine that is firing a timer has finished or lost its lease.
    pub fn await_timer(&mut self, timer: Id) -> Result<()> {
        let runtime = self.runtime;
        // That engine needs the family to finish.
        self.give_up_lease();
        self.wait(|expired| runtime.store.is_leased_elsewhere(timer, runtime.runner.id, expired).map(|is| !is))?;
        self.contention.has_yielded = true;
        self.catch_up()
    }

    /// Asks until the way is clear, each time with the moment up to which leases have run out.
    fn wait(&self, is_clear: impl Fn(Moment) -> agendum_store::Result<bool>) -> Result<()> {
        let (runtime, first_asked, mut waited) = (self.runtime, self.runtime.now(), Duration::ZERO);
        // A dead engine's lease must end even if this engine's clock stands still or is put back.
        while !is_clear(runtime.now().max(later(first_asked, waited)).into())? {
            if waited > runtime.settings.patience {
                return Err(Refusal::Busy(self.family.state.family().id(LocalId::ROOT)).into());
            }
            let pause = waited.clamp(MIN_PAUSE, MAX_PAUSE).mul_f32(fastrand::f32());
            std::thread::sleep(pause);
            waited += pause;
        }
        Ok(())
    }

    fn retry(&mut self) -> Result<()> {
        self.contention.retried = Some(self.runtime.now());
        self.catch_up()
    }

    /// For a command that ends without a commit. Should this fail, the lease runs out.
    pub(super) fn give_up_lease(&self) {
        if let Some(family) = self.contention.leased {
            _ = self.runtime.store.let_go(family, self.runtime.runner.id);
        }
    }
}
