//! Tasks run against servers that each test starts on the loopback interface.

mod http;
mod mail;
mod network;
mod settings;

use agendum_expr::{Detached, Value, Variables};
use agendum_outbound::Outbound;
use jiff::tz::TimeZone;

fn outbound(settings: serde_json::Value) -> Outbound {
    Outbound::new(&serde_json::from_value(settings).unwrap()).unwrap()
}

fn context() -> Detached {
    Detached { variables: Variables::new(), now: "2026-03-02T09:00:00Z".parse().unwrap(), zone: TimeZone::UTC }
}

fn fields(entries: &[(&str, Value)]) -> Variables {
    entries.iter().cloned().collect()
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}
