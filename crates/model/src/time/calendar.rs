//! From a timer's or a task's value to a time.

use agendum_expr::Value;
use jiff::Timestamp;
use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;

use super::period::Period;
use super::{CronSyntax, Recurrence, TimeError, date, series};

const REPRESENTABLE: &str = "a time before the year 10000";

/// What a timer's value describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerKind {
    /// A point in time.
    Date,
    /// A wait.
    Duration,
    /// A repeating interval or a cron pattern.
    Cycle,
}

/// A timer's pending firing.
#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    /// When it fires. This may be in the past.
    pub due: Timestamp,
    /// For a cycle, what [`Calendar::following`] needs to find the next firing.
    pub recurrence: Option<Recurrence>,
}

/// The conventions by which times are read.
#[derive(Clone, Debug)]
pub struct Calendar {
    /// The zone of days, of cron patterns and of dates without an offset.
    pub zone: TimeZone,
    /// How cron patterns number weekdays.
    pub cron: CronSyntax,
}

impl Calendar {
    /// The first firing of a timer that is armed `now`, or `None` for a cycle that never fires.
    ///
    /// `end` is a cycle's end date; a null or blank one is no end.
    pub fn schedule(
        &self,
        kind: TimerKind,
        value: &Value,
        end: Option<&Value>,
        now: Timestamp,
    ) -> Result<Option<Schedule>, TimeError> {
        let due = match (kind, value.as_str().map(str::trim)) {
            (TimerKind::Cycle, Some(text)) => {
                let end = end.filter(|end| !is_blank(end)).map(|end| self.due_date(end, now)).transpose()?;
                return Recurrence::first(text, self.cron, end, now, &self.zone);
            }
            (TimerKind::Duration, Some(text)) if series::is_meant_by(text) => {
                Recurrence::first(text, self.cron, None, now, &self.zone)?.map(|first| first.due)
            }
            (TimerKind::Duration, Some(text)) => Some(self.end_of_interval(text, now)?),
            _ => Some(self.due_date(value, now)?),
        };
        Ok(due.map(|due| Schedule { due, recurrence: None }))
    }

    /// The firing that follows `schedule`, which has fired `now`.
    pub fn following(&self, schedule: &Schedule, now: Timestamp) -> Option<Schedule> {
        schedule.recurrence.as_ref()?.next(schedule.due, now, &self.zone)
    }

    /// The time that a date value, an ISO 8601 date or an ISO 8601 period from `now` stands for.
    pub fn due_date(&self, value: &Value, now: Timestamp) -> Result<Timestamp, TimeError> {
        match value {
            Value::Date(time) => Ok(*time),
            Value::LocalDate(day) => self.in_zone(day.to_datetime(Time::midnight())),
            Value::LocalDateTime(local) => self.in_zone(*local),
            Value::Text(text) if Period::is_meant_by(text.trim()) => self.after_period(text.trim(), now),
            Value::Text(text) => date::parse(text.trim(), &self.zone),
            other => {
                Err(TimeError::new(&other.to_string(), format!("a date or a period: it is {}", other.type_name())))
            }
        }
    }

    /// Like [`Self::due_date`], but a number is milliseconds since 1970, and a period may be `30s`, `5m`, `2h` or `3d`.
    pub fn deadline(&self, value: &Value, now: Timestamp) -> Result<Timestamp, TimeError> {
        let text = value.as_str().map(str::trim);
        if let Some(milliseconds) = value.as_i64().or_else(|| text?.parse().ok()) {
            let time = Timestamp::from_millisecond(milliseconds);
            return time.map_err(|_| TimeError::new(&value.to_string(), REPRESENTABLE));
        }
        match text.and_then(spelled_out) {
            Some(period) => self.after_period(&period, now),
            None => self.due_date(value, now),
        }
    }

    fn end_of_interval(&self, text: &str, now: Timestamp) -> Result<Timestamp, TimeError> {
        match series::parts(text)[..] {
            [start, period] if Period::is_meant_by(period) => {
                self.after_period(period, date::parse(start, &self.zone)?)
            }
            [_, end] => date::parse(end, &self.zone),
            // A bare number is a forgotten unit far more often than it is a year.
            _ if text.contains('-') && !Period::is_meant_by(text) => date::parse(text, &self.zone),
            _ => self.after_period(text, now),
        }
    }

    fn after_period(&self, period: &str, start: Timestamp) -> Result<Timestamp, TimeError> {
        Period::parse(period)?.after(start, &self.zone).ok_or_else(|| TimeError::new(period, REPRESENTABLE))
    }

    fn in_zone(&self, local: DateTime) -> Result<Timestamp, TimeError> {
        self.zone.to_timestamp(local).map_err(|_| TimeError::new(&local.to_string(), REPRESENTABLE))
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// `PT5M` for `5m`.
fn spelled_out(short: &str) -> Option<String> {
    let count: u32 = short.strip_suffix(['s', 'm', 'h', 'd'])?.parse().ok()?;
    let unit = short.chars().next_back()?.to_ascii_uppercase();
    Some(if unit == 'D' { format!("P{count}D") } else { format!("PT{count}{unit}") })
}
