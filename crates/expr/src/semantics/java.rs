//! Java's truth, order and arithmetic, which convert nothing but one kind of number to another.

use std::cmp::Ordering;

use crate::{
    Error, Value,
    eval::{Item, Machine},
    library::exception,
    number::{Arithmetic, Width},
};

pub(super) fn truth(item: &Item) -> Result<bool, Error> {
    match item {
        Item::Plain(Value::Bool(truth)) => Ok(*truth),
        _ => Err(item.is_not("a boolean")),
    }
}

pub(super) fn compare(machine: &mut Machine<'_>, a: &Item, b: &Item) -> Result<Ordering, Error> {
    refuse_null(a, b)?;
    machine.compare(a, b)
}

pub(super) fn refuse_null(a: &Item, b: &Item) -> Result<(), Error> {
    match a.is_null() || b.is_null() {
        true => Err(Error::thrown(exception::NULL_POINTER, "an operand is null; is a variable not set?")),
        false => Ok(()),
    }
}

pub(super) fn arithmetic(machine: &mut Machine<'_>, operator: Arithmetic, a: &Item, b: &Item) -> Result<Item, Error> {
    if operator == Arithmetic::Add && (a.as_str().is_some() || b.as_str().is_some()) {
        return machine.join(&[a.clone(), b.clone()], "");
    }
    refuse_null(a, b)?;
    let width = |item: &Item| item.width().ok_or_else(|| item.is_not("a number"));
    let width: Width = width(a)?.max(width(b)?);
    machine.number(width.apply(operator, a.scalar()?, b.scalar()?)?)
}
