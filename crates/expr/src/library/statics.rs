//! Static methods and constants. The table of classes says which class has which.

use std::f64::consts;

use super::{Answer, Class, Kind, calendar, date, date_format, format, json, math, numbers, pattern};
use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::Width,
    random,
};

pub(super) fn constant(class: &'static Class, name: &str) -> Answer {
    if !class.has_static(name) {
        return Ok(None);
    }
    Ok(Some(match (class.kind, name) {
        (Kind::Calendar, _) => return Ok(calendar::constant(name)),
        (Kind::Numeric(Width::Int), "MAX_VALUE") => i32::MAX.into(),
        (Kind::Numeric(Width::Int), "MIN_VALUE") => i32::MIN.into(),
        (Kind::Numeric(Width::Long), "MAX_VALUE") => i64::MAX.into(),
        (Kind::Numeric(Width::Long), "MIN_VALUE") => i64::MIN.into(),
        (Kind::Numeric(Width::Double), "MAX_VALUE") => f64::MAX.into(),
        (Kind::Numeric(width), "ZERO") => width.parse("0")?.into(),
        (Kind::Numeric(width), "ONE") => width.parse("1")?.into(),
        (Kind::Numeric(width), "TEN") => width.parse("10")?.into(),
        (_, "TRUE") => true.into(),
        (_, "FALSE") => false.into(),
        (_, "PI") => consts::PI.into(),
        (_, "E") => consts::E.into(),
        // The streams can only print, so their class stands for them.
        (_, "out" | "err") => Item::Class(class),
        _ => return Ok(numbers::rounding_named(name).map(Item::Rounding).or(date::unit_named(name).map(Item::Unit))),
    }))
}

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let Item::Class(class) = receiver else { return Ok(None) };
    Ok(Some(match (class.simple_name(), method, arguments) {
        (_, "getName", []) => class.name.into(),
        (_, "getSimpleName", []) => class.simple_name().into(),
        (_, "parseText", [text]) if class.kind == Kind::JsonParser => json::slurp(machine, text)?,
        ("System", _, _) => return system(machine, method, arguments),
        _ if !class.has_static(method) => return Ok(None),
        ("Math", "random", []) => random::fraction(machine.context)?.into(),
        ("UUID", "randomUUID", []) => Item::Plain(random::uuid(machine.context)?),
        ("Math", ..) => return math::call(machine, method, arguments),
        ("JsonOutput" | "Spin", ..) => return json::statics(machine, method, arguments),
        ("Pattern", ..) => return pattern::statics(machine, method, arguments),
        ("DateTimeFormatter" | "TimeZone" | "ZoneId", ..) => return date_format::statics(machine, method, arguments),
        ("Calendar", "getInstance", []) => {
            date::now(machine).and_then(|now| machine.allocate(now)).map(Item::Calendar)?
        }
        ("Date" | "Instant" | "DateTime" | "LocalDate" | "LocalDateTime", ..) => {
            return date::statics(machine, class.kind, method, arguments);
        }
        ("List" | "Set" | "Map" | "Arrays" | "Collections" | "Collectors", ..) => {
            return collections(machine, class.kind, method, arguments);
        }
        _ => return scalars(machine, class, method, arguments),
    }))
}

fn system(machine: &mut Machine<'_>, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (method, arguments) {
        ("currentTimeMillis", []) => machine.context.now().as_millisecond().into(),
        ("lineSeparator", []) => "\n".into(),
        _ => return super::Function::printing(method).map(|print| print.call(machine, arguments)).transpose(),
    }))
}

fn scalars(machine: &mut Machine<'_>, class: &'static Class, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (class.kind, method, arguments) {
        (_, "toString", [item]) | (Kind::String, "valueOf", [item]) => machine.text(item)?.into(),
        (Kind::String, "format", [template, rest @ ..]) => format::format(machine, template, rest)?,
        (Kind::String, "join", [separator, rest @ ..]) => {
            let (separator, items) = (machine.text(separator)?, spread(machine, rest)?);
            machine.join(&items, &separator)?
        }
        (Kind::Numeric(Width::Decimal), "valueOf", [double @ Item::Plain(Value::Double(_))]) => {
            Width::Decimal.parse(&machine.text(double)?)?.into()
        }
        (_, "max" | "min", _) => return math::call(machine, method, arguments),
        (_, "compare", [a, b]) => (machine.compare(a, b)? as i32).into(),
        (_, "equals", [a, b]) => machine.equal(a, b)?.into(),
        (_, "isNull", [item]) => item.is_null().into(),
        (_, "nonNull", [item]) => (!item.is_null()).into(),
        (Kind::Numeric(width), _, [Item::Plain(Value::Null)]) => width.parse("null")?.into(),
        _ if method == "valueOf" || method.starts_with("parse") => machine.construct(class, arguments)?,
        _ => return Ok(None),
    }))
}

fn collections(machine: &mut Machine<'_>, kind: Kind, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (kind, method, arguments) {
        (Kind::Set, "of", _) => machine.set(arguments.to_vec())?,
        (Kind::Map, "of", _) | (_, "emptyMap" | "singletonMap", _) if arguments.len().is_multiple_of(2) => {
            machine.map(arguments.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())))?
        }
        (Kind::List, "of", _) | (_, "emptyList" | "singletonList", _) => machine.list(arguments.to_vec())?,
        (_, "asList", _) => spread(machine, arguments).and_then(|items| machine.list(items))?,
        (_, "reverse", [list]) => machine.call(list, method, &[true.into()])?,
        (_, "sort" | "max" | "min" | "toString", [list, rest @ ..]) => machine.call(list, method, rest)?,
        // A collector is the method call that finishes a stream: its name, then its arguments.
        (_, "toList" | "toSet", []) => machine.list(vec![method.into()])?,
        (_, "joining", _) => machine.list([&["join".into()], arguments].concat())?,
        _ => return Ok(None),
    }))
}

/// Variable arguments, which may also be given as one list.
pub(super) fn spread(machine: &mut Machine<'_>, arguments: &[Item]) -> Result<Vec<Item>, Error> {
    match arguments {
        [only] if only.is_collection() => machine.items(only),
        _ => Ok(arguments.to_vec()),
    }
}
