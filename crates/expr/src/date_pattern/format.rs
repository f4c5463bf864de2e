//! Writing a date in a pattern.

use std::iter;

use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};

use super::{DatePattern, MONTHS, Part, WEEKDAYS};

impl DatePattern {
    /// Writes `instant` as a clock in `zone` shows it.
    pub fn format(&self, instant: Timestamp, zone: &TimeZone) -> String {
        let time = instant.to_zoned_datetime(zone.clone());
        let mut out = String::new();
        for part in self.parts.iter() {
            match *part {
                Part::Literal(literal) => out.push(literal),
                Part::Field(letter, count) if part.is_numeric() => {
                    let digits = number(&time, letter, count).to_string();
                    out.extend(iter::repeat_n('0', count.saturating_sub(digits.len())));
                    out.push_str(&digits);
                }
                Part::Field(letter, count) => out.push_str(&words(&time, letter, count)),
            }
        }
        out
    }
}

fn number(time: &ZonedDateTime, letter: char, count: usize) -> i16 {
    let hour = i16::from(time.hour());
    match letter {
        'y' | 'Y' if count == 2 => time.year().rem_euclid(100),
        // `Y` is Java's week year, but those who write it mean the year.
        'y' | 'Y' => time.year(),
        'M' | 'L' => time.month().into(),
        'd' => time.day().into(),
        'D' => time.day_of_year(),
        'u' => time.weekday().to_monday_one_offset().into(),
        'w' => time.date().iso_week_date().week().into(),
        'H' => hour,
        'k' => (hour + 23) % 24 + 1,
        'K' => hour % 12,
        'h' => (hour + 11) % 12 + 1,
        'm' => time.minute().into(),
        's' => time.second().into(),
        _ => time.millisecond(),
    }
}

fn words(time: &ZonedDateTime, letter: char, count: usize) -> String {
    let name = |full: &str| if count < 4 { &full[..3] } else { full }.to_owned();
    let offset = time.offset().seconds();
    let (sign, hours, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 3600, offset.abs() / 60 % 60);
    match (letter, count) {
        ('G', _) => if time.year() > 0 { "AD" } else { "BC" }.to_owned(),
        ('a', _) => if time.hour() < 12 { "AM" } else { "PM" }.to_owned(),
        ('M' | 'L', _) => name(MONTHS[time.month() as usize - 1]),
        ('E', _) => name(WEEKDAYS[time.weekday().to_monday_zero_offset() as usize]),
        ('z', _) => time.strftime("%Z").to_string(),
        ('X', _) if offset == 0 => "Z".to_owned(),
        ('X' | 'x', 1) => format!("{sign}{hours:02}"),
        ('X' | 'x', 3..) => format!("{sign}{hours:02}:{minutes:02}"),
        _ => format!("{sign}{hours:02}{minutes:02}"),
    }
}
