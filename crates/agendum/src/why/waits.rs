//! What a token waits for by itself: a job, an event, a worker or a called instance.

use agendum_core::{Fault, Job, Work};
use agendum_model::{NodeIx, Phrase, Trigger, phrase};
use jiff::Timestamp;

use super::{Chance, Finding, Here, Inquiry, NAMED, ReasonKind};
use crate::{Id, Result, Text, Waiting};

impl Inquiry<'_> {
    /// `None` for a join, which is explained once all else is.
    pub(super) fn of_wait(&self, here: Here<'_>, wait: &Waiting) -> Result<Option<Finding>> {
        let tables = self.state.tables();
        Ok(match wait {
            Waiting::Join => None,
            Waiting::Task { task } => {
                tables.tasks.get(&task.local).map(|it| self.of_task(here, *task, it)).transpose()?
            }
            Waiting::Trigger => {
                Some(self.finding(here, ReasonKind::Trigger, phrase!("awaits-trigger", "waits to be triggered")))
            }
            Waiting::AdHoc { nodes } => {
                let predicate = phrase!(
                    "awaits-choice",
                    "waits to be finished, or for a request to start {nodes}",
                    nodes = Phrase::any_of(nodes.iter().map(Phrase::verbatim), NAMED)
                );
                Some(self.finding(here, ReasonKind::AdHoc, predicate))
            }
            Waiting::Called { instance } => Some(self.of_call(here, *instance)),
            Waiting::Worker { job, .. }
            | Waiting::Timer { job, .. }
            | Waiting::Job { job, .. }
            | Waiting::Incident { job, .. } => {
                tables.jobs.get(&job.local).map(|it| self.of_job(here, *job, it, wait)).transpose()?
            }
            Waiting::Message { subscription, .. }
            | Waiting::Signal { subscription, .. }
            | Waiting::Condition { subscription, .. } => {
                let event = tables.subscriptions.get(&subscription.local).map_or(here.token.node, |it| it.node);
                Some(self.of_subscription(here, event, wait)?.with(|reason| reason.id = Some(*subscription)))
            }
        })
    }

    fn of_call(&self, here: Here<'_>, callee: Id) -> Finding {
        let inner = self.main_finding(callee.local).map(|inner| &inner.reason);
        let standing =
            inner.map_or_else(Phrase::nothing, |it| phrase!("in-which", ", in which {inner}", inner = it.phrase));
        self.finding(
            here,
            ReasonKind::Called,
            phrase!("awaits-callee", "waits for the called instance {callee}{standing}", callee, standing),
        )
        .with(|reason| (reason.id, reason.chance) = (Some(callee), inner.map_or(Chance::CanCome, |inner| inner.chance)))
    }

    fn of_subscription(&self, here: Here<'_>, event: NodeIx, wait: &Waiting) -> Result<Finding> {
        let named =
            |kind, what, name: &Text| self.of_event(here, event, kind, what).with(|it| it.subject = Some(name.clone()));
        Ok(match (wait, here.model[event].trigger()) {
            (Waiting::Message { name, .. }, _) => {
                named(ReasonKind::Message, phrase!("message", "the message \"{name}\"", name), name)
            }
            (Waiting::Signal { name, .. }, _) => {
                named(ReasonKind::Signal, phrase!("signal", "the signal \"{name}\"", name), name)
            }
            (_, Some(Trigger::Condition(condition))) if condition.test.is_some() => {
                let readings = self.readings(here, &here.model[event].id)?;
                let source = readings
                    .first()
                    .map_or_else(|| phrase!("its-condition", "its condition"), |it| Phrase::verbatim(&it.expression));
                let when = if here.model.rules.watches_conditions {
                    Phrase::nothing()
                } else {
                    phrase!("on-request", ", which is tested only on request")
                };
                let values = super::readings::in_words(&readings);
                let what = phrase!("to-be-true", "{source} to be true{tested}{values}", source, tested = when);
                self.of_event(here, event, ReasonKind::Condition, what).with(|reason| reason.readings = readings)
            }
            _ => {
                self.of_event(here, event, ReasonKind::Condition, phrase!("variable-change", "a change of a variable"))
            }
        })
    }

    /// The event may be the token's own node, or one that is armed beside it.
    fn of_event(&self, here: Here<'_>, event: NodeIx, kind: ReasonKind, what: Phrase) -> Finding {
        if event == here.token.node {
            return self.finding(here, kind, phrase!("awaits", "waits for {what}", what));
        }
        let finding = self.finding(
            here,
            kind,
            phrase!("event-awaits", "has the event {event}, which waits for {what}", event = here.name_of(event), what),
        );
        Finding { is_own: false, ..finding }.with(|reason| reason.elements.push(here.model[event].id.clone()))
    }

    fn of_job(&self, here: Here<'_>, id: Id, job: &Job, wait: &Waiting) -> Result<Finding> {
        let error = job.error.clone().filter(|_| self.view.shows_failures());
        let headline = error.as_deref().and_then(|error| error.lines().next()).map(|line| format!(": {line}"));
        let place = job.error.as_deref().map(|error| Fault::element_in(error).unwrap_or(&here.model[job.node].id));
        let readings = place.map(|element| self.readings(here, element)).transpose()?.unwrap_or_default();
        let cause = headline.unwrap_or_default() + &super::readings::in_words(&readings);
        let (due, is_due) = (Timestamp::from(job.due), Timestamp::from(job.due) <= self.engine.now());
        let (time, fault) = (self.time(due), job.cause.as_deref().unwrap_or("other"));
        let finding = match wait {
            _ if job.work == Work::Seat => self.of_vacancy(here, job),
            Waiting::Incident { .. } => {
                let incident = self.finding(
                    here,
                    ReasonKind::Incident,
                    phrase!("has-failed", "has failed and has no attempts left{cause}", fault),
                );
                incident.needing_operator(format_args!("remove the cause, and retry job {id}"))
            }
            Waiting::Worker { topic, .. } => {
                let predicate = match &job.holder {
                    Some(worker) if !is_due => phrase!(
                        "with-worker",
                        "is with the worker {worker} on topic \"{topic}\" until {time}",
                        worker,
                        topic,
                        time
                    ),
                    _ if !is_due => phrase!(
                        "offered-again",
                        "is offered to workers on topic \"{topic}\" again at {time}{cause}",
                        topic,
                        time
                    ),
                    _ => phrase!("awaits-worker", "waits for a worker on topic \"{topic}\", since {time}", topic, time),
                };
                self.finding(here, ReasonKind::Worker, predicate).with(|reason| reason.subject = Some(topic.clone()))
            }
            _ if job.failures > 0 => self.finding(
                here,
                ReasonKind::Job,
                phrase!("tried-again", "has failed and is tried again at {time}{cause}", time, fault),
            ),
            Waiting::Timer { .. } if matches!(job.work, Work::Timer(_)) => {
                self.of_event(here, job.node, ReasonKind::Timer, phrase!("its-time", "its time, {time}", time))
            }
            Waiting::Timer { .. } => Finding {
                is_own: false,
                ..self.finding(here, ReasonKind::Timer, phrase!("has-timer", "has a timer that is due at {time}", time))
            },
            _ => self.finding(
                here,
                ReasonKind::Job,
                phrase!("awaits-engine", "waits for the engine to run its job, due at {time}", time),
            ),
        };
        Ok(finding.with(|reason| {
            if is_due && matches!(reason.kind, ReasonKind::Job | ReasonKind::Timer) {
                reason.advice = Some("it is due; if it stays, see that an engine runs jobs on this database".into());
            }
            let elements = place.map(Text::from).into_iter().chain(readings.iter().map(|it| it.element.clone()));
            for element in elements {
                if !reason.elements.contains(&element) {
                    reason.elements.push(element);
                }
            }
            (reason.id, reason.due) = (Some(id), Some(due).filter(|_| !job.is_incident()));
            (reason.error, reason.readings) = (error, readings);
        }))
    }

    /// In the engine's zone.
    pub(super) fn time(&self, time: Timestamp) -> String {
        time.to_zoned_datetime(self.engine.runtime.settings.zone.clone()).strftime("%F %T %:z").to_string()
    }
}
