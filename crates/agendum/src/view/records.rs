//! Taking hidden values out of history and of events.

use agendum_core::{Entry, Event, LocalId, Work};

use super::View;
use crate::History;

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
        }
        history
    }

    pub fn entry(&self, entry: &mut Entry) {
        if !self.is_whole() {
            entry.events.retain_mut(|event| self.lets_through(event));
        }
    }

    /// Also thins the event out.
    fn lets_through(&self, event: &mut Event) -> bool {
        match event {
            Event::VariableSet { owner, name, .. } | Event::VariableRemoved { owner, name } => {
                return self.at(*owner).shows(name);
            }
            Event::FormSubmitted { on, values } => values.retain(|(field, _)| self.at(*on).shows_field(field)),
            Event::DeedDone { deed, .. } => deed.locals.retain(|(name, _)| self.at(deed.owner).shows(name)),
            Event::Broadcast(signal) => signal.variables.retain(|name, _| self.shows_everywhere(name)),
            Event::JobCreated { job, .. } => {
                if let Work::Deliver(_, variables) = &mut job.work {
                    variables.retain(|name, _| self.at(job.instance).shows(name));
                }
            }
            _ => {}
        }
        true
    }

    fn shows_everywhere(&self, name: &str) -> bool {
        match self {
            Self::Even(_) => self.at(LocalId::ROOT).shows(name),
            Self::ByInstance { sights, .. } => sights.values().all(|sight| sight.shows(name)),
        }
    }
}
