//! The methods of strings. Lengths and indexes count UTF-16 units, as Java's do.

use std::{iter, ops::Range};

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Answer, exception, format, found_at, span};
use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::Width,
};

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let Some(text) = receiver.as_str() else { return Ok(None) };
    for group in [inspect, cut, rewrite, convert] {
        if let Some(result) = group(machine, text, method, arguments)? {
            return Ok(Some(result));
        }
    }
    Ok(None)
}

fn inspect(machine: &mut Machine<'_>, text: &str, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (method, arguments) {
        ("length" | "size", []) => length(text).into(),
        ("isEmpty", []) => text.is_empty().into(),
        ("isBlank" | "isAllWhitespace", []) => text.trim().is_empty().into(),
        ("contains", [part]) => text.contains(&*machine.text(part)?).into(),
        ("startsWith", [part]) => text.starts_with(&*machine.text(part)?).into(),
        ("endsWith", [part]) => text.ends_with(&*machine.text(part)?).into(),
        ("equalsIgnoreCase", [other]) => {
            other.as_str().is_some_and(|it| it.to_lowercase() == text.to_lowercase()).into()
        }
        ("compareToIgnoreCase", [other]) => {
            (text.to_lowercase().cmp(&machine.text(other)?.to_lowercase()) as i32).into()
        }
        ("count", [part]) => text.matches(&*machine.text(part)?).count().into(),
        ("indexOf", [part, from @ ..]) if from.len() <= 1 => {
            let start = offset(text, from.first().map_or(Ok(0), Item::long)?.max(0) as usize);
            found_at(text[start..].find(&*machine.text(part)?).map(|at| length(&text[..start + at])))
        }
        ("lastIndexOf", [part]) => found_at(text.rfind(&*machine.text(part)?).map(|at| length(&text[..at]))),
        ("hashCode", []) => {
            text.encode_utf16().fold(0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into())).into()
        }
        _ => return Ok(None),
    }))
}

/// The methods that give a part of the string.
fn cut(machine: &mut Machine<'_>, text: &str, method: &str, arguments: &[Item]) -> Answer {
    let part = match (method, arguments) {
        ("substring", [from]) => &text[bytes(text, from.long()?, length(text) as i64)?],
        ("substring", [from, to]) => &text[bytes(text, from.long()?, to.long()?)?],
        ("charAt", [at]) => &text[bytes(text, at.long()?, at.long()?.saturating_add(1))?],
        ("take", [count]) => &text[..offset(text, count.count()?)],
        ("drop", [count]) => &text[offset(text, count.count()?)..],
        ("trim", []) => text.trim_matches(|c| c <= ' '),
        ("strip", []) => text.trim(),
        _ => return Ok(None),
    };
    machine.string(part).map(Some)
}

/// The methods that give another string.
fn rewrite(machine: &mut Machine<'_>, text: &str, method: &str, arguments: &[Item]) -> Answer {
    let result = match (method, arguments) {
        ("concat" | "plus" | "leftShift", [other]) => [text, &machine.text(other)?].concat(),
        ("minus", [part]) => text.replacen(&*machine.text(part)?, "", 1),
        ("toUpperCase", []) => text.to_uppercase(),
        ("toLowerCase", []) => text.to_lowercase(),
        ("capitalize", []) => text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect(),
        ("reverse", []) => text.chars().rev().collect(),
        ("repeat" | "multiply", [count]) => {
            machine.budget.check_room(text.len().saturating_mul(count.count()?))?;
            text.repeat(count.count()?)
        }
        ("replace", [old, new]) => {
            let (old, new) = (machine.text(old)?, machine.text(new)?);
            let count = text.matches(&*old).count();
            machine.budget.spend(count)?;
            machine.budget.check_room(count.saturating_mul(new.len()))?;
            text.replace(&*old, &new)
        }
        ("padLeft", [width, fill @ ..]) => padding(machine, text, width, fill)? + text,
        ("padRight", [width, fill @ ..]) => text.to_owned() + &padding(machine, text, width, fill)?,
        ("formatted", _) => return format::format(machine, &text.into(), arguments).map(Some),
        _ => return Ok(None),
    };
    machine.string(result).map(Some)
}

/// The methods that give a value of another type.
fn convert(machine: &mut Machine<'_>, text: &str, method: &str, arguments: &[Item]) -> Answer {
    let width = |name: &str| match name {
        "Integer" => Some(Width::Int),
        "Long" => Some(Width::Long),
        "BigInteger" => Some(Width::BigInteger),
        "BigDecimal" | "Number" => Some(Width::Decimal),
        "Double" | "Float" => Some(Width::Double),
        _ => None,
    };
    Ok(Some(match (method, arguments) {
        (_, []) if let Some(width) = method.strip_prefix("to").and_then(width) => {
            machine.number(width.parse(text.trim())?)?
        }
        (_, []) if let Some(width) = method.strip_prefix("is").and_then(width) => {
            width.parse(text.trim()).is_ok().into()
        }
        ("toBoolean", []) => ["true", "y", "1"].iter().any(|yes| text.trim().eq_ignore_ascii_case(yes)).into(),
        ("toList" | "toCharArray", []) => pieces(machine, text.split_inclusive(|_| true))?,
        ("readLines", []) => pieces(machine, text.lines())?,
        ("split" | "tokenize", []) => pieces(machine, text.split_whitespace())?,
        ("tokenize", [delimiters]) => {
            let delimiters = machine.text(delimiters)?;
            machine.budget.scan(text.len().saturating_mul(delimiters.len()))?;
            pieces(machine, text.split(|c| delimiters.contains(c)).filter(|piece| !piece.is_empty()))?
        }
        ("getBytes", [] | [_]) => {
            require_utf8(machine, arguments)?;
            machine.budget.build(text.len())?;
            text.as_bytes().into()
        }
        ("decodeBase64", []) => {
            machine.budget.build(text.len())?;
            Value::Bytes(STANDARD.decode(text).map_err(|why| Error::thrown(exception::ILLEGAL_ARGUMENT, why))?.into())
                .into()
        }
        _ => return Ok(None),
    }))
}

/// Refuses the name of any other character set.
pub(super) fn require_utf8(machine: &mut Machine<'_>, charset: &[Item]) -> Result<(), Error> {
    match charset.first() {
        Some(name) if !machine.text(name)?.replace('-', "").eq_ignore_ascii_case("utf8") => Err(name.is_not("UTF-8")),
        _ => Ok(()),
    }
}

/// A list of strings.
pub(super) fn pieces<'t>(machine: &mut Machine<'_>, pieces: impl IntoIterator<Item = &'t str>) -> Result<Item, Error> {
    let mut items = Vec::new();
    for piece in pieces {
        machine.budget.spend(1)?;
        machine.budget.check_room(items.len() * size_of::<Item>())?;
        items.push(machine.string(piece)?);
    }
    machine.list(items)
}

fn padding(machine: &mut Machine<'_>, text: &str, width: &Item, fill: &[Item]) -> Result<String, Error> {
    let missing = width.count()?.saturating_sub(length(text));
    machine.budget.check_room(missing)?;
    let fill = machine.text(fill.first().unwrap_or(&" ".into()))?;
    Ok(iter::repeat_n(&fill, missing).flat_map(|fill| fill.chars()).take(missing).collect())
}

pub(super) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// The bytes between two indexes.
pub(super) fn bytes(text: &str, from: i64, to: i64) -> Result<Range<usize>, Error> {
    let units = span(from, to, length(text))?;
    Ok(offset(text, units.start)..offset(text, units.end))
}

/// The byte at which this index begins, or the end. A character is never cut in half.
fn offset(text: &str, index: usize) -> usize {
    if text.is_ascii() {
        return index.min(text.len());
    }
    let mut units = 0;
    let reached = text.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units - c.len_utf16() >= index
    });
    reached.map_or(text.len(), |(at, _)| at)
}
