//! Patterns of serial numbers, such as `LV{yyyyMMdd}-{000}`.

use std::str::FromStr;

use agendum_expr::{DatePattern, Text};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// Text with date patterns in braces, and one counter: as many zeros in braces as it has digits at least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SerialPattern {
    before: Vec<Piece>,
    digits: usize,
    after: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Literal(Text),
    Date(DatePattern),
}

/// The serial numbers that differ only in their counter, which begins at 1 for each series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub prefix: Text,
    pub digits: usize,
    pub suffix: Text,
}

impl FromStr for SerialPattern {
    type Err = String;

    fn from_str(pattern: &str) -> Result<Self, String> {
        let invalid = |why: &str| format!("serial pattern `{pattern}` {why}; write one such as LV{{yyyyMMdd}}-{{000}}");
        let (mut pieces, mut counters, mut rest) = (Vec::new(), Vec::new(), pattern);
        while let Some((literal, opened)) = rest.split_once('{') {
            let (inside, later) = opened.split_once('}').ok_or_else(|| invalid("has no closing brace"))?;
            pieces.push(Piece::Literal(literal.into()));
            if inside.bytes().all(|byte| byte == b'0') {
                counters.push((pieces.len(), inside.len()));
            } else {
                let date = DatePattern::parse_pattern(inside);
                pieces.push(Piece::Date(date.map_err(|_| invalid(&format!("has `{inside}`, which is no date")))?));
            }
            rest = later;
        }
        pieces.push(Piece::Literal(rest.into()));
        let [(place, digits @ 1..)] = counters[..] else { return Err(invalid("must have exactly one counter")) };
        let after = pieces.split_off(place);
        Ok(Self { before: pieces, digits, after })
    }
}

impl SerialPattern {
    /// The series of the instances that start at this time.
    pub fn series(&self, now: Timestamp, zone: &TimeZone) -> Series {
        let text = |piece: &Piece| match piece {
            Piece::Literal(text) => text.to_string(),
            Piece::Date(pattern) => pattern.format(now, zone),
        };
        let write = |pieces: &[Piece]| pieces.iter().map(text).collect::<String>().into();
        Series { prefix: write(&self.before), digits: self.digits, suffix: write(&self.after) }
    }
}

impl Series {
    /// The serial number with this count, which may outgrow the digits.
    pub fn nth(&self, count: u64) -> Text {
        let count = count.to_string();
        let zeros = "0".repeat(self.digits.saturating_sub(count.len()));
        [&self.prefix, zeros.as_str(), &count, &self.suffix].concat().into()
    }
}
