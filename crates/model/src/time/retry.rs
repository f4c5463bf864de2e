//! How often a failed job is tried, and how long it waits in between.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::period::Period;
use super::{TimeError, series};

/// A job's `failedJobRetryTimeCycle`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RetryCycle {
    attempts: u32,
    /// The wait after each failure. The last one also serves all later failures.
    waits: Box<[Period]>,
}

impl RetryCycle {
    /// Reads `R5/PT7M` (five attempts in all), or one or more periods such as `PT1M,PT5M` (one retry for each).
    pub fn parse(text: &str) -> Result<Self, TimeError> {
        Self::read(text.trim()).ok_or_else(|| TimeError::new(text, "a retry cycle such as R5/PT7M or PT1M,PT5M,PT1H"))
    }

    fn read(text: &str) -> Option<Self> {
        let wait = |text: &str| Period::parse(text.trim()).ok().filter(|period| period.signum() >= 0);
        if let Some((count, period)) = series::split_count(text) {
            return Some(Self { attempts: count.unwrap_or(u32::MAX).max(1), waits: [wait(period)?].into() });
        }
        let waits: Box<[_]> = text.split(',').map(wait).collect::<Option<_>>()?;
        Some(Self { attempts: u32::try_from(waits.len() + 1).ok()?, waits })
    }

    /// How many attempts there are in all, the first included. Never less than one; `u32::MAX` for a bare `R`.
    pub fn attempts(&self) -> u32 {
        self.attempts
    }

    /// When to try again after the job has failed `failures` times, the last of them `now`.
    pub fn next_attempt(&self, failures: u32, now: Timestamp, zone: &TimeZone) -> Timestamp {
        let wait = self.waits.get(failures.saturating_sub(1) as usize).or(self.waits.last());
        wait.and_then(|wait| wait.after(now, zone)).unwrap_or(Timestamp::MAX)
    }
}
