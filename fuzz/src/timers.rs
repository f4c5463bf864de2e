//! Every notation for times: ISO 8601, cron, jPDL's durations, and the patterns of dates and serial numbers.

use agendum_expr::{DatePattern, Value};
use agendum_model::SerialPattern;
use agendum_model::time::{Calendar, CronSyntax, RetryCycle, TimerKind, WorkingTime};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// The day before the clocks go forward.
pub fn now() -> Timestamp {
    Timestamp::constant(1_774_692_000, 0)
}

pub fn zone() -> TimeZone {
    TimeZone::get("Europe/Berlin").expect("the zones are bundled")
}

pub fn read(text: &str) {
    let (value, now, zone) = (Value::from(text), now(), zone());
    for cron in [CronSyntax::Quartz, CronSyntax::Spring] {
        let calendar = Calendar { zone: zone.clone(), cron };
        _ = calendar.deadline(&value, now);
        for kind in [TimerKind::Date, TimerKind::Duration, TimerKind::Cycle] {
            if let Ok(Some(first)) = calendar.schedule(kind, &value, None, now) {
                _ = [first.due, now, Timestamp::MAX].map(|fired| calendar.following(&first, fired));
            }
        }
    }
    _ = RetryCycle::parse(text).map(|cycle| cycle.next_attempt(cycle.attempts(), now, &zone));
    _ = (WorkingTime::default().add(now, text, &zone), WorkingTime::default().add_period(now, text, &zone));
    _ = text.parse().map(|pattern: SerialPattern| pattern.series(now, &zone).nth(u64::MAX));
    let (pattern, date) = text.split_once('|').unwrap_or((text, text));
    if let Ok(pattern) = DatePattern::parse_pattern(pattern) {
        _ = (pattern.parse(date, &zone), pattern.parse(&pattern.format(now, &zone), &zone));
    }
}
