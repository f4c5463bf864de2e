//! Dates, as Flowable writes them.

use agendum::jiff::Timestamp;
use serde_json::Value as Json;

/// Such as `2026-03-01T10:00:00.000Z`, or null.
pub(in crate::flowable) fn show(time: impl Into<Option<Timestamp>>) -> Json {
    time.into().map(|time| format!("{time:.3}")).into()
}
