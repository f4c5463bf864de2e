//! The log of credentials that were refused. Anybody can cause a line, so their number is bounded.

use std::net::IpAddr;

use agendum::jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;

const MAX_LINES: u32 = 20;
const PERIOD: SignedDuration = SignedDuration::from_mins(1);

#[derive(Default)]
pub(super) struct Refusals(Mutex<Allowance>);

#[derive(Default)]
struct Allowance {
    until: Timestamp,
    lines_left: u32,
    /// How many got no line since the last that did.
    unlogged: u64,
}

impl Refusals {
    /// `account` must give only a name that an account has: any other text may be a secret in the wrong box.
    pub fn log(&self, what: &str, account: impl FnOnce() -> Option<String>, peer: Option<IpAddr>, now: Timestamp) {
        if let Some(unlogged) = self.take_line(now) {
            let unlogged = Some(unlogged).filter(|count| *count > 0);
            tracing::warn!(account = account(), peer = peer.map(display), unlogged, "refused {what}");
        }
    }

    fn take_line(&self, now: Timestamp) -> Option<u64> {
        let mut allowance = self.0.lock();
        if allowance.until <= now {
            (allowance.until, allowance.lines_left) = (now.checked_add(PERIOD).unwrap_or(now), MAX_LINES);
        }
        if allowance.lines_left == 0 {
            allowance.unlogged += 1;
            return None;
        }
        allowance.lines_left -= 1;
        Some(std::mem::take(&mut allowance.unlogged))
    }
}
