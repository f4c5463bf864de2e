//! Cron patterns, with seconds first.

use std::borrow::Cow;

use croner::Cron;
use croner::errors::CronError;
use croner::parser::{CronParser, FixedTimeRule, Seconds};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use minicbor::{Decode, Encode};

use super::TimeError;

/// The longest pattern accepted, in bytes. One that lists every second and minute takes under 400.
const MAX_LENGTH: usize = 2048;

/// How many days are tried for `L-n`: enough to reach a leap year.
const SEARCHED_DAYS: usize = 8 * 366;

const HOURS: usize = 2;
const DAYS: usize = 3;
const WEEKDAYS: usize = 5;

/// The lowest and highest value of each field from seconds to months.
const BOUNDS: [(usize, usize); 5] = [(0, 59), (0, 59), (0, 23), (1, 31), (1, 12)];

/// How a cron pattern numbers the days of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum CronSyntax {
    /// Sunday is 1 and Saturday is 7.
    #[n(0)]
    Quartz,
    /// Monday is 1, and Sunday is 0 or 7.
    #[n(1)]
    Spring,
}

/// A pattern as its author wrote it, with the syntax to read it by.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(super) struct Pattern {
    #[n(0)]
    text: Box<str>,
    #[n(1)]
    syntax: CronSyntax,
}

impl Pattern {
    pub fn new(text: &str, syntax: CronSyntax) -> Self {
        Self { text: text.into(), syntax }
    }

    /// The first match later than `time`, if there is one.
    pub fn after(&self, time: Timestamp, zone: &TimeZone) -> Result<Option<Timestamp>, TimeError> {
        if self.text.len() > MAX_LENGTH {
            return Err(TimeError::new(&self.text, format!("a cron pattern of at most {MAX_LENGTH} bytes")));
        }
        let cron = self.compile().map_err(|cause| {
            let expected = "a repeating interval such as R3/PT1H or a cron pattern such as 0 30 9 ? * MON-FRI";
            TimeError::new(&self.text, format!("{expected}: {cause}"))
        })?;
        let after = |time: &ZonedDateTime| cron.find_next_occurrence(time, false).ok();
        let first = after(&time.to_zoned_datetime(zone.clone()));
        let next = match self.text.split_whitespace().nth(DAYS).and_then(days_before_last) {
            None => first,
            Some(days) => std::iter::successors(first, |time| after(&time.end_of_day().ok()?))
                .take(SEARCHED_DAYS)
                .find(|time| time.day() == time.days_in_month() - days),
        };
        Ok(next.map(|next| next.timestamp()))
    }

    fn compile(&self) -> Result<Cron, CronError> {
        let fields: Vec<_> = self.text.split_whitespace().enumerate().map(|(at, field)| spell_out(at, field)).collect();
        // A time of day comes once, even on a day when clocks skip or repeat it. What runs every hour keeps its pace.
        let runs_every_hour = fields.get(HOURS).is_some_and(|hours| matches!(&**hours, "*" | "*/1" | "0/1" | "0-23"));
        CronParser::builder()
            .seconds(Seconds::Required)
            .sloppy_ranges(true)
            .dom_and_dow(true)
            .alternative_weekdays(self.syntax == CronSyntax::Quartz)
            .fixed_time_rule(if runs_every_hour { FixedTimeRule::SingleValue } else { FixedTimeRule::All })
            .build()
            .parse(&fields.join(" "))
    }
}

/// Rewrites the Quartz forms that croner lacks.
fn spell_out(position: usize, field: &str) -> Cow<'_, str> {
    match BOUNDS.get(position) {
        Some(_) if position == DAYS && days_before_last(field).is_some() => "*".into(),
        Some(&bounds) if field.contains('-') => {
            let items = field.split(',').map(|item| list_wrapping_range(item, bounds).unwrap_or_else(|| item.into()));
            items.collect::<Vec<_>>().join(",").into()
        }
        None if position == WEEKDAYS && field.eq_ignore_ascii_case("L") => "SAT".into(),
        _ => field.into(),
    }
}

/// The `n` of `L-n`, the day that many before a month's last.
fn days_before_last(field: &str) -> Option<i8> {
    field.strip_prefix(['L', 'l'])?.strip_prefix('-')?.parse().ok().filter(|days| (0..=30).contains(days))
}

/// Lists the values of a range that runs past its field's end: the hours `22-1` are `22,23,0,1`.
fn list_wrapping_range(item: &str, (lowest, highest): (usize, usize)) -> Option<String> {
    let (range, step) = item.split_once('/').unwrap_or((item, "1"));
    let (first, last) = range.split_once('-')?;
    let (first, last, step): (usize, usize, usize) = (first.parse().ok()?, last.parse().ok()?, step.parse().ok()?);
    (lowest <= last && last < first && first <= highest && step > 0).then(|| {
        let values = (first..=highest).chain(lowest..=last).step_by(step);
        values.map(|value| value.to_string()).collect::<Vec<_>>().join(",")
    })
}
