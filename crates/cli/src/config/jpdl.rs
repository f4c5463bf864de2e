//! The part of the configuration that stands for jBPM's own files.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use agendum::jiff::civil::{Date, Time};
use agendum::{Builder, MailTemplates, Resource, WorkingTime, read_mail_templates};
use serde::Deserialize;

use crate::error::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Days that are left out are free.
    working_hours: Option<BTreeMap<Weekday, Vec<Between<Time>>>>,
    holidays: Vec<Between<Date>>,
    hours_a_day: Option<f64>,
    hours_a_week: Option<f64>,
    days_a_month: Option<f64>,
    days_a_year: Option<f64>,
    mail_templates: Option<PathBuf>,
    asynchronous_sub_processes: bool,
    #[serde(skip)]
    templates: Option<MailTemplates>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

/// `FIRST..LAST`, or one value for both.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String", bound = "T: FromStr + PartialOrd")]
struct Between<T>(T, T);

impl<T: FromStr + PartialOrd> TryFrom<String> for Between<T> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (first, last) = text.split_once("..").unwrap_or((&text, &text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self(first, last)),
            _ => Err(format!("`{text}` is no range such as 09:00..12:00 or 2026-10-01..2026-10-07")),
        }
    }
}

impl Settings {
    pub fn read_templates(&mut self, folder: &Path) -> Result<()> {
        let Some(path) = self.mail_templates.as_ref().map(|file| folder.join(file)) else { return Ok(()) };
        let invalid = |problem: String| Error::new("invalid-config", format_args!("{}: {problem}", path.display()));
        let bytes = std::fs::read(&path).map_err(|error| invalid(error.to_string()))?;
        let templates = read_mail_templates(&Resource::new(&*path.to_string_lossy(), bytes));
        self.templates = Some(templates.map_err(|diagnostic| invalid(diagnostic.message))?);
        Ok(())
    }

    pub fn apply(&self, builder: Builder) -> Builder {
        let builder = self.templates.clone().into_iter().fold(builder, Builder::mail_templates);
        let builder = builder.working_time(self.working_time());
        if self.asynchronous_sub_processes { builder.asynchronous_sub_processes() } else { builder }
    }

    fn working_time(&self) -> WorkingTime {
        let usual = WorkingTime::default();
        WorkingTime {
            week: self.working_hours.as_ref().map_or(usual.week, week),
            holidays: self.holidays.iter().map(|&Between(first, last)| RangeInclusive::new(first, last)).collect(),
            workdays: usual.workdays,
            hours_a_day: self.hours_a_day.unwrap_or(usual.hours_a_day),
            hours_a_week: self.hours_a_week.unwrap_or(usual.hours_a_week),
            days_a_month: self.days_a_month.unwrap_or(usual.days_a_month),
            days_a_year: self.days_a_year.unwrap_or(usual.days_a_year),
        }
    }
}

fn week(hours: &BTreeMap<Weekday, Vec<Between<Time>>>) -> [Vec<Range<Time>>; 7] {
    let mut week: [Vec<_>; 7] = Default::default();
    for (&day, periods) in hours {
        week[day as usize] = periods.iter().map(|&Between(start, end)| start..end).collect();
        week[day as usize].sort_by_key(|period| period.start);
    }
    week
}
