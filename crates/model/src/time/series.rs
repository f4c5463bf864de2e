//! ISO 8601 repeating intervals, such as `R3/2030-01-31T09:00/P1D`.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use minicbor::{Decode, Encode};

use super::period::Period;
use super::{TimeError, date};

const EXPECTED: &str = "a repeating interval such as R3/PT1H, R/2030-01-31T09:00/P1D or R/P1D/2030-12-31";

/// Evenly spaced firings. Each is counted from the start, so neither late jobs nor short months make them drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(super) struct Series {
    /// In milliseconds since 1970.
    #[n(0)]
    start: i64,
    #[n(1)]
    period: Period,
    /// How many periods lie between the start and the pending firing.
    #[n(2)]
    step: u64,
    /// How many firings are left, the pending one included. An endless series has no count.
    #[n(3)]
    left: Option<u32>,
}

impl Series {
    /// Reads a series, placed at its first step after `now`, and the end that its text names.
    pub fn parse(text: &str, now: Timestamp, zone: &TimeZone) -> Result<(Self, Option<Timestamp>), TimeError> {
        let malformed = || TimeError::new(text, EXPECTED);
        let (left, interval) = split_count(text).ok_or_else(malformed)?;
        let date = |part| date::parse(part, zone);
        let (start, period, end) = match parts(interval)[..] {
            [period] => (now, Period::parse(period)?, None),
            [period, end] if Period::is_meant_by(period) => (now, Period::parse(period)?, Some(date(end)?)),
            [start, period] if Period::is_meant_by(period) => (date(start)?, Period::parse(period)?, None),
            [start, second] => (date(start)?, Period::between(date(start)?, date(second)?), None),
            [start, period, end] => (date(start)?, Period::parse(period)?, Some(date(end)?)),
            _ => return Err(malformed()),
        };
        let series = Self { start: start.as_millisecond(), period, step: 0, left };
        match (period.signum(), left) {
            (1, _) => Ok((series.skip_past(now, zone), end)),
            (0, Some(_)) => Ok((series, end)),
            _ => Err(TimeError::new(text, "a repeating interval with a period longer than zero")),
        }
    }

    /// When the pending firing is due, if there is one.
    pub fn due(self, zone: &TimeZone) -> Option<Timestamp> {
        if self.left == Some(0) { None } else { self.time_of(self.step, zone) }
    }

    /// The series after a firing. A counted one owes all its firings, however late; an endless one skips the missed.
    pub fn advance(self, now: Timestamp, zone: &TimeZone) -> Self {
        let next = Self { step: self.step.saturating_add(1), ..self };
        match self.left {
            Some(left) => Self { left: Some(left.saturating_sub(1)), ..next },
            None => next.skip_past(now, zone),
        }
    }

    fn time_of(self, step: u64, zone: &TimeZone) -> Option<Timestamp> {
        self.period.times(step)?.after(Timestamp::from_millisecond(self.start).ok()?, zone)
    }

    /// Moves to the first step after `now`. Strides double, then halve, so a start long past costs little.
    fn skip_past(self, now: Timestamp, zone: &TimeZone) -> Self {
        let has_passed = |step| self.time_of(step, zone).is_some_and(|time| time <= now);
        if !has_passed(self.step) {
            return self;
        }
        let (mut passed, mut stride) = (self.step, 1);
        while has_passed(passed + stride) {
            passed += stride;
            stride *= 2;
        }
        while stride > 1 {
            stride /= 2;
            if has_passed(passed + stride) {
                passed += stride;
            }
        }
        Self { step: passed + 1, ..self }
    }
}

/// Whether `text` is meant as a repeating interval. It may still be malformed.
pub(super) fn is_meant_by(text: &str) -> bool {
    text.starts_with(['R', 'r'])
}

/// Splits `R5/rest` into the count and the rest. A bare `R`, or `R-1`, has no count.
pub(super) fn split_count(text: &str) -> Option<(Option<u32>, &str)> {
    let (count, rest) = text.strip_prefix(['R', 'r'])?.split_once('/')?;
    match count.trim() {
        "" | "-1" => Some((None, rest.trim())),
        digits => Some((Some(digits.parse().ok()?), rest.trim())),
    }
}

/// Splits an interval at its slashes, but for those in a zone name such as `[Asia/Shanghai]`.
pub(super) fn parts(interval: &str) -> Vec<&str> {
    let mut in_zone_name = false;
    let is_separator = |character| {
        in_zone_name = character == '[' || (in_zone_name && character != ']');
        character == '/' && !in_zone_name
    };
    interval.split(is_separator).map(str::trim).collect()
}
