//! What is left of a timer's cycle.

use agendum::model::time::{Calendar, TimerKind};
use agendum::{Dialect, Moment, Text, jiff};

use crate::source::Row;

/// The cycle of a timer's row, as it goes on from the pending firing. Activiti and Flowable count a series down, and
/// Camunda keeps it as it began.
pub(crate) fn remaining(job: &Row, due: Moment, dialect: Dialect) -> Option<Text> {
    // Camunda has made the next job already, when this one failed.
    let has_successor = job.get("handler_cfg").is_some_and(|text| text.ends_with("followUpJobCreated"));
    let text = job.get("repeat").filter(|_| !has_successor)?.trim();
    let Some((count, interval)) = text.strip_prefix('R').and_then(|rest| rest.split_once('/')) else {
        return Some(text.into());
    };
    let parts: Vec<_> = interval.split('/').collect();
    let Some(place) = parts.iter().position(|part| part.starts_with('P')) else { return Some(text.into()) };
    let mut left = count.parse::<u32>().ok();
    if dialect == Dialect::Camunda7 && place == 1 {
        let calendar = Calendar { zone: job.zone().clone(), cron: dialect.rules().cron };
        let began = Moment(due.0 - job.number("repeat_offset").unwrap_or(0));
        left = left.map(|all| all - fired(&calendar, parts[0], parts[1], began.into(), all).unwrap_or(0));
    }
    let left = left.map(|left| left.to_string()).unwrap_or_default();
    Some(format!("R{left}/{}/{}", jiff::Timestamp::from(due), parts[place..].join("/")).into())
}

/// How many firings of a series came before the one that is due: fewer than `all`.
fn fired(calendar: &Calendar, start: &str, period: &str, due: jiff::Timestamp, all: u32) -> Option<u32> {
    let began = calendar.due_date(&start.into(), due).ok()?;
    let first = calendar.schedule(TimerKind::Cycle, &format!("R{all}/{start}/{period}").into(), None, began).ok()?;
    let firings = std::iter::successors(first, |firing| calendar.following(firing, firing.due));
    // The start is kept only to the second.
    let earlier = firings.take_while(|firing| firing.due.as_millisecond() + 1000 <= due.as_millisecond());
    Some(earlier.take(all.saturating_sub(1) as usize).count() as u32)
}
