//! `new`

use super::{Answer, Class, DateFormat, Kind, date, described, exception, string};
use crate::{
    Error, Value,
    eval::{Item, Machine},
};

impl Machine<'_> {
    pub fn construct(&mut self, class: &'static Class, arguments: &[Item]) -> Result<Item, Error> {
        construct(self, class, arguments)?.ok_or_else(|| {
            let message =
                format_args!("{} has no constructor that takes {}", class.simple_name(), described(arguments));
            Error::thrown(exception::MISSING_METHOD, message)
        })
    }
}

fn construct(machine: &mut Machine<'_>, class: &'static Class, arguments: &[Item]) -> Answer {
    let is_capacity = |size: &Item| size.width().is_some();
    Ok(Some(match (class.kind, arguments) {
        (Kind::Exception(_), _) => return exception::construct(machine, class, arguments),
        (Kind::List | Kind::Set | Kind::Map | Kind::StringBuilder, [size]) if is_capacity(size) => {
            return construct(machine, class, &[]);
        }
        (Kind::List, []) => machine.list(Vec::new())?,
        (Kind::List, [items]) => machine.items(items).and_then(|items| machine.list(items))?,
        (Kind::Set, []) => machine.set(Vec::new())?,
        (Kind::Set, [items]) => machine.items(items).and_then(|items| machine.set(items))?,
        (Kind::Map, []) => machine.map([])?,
        (Kind::Map, [Item::Map(map)]) => machine.entries(*map).and_then(|entries| machine.map(entries))?,
        (Kind::String, []) => "".into(),
        (Kind::String, [Item::Plain(Value::Bytes(bytes)), charset @ ..]) => {
            string::require_utf8(machine, charset)?;
            machine.string(String::from_utf8_lossy(bytes))?
        }
        (Kind::Boolean, [value]) => machine.text(value)?.eq_ignore_ascii_case("true").into(),
        (Kind::String | Kind::Short | Kind::Numeric(_), [value]) => machine.convert(value, class)?,
        (Kind::StringBuilder, [] | [_]) => {
            let builder = Item::Builder(machine.allocate(String::new())?);
            arguments
                .iter()
                .try_fold(builder, |builder, text| machine.call(&builder, "append", std::slice::from_ref(text)))?
        }
        (Kind::Date, []) => date::now(machine)?.into(),
        (Kind::Date, [millis]) => date::from_millis(millis.long()?)?.into(),
        (Kind::Instant, []) => Item::Instant(date::now(machine)?),
        (Kind::Instant, [Item::Plain(Value::Date(instant))]) => Item::Instant(*instant),
        (Kind::Instant, [millis]) => Item::Instant(date::from_millis(millis.long()?)?),
        (Kind::DateFormat, [pattern]) => DateFormat::create(machine, pattern)?,
        // A parser keeps nothing, so its class can stand for it.
        (Kind::JsonParser, []) => Item::Class(class),
        _ => return Ok(None),
    }))
}
