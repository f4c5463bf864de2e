//! What an expression is worth while a run lasts.

use std::rc::Rc;

use bigdecimal::RoundingMode;
use jiff::{Timestamp, Unit, tz::TimeZone};

use super::{Id, List, Map, Set, routine::Closure};
use crate::{
    Error, Value,
    library::{Class, DateFormat, Matcher, Pattern},
    number::{self, Width},
};

/// A [`Value`] is immutable, but scripts expect Java's references. So what can change lives in the heap,
/// and an item only points to it.
#[derive(Clone)]
pub(crate) enum Item {
    /// Never a list, a map or JSON.
    Plain(Value),
    List(Id<List>),
    Map(Id<Map>),
    Set(Id<Set>),
    Range(Range),
    /// A key and its value.
    Entry(Id<(Item, Item)>),
    Closure(Id<Closure>),
    Builder(Id<String>),
    Calendar(Id<Timestamp>),
    DateFormat(Id<DateFormat>),
    Matcher(Id<Matcher>),
    Pattern(Rc<Pattern>),
    /// A date that prints as ISO 8601: `java.time`'s instant or Joda's `DateTime`.
    Instant(Timestamp),
    Zone(TimeZone),
    Unit(Unit),
    Rounding(RoundingMode),
    Exception(Rc<Error>),
    Class(&'static Class),
    /// What `path` finds where a JSON document has nothing.
    Missing,
}

/// Whole numbers from `from` to `to`, upwards or downwards.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub from: i64,
    pub to: i64,
    pub includes_end: bool,
}

impl Range {
    pub fn len(self) -> usize {
        usize::try_from(self.from.abs_diff(self.to)).unwrap_or(usize::MAX).saturating_add(self.includes_end.into())
    }

    pub fn get(self, position: usize) -> Option<Item> {
        let direction = if self.to < self.from { -1 } else { 1 };
        (position < self.len()).then(|| Value::whole(i128::from(self.from) + direction * position as i128).into())
    }

    pub fn contains(self, n: i64) -> bool {
        (self.from.min(self.to)..=self.from.max(self.to)).contains(&n) && (self.includes_end || n != self.to)
    }
}

/// For values that hold no others. Containers enter through [`Machine::import`](super::Machine::import).
impl<T: Into<Value>> From<T> for Item {
    fn from(scalar: T) -> Self {
        Self::Plain(scalar.into())
    }
}

impl Item {
    pub const NULL: Self = Self::Plain(Value::Null);

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Plain(Value::Null))
    }

    /// Whether this is a list, a set or a range.
    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Range(_))
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Plain(value) => value.as_str(),
            _ => None,
        }
    }

    /// The bytes of text or digits to go through when using this.
    pub fn length(&self) -> usize {
        match self {
            Self::Plain(value) => value.weight(),
            _ => 0,
        }
    }

    /// `None` if this is not a number.
    pub fn width(&self) -> Option<Width> {
        match self {
            Self::Plain(value) => Width::of(value),
            _ => None,
        }
    }

    pub fn as_instant(&self) -> Option<Timestamp> {
        match self {
            Self::Plain(Value::Date(instant)) | Self::Instant(instant) => Some(*instant),
            _ => None,
        }
    }

    /// The plain value, where a number is needed.
    pub fn scalar(&self) -> Result<&Value, Error> {
        match self {
            Self::Plain(value) => Ok(value),
            _ => Err(self.is_not("a number")),
        }
    }

    /// An argument that is a whole number. JUEL passes strings for them too.
    pub fn long(&self) -> Result<i64, Error> {
        match self.scalar()? {
            Value::Text(text) => text.parse().map_err(|_| self.is_not("a whole number")),
            value => number::long(value),
        }
    }

    /// An argument that is a count or a length.
    pub fn count(&self) -> Result<usize, Error> {
        usize::try_from(self.long()?).map_err(|_| self.is_not("a number that is not negative"))
    }

    pub fn instant(&self) -> Result<Timestamp, Error> {
        self.as_instant().ok_or_else(|| self.is_not("a date"))
    }

    pub fn is_not(&self, expected: &str) -> Error {
        Error::failed(format_args!("expected {expected}, found {}", self.described()))
    }

    pub fn described(&self) -> String {
        let kind = match self {
            Self::Plain(value) => return value.described(),
            Self::Class(class) => return format!("the class {}", class.simple_name()),
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Set(_) => "a set",
            Self::Range(_) => "a range",
            Self::Entry(_) => "a map entry",
            Self::Closure(_) => "a closure",
            Self::Builder(_) => "a string builder",
            Self::Calendar(_) => "a calendar",
            Self::DateFormat(_) => "a date format",
            Self::Matcher(_) => "a matcher",
            Self::Pattern(_) => "a regular expression",
            Self::Instant(_) => "a date",
            Self::Zone(_) => "a time zone",
            Self::Unit(_) => "a unit of time",
            Self::Rounding(_) => "a rounding mode",
            Self::Exception(_) => "an exception",
            Self::Missing => "a missing JSON node",
        };
        kind.to_owned()
    }
}
