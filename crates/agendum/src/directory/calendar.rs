//! The working calendar as it is written down.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use agendum_model::time::WorkingTime;
use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// When work is done: a zone, weekly hours, holidays and make-up workdays (调休). It is made by deserialising.
///
/// By default that is Monday to Friday, 9:00 to 12:00 and 12:30 to 17:00, in the engine's zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WorkingCalendar {
    #[serde(with = "jiff::fmt::serde::tz::optional")]
    #[schemars(with = "Option<String>")]
    zone: Option<TimeZone>,
    #[schemars(with = "Option<WrittenWeek>")]
    week: Option<Week>,
    #[schemars(with = "Vec<String>")]
    holidays: Vec<Dates>,
    #[schemars(with = "Vec<String>")]
    workdays: Vec<Day>,
}

/// A calendar that is ready to count on.
#[derive(Default)]
pub(super) struct Reckoner {
    zone: Option<TimeZone>,
    time: WorkingTime,
}

impl Reckoner {
    pub fn new(calendar: &WorkingCalendar) -> Self {
        let mut time = WorkingTime::default();
        if let Some(Week { days, .. }) = &calendar.week {
            let hours = |day: &Vec<Range<Time>>| -> f64 {
                day.iter().map(|period| period.end.duration_since(period.start).as_secs_f64() / 3600.0).sum()
            };
            time.hours_a_day = days.iter().map(hours).fold(0.0, f64::max);
            time.hours_a_week = days.iter().map(hours).sum();
            time.week.clone_from(days);
        }
        time.holidays = calendar.holidays.iter().map(|dates| dates.0.clone()).collect();
        time.workdays = calendar.workdays.iter().map(|day| day.0).collect();
        Self { zone: calendar.zone.clone(), time }
    }

    pub fn after(&self, from: Timestamp, period: &str, usual_zone: &TimeZone) -> Result<Timestamp, String> {
        self.time.add_period(from, period, self.zone.as_ref().unwrap_or(usual_zone)).map_err(|error| error.to_string())
    }
}

type WrittenWeek = BTreeMap<String, Vec<String>>;

/// Written as `mon-fri: ["09:00-12:00", "13:00-18:00"]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenWeek", into = "WrittenWeek")]
struct Week {
    written: WrittenWeek,
    days: [Vec<Range<Time>>; 7],
}

impl TryFrom<WrittenWeek> for Week {
    type Error = String;

    fn try_from(written: WrittenWeek) -> Result<Self, String> {
        let mut days: [Vec<_>; 7] = Default::default();
        for (names, periods) in &written {
            let weekdays = span(names, "-", |name| WEEKDAYS.iter().position(|day| name.eq_ignore_ascii_case(day)));
            let weekdays = weekdays.ok_or_else(|| format!("`{names}` are no weekdays; write `mon-fri` or `sat`"))?;
            let periods = periods.iter().map(|text| period(text)).collect::<Result<Vec<_>, _>>()?;
            days[weekdays].iter_mut().for_each(|day| day.extend_from_slice(&periods));
        }
        for (day, name) in days.iter_mut().zip(WEEKDAYS) {
            day.sort_by_key(|period| period.start);
            if day.windows(2).any(|pair| pair[1].start < pair[0].end) {
                return Err(format!("the hours of `{name}` overlap"));
            }
        }
        if days.iter().all(Vec::is_empty) {
            Err("the week has no working hours".into())
        } else {
            Ok(Self { written, days })
        }
    }
}

impl From<Week> for WrittenWeek {
    fn from(week: Week) -> Self {
        week.written
    }
}

fn period(text: &str) -> Result<Range<Time>, String> {
    let time = |text: &str| if text == "24:00" { Some(Time::MAX) } else { Time::strptime("%H:%M", text).ok() };
    let period = span(text, "-", time).map(|times| *times.start()..*times.end()).filter(|period| !period.is_empty());
    period.ok_or_else(|| format!("`{text}` are no hours within a day; write them as `09:00-12:00`"))
}

/// Written as `2027-01-01` or `2027-02-06..2027-02-12`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Dates(RangeInclusive<Date>);

impl TryFrom<String> for Dates {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let dates = span(&text, "..", date).map(Self);
        dates.ok_or_else(|| format!("`{text}` are no dates; write `2027-01-01` or `2027-02-06..2027-02-12`"))
    }
}

impl From<Dates> for String {
    fn from(Dates(dates): Dates) -> Self {
        format!("{}..{}", dates.start(), dates.end())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
struct Day(Date);

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        date(&text).map(Self).ok_or_else(|| format!("`{text}` is no date; write `2027-02-14`"))
    }
}

/// Also as spreadsheets have it, `2027/2/6`. Only a year of four digits in front leaves no doubt about the order.
fn date(text: &str) -> Option<Date> {
    let unpadded = || Date::strptime("%Y-%m-%d", text.replace('/', "-")).ok().filter(|date| date.year() >= 1000);
    text.parse().ok().or_else(unpadded)
}

/// One thing, or a first and a last.
fn span<T: PartialOrd>(text: &str, separator: &str, read: impl Fn(&str) -> Option<T>) -> Option<RangeInclusive<T>> {
    let (first, last) = text.split_once(separator).unwrap_or((text, text));
    Some(read(first.trim())?..=read(last.trim())?).filter(|span| !span.is_empty())
}
