//! Replays a journal, and notes what each event means for history.

use std::collections::BTreeMap;

use agendum_core::{Ending, Entry, Event, FamilyId, Id, Label, Link, LocalId, State, Token};
use agendum_expr::{Text, Value};
use agendum_model::HistoryLevel;
use jiff::Timestamp;

use super::acts::Lines;
use super::runs::Run;
use super::variables::Latest;
use super::{Comment, Enclosed, History, IdentityLink, SubmittedForm, Visit};
use crate::{Definitions, Error, Result, Task};

pub(super) struct Fold<'a> {
    pub definitions: &'a dyn Definitions,
    pub large_value: &'a dyn Fn(LocalId) -> Result<Value>,
    /// As it is before the event at hand.
    pub state: State,
    pub now: Timestamp,
    pub actor: Option<Text>,
    pub via: Option<Text>,
    pub runs: BTreeMap<LocalId, Run>,
    pub ended_tasks: BTreeMap<LocalId, Task>,
    pub visits: BTreeMap<LocalId, Visit>,
    pub ended_visits: u32,
    pub variables: Latest,
    pub lines: Lines,
    /// Each with the number of links made before it.
    links: BTreeMap<(LocalId, Link), (usize, IdentityLink)>,
    links_made: usize,
    pub history: History,
}

impl<'a> Fold<'a> {
    pub fn new(
        family: FamilyId,
        definitions: &'a dyn Definitions,
        large_value: &'a dyn Fn(LocalId) -> Result<Value>,
    ) -> Self {
        Self {
            definitions,
            large_value,
            state: State::new(family),
            now: Timestamp::UNIX_EPOCH,
            actor: None,
            via: None,
            runs: BTreeMap::new(),
            ended_tasks: BTreeMap::new(),
            visits: BTreeMap::new(),
            ended_visits: 0,
            variables: Latest::default(),
            lines: Lines::default(),
            links: BTreeMap::new(),
            links_made: 0,
            history: History::default(),
        }
    }

    pub fn entry(&mut self, entry: &Entry) -> Result<()> {
        (self.now, self.actor, self.via) = (entry.at.into(), entry.actor.clone(), entry.via.clone());
        self.begin_lines(entry);
        for event in &entry.events {
            self.note(event)?;
            self.note_line(event)?;
            self.state.apply(event)?;
        }
        self.end_lines();
        self.state.commit();
        Ok(())
    }

    pub fn finish(mut self) -> Result<History> {
        self.finish_tasks()?;
        self.finish_variables()?;
        self.finish_lines();
        let mut links: Vec<_> = self.links.into_values().collect();
        links.sort_by_key(|(order, _)| *order);
        Ok(History {
            instances: self.runs.into_values().filter_map(Run::into_kept).collect(),
            visits: self.visits.into_values().collect(),
            links: links.into_iter().map(|(_, link)| link).collect(),
            ..self.history
        })
    }

    fn note(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::InstanceStarted { id, instance } => self.start_instance(*id, instance)?,
            Event::Dated { at, actor } => self.turn_to((*at).into(), actor.clone()),
            Event::Migrated(migrated) => self.migrate_instance(migrated.instance, migrated.to)?,
            Event::InstanceChanged { instance, change } => self.change_instance(*instance, change),
            Event::InstanceEnded { instance, ending, node } => self.end_instance(*instance, ending, *node)?,
            Event::Concluded { instance, conclusion } => {
                self.end_instance(*instance, &Ending::Completed, conclusion.node)?
            }
            Event::TaskCreated { id, task } => self.with_visit(task.token, |visit| {
                visit.task = Some(visit.id.family.id(*id));
            })?,
            Event::TaskEnded { task, ending, by, verdict } => self.end_task(*task, ending, by.clone(), *verdict)?,

            Event::Entered { token, visit } => self.begin_visit(*token, *visit)?,
            Event::Left { token } => self.end_visit(*token, &Ending::Completed)?,
            Event::TokenEnded { token, ending, .. } | Event::Lifted { token, ending } => {
                self.end_visit(*token, ending)?
            }
            Event::Moved { token, flow, .. } => self.leave_node(*token, *flow)?,

            Event::VariableSet { owner, name, value } => self.write_variable(*owner, name, Some(value))?,
            Event::VariableRemoved { owner, name } => self.write_variable(*owner, name, None)?,
            Event::LocalsDropped { owner } => self.variables.retire(*owner, self.state.locals(*owner)),

            Event::Linked { owner, link } => self.link(*owner, link)?,
            Event::Unlinked { owner, link } => _ = self.links.remove(&(*owner, link.clone())),
            Event::Commented { id, on, text, kind } => {
                let (instance, task) = self.place(*on)?;
                let (id, text, kind, by) = (self.id(*id), text.clone(), kind.clone(), self.actor.clone());
                self.history.comments.push(Comment { id, instance, task, text, kind, at: self.now, by });
            }
            Event::Enclosed { id, on, label, size } => {
                let ((instance, task), id, at, by) = (self.place(*on)?, self.id(*id), self.now, self.actor.clone());
                let Label { name, description, media_type, url } = (**label).clone();
                let file = Enclosed { id, instance, task, name, description, media_type, url, size: *size, at, by };
                self.history.attachments.push(file);
            }
            Event::Retracted { id } => {
                self.history.comments.retain(|comment| comment.id.local != *id);
                self.history.attachments.retain(|file| file.id.local != *id);
            }
            Event::FormSubmitted { on, values } => {
                let (instance, task) = self.place(*on)?;
                if self.keeps(instance.local, HistoryLevel::Audit) {
                    let (values, by) = (values.clone(), self.actor.clone());
                    self.history.forms.push(SubmittedForm { instance, task, values, at: self.now, by });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn link(&mut self, owner: LocalId, link: &Link) -> Result<()> {
        let (instance, task) = self.place(owner)?;
        if self.keeps(instance.local, HistoryLevel::Audit) {
            let record = IdentityLink { instance, task, link: link.clone(), at: self.now };
            self.links.entry((owner, link.clone())).or_insert((self.links_made, record));
            self.links_made += 1;
        }
        Ok(())
    }

    pub fn id(&self, local: LocalId) -> Id {
        self.state.family().id(local)
    }

    pub fn keeps(&self, instance: LocalId, level: HistoryLevel) -> bool {
        self.runs.get(&instance).is_some_and(|run| run.model.level >= level)
    }

    pub fn token(&self, id: LocalId) -> Result<Token> {
        self.state.tables().tokens.get(&id).copied().ok_or_else(|| self.missing(id))
    }

    /// The instance that a token or task belongs to and, if it is a task, its own id.
    pub fn place(&self, owner: LocalId) -> Result<(Id, Option<Id>)> {
        match self.state.tables().tasks.get(&owner) {
            Some(task) => Ok((self.id(task.instance), Some(self.id(owner)))),
            None => Ok((self.id(self.token(owner)?.instance), None)),
        }
    }

    pub fn missing(&self, id: LocalId) -> Error {
        Error::Damaged(format!("the journal speaks of {}, which is not there", self.id(id)))
    }
}
