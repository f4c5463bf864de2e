//! The messages, signals and timers that start a definition, worked out when it is deployed.

use std::sync::Arc;

use agendum_expr::{Expression, Text, Value};
use agendum_model::time::{self, Calendar};
use agendum_model::{Definition, Diagnostic, NodeIx, Severity, Timer, Trigger};
use agendum_store::{Schedule, StartTrigger};

use crate::host::Outside;
use crate::runtime::Runtime;

/// How often each firing of a start timer is tried.
pub(crate) const START_TIMER_ATTEMPTS: u32 = 3;

pub(crate) fn start_triggers(
    runtime: &Arc<Runtime>,
    definition: &Definition,
) -> Result<Vec<(NodeIx, StartTrigger)>, Diagnostic> {
    let mut triggers = Vec::new();
    for (node, trigger) in definition.start_triggers() {
        let stored = stored(runtime, definition, trigger).map_err(|reason| Diagnostic {
            severity: Severity::Error,
            code: "bad-start-trigger",
            message: format!("start event `{}` cannot be armed: {reason}", definition[node].id),
            advice: "correct the value; it is worked out at deployment, where there are no variables".into(),
            file: definition.resource.clone(),
            span: definition[node].span,
            evidence: None,
        })?;
        triggers.extend(stored.map(|stored| (node, stored)));
    }
    Ok(triggers)
}

/// A firing that has not been tried yet.
pub(crate) fn armed(time::Schedule { due, recurrence }: time::Schedule) -> Schedule {
    Schedule { due: due.into(), recurrence, attempts_left: START_TIMER_ATTEMPTS, error: None }
}

fn stored(runtime: &Arc<Runtime>, definition: &Definition, trigger: &Trigger) -> Result<Option<StartTrigger>, String> {
    Ok(match trigger {
        Trigger::Message(message) => Some(StartTrigger::Message(name(runtime, message)?)),
        Trigger::Signal(signal) => Some(StartTrigger::Signal(name(runtime, &signal.name)?)),
        Trigger::Timer(timer) => first_firing(runtime, definition, timer)?.map(armed).map(StartTrigger::Timer),
        _ => None,
    })
}

fn first_firing(
    runtime: &Arc<Runtime>,
    definition: &Definition,
    timer: &Timer,
) -> Result<Option<time::Schedule>, String> {
    let (value, now) = (evaluate(runtime, &timer.value)?, runtime.now());
    if let Some(calendar) = &timer.calendar {
        let calendar = name(runtime, calendar)?;
        let due = runtime.extensions.due_by_calendar(&calendar, &value, now);
        let due = due.ok_or_else(|| format!("there is no calendar `{calendar}`"))??;
        return Ok(Some(time::Schedule { due, recurrence: None }));
    }
    let end = timer.end.as_ref().map(|end| evaluate(runtime, end)).transpose()?;
    let calendar = Calendar { zone: runtime.settings.zone.clone(), cron: definition.rules.cron };
    calendar.schedule(timer.kind, &value, end.as_ref(), now).map_err(|error| error.to_string())
}

fn name(runtime: &Arc<Runtime>, expression: &Expression) -> Result<Text, String> {
    Ok(evaluate(runtime, expression)?.to_string().into())
}

fn evaluate(runtime: &Arc<Runtime>, expression: &Expression) -> Result<Value, String> {
    expression.evaluate(&mut Outside::new(runtime, None)).map_err(|error| error.to_string())
}
