//! What happens to a task that stays open: reminders, and its expiry.

use agendum_expr::Expression;
use agendum_model::Deadline;

use super::{complete, model};
use crate::step::At;
use crate::{Alarm, Input, LocalId, Moment, Result, Step, Work};

const MILLISECONDS_A_MINUTE: i64 = 60_000;

pub(super) fn time<'a>(step: &mut Step<'a>, at: At<'a>, expression: Option<&Expression>) -> Result<Option<Moment>> {
    let value = expression.map(|expression| step.evaluate(at, expression)).transpose()?.unwrap_or_default();
    if value.is_null() || value.as_str() == Some("") {
        return Ok(None);
    }
    Ok(Some(step.calendar(at).deadline(&value, step.occasion.now).map_err(|error| at.invalid(error))?.into()))
}

pub(super) fn set_alarms<'a>(step: &mut Step<'a>, at: At<'a>, task: LocalId, deadline: &Deadline) -> Result<()> {
    if let Some(first) = time(step, at, deadline.reminder.as_ref().map(|reminder| &reminder.first))? {
        step.create_job(at, Work::Alarm(task, Alarm::Reminder), first)?;
    }
    let expires = deadline.callback.is_some() || deadline.completer.is_some();
    let due = step.task(task)?.due.filter(|_| expires);
    due.map_or(Ok(()), |due| step.create_job(at, Work::Alarm(task, Alarm::Expiry), due))
}

pub(crate) fn ring<'a>(step: &mut Step<'a>, at: At<'a>, task: LocalId, alarm: Alarm) -> Result<()> {
    let Some(deadline) = model(at).and_then(|model| model.deadline.as_ref()) else { return Ok(()) };
    match (alarm, &deadline.reminder) {
        (Alarm::Expiry, _) => expire(step, at.on_task(task), task, deadline),
        (Alarm::Reminder, None) => Ok(()),
        (Alarm::Reminder, Some(reminder)) => {
            // Counted from now, so that an engine that was down sends one reminder and not all that it missed.
            if let Some(minutes) = reminder.every_minutes {
                let next = Moment(step.now().0 + i64::from(minutes) * MILLISECONDS_A_MINUTE);
                step.create_job(at, Work::Alarm(task, alarm), next)?;
            }
            step.listen(at.on_task(task).during("reminder"), &reminder.action)
        }
    }
}

fn expire<'a>(step: &mut Step<'a>, at: At<'a>, task: LocalId, deadline: &'a Deadline) -> Result<()> {
    deadline.callback.iter().try_for_each(|callback| step.listen(at.during("expiry"), callback))?;
    let Some(completer) = &deadline.completer else { return Ok(()) };
    let actor = step.occasion.actor.replace(completer.clone());
    let completed = complete(step, at, task, Input::default());
    step.occasion.actor = actor;
    completed
}
