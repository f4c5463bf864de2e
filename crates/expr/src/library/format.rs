//! `String.format`

use bigdecimal::RoundingMode;

use super::{exception, statics, string};
use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::{self, Width, decimal},
};

/// `%[index$][flags][width][.precision]conversion`
struct Specifier<'t> {
    index: Option<usize>,
    flags: &'t str,
    width: usize,
    precision: Option<usize>,
    conversion: char,
}

pub(super) fn format(machine: &mut Machine<'_>, template: &Item, arguments: &[Item]) -> Result<Item, Error> {
    let template = machine.text(template)?;
    let is_for_several = template.matches('%').count() > 1;
    let arguments = if is_for_several { statics::spread(machine, arguments)? } else { arguments.to_vec() };
    let invalid = || {
        Error::thrown(exception::ILLEGAL_ARGUMENT, format_args!("the format `{template}` does not fit its arguments"))
    };
    let (mut out, mut rest, mut in_order) = (String::new(), template.as_str(), arguments.iter());
    while let Some((before, after)) = rest.split_once('%') {
        out.push_str(before);
        rest = after;
        let specifier = Specifier::read(&mut rest).ok_or_else(invalid)?;
        machine.budget.spend(1)?;
        machine.budget.check_room(out.len().saturating_add(specifier.width))?;
        let argument = match (specifier.conversion, specifier.index) {
            ('%' | 'n', _) => Some(&Item::NULL),
            (_, Some(index)) => arguments.get(index.wrapping_sub(1)),
            (_, None) => in_order.next(),
        };
        let text = specifier.convert(machine, argument.ok_or_else(invalid)?)?.ok_or_else(invalid)?;
        out.push_str(&specifier.pad(text));
    }
    machine.string(out + rest)
}

impl<'t> Specifier<'t> {
    fn read(rest: &mut &'t str) -> Option<Self> {
        let (before, after) = rest.split_at(rest.find(|c: char| c.is_ascii_alphabetic() || c == '%')?);
        *rest = &after[1..];
        let (index, before) = before.split_once('$').map_or((None, before), |(index, rest)| (Some(index), rest));
        let (before, precision) = before.split_once('.').map_or((before, None), |(rest, digits)| (rest, Some(digits)));
        let width = before.trim_start_matches(['-', '+', '0', ',']);
        Some(Self {
            index: index.map(str::parse).transpose().ok()?,
            flags: before.strip_suffix(width)?,
            width: if width.is_empty() { 0 } else { width.parse().ok()? },
            precision: precision.map(str::parse).transpose().ok()?,
            conversion: after.chars().next()?,
        })
    }

    /// `None` if the conversion is unknown or is not for this type.
    fn convert(&self, machine: &mut Machine<'_>, item: &Item) -> Result<Option<String>, Error> {
        let is_whole = item.width().is_some_and(|width| width <= Width::BigInteger);
        Ok(Some(match self.conversion {
            '%' => "%".to_owned(),
            'n' => "\n".to_owned(),
            'b' => (!matches!(item, Item::Plain(Value::Null | Value::Bool(false)))).to_string(),
            's' | 'c' => machine.text(item)?.chars().take(self.precision.unwrap_or(usize::MAX)).collect(),
            'S' => machine.text(item)?.to_uppercase(),
            _ if item.is_null() => "null".to_owned(),
            'd' if is_whole => self.decorate(&machine.text(item)?),
            'x' if is_whole => format!("{:x}", item.long()?),
            'X' if is_whole => format!("{:X}", item.long()?),
            'f' if item.width().is_some() => {
                let places = i64::try_from(self.precision.unwrap_or(6)).unwrap_or(i64::MAX);
                self.decorate(
                    &decimal::round(&number::exact(item.scalar()?)?, places, RoundingMode::HalfUp)?.to_plain_string(),
                )
            }
            _ => return Ok(None),
        }))
    }

    /// Adds the sign and the thousands separators that the flags ask for.
    fn decorate(&self, number: &str) -> String {
        let digits = number.trim_start_matches('-');
        let whole = digits.find('.').unwrap_or(digits.len());
        let mut out = String::from(if digits != number {
            "-"
        } else if self.flags.contains('+') {
            "+"
        } else {
            ""
        });
        for (position, digit) in digits.char_indices() {
            if self.flags.contains(',') && (1..whole).contains(&position) && (whole - position).is_multiple_of(3) {
                out.push(',');
            }
            out.push(digit);
        }
        out
    }

    fn pad(&self, mut text: String) -> String {
        let (at, fill) = match self.flags {
            flags if flags.contains('-') => (text.len(), " "),
            flags if flags.contains('0') => (usize::from(text.starts_with(['-', '+'])), "0"),
            _ => (0, " "),
        };
        text.insert_str(at, &fill.repeat(self.width.saturating_sub(string::length(&text))));
        text
    }
}
