//! Taking hidden values out of history and of events.

use agendum_core::{Entry, Event, JobChange, LocalId, Work};
use agendum_model::OperationKind;

use super::View;
use crate::{Happening, History, Text};

/// A policy's `fields` name other people's comments and files by these.
pub(super) const COMMENTS: &str = "@comments";
pub(super) const ATTACHMENTS: &str = "@attachments";

impl View {
    pub fn history(&self, mut history: History) -> History {
        if self.is_whole() {
            return history;
        }
        history.variables.retain(|variable| self.at(variable.instance.local).shows(&variable.name));
        history.variable_writes.retain(|write| self.at(write.instance.local).shows(&write.name));
        for form in &mut history.forms {
            form.values.retain(|(field, _)| self.at(form.instance.local).shows_field(field));
        }
        for entry in &mut history.timeline {
            entry.changes.retain(|change| self.at(entry.instance.local).shows(&change.name));
            let shows = |kind| self.shows_remark(kind, entry.instance.local, entry.by.as_ref());
            entry.comment.take_if(|_| !shows(COMMENTS));
            entry.attachments.retain(|_| shows(ATTACHMENTS));
            if matches!(entry.what, Happening::Act(OperationKind::Cancel) | Happening::Repair(_)) {
                self.veil_reason(&mut entry.comment, entry.by.as_ref());
            }
        }
        let endings = (history.instances.iter_mut().map(|instance| &mut instance.ending))
            .chain(history.tasks.iter_mut().map(|task| &mut task.ending))
            .chain(history.visits.iter_mut().map(|visit| &mut visit.ending))
            .chain(history.timeline.iter_mut().flat_map(|entry| &mut entry.closed).map(|seat| &mut seat.ending));
        endings.flatten().for_each(|ending| self.veil_ending(ending));
        history.comments.retain(|it| self.shows_remark(COMMENTS, it.instance.local, it.by.as_ref()));
        history.attachments.retain(|it| self.shows_remark(ATTACHMENTS, it.instance.local, it.by.as_ref()));
        history
    }

    pub fn entry(&self, entry: &mut Entry) {
        if !self.is_whole() {
            entry.events.retain_mut(|event| self.lets_through(event, entry.actor.as_ref()));
        }
    }

    /// Also thins the event out.
    pub fn lets_through(&self, event: &mut Event, actor: Option<&Text>) -> bool {
        match event {
            Event::VariableSet { owner, name, .. } | Event::VariableRemoved { owner, name } => {
                return self.at(*owner).shows(name);
            }
            Event::Commented { on, .. } => return self.shows_remark(COMMENTS, *on, actor),
            Event::Enclosed { on, .. } => return self.shows_remark(ATTACHMENTS, *on, actor),
            Event::Attached { .. } => return self.is_own(actor) || self.shows_everywhere(ATTACHMENTS),
            Event::Acted(act) if !self.shows_remark(COMMENTS, act.instance, actor) => act.comment = None,
            Event::Acted(act) if act.operation == OperationKind::Cancel => self.veil_reason(&mut act.comment, actor),
            Event::Repaired(repair) => self.veil_reason(&mut repair.reason, actor),
            Event::InstanceEnded { ending, .. }
            | Event::TokenEnded { ending, .. }
            | Event::Lifted { ending, .. }
            | Event::TaskEnded { ending, .. }
            | Event::JobEnded { ending, .. } => self.veil_ending(ending),
            Event::JobChanged { change: JobChange::Failed { error, cause, .. }, .. } => {
                *error = self.failure(cause.as_ref(), error);
            }
            Event::Closed { failure: Some(failure), .. } => *failure = self.failure(None, failure),
            Event::FormSubmitted { on, values } => values.retain(|(field, _)| self.at(*on).shows_field(field)),
            Event::DeedDone { deed, .. } => deed.locals.retain(|(name, _)| self.at(deed.owner).shows(name)),
            Event::Broadcast(signal) => signal.variables.retain(|name, _| self.shows_everywhere(name)),
            Event::JobCreated { job, .. } => {
                job.error = self.job_error(job);
                if let Work::Deliver(_, variables) = &mut job.work {
                    variables.retain(|name, _| self.at(job.instance).shows(name));
                }
            }
            _ => {}
        }
        true
    }

    fn veil_reason(&self, reason: &mut Option<Text>, author: Option<&Text>) {
        reason.take_if(|_| !self.is_own(author) && !self.shows_reasons());
    }

    fn shows_remark(&self, kind: &str, on: LocalId, author: Option<&Text>) -> bool {
        self.is_own(author) || self.at(on).shows(kind)
    }

    fn is_own(&self, author: Option<&Text>) -> bool {
        matches!(self, Self::ByInstance { user, .. } if author == Some(user))
    }

    pub(super) fn shows_everywhere(&self, name: &str) -> bool {
        match self {
            Self::Even(_) => self.at(LocalId::ROOT).shows(name),
            Self::ByInstance { sights, .. } => sights.values().all(|sight| sight.shows(name)),
        }
    }
}
