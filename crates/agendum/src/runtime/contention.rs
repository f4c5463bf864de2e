//! Races with other engines for one family. A command that keeps losing them takes a lease on it.

use std::time::{Duration, Instant};

use agendum_core::{FamilyId, LocalId};
use agendum_store::Lease;

use super::run::Run;
use crate::clock::later;
use crate::{Refusal, Result};

/// A lease costs a commit, so a single loss is not worth one.
const LOSSES_BEFORE_LEASE: u32 = 2;

/// A lease is this much longer than twice the command's last attempt, so the family of an engine that dies is soon free.
const LEASE_MARGIN: Duration = Duration::from_secs(1);

/// Those who wait for a lease ask for it again within this time.
const MAX_PAUSE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Contention {
    losses: u32,
    /// When the attempt began that came after the last loss.
    retried: Option<Instant>,
    leased: Option<FamilyId>,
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
        let last_attempt = self.contention.retried.map(|began| began.elapsed()).unwrap_or_default();
        let (began, first_asked) = (Instant::now(), runtime.now());
        loop {
            // A dead engine's lease must end even if this engine's clock stands still or is put back.
            let (now, waited) = (runtime.now(), began.elapsed());
            let lease = Lease { runner: runtime.runner.id, until: later(now, 2 * last_attempt + LEASE_MARGIN).into() };
            if runtime.store.hold(family, lease, now.max(later(first_asked, waited)).into())? {
                self.contention.leased = Some(family);
                return self.retry();
            }
            if waited > runtime.settings.patience {
                return Err(Refusal::Busy(family.id(LocalId::ROOT)).into());
            }
            std::thread::sleep(waited.min(MAX_PAUSE).mul_f32(fastrand::f32()));
        }
    }

    fn retry(&mut self) -> Result<()> {
        self.contention.retried = Some(Instant::now());
        self.catch_up()
    }

    /// For a command that ends without a commit. Should this fail, the lease runs out.
    pub(super) fn give_up_lease(&self) {
        if let Some(family) = self.contention.leased {
            _ = self.runtime.store.let_go(family, self.runtime.runner.id);
        }
    }
}
