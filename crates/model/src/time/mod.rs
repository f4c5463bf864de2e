//! When timers fire, tasks fall due and failed jobs run again.
//!
//! Everything here is a pure function of a text and the present time. Days, weeks, months and years follow the
//! calendar of a time zone; hours, minutes and seconds are elapsed time.

mod calendar;
mod cron;
mod date;
mod period;
mod recurrence;
mod retry;
mod series;
mod working;

pub use calendar::{Calendar, Schedule, TimerKind};
pub use cron::CronSyntax;
pub use recurrence::Recurrence;
pub use retry::RetryCycle;
pub use working::{Lapse, WorkingTime};

/// How much of an offending text an error repeats, in characters.
const QUOTED_LENGTH: usize = 200;

/// A text that does not describe the date, period or cycle that it should.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read \"{text}\" as {expected}")]
pub struct TimeError {
    text: String,
    expected: String,
}

impl TimeError {
    fn new(text: &str, expected: impl Into<String>) -> Self {
        Self { text: text.chars().take(QUOTED_LENGTH).collect(), expected: expected.into() }
    }
}
