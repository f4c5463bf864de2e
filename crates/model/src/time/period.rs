//! ISO 8601 periods, such as `P1DT12H`.

use jiff::fmt::temporal::SpanParser;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};
use minicbor::{Decode, Encode};

use super::TimeError;

/// A length of time, in the three units that no fixed rate converts between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(super) struct Period {
    #[n(0)]
    months: i64,
    #[n(1)]
    days: i64,
    #[n(2)]
    milliseconds: i64,
}

impl Period {
    /// Whether `text` is meant as a period rather than a date. It may still be malformed.
    pub fn is_meant_by(text: &str) -> bool {
        text.trim_start_matches(['-', '+']).starts_with(['P', 'p'])
    }

    pub fn parse(text: &str) -> Result<Self, TimeError> {
        let span = SpanParser::new()
            .parse_span(text)
            .map_err(|_| TimeError::new(text, "an ISO 8601 period such as PT15M or P2DT12H"))?;
        let seconds = i64::from(span.get_hours()) * 3600 + span.get_minutes() * 60 + span.get_seconds();
        Ok(Self {
            months: i64::from(span.get_years()) * 12 + i64::from(span.get_months()),
            days: i64::from(span.get_weeks()) * 7 + i64::from(span.get_days()),
            milliseconds: seconds * 1000 + span.get_milliseconds(),
        })
    }

    /// The elapsed time from `start` to `end`.
    pub fn between(start: Timestamp, end: Timestamp) -> Self {
        Self { months: 0, days: 0, milliseconds: end.as_millisecond() - start.as_millisecond() }
    }

    /// 1 for a period that leads forward, -1 for one that leads back, and 0 for an empty one.
    pub fn signum(self) -> i64 {
        // ISO 8601 gives all parts the same sign.
        self.months.saturating_add(self.days).saturating_add(self.milliseconds).signum()
    }

    pub fn times(self, factor: u64) -> Option<Self> {
        let factor = i64::try_from(factor).ok()?;
        Some(Self {
            months: self.months.checked_mul(factor)?,
            days: self.days.checked_mul(factor)?,
            milliseconds: self.milliseconds.checked_mul(factor)?,
        })
    }

    /// The time that lies this long after `start`, unless that is beyond the years -9999 to 9999.
    pub fn after(self, start: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
        let on_the_day = if self.months == 0 && self.days == 0 {
            start
        } else {
            let span = Span::new().try_months(self.months).ok()?.try_days(self.days).ok()?;
            start.to_zoned_datetime(zone.clone()).checked_add(span).ok()?.timestamp()
        };
        on_the_day.checked_add(SignedDuration::from_millis(self.milliseconds)).ok()
    }
}
