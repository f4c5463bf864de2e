//! The engine's sense of time.

use std::sync::{Arc, Weak};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;

use crate::runtime::Alarm;

/// The system's clock, or a fake one that moves only when told to. Clones share their time.
///
/// ```
/// use agendum::{Clock, jiff::SignedDuration};
///
/// let clock = Clock::fake("2026-03-02T09:00:00Z".parse()?);
/// clock.advance(SignedDuration::from_hours(48));
/// assert_eq!(clock.now().to_string(), "2026-03-04T09:00:00Z");
/// # Ok::<(), agendum::jiff::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Clock(Option<Arc<Mutex<Fake>>>);

struct Fake {
    now: Timestamp,
    sleepers: Vec<Weak<Alarm>>,
}

impl Clock {
    /// The real time.
    pub fn system() -> Self {
        Self(None)
    }

    /// A clock that stands at `now`.
    pub fn fake(now: Timestamp) -> Self {
        Self(Some(Arc::new(Mutex::new(Fake { now, sleepers: Vec::new() }))))
    }

    /// The current time.
    pub fn now(&self) -> Timestamp {
        self.0.as_ref().map_or_else(Timestamp::now, |fake| fake.lock().now)
    }

    /// Moves a fake clock to `time`. The system's clock ignores this.
    pub fn set(&self, time: Timestamp) {
        self.change(|_| time);
    }

    /// Moves a fake clock on. The system's clock ignores this.
    pub fn advance(&self, by: SignedDuration) {
        self.change(|now| later(now, by));
    }

    fn change(&self, change: impl FnOnce(Timestamp) -> Timestamp) {
        let Some(fake) = &self.0 else { return };
        let mut fake = fake.lock();
        fake.now = change(fake.now);
        fake.sleepers.retain(|sleeper| sleeper.upgrade().inspect(|alarm| alarm.ring()).is_some());
    }

    /// How far it has moved from `time`, either way.
    pub(crate) fn since(&self, time: Timestamp) -> Duration {
        self.now().duration_since(time).unsigned_abs()
    }

    /// Rings `alarm` whenever the time jumps.
    pub(crate) fn watch(&self, alarm: &Arc<Alarm>) {
        if let Some(fake) = &self.0 {
            fake.lock().sleepers.push(Arc::downgrade(alarm));
        }
    }
}

/// Adds a duration, stopping at the ends of time.
pub(crate) fn later(time: Timestamp, by: impl TryInto<SignedDuration>) -> Timestamp {
    let by = by.try_into().unwrap_or(SignedDuration::MAX);
    time.checked_add(by).unwrap_or(if by.is_negative() { Timestamp::MIN } else { Timestamp::MAX })
}
