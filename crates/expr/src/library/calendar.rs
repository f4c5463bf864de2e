//! `java.util.Calendar`

use jiff::{Unit, ZonedDateTime};

use super::{Answer, date};
use crate::{
    Error,
    eval::{Item, Machine},
};

struct Field {
    name: &'static str,
    /// The value of Java's constant.
    number: i32,
    unit: Unit,
    read: fn(&ZonedDateTime) -> i32,
}

const fn field(name: &'static str, number: i32, unit: Unit, read: fn(&ZonedDateTime) -> i32) -> Field {
    Field { name, number, unit, read }
}

static FIELDS: [Field; 12] = [
    field("YEAR", 1, Unit::Year, |time| time.year().into()),
    field("MONTH", 2, Unit::Month, |time| i32::from(time.month()) - 1),
    field("WEEK_OF_YEAR", 3, Unit::Week, |time| time.date().iso_week_date().week().into()),
    field("DATE", 5, Unit::Day, |time| time.day().into()),
    field("DAY_OF_MONTH", 5, Unit::Day, |time| time.day().into()),
    field("DAY_OF_YEAR", 6, Unit::Day, |time| time.day_of_year().into()),
    field("DAY_OF_WEEK", 7, Unit::Day, |time| time.weekday().to_sunday_one_offset().into()),
    field("HOUR", 10, Unit::Hour, |time| i32::from(time.hour()) % 12),
    field("HOUR_OF_DAY", 11, Unit::Hour, |time| time.hour().into()),
    field("MINUTE", 12, Unit::Minute, |time| time.minute().into()),
    field("SECOND", 13, Unit::Second, |time| time.second().into()),
    field("MILLISECOND", 14, Unit::Millisecond, |time| time.millisecond().into()),
];

const WEEKDAYS: [&str; 7] = ["SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY"];

pub(super) fn constant(name: &str) -> Option<Item> {
    let field = FIELDS.iter().find(|field| field.name == name).map(|field| field.number.into());
    field.or_else(|| WEEKDAYS.iter().position(|day| *day == name).map(|position| (position + 1).into()))
}

fn numbered(item: &Item) -> Result<&'static Field, Error> {
    let number = item.long()?;
    FIELDS.iter().find(|field| i64::from(field.number) == number).ok_or_else(|| item.is_not("a field of Calendar"))
}

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let &Item::Calendar(calendar) = receiver else { return Ok(None) };
    let instant = machine.heap[calendar];
    let time = instant.to_zoned_datetime(machine.context.zone());
    machine.heap[calendar] = match (method, arguments) {
        ("get", [field]) => return Ok(Some((numbered(field)?.read)(&time).into())),
        ("getTime", []) => return Ok(Some(instant.into())),
        ("getTimeInMillis", []) => return Ok(Some(instant.as_millisecond().into())),
        ("after" | "before" | "format", _) => return date::call(machine, &instant.into(), method, arguments),
        ("setTime", [date]) => date.instant()?,
        ("setTimeInMillis", [millis]) => date::from_millis(millis.long()?)?,
        ("add", [field, amount]) => date::shift(&time, amount.long()?, numbered(field)?.unit)?.timestamp(),
        ("set", [field, value]) => {
            let field = numbered(field)?;
            date::shift(&time, value.long()?.saturating_sub((field.read)(&time).into()), field.unit)?.timestamp()
        }
        _ => return Ok(None),
    };
    Ok(Some(Item::NULL))
}
