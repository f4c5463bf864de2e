//! Dates: `java.util.Date`, Joda's `DateTime`, and the instant and local types of `java.time`.
//!
//! They share one set of methods, and a result has the type of its receiver.

use jiff::{Span, Timestamp, Unit, ZonedDateTime, civil, tz::TimeZone};

use super::{Answer, Kind, date_format, exception};
use crate::{
    DatePattern, Error, Value,
    eval::{Item, Machine},
};

pub(super) fn invalid(why: impl ToString) -> Error {
    Error::thrown(exception::ILLEGAL_ARGUMENT, why)
}

/// Java's dates count whole milliseconds.
pub(super) fn now(machine: &Machine<'_>) -> Result<Timestamp, Error> {
    from_millis(machine.context.now().as_millisecond())
}

pub(super) fn from_millis(millis: i64) -> Result<Timestamp, Error> {
    Timestamp::from_millisecond(millis).map_err(invalid)
}

/// `DAYS` of `ChronoUnit`, or the `Days` of `plusDays`.
pub(super) fn unit_named(name: &str) -> Option<Unit> {
    let units = [
        ("years", Unit::Year),
        ("months", Unit::Month),
        ("weeks", Unit::Week),
        ("days", Unit::Day),
        ("hours", Unit::Hour),
        ("minutes", Unit::Minute),
        ("seconds", Unit::Second),
        ("millis", Unit::Millisecond),
    ];
    units.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, unit)| unit)
}

pub(super) fn shift(time: &ZonedDateTime, amount: i64, unit: Unit) -> Result<ZonedDateTime, Error> {
    let span = match unit {
        Unit::Year => Span::new().try_years(amount),
        Unit::Month => Span::new().try_months(amount),
        Unit::Week => Span::new().try_weeks(amount),
        Unit::Day => Span::new().try_days(amount),
        Unit::Hour => Span::new().try_hours(amount),
        Unit::Minute => Span::new().try_minutes(amount),
        Unit::Second => Span::new().try_seconds(amount),
        _ => Span::new().try_milliseconds(amount),
    };
    span.and_then(|span| time.checked_add(span)).map_err(invalid)
}

/// Any date as a time in a zone. Local ones are placed in UTC, where no hour is skipped.
fn zoned(machine: &Machine<'_>, date: &Item) -> Result<ZonedDateTime, Error> {
    match date {
        Item::Plain(Value::LocalDate(day)) => day.to_zoned_datetime(TimeZone::UTC).map_err(invalid),
        Item::Plain(Value::LocalDateTime(time)) => time.to_zoned_datetime(TimeZone::UTC).map_err(invalid),
        Item::Calendar(calendar) => Ok(machine.heap[*calendar].to_zoned_datetime(machine.context.zone())),
        _ => Ok(date.instant()?.to_zoned_datetime(machine.context.zone())),
    }
}

fn kind_of(date: &Item) -> Kind {
    match date {
        Item::Plain(Value::LocalDate(_)) => Kind::LocalDate,
        Item::Plain(Value::LocalDateTime(_)) => Kind::LocalDateTime,
        Item::Instant(_) => Kind::Instant,
        _ => Kind::Date,
    }
}

fn of_kind(kind: Kind, time: &ZonedDateTime) -> Item {
    match kind {
        Kind::LocalDate => time.date().into(),
        Kind::LocalDateTime => time.datetime().into(),
        Kind::Instant => Item::Instant(time.timestamp()),
        _ => time.timestamp().into(),
    }
}

/// Writes a date in `zone`, or else in the context's.
pub(super) fn format(
    machine: &mut Machine<'_>,
    date: &Item,
    pattern: &DatePattern,
    zone: Option<&TimeZone>,
) -> Result<Item, Error> {
    let time =
        if date.width().is_some() { zoned(machine, &from_millis(date.long()?)?.into()) } else { zoned(machine, date) }?;
    let is_local = matches!(kind_of(date), Kind::LocalDate | Kind::LocalDateTime);
    machine.budget.spend(pattern.source().len())?;
    machine.string(pattern.format(time.timestamp(), zone.filter(|_| !is_local).unwrap_or(time.time_zone())))
}

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let (time, kind) = (zoned(machine, receiver)?, kind_of(receiver));
    let here = |zone: Option<&Item>| match zone {
        Some(Item::Zone(zone)) => zone.clone(),
        _ => machine.context.zone(),
    };
    Ok(Some(match (method, arguments) {
        _ if let Some(shifted) = arithmetic(&time, method, arguments)? => of_kind(kind, &shifted),
        (_, []) if let Some(field) = field(&time, kind, method) => field,
        ("minus", [other]) => (time.date() - zoned(machine, other)?.date()).get_days().into(),
        ("after" | "isAfter", [other]) => (time.timestamp() > zoned(machine, other)?.timestamp()).into(),
        ("before" | "isBefore", [other]) => (time.timestamp() < zoned(machine, other)?.timestamp()).into(),
        ("isEqual", [other]) => (time.timestamp() == zoned(machine, other)?.timestamp()).into(),
        ("clearTime" | "withTimeAtStartOfDay", []) => of_kind(kind, &time.start_of_day().map_err(invalid)?),
        ("withDayOfMonth", [day]) => of_kind(kind, &time.with().day(narrow(day)?).build().map_err(invalid)?),
        ("clone", []) => receiver.clone(),
        ("toLocalDate", []) => time.date().into(),
        ("toLocalDateTime" | "atStartOfDay", []) => time.datetime().into(),
        ("toCalendar", []) => Item::Calendar(machine.allocate(time.timestamp())?),
        ("toDate" | "toInstant" | "atZone" | "atStartOfDay", [] | [Item::Zone(_)]) => {
            let placed = here(arguments.first()).to_timestamp(time.datetime()).map_err(invalid);
            let instant = receiver.as_instant().map_or(placed, Ok)?;
            if method == "toDate" { instant.into() } else { Item::Instant(instant) }
        }
        ("format" | "toString", [Item::DateFormat(_)]) => {
            machine.call(&arguments[0], "format", std::slice::from_ref(receiver))?
        }
        ("format" | "toString", [pattern, zone @ ..]) if matches!(zone, [] | [Item::Zone(_)]) => {
            let zone = here(zone.first());
            let pattern = DatePattern::parse_pattern(&machine.text(pattern)?)?;
            format(machine, receiver, &pattern, Some(&zone))?
        }
        _ => return Ok(None),
    }))
}

/// `plusDays(2)`, `minus(3, ChronoUnit.HOURS)`, and Groovy's `date + 1`, which counts days.
fn arithmetic(time: &ZonedDateTime, method: &str, arguments: &[Item]) -> Result<Option<ZonedDateTime>, Error> {
    let (sign, name) = match (method.strip_prefix("plus"), method.strip_prefix("minus")) {
        (Some(name), _) => (1, name),
        (_, Some(name)) => (-1, name),
        _ => return Ok(None),
    };
    let (amount, unit) = match (name, arguments) {
        ("", [amount]) if amount.width().is_some() => (amount, Unit::Day),
        ("", [amount, Item::Unit(unit)]) => (amount, *unit),
        (_, [amount]) if let Some(unit) = unit_named(name) => (amount, unit),
        _ => return Ok(None),
    };
    shift(time, amount.long()?.saturating_mul(sign), unit).map(Some)
}

fn field(time: &ZonedDateTime, kind: Kind, getter: &str) -> Option<Item> {
    Some(Item::from(match (getter, kind) {
        ("getTime" | "getMillis" | "toEpochMilli", Kind::Date | Kind::Instant) => {
            return Some(time.timestamp().as_millisecond().into());
        }
        ("getEpochSecond", Kind::Instant) => return Some(time.timestamp().as_second().into()),
        ("getYear", Kind::Date) => i32::from(time.year()) - 1900,
        ("getMonth", Kind::Date) => i32::from(time.month()) - 1,
        ("getDay", Kind::Date) => time.weekday().to_sunday_zero_offset().into(),
        ("getYear", _) => time.year().into(),
        ("getMonthValue" | "getMonthOfYear", _) => time.month().into(),
        ("getDayOfMonth" | "getDate", _) => time.day().into(),
        ("getDayOfYear", _) => time.day_of_year().into(),
        ("getDayOfWeek", Kind::Instant) => time.weekday().to_monday_one_offset().into(),
        ("getHour" | "getHours" | "getHourOfDay", _) => time.hour().into(),
        ("getMinute" | "getMinutes" | "getMinuteOfHour", _) => time.minute().into(),
        ("getSecond" | "getSeconds" | "getSecondOfMinute", _) => time.second().into(),
        ("lengthOfMonth", _) => time.days_in_month().into(),
        _ => return None,
    }))
}

/// `ChronoUnit.DAYS.between(a, b)`
pub(super) fn on_unit(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let (&Item::Unit(unit), "between", [from, to]) = (receiver, method, arguments) else { return Ok(None) };
    let span = zoned(machine, from)?.until((unit, &zoned(machine, to)?)).map_err(invalid)?;
    let whole_units: i64 = match unit {
        Unit::Year => span.get_years().into(),
        Unit::Month => span.get_months().into(),
        Unit::Week => span.get_weeks().into(),
        Unit::Day => span.get_days().into(),
        Unit::Hour => span.get_hours().into(),
        Unit::Minute => span.get_minutes(),
        Unit::Second => span.get_seconds(),
        _ => span.get_milliseconds(),
    };
    Ok(Some(whole_units.into()))
}

pub(super) fn statics(machine: &mut Machine<'_>, kind: Kind, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (kind, method, arguments) {
        (_, "now", []) => of_kind(kind, &now(machine)?.to_zoned_datetime(machine.context.zone())),
        (_, "now", [Item::Zone(zone)]) => of_kind(kind, &now(machine)?.to_zoned_datetime(zone.clone())),
        (_, "from", [instant]) => instant.instant()?.into(),
        (_, "ofEpochMilli", [millis]) => Item::Instant(from_millis(millis.long()?)?),
        (Kind::Date, "parse", [pattern, text]) => {
            let format = date_format::DateFormat::create(machine, pattern)?;
            machine.call(&format, "parse", std::slice::from_ref(text))?
        }
        (_, "parse", [text, Item::DateFormat(format)]) => {
            let (text, zone) =
                (machine.text(text)?, if kind == Kind::Instant { machine.context.zone() } else { TimeZone::UTC });
            of_kind(kind, &machine.heap[*format].pattern.parse(&text, &zone)?.to_zoned_datetime(zone))
        }
        (Kind::Instant, "parse", [text]) => Item::Instant(machine.text(text)?.parse().map_err(invalid)?),
        (Kind::LocalDate, "parse", [text]) => Value::LocalDate(machine.text(text)?.parse().map_err(invalid)?).into(),
        (Kind::LocalDateTime, "parse", [text]) => {
            Value::LocalDateTime(machine.text(text)?.parse().map_err(invalid)?).into()
        }
        (_, "of", [year, month, day, clock @ ..]) => {
            let [hour, minute, second] = [0, 1, 2].map(|position| clock.get(position).map_or(Ok(0), narrow));
            let time = civil::DateTime::new(narrow(year)?, narrow(month)?, narrow(day)?, hour?, minute?, second?, 0);
            of_kind(kind, &time.and_then(|time| time.to_zoned_datetime(TimeZone::UTC)).map_err(invalid)?)
        }
        _ => return Ok(None),
    }))
}

fn narrow<T: TryFrom<i64>>(field: &Item) -> Result<T, Error> {
    T::try_from(field.long()?).map_err(|_| field.is_not("a part of a date"))
}
