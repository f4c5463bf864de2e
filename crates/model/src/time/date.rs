//! ISO 8601 dates and date-times, with or without an offset.

use std::borrow::Cow;

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;

use super::TimeError;

/// Reads a point in time. Parts left out at the end take their lowest value; without an offset, `zone` applies.
pub(super) fn parse(text: &str, zone: &TimeZone) -> Result<Timestamp, TimeError> {
    resolve(&with_month_and_day(text), zone)
        .map_err(|_| TimeError::new(text, "an ISO 8601 date such as 2030-01-31 or 2030-01-31T09:00:00+08:00"))
}

fn resolve(text: &str, default_zone: &TimeZone) -> Result<Timestamp, jiff::Error> {
    let pieces = Pieces::parse(text)?;
    let local = pieces.date().to_datetime(pieces.time().unwrap_or(Time::midnight()));
    match pieces.to_numeric_offset() {
        Some(offset) => offset.to_timestamp(local),
        None => pieces.to_time_zone()?.as_ref().unwrap_or(default_zone).to_timestamp(local),
    }
}

fn with_month_and_day(text: &str) -> Cow<'_, str> {
    match text.as_bytes() {
        [_, _, _, _] => format!("{text}-01-01").into(),
        [_, _, _, _, b'-', _, _] => format!("{text}-01").into(),
        _ => text.into(),
    }
}
