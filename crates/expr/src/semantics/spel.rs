//! The comparisons and arithmetic of approval flows, where numbers are often money and often come as text.

use std::cmp::Ordering;

use super::{Division, java, juel};
use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::{self, Arithmetic, Width, decimal},
};

pub(super) fn equal(machine: &mut Machine<'_>, a: &Item, b: &Item) -> Result<bool, Error> {
    match (beside(a, b), beside(b, a)) {
        (Ok(a), Ok(b)) => juel::equal(machine, &a, &b),
        _ => Ok(false),
    }
}

/// A missing amount must not pass for a small one, so null has no order.
pub(super) fn compare(machine: &mut Machine<'_>, a: &Item, b: &Item) -> Result<Option<Ordering>, Error> {
    java::refuse_null(a, b)?;
    juel::compare(machine, &beside(a, b)?, &beside(b, a)?)
}

pub(super) fn arithmetic(
    machine: &mut Machine<'_>,
    division: Division,
    operator: Arithmetic,
    a: &Item,
    b: &Item,
) -> Result<Item, Error> {
    if operator == Arithmetic::Add && (a.as_str().is_some() || b.as_str().is_some()) {
        return java::arithmetic(machine, operator, a, b);
    }
    java::refuse_null(a, b)?;
    let (a, b) = (numeric(a)?, numeric(b)?);
    let is_whole = Width::common(&a, &b).is_some_and(|width| width <= Width::BigInteger);
    machine.number(match operator {
        Arithmetic::Divide if !is_whole || division == Division::Exact => {
            decimal::divide_as_groovy(&number::exact(&a)?, &number::exact(&b)?)?.into()
        }
        _ if is_whole => narrowed(Width::BigInteger.apply(operator, &a, &b)?),
        _ => Width::Decimal.apply(operator, &a, &b)?,
    })
}

/// Text is read as a number when it is compared with one.
fn beside(item: &Item, other: &Item) -> Result<Item, Error> {
    match item.as_str().and(other.width()) {
        Some(_) => numeric(item).map(Item::Plain),
        None => Ok(item.clone()),
    }
}

fn numeric(item: &Item) -> Result<Value, Error> {
    match item.as_str() {
        Some(text) => Width::Decimal.parse(text.trim()).map_err(|_| item.is_not("a number")),
        None => item.scalar().cloned(),
    }
}

fn narrowed(whole: Value) -> Value {
    number::long(&whole).ok().map(Value::Long).filter(|long| long.same_as(&whole)).unwrap_or(whole)
}
