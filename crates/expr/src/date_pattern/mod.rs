//! Dates written with Java's pattern letters, such as `yyyy-MM-dd HH:mm`.

mod format;
mod parse;

use std::sync::Arc;

use crate::{Error, Text, library::exception};

const LETTERS: &str = "GyYMLdDEuwaHkKhmsSzZXx";

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// A pattern of Java's `SimpleDateFormat`. Names of months and days are English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DatePattern {
    source: Text,
    parts: Arc<[Part]>,
}

#[derive(Debug, PartialEq, Eq)]
enum Part {
    Literal(char),
    /// A letter, and how many times it is repeated.
    Field(char, usize),
}

impl DatePattern {
    /// Reads a pattern. Text between single quotes is literal, and `''` is a quote.
    pub fn parse_pattern(pattern: &str) -> Result<Self, Error> {
        let invalid =
            |why: String| Error::thrown(exception::ILLEGAL_ARGUMENT, format_args!("date pattern `{pattern}` {why}"));
        let mut parts = Vec::new();
        let mut quoted = false;
        let mut chars = pattern.chars().peekable();
        while let Some(next) = chars.next() {
            match next {
                '\'' if chars.next_if_eq(&'\'').is_none() => quoted = !quoted,
                _ if quoted || !next.is_ascii_alphabetic() => parts.push(Part::Literal(next)),
                _ if LETTERS.contains(next) => {
                    parts.push(Part::Field(next, 1 + std::iter::from_fn(|| chars.next_if_eq(&next)).count()));
                }
                _ => {
                    return Err(invalid(format!("has the unknown letter `{next}`; put literal text in single quotes")));
                }
            }
        }
        if quoted {
            return Err(invalid("has no closing quote".to_owned()));
        }
        Ok(Self { source: pattern.into(), parts: parts.into() })
    }

    /// The pattern as it was written.
    pub fn source(&self) -> &str {
        &self.source
    }
}

impl Part {
    fn is_numeric(&self) -> bool {
        match self {
            Self::Field('M' | 'L', count) => *count <= 2,
            Self::Field(letter, _) => !"GEazZXx".contains(*letter),
            Self::Literal(_) => false,
        }
    }
}
