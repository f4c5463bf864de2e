//! The classes, methods and functions that expressions and scripts can use.
//!
//! Each file answers for one kind of receiver, by matching on a method's name and arguments.

mod calendar;
mod class;
mod construct;
mod convert;
mod date;
mod date_format;
pub(crate) mod exception;
mod format;
mod function;
mod iteration;
mod json;
mod list;
mod map;
mod math;
mod member;
mod numbers;
mod object;
mod pattern;
mod sequence;
mod statics;
mod string;
mod string_builder;
mod variable_function;

pub(crate) use class::{Class, Kind};
pub(crate) use date_format::DateFormat;
pub(crate) use function::Function;
pub(crate) use pattern::{Matcher, Pattern, Regexes};

use crate::{
    Error, Value,
    eval::{Item, Machine},
};

/// A method's result, or `None` if there is no method of that name for those arguments.
type Answer = Result<Option<Item>, Error>;

type Methods = fn(&mut Machine<'_>, &Item, &str, &[Item]) -> Answer;

/// A call takes about as much stack as this many operations.
const CALL_LEVELS: usize = 2;

/// Where to look for a method of `receiver`, in order, before those that every object has.
fn methods_of(receiver: &Item) -> &'static [Methods] {
    match receiver {
        Item::Plain(Value::Text(_)) => &[string::call, pattern::on_string, json::call],
        Item::Plain(Value::Date(_) | Value::LocalDate(_) | Value::LocalDateTime(_)) | Item::Instant(_) => &[date::call],
        Item::Plain(_) if receiver.width().is_some() => &[iteration::count, numbers::call, json::call],
        Item::Plain(Value::Bool(_) | Value::Null) | Item::Missing => &[json::call],
        Item::Plain(Value::Bytes(_)) | Item::Range(_) => &[iteration::call, sequence::call],
        Item::List(_) => &[iteration::call, json::call, list::call, sequence::call],
        Item::Set(_) => &[iteration::call, list::on_set, sequence::call],
        Item::Map(_) => &[iteration::call, json::call, map::call],
        Item::Entry(_) => &[map::on_entry],
        Item::Builder(_) => &[string_builder::call],
        Item::Calendar(_) => &[calendar::call],
        Item::DateFormat(_) => &[date_format::call],
        Item::Unit(_) => &[date::on_unit],
        Item::Pattern(_) | Item::Matcher(_) => &[pattern::call, iteration::call],
        Item::Exception(_) => &[exception::call],
        Item::Class(_) => &[statics::call],
        _ => &[],
    }
}

impl Machine<'_> {
    pub fn call(&mut self, receiver: &Item, method: &str, arguments: &[Item]) -> Result<Item, Error> {
        self.try_call(receiver, method, arguments)?.ok_or_else(|| no_such_method(receiver, method, arguments))
    }

    fn try_call(&mut self, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
        self.nested(CALL_LEVELS, |machine| {
            machine.budget.scan(receiver.length() + arguments.iter().map(Item::length).sum::<usize>())?;
            for methods in methods_of(receiver) {
                if let Some(result) = methods(machine, receiver, method, arguments)? {
                    return Ok(Some(result));
                }
            }
            object::call(machine, receiver, method, arguments)
        })
    }
}

fn no_such_method(receiver: &Item, method: &str, arguments: &[Item]) -> Error {
    if receiver.is_null() {
        return Error::thrown(exception::NULL_POINTER, format_args!("cannot call `{method}` on null"));
    }
    let (receiver, arguments) = (receiver.described(), described(arguments));
    Error::thrown(exception::MISSING_METHOD, format_args!("{receiver} has no method `{method}` that takes {arguments}"))
}

fn described(arguments: &[Item]) -> String {
    match arguments {
        [] => "no arguments".to_owned(),
        _ => arguments.iter().map(Item::described).collect::<Vec<_>>().join(" and "),
    }
}

fn out_of_bounds(index: i64, length: usize) -> Error {
    Error::thrown(exception::INDEX_OUT_OF_BOUNDS, format_args!("index {index} is out of bounds for length {length}"))
}

/// `index` as a position below `length`.
fn position(index: i64, length: usize) -> Result<usize, Error> {
    usize::try_from(index).ok().filter(|position| *position < length).ok_or_else(|| out_of_bounds(index, length))
}

/// `from..to` as positions within `length`.
fn span(from: i64, to: i64, length: usize) -> Result<std::ops::Range<usize>, Error> {
    let bound = |index, least| {
        usize::try_from(index)
            .ok()
            .filter(|at| (least..=length).contains(at))
            .ok_or_else(|| out_of_bounds(index, length))
    };
    let start = bound(from, 0)?;
    Ok(start..bound(to, start)?)
}

/// A position as `indexOf` gives it.
fn found_at(position: Option<usize>) -> Item {
    position.map_or(Item::from(-1), Item::from)
}
