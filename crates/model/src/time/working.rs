//! Lapses such as `2 business days`, and the working time that they are counted in.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use jiff::civil::{Date, Time, time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};

use super::TimeError;

/// How many days are searched for working time: a hundred years.
const MAX_DAYS: u32 = 36_600;

const HOUR: f64 = 3_600_000.0;

/// When work is done. By default from Monday to Friday, 9:00 to 12:00 and 12:30 to 17:00.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkingTime {
    /// The periods of each day from Monday on, in order.
    pub week: [Vec<Range<Time>>; 7],
    pub holidays: Vec<RangeInclusive<Date>>,
    /// What a business day, week, month and year amount to.
    pub hours_a_day: f64,
    pub hours_a_week: f64,
    pub days_a_month: f64,
    pub days_a_year: f64,
}

impl Default for WorkingTime {
    fn default() -> Self {
        let day = vec![time(9, 0, 0, 0)..time(12, 0, 0, 0), time(12, 30, 0, 0)..time(17, 0, 0, 0)];
        Self {
            week: std::array::from_fn(|weekday| if weekday < 5 { day.clone() } else { Vec::new() }),
            holidays: Vec::new(),
            hours_a_day: 7.5,
            hours_a_week: 37.5,
            days_a_month: 21.0,
            days_a_year: 250.0,
        }
    }
}

/// An amount of time, written as `[+|-]number [business] unit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lapse {
    amount: f64,
    unit: Unit,
    is_working_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    /// Of this many milliseconds.
    Fixed(f64),
    Day,
    Week,
    Month,
    Year,
}

impl FromStr for Lapse {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        Self::parse(text).ok_or_else(|| TimeError::new(text, "a duration such as \"3 days\" or \"2 business hours\""))
    }
}

impl Lapse {
    fn parse(text: &str) -> Option<Self> {
        let (number, words) = text.split_at(text.find(char::is_alphabetic)?);
        let amount: f64 = number.split_whitespace().collect::<String>().parse().ok()?;
        let words = words.to_ascii_lowercase();
        let working = words.strip_prefix("business ");
        let unit = working.unwrap_or(&words).trim();
        let unit = match unit.strip_suffix('s').unwrap_or(unit) {
            "millisecond" if working.is_none() => Unit::Fixed(1.0),
            "second" => Unit::Fixed(1000.0),
            "minute" => Unit::Fixed(60_000.0),
            "hour" => Unit::Fixed(HOUR),
            "day" => Unit::Day,
            "week" => Unit::Week,
            "month" => Unit::Month,
            "year" => Unit::Year,
            _ => return None,
        };
        let has_length = working.is_some() || amount.fract() == 0.0 || !matches!(unit, Unit::Month | Unit::Year);
        has_length.then_some(Self { amount, unit, is_working_time: working.is_some() })
    }

    fn on_calendar(self, from: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
        let (whole, is_whole) = (self.amount as i64, self.amount.fract() == 0.0);
        let elapsed = |unit| from.checked_add(milliseconds(self.amount * unit)).ok();
        let span = match self.unit {
            Unit::Fixed(unit) => return elapsed(unit),
            Unit::Day if !is_whole => return elapsed(24.0 * HOUR),
            Unit::Week if !is_whole => return elapsed(7.0 * 24.0 * HOUR),
            Unit::Day => Span::new().try_days(whole),
            Unit::Week => Span::new().try_weeks(whole),
            Unit::Month => Span::new().try_months(whole),
            Unit::Year => Span::new().try_years(whole),
        };
        Some(from.to_zoned_datetime(zone.clone()).checked_add(span.ok()?).ok()?.timestamp())
    }
}

impl WorkingTime {
    /// The time that lies the lapse in `text` after `from`.
    pub fn add(&self, from: Timestamp, text: &str, zone: &TimeZone) -> Result<Timestamp, TimeError> {
        let lapse: Lapse = text.parse()?;
        let sum = match lapse.is_working_time {
            true => self.consume(from, milliseconds(lapse.amount * self.length_of(lapse.unit)), zone),
            false => lapse.on_calendar(from, zone),
        };
        sum.ok_or_else(|| TimeError::new(text, "a duration that ends within the calendar"))
    }

    fn length_of(&self, unit: Unit) -> f64 {
        match unit {
            Unit::Fixed(length) => length,
            Unit::Day => self.hours_a_day * HOUR,
            Unit::Week => self.hours_a_week * HOUR,
            Unit::Month => self.days_a_month * self.hours_a_day * HOUR,
            Unit::Year => self.days_a_year * self.hours_a_day * HOUR,
        }
    }

    /// Uses up working time, period by period. The result may be the very end of one.
    fn consume(&self, from: Timestamp, amount: SignedDuration, zone: &TimeZone) -> Option<Timestamp> {
        let (goes_back, mut left) = (amount.is_negative(), amount.abs());
        let mut day = zone.to_datetime(from).date();
        for _ in 0..MAX_DAYS {
            let mut periods = self.periods_of(day, zone)?;
            if goes_back {
                periods.reverse();
            }
            for Range { start, end } in periods {
                let (start, end) = if goes_back { (start, end.min(from)) } else { (start.max(from), end) };
                let length = end.duration_since(start);
                if length.is_positive() && left <= length {
                    return if goes_back { end.checked_sub(left) } else { start.checked_add(left) }.ok();
                }
                left -= length.max(SignedDuration::ZERO);
            }
            day = if goes_back { day.yesterday() } else { day.tomorrow() }.ok()?;
        }
        None
    }

    fn periods_of(&self, day: Date, zone: &TimeZone) -> Option<Vec<Range<Timestamp>>> {
        if self.holidays.iter().any(|holiday| holiday.contains(&day)) {
            return Some(Vec::new());
        }
        let instant = |time| zone.to_timestamp(day.to_datetime(time)).ok();
        let periods = &self.week[day.weekday().to_monday_zero_offset() as usize];
        periods.iter().map(|period| Some(instant(period.start)?..instant(period.end)?)).collect()
    }
}

fn milliseconds(count: f64) -> SignedDuration {
    SignedDuration::from_millis(count.round() as i64)
}
