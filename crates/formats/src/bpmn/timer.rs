//! Timer event definitions.

use agendum_model::Timer;
use agendum_model::time::{Calendar, TimerKind};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::problems::*;
use super::site::Site;
use crate::xml::Element;

const KINDS: [(&str, TimerKind); 3] =
    [("timeDate", TimerKind::Date), ("timeCycle", TimerKind::Cycle), ("timeDuration", TimerKind::Duration)];

impl Site<'_> {
    pub fn timer(&self, definition: Element) -> Option<Timer> {
        let given = KINDS.into_iter().find_map(|(name, kind)| {
            let time = definition.part(name)?;
            Some((kind, time, time.text()?))
        });
        let (kind, time, value) = given.or_else(|| definition.lacks("time", EMPTY_TIMER))?;
        let timer = Timer {
            kind,
            value: self.expression(value),
            end: self.vendor_expression(time, "endDate"),
            calendar: self.vendor_expression(definition, "businessCalendarName"),
        };
        self.try_fixed_time(&timer, time);
        Some(timer)
    }

    /// A host's calendar may have a syntax of its own, so only the built-in one can be tried.
    fn try_fixed_time(&self, timer: &Timer, time: Element) {
        let calendar = Calendar { zone: TimeZone::UTC, cron: self.process.model.dialect.rules().cron };
        if let Some(value) = timer.value.as_constant().filter(|_| timer.calendar.is_none())
            && let Err(error) = calendar.schedule(timer.kind, value, None, Timestamp::UNIX_EPOCH)
        {
            time.report(WILL_FAIL, error);
        }
    }
}
