//! Reading a date in a pattern.

use jiff::{
    Timestamp,
    civil::{Date, Time},
    tz::{Offset, TimeZone},
};

use super::{DatePattern, MONTHS, Part, WEEKDAYS};
use crate::{Error, library::exception};

/// Two-digit years below this are 20xx, and the rest 19xx. Java's cut-off moves with the clock.
const CENTURY_PIVOT: i16 = 50;

impl DatePattern {
    /// Reads `text` as a time in `zone`, unless it names a zone itself.
    ///
    /// As in Java, what follows the date is ignored. Unlike in Java, an impossible date is an error.
    pub fn parse(&self, text: &str, zone: &TimeZone) -> Result<Timestamp, Error> {
        let mut reader = Reader { rest: text.trim_start(), zone: zone.clone(), fields: Fields::default() };
        reader.read(&self.parts).ok_or_else(|| {
            Error::thrown(exception::PARSE, format_args!("\"{text:.60}\" is not a date in the form {}", self.source))
        })
    }

    /// The zone, if all of `text` is an offset such as `GMT+8` or `+08:00`.
    pub(crate) fn read_zone(text: &str) -> Option<TimeZone> {
        let mut reader = Reader { rest: text, zone: TimeZone::UTC, fields: Fields::default() };
        reader.read_zone().filter(|()| reader.rest.is_empty()).map(|()| reader.zone)
    }
}

#[derive(Default)]
struct Fields {
    year: Option<i16>,
    month: Option<i8>,
    day: Option<i8>,
    day_of_year: Option<i16>,
    hour: i8,
    afternoon: bool,
    minute: i8,
    second: i8,
    nanosecond: i32,
}

struct Reader<'t> {
    rest: &'t str,
    zone: TimeZone,
    fields: Fields,
}

impl<'t> Reader<'t> {
    fn read(&mut self, parts: &[Part]) -> Option<Timestamp> {
        for (position, part) in parts.iter().enumerate() {
            match *part {
                Part::Literal(literal) => self.rest = self.rest.strip_prefix(literal)?,
                Part::Field(letter, count) if part.is_numeric() => {
                    // Only its width can end a number that another follows at once, as in `yyyyMMdd`.
                    let abuts = parts.get(position + 1).is_some_and(Part::is_numeric);
                    let digits = self.digits(if abuts { count } else { usize::MAX });
                    self.fields.set(letter, count, digits)?;
                }
                Part::Field(letter, _) => self.words(letter)?,
            }
        }
        self.fields.instant(&self.zone)
    }

    fn digits(&mut self, most: usize) -> &'t str {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take(most).take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        digits
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.rest.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    /// The position of the name that comes next, in full or by its first three letters.
    fn one_of(&mut self, names: &[&str]) -> Option<usize> {
        names.iter().position(|name| self.eat(name) || name.get(..3).is_some_and(|short| self.eat(short)))
    }

    fn words(&mut self, letter: char) -> Option<()> {
        match letter {
            'G' => self.one_of(&["AD"]).map(drop)?,
            'E' => self.one_of(&WEEKDAYS).map(drop)?,
            'a' => self.fields.afternoon = self.one_of(&["AM", "PM"])? == 1,
            'M' | 'L' => self.fields.month = Some(self.one_of(&MONTHS)? as i8 + 1),
            _ => self.read_zone()?,
        }
        Some(())
    }

    fn read_zone(&mut self) -> Option<()> {
        let universal = self.one_of(&["Z", "UTC", "GMT"]).is_some();
        if let Some(sign) = self.one_of(&["+", "-"]) {
            let hours: i32 = self.digits(2).parse().ok()?;
            self.eat(":");
            let seconds = hours * 3600 + self.digits(2).parse::<i32>().unwrap_or(0) * 60;
            self.zone = Offset::from_seconds(if sign == 0 { seconds } else { -seconds }).ok()?.to_time_zone();
        } else if universal {
            self.zone = TimeZone::UTC;
        } else {
            // An abbreviation is ambiguous (CST is China's and Chicago's), so only the current zone's own are read.
            let (zone, year) = (self.zone.clone(), self.fields.year.unwrap_or(2000));
            let seasons = [1, 7].map(|month| zone.to_timestamp(Date::new(year, month, 1).ok()?.into()).ok());
            seasons.into_iter().flatten().find(|season| self.eat(zone.to_offset_info(*season).abbreviation()))?;
        }
        Some(())
    }
}

impl Fields {
    fn set(&mut self, letter: char, count: usize, digits: &str) -> Option<()> {
        let small = || digits.parse::<i8>().ok();
        match letter {
            'y' | 'Y' => {
                let year: i16 = digits.parse().ok()?;
                let century = if year < CENTURY_PIVOT { 2000 } else { 1900 };
                self.year = Some(if count <= 2 && digits.len() == 2 { century + year } else { year });
            }
            'M' | 'L' => self.month = Some(small()?),
            'd' => self.day = Some(small()?),
            'D' => self.day_of_year = Some(digits.parse().ok()?),
            'H' | 'K' => self.hour = small()?,
            'k' => self.hour = small().map(|hour| if hour == 24 { 0 } else { hour })?,
            'h' => self.hour = small().map(|hour| if hour == 12 { 0 } else { hour })?,
            'm' => self.minute = small()?,
            's' => self.second = small()?,
            'S' if digits.len() <= 3 => self.nanosecond = digits.parse::<i32>().ok()? * 1_000_000,
            'S' => self.nanosecond = format!("{digits:0<9.9}").parse().ok()?,
            _ => small().map(drop)?,
        }
        Some(())
    }

    fn instant(&self, zone: &TimeZone) -> Option<Timestamp> {
        let mut date = Date::new(self.year.unwrap_or(1970), self.month.unwrap_or(1), self.day.unwrap_or(1)).ok()?;
        if let (Some(day), None) = (self.day_of_year, self.month) {
            date = date.with().day_of_year(day).build().ok()?;
        }
        let hour = if self.afternoon && self.hour < 12 { self.hour + 12 } else { self.hour };
        zone.to_timestamp(date.to_datetime(Time::new(hour, self.minute, self.second, self.nanosecond).ok()?)).ok()
    }
}
