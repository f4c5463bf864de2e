//! Casts, `as` and `instanceof`.

use super::{Class, Kind, exception};
use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::{self, Width},
};

/// The class that Java would report, where a script can name it.
pub(super) fn class_of(item: &Item) -> Option<&'static Class> {
    Class::named(match item {
        Item::Plain(Value::Bool(_)) => "Boolean",
        Item::Plain(Value::Short(_)) => "Short",
        Item::Plain(Value::Int(_)) => "Integer",
        Item::Plain(Value::Long(_)) => "Long",
        Item::Plain(Value::Double(_)) => "Double",
        Item::Plain(Value::Decimal(_)) => "BigDecimal",
        Item::Plain(Value::BigInteger(_)) => "BigInteger",
        Item::Plain(Value::Text(_)) => "String",
        Item::Plain(Value::Date(_)) => "Date",
        Item::Plain(Value::LocalDate(_)) => "LocalDate",
        Item::Plain(Value::LocalDateTime(_)) => "LocalDateTime",
        Item::List(_) | Item::Range(_) => "ArrayList",
        Item::Map(_) => "LinkedHashMap",
        Item::Set(_) => "LinkedHashSet",
        Item::Entry(_) => "Entry",
        Item::Closure(_) => "Closure",
        Item::Builder(_) => "StringBuilder",
        Item::Calendar(_) => "Calendar",
        Item::DateFormat(_) => "SimpleDateFormat",
        Item::Matcher(_) => "Matcher",
        Item::Pattern(_) => "Pattern",
        Item::Instant(_) => "Instant",
        Item::Zone(_) => "TimeZone",
        Item::Exception(error) => return exception::class_of(error),
        Item::Class(class) => return Some(class),
        _ => return None,
    })
}

pub(super) fn is_instance(item: &Item, class: &Class) -> bool {
    match (class.kind, item) {
        (Kind::Object, _) => !item.is_null(),
        (Kind::Number, _) => item.width().is_some(),
        (Kind::Collection, _) => item.is_collection(),
        (Kind::Utility, _) => matches!(item, Item::Unit(_) | Item::Rounding(_)),
        (Kind::Exception(_), Item::Exception(error)) => exception::is_instance(error, class),
        // Checked first because typed locals ask on every assignment.
        (Kind::Numeric(width), Item::Plain(value)) => {
            Width::of(value) == Some(width) && !matches!(value, Value::Short(_))
        }
        (Kind::String, _) => item.as_str().is_some(),
        (kind, _) => class_of(item).is_some_and(|own| own.kind == kind),
    }
}

impl Machine<'_> {
    /// `item as class`, which is also what a cast and a typed local do.
    pub fn convert(&mut self, item: &Item, class: &Class) -> Result<Item, Error> {
        if is_instance(item, class) || (item.is_null() && !class.is_primitive()) {
            return Ok(item.clone());
        }
        match (class.kind, item) {
            (Kind::Boolean, _) => self.truth(item).map(Item::from),
            (Kind::String, _) => self.text(item).map(Item::from),
            (Kind::Numeric(width), Item::Plain(Value::Text(text))) => self.number(width.parse(text.trim())?),
            (Kind::Numeric(width), Item::Plain(value)) if item.width().is_some() => self.number(width.cast(value)?),
            (Kind::Short, Item::Plain(Value::Text(text))) => {
                Ok((number::long(&Width::Int.parse(text.trim())?)? as i16).into())
            }
            (Kind::Short, _) if item.width().is_some() => Ok((item.long()? as i16).into()),
            (Kind::List, Item::Plain(Value::Bytes(_))) => Ok(item.clone()),
            (Kind::List, _) if item.is_collection() => self.items(item).and_then(|items| self.list(items)),
            (Kind::Set, _) if item.is_collection() => self.items(item).and_then(|items| self.set(items)),
            (Kind::Date, Item::Instant(instant)) => Ok((*instant).into()),
            (Kind::Instant, Item::Plain(Value::Date(instant))) => Ok(Item::Instant(*instant)),
            _ => {
                let message = format_args!("cannot convert {} to {}", item.described(), class.simple_name());
                Err(Error::thrown(exception::CLASS_CAST, message))
            }
        }
    }
}
