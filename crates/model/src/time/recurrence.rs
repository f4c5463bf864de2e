//! What a repeating timer keeps between firings.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use minicbor::{Decode, Encode};

use super::cron::{CronSyntax, Pattern};
use super::series::{self, Series};
use super::{Schedule, TimeError};

/// All that is needed to work out a cycle's later firings, without its definition or variables.
///
/// This is stored with the timer: field numbers here and in the types inside must never be reused.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Recurrence {
    #[n(0)]
    rule: Rule,
    /// Nothing due later than this fires. In milliseconds since 1970.
    #[n(1)]
    end: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
enum Rule {
    #[n(0)]
    Series(#[n(0)] Series),
    #[n(1)]
    Cron(#[n(0)] Pattern),
}

impl Recurrence {
    /// The first firing of the cycle that `text` describes.
    pub(super) fn first(
        text: &str,
        syntax: CronSyntax,
        end: Option<Timestamp>,
        now: Timestamp,
        zone: &TimeZone,
    ) -> Result<Option<Schedule>, TimeError> {
        let (due, rule, own_end) = if series::is_meant_by(text) {
            let (series, own_end) = Series::parse(text, now, zone)?;
            (series.due(zone), Rule::Series(series), own_end)
        } else {
            let pattern = Pattern::new(text, syntax);
            (pattern.after(now, zone)?, Rule::Cron(pattern), None)
        };
        let end = end.into_iter().chain(own_end).min().map(|end| end.as_millisecond());
        Ok(due.and_then(|due| Self { rule, end }.pending_at(due)))
    }

    /// The firing after the one that was due at `fired`.
    pub(super) fn next(&self, fired: Timestamp, now: Timestamp, zone: &TimeZone) -> Option<Schedule> {
        let (due, rule) = match &self.rule {
            Rule::Series(series) => {
                let series = series.advance(now, zone);
                (series.due(zone)?, Rule::Series(series))
            }
            // A timer can be fired by hand before it is due, and must not then fire for the same time again.
            Rule::Cron(pattern) => (pattern.after(fired.max(now), zone).ok()??, self.rule.clone()),
        };
        Self { rule, end: self.end }.pending_at(due)
    }

    fn pending_at(self, due: Timestamp) -> Option<Schedule> {
        self.end.is_none_or(|end| due.as_millisecond() <= end).then_some(Schedule { due, recurrence: Some(self) })
    }
}
