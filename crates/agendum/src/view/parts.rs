//! The part that one user has in a family. It is read from the journal, which no history level thins out.

use std::collections::BTreeSet;

use agendum_core::migration::Migrated;
use agendum_core::{DefinitionId, Entry, Event, LocalId, TaskChange};
use agendum_expr::Text;
use agendum_model::{NodeIx, OperationKind};
use foldhash::HashMap;

#[derive(Default)]
pub(super) struct Parts {
    pub is_starter: bool,
    pub has_copy: bool,
    /// By instance, the steps at which they hold, held or may take a seat.
    pub seats: HashMap<LocalId, BTreeSet<NodeIx>>,
    /// By instance.
    pub definitions: HashMap<LocalId, DefinitionId>,
    /// The instance of each token and task.
    pub homes: HashMap<LocalId, LocalId>,
    nodes: HashMap<LocalId, NodeIx>,
    /// The tasks behind `seats`.
    taken: BTreeSet<LocalId>,
}

impl Parts {
    pub fn of(user: &Text, journal: &[Entry]) -> Self {
        let mut parts = Self::default();
        for entry in journal {
            entry.dated().for_each(|(event, _, actor)| parts.note(user, event, actor));
        }
        parts
    }

    pub fn is_stranger(&self) -> bool {
        !self.is_starter && !self.has_copy && self.seats.is_empty()
    }

    pub fn may_take(&mut self, task: LocalId) {
        if let Some((&instance, &node)) = self.homes.get(&task).zip(self.nodes.get(&task)) {
            self.seats.entry(instance).or_default().insert(node);
            self.taken.insert(task);
        }
    }

    /// One whose steps are not in the new version goes on as a reader.
    fn migrate(&mut self, migrated: &Migrated) {
        self.definitions.insert(migrated.instance, migrated.to);
        self.has_copy |= self.seats.remove(&migrated.instance).is_some();
        self.nodes.retain(|task, _| self.homes.get(task) != Some(&migrated.instance));
        self.nodes.extend(migrated.nodes.iter().copied());
        std::mem::take(&mut self.taken).into_iter().for_each(|task| self.may_take(task));
    }

    fn note(&mut self, user: &Text, event: &Event, actor: Option<&Text>) {
        let is_user = |name: &Option<Text>| name.as_ref() == Some(user);
        match event {
            Event::InstanceStarted { id, instance } => {
                self.is_starter |= *id == LocalId::ROOT && is_user(&instance.starter);
                self.definitions.insert(*id, instance.definition);
                self.homes.insert(*id, *id);
            }
            Event::Migrated(migrated) => self.migrate(migrated),
            Event::TokenCreated { id, parent, .. } => {
                self.homes.extend(self.homes.get(parent).map(|&home| (*id, home)))
            }
            Event::TaskCreated { id, task } => {
                self.homes.insert(*id, task.instance);
                self.nodes.insert(*id, task.node);
                if is_user(&task.assignee) || is_user(&task.owner) {
                    self.may_take(*id);
                }
            }
            Event::TaskChanged { task, change: TaskChange::Assignee(holder) | TaskChange::Owner(holder) }
                if is_user(holder) =>
            {
                self.may_take(*task);
            }
            Event::Acted(act) if act.operation == OperationKind::Copy => self.has_copy |= act.people.contains(user),
            // A candidate or a proxy who answered never held the task by name.
            Event::Acted(act) if act.rule.is_none() && actor == Some(user) => {
                act.task.into_iter().for_each(|task| self.may_take(task));
            }
            Event::TaskEnded { task, ending: crate::Ending::Completed, by, .. } if is_user(by) => self.may_take(*task),
            _ => {}
        }
    }
}
