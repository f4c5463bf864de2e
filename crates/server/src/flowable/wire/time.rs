//! Dates, which are read in any ISO 8601 form and written in one.

use agendum::jiff::tz::TimeZone;
use agendum::jiff::{Timestamp, civil};
use serde_json::Value as Json;

/// Such as `2026-03-01T10:00:00.000Z`, or null.
pub(in crate::flowable) fn show(time: impl Into<Option<Timestamp>>) -> Json {
    time.into().map(|time| format!("{time:.3}")).into()
}

/// In UTC, unless it has an offset.
pub(in crate::flowable) fn parse(text: &str) -> Option<Timestamp> {
    // The `+` of an offset becomes a space in a URL that nobody escaped.
    let text = if text.contains('T') { text.replace(' ', "+") } else { text.into() };
    text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok())
}

/// The milliseconds between two times, or null.
pub(in crate::flowable) fn between(from: impl Into<Option<Timestamp>>, to: Option<Timestamp>) -> Option<i64> {
    from.into().zip(to).map(|(from, to)| to.as_millisecond() - from.as_millisecond())
}
