//! `SimpleDateFormat`, `DateTimeFormatter` and time zones.

use jiff::tz::TimeZone;

use super::{Answer, date};
use crate::{
    DatePattern, Error,
    eval::{Item, Machine},
};

#[derive(Clone)]
pub(crate) struct DateFormat {
    pub(super) pattern: DatePattern,
    zone: TimeZone,
}

impl DateFormat {
    pub(super) fn create(machine: &mut Machine<'_>, pattern: &Item) -> Result<Item, Error> {
        let pattern = machine.text(pattern)?;
        machine.budget.build_items(pattern.len())?;
        let format = Self { pattern: DatePattern::parse_pattern(&pattern)?, zone: machine.context.zone() };
        machine.allocate(format).map(Item::DateFormat)
    }
}

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let &Item::DateFormat(id) = receiver else { return Ok(None) };
    let DateFormat { pattern, zone } = machine.heap[id].clone();
    Ok(Some(match (method, arguments) {
        ("format", [date]) => date::format(machine, date, &pattern, Some(&zone))?,
        ("parse", [text]) => pattern.parse(&machine.text(text)?, &zone)?.into(),
        ("toPattern", []) => machine.string(pattern.source())?,
        ("withZone", [Item::Zone(zone)]) => {
            Item::DateFormat(machine.allocate(DateFormat { pattern, zone: zone.clone() })?)
        }
        ("setTimeZone", [Item::Zone(zone)]) => {
            machine.heap[id].zone = zone.clone();
            Item::NULL
        }
        // Reading is always strict.
        ("setLenient", [lenient]) if !machine.truth(lenient)? => Item::NULL,
        _ => return Ok(None),
    }))
}

pub(super) fn statics(machine: &mut Machine<'_>, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (method, arguments) {
        ("ofPattern", [pattern]) => DateFormat::create(machine, pattern)?,
        ("getDefault" | "systemDefault", []) => Item::Zone(machine.context.zone()),
        ("getTimeZone" | "of", [name]) => Item::Zone(zone_named(&machine.text(name)?)?),
        _ => return Ok(None),
    }))
}

/// `Asia/Shanghai`, or an offset such as `GMT+8`.
fn zone_named(name: &str) -> Result<TimeZone, Error> {
    match DatePattern::read_zone(name) {
        Some(zone) => Ok(zone),
        None => TimeZone::get(name).map_err(date::invalid),
    }
}
