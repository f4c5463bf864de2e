//! JUEL's coercions.

use std::{borrow::Cow, cmp::Ordering};

use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::{self, Arithmetic, Width},
};

pub(super) fn truth(item: &Item) -> Result<bool, Error> {
    match item {
        Item::Plain(Value::Null) => Ok(false),
        Item::Plain(Value::Bool(truth)) => Ok(*truth),
        Item::Plain(Value::Text(text)) => Ok(text.eq_ignore_ascii_case("true")),
        _ => Err(item.is_not("a boolean")),
    }
}

pub(super) fn equal(machine: &mut Machine<'_>, a: &Item, b: &Item) -> Result<bool, Error> {
    if a.is_null() || b.is_null() {
        return Ok(a.is_null() && b.is_null());
    }
    if let Some(ordering) = compare_numbers(machine, a, b)? {
        return Ok(ordering.is_eq());
    }
    if [a, b].iter().any(|side| matches!(side, Item::Plain(Value::Bool(_)))) {
        return Ok(truth(a)? == truth(b)?);
    }
    if a.as_str().is_some() || b.as_str().is_some() {
        return Ok(machine.text(a)? == machine.text(b)?);
    }
    machine.equal(a, b)
}

/// `None` if one side is null and the other is not.
pub(super) fn compare(machine: &mut Machine<'_>, a: &Item, b: &Item) -> Result<Option<Ordering>, Error> {
    if a.is_null() || b.is_null() {
        return Ok((a.is_null() && b.is_null()).then_some(Ordering::Equal));
    }
    if let Some(ordering) = compare_numbers(machine, a, b)? {
        return Ok(Some(ordering));
    }
    if a.as_str().is_some() || b.as_str().is_some() {
        let (a, b) = (machine.text(a)?.into(), machine.text(b)?.into());
        return machine.compare(&a, &b).map(Some);
    }
    machine.compare(a, b).map(Some)
}

/// `None` if neither side is a number.
fn compare_numbers(machine: &mut Machine<'_>, a: &Item, b: &Item) -> Result<Option<Ordering>, Error> {
    let widths = [a.width(), b.width()];
    let ladder = [Width::Decimal, Width::Double, Width::BigInteger, Width::Long, Width::Int];
    let Some(width) = ladder.into_iter().find(|width| widths.contains(&Some(*width))) else { return Ok(None) };
    let width = width.max(Width::Long);
    machine.budget.scan(a.length() + b.length())?;
    width.compare(&*coerce(a.scalar()?, width)?, &*coerce(b.scalar()?, width)?).map(Some)
}

pub(super) fn arithmetic(operator: Arithmetic, a: &Value, b: &Value) -> Result<Value, Error> {
    if a.is_null() && b.is_null() {
        return Ok(Value::Long(0));
    }
    let either = |width| Width::of(a) == Some(width) || Width::of(b) == Some(width);
    let (decimal, big, floating) =
        (either(Width::Decimal), either(Width::BigInteger), is_floating(a) || is_floating(b));
    let width = match operator {
        Arithmetic::Divide if decimal || big => Width::Decimal,
        Arithmetic::Divide => Width::Double,
        Arithmetic::Remainder if decimal || floating => Width::Double,
        _ if decimal || (floating && big) => Width::Decimal,
        _ if floating => Width::Double,
        _ if big => Width::BigInteger,
        _ => Width::Long,
    };
    width.apply(operator, &*coerce(a, width)?, &*coerce(b, width)?)
}

pub(super) fn negate(value: &Value) -> Result<Value, Error> {
    number::negate(&*coerce(value, if is_floating(value) { Width::Double } else { Width::Long })?)
}

fn is_floating(value: &Value) -> bool {
    matches!(value, Value::Double(_)) || value.as_str().is_some_and(|text| text.contains(['.', 'e', 'E']))
}

/// Reads a string as a number of this width. Null and the empty string are zero.
fn coerce(value: &Value, width: Width) -> Result<Cow<'_, Value>, Error> {
    match value {
        Value::Null => Ok(Cow::Owned(Value::Long(0))),
        Value::Text(text) if text.is_empty() => Ok(Cow::Owned(Value::Long(0))),
        Value::Text(text) => width.parse(text).map(Cow::Owned).map_err(|error| match error {
            Error::Limit(_) => error,
            _ if width > Width::BigInteger => number::not_a_number(value),
            _ => Error::failed(format_args!("expected a whole number, found {}", value.described())),
        }),
        _ => Ok(Cow::Borrowed(value)),
    }
}
