//! Writes the timeline. What an event changes goes to the line that its command wrote last.

use std::collections::{BTreeMap, BTreeSet};

use agendum_core::approval::{Act, Verdict};
use agendum_core::repair::{RepairKind, Repaired};
use agendum_core::{Ending, Entry, Event, Held, LocalId, Task, TaskChange};
use agendum_expr::Text;
use agendum_model::{HistoryLevel, NodeIx, OperationKind};

use super::fold::Fold;
use super::{AttachedFile, FieldChange, Happening, Seat, TimelineEntry};
use crate::{Reading, Result};

/// The timeline so far.
#[derive(Default)]
pub(super) struct Lines {
    all: Vec<TimelineEntry>,
    /// By task, the line of its answer.
    answers: BTreeMap<LocalId, usize>,
    command: Draft,
}

/// What is known of the command at hand.
#[derive(Default)]
struct Draft {
    first_line: usize,
    /// The tasks that its acts are about.
    acted_on: BTreeSet<LocalId>,
    /// By task, the line that opened it and its place there.
    opened: BTreeMap<LocalId, (usize, usize)>,
    /// By instance and name, for its first line.
    changes: BTreeMap<(LocalId, Text), FieldChange>,
    /// From then on, variables are set by the model and not by the actor.
    has_moved_on: bool,
}

impl Fold<'_> {
    pub fn begin_lines(&mut self, entry: &Entry) {
        let task_of = |event: &Event| if let Event::Acted(act) = event { act.task } else { None };
        let acted_on = entry.events.iter().filter_map(task_of).collect();
        self.lines.command = Draft { first_line: self.lines.all.len(), acted_on, ..Draft::default() };
    }

    /// In an adoption, what lies more than a second apart is told as by separate commands.
    pub fn turn_to(&mut self, time: jiff::Timestamp, actor: Option<Text>) {
        if time.as_millisecond().abs_diff(self.now.as_millisecond()) > 1000 {
            self.lines.command.first_line = self.lines.all.len();
        }
        (self.now, self.actor, self.lines.command.has_moved_on) = (time, actor, true);
    }

    pub fn note_line(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::InstanceStarted { id: LocalId::ROOT, instance } => {
                let line = self.line(LocalId::ROOT, Happening::Started, Some(instance.start_node))?;
                self.add_line(TimelineEntry { by: instance.starter.clone(), ..line });
            }
            Event::InstanceEnded { instance: LocalId::ROOT, ending: Ending::Cancelled(reason), .. } => {
                let line = self.latest_line(LocalId::ROOT);
                if line.what == Happening::Progressed {
                    (line.what, line.comment) = (Happening::Act(OperationKind::Cancel), reason.clone());
                }
            }
            Event::Acted(act) => self.note_act(act)?,
            Event::Repaired(repair) => self.note_repair(repair)?,
            Event::Attached { id, name, size, media_type } => {
                let (id, name, media_type) = (self.id(*id), name.clone(), media_type.clone());
                self.latest_line(LocalId::ROOT).attachments.push(AttachedFile { id, name, size: *size, media_type });
            }
            Event::Superseded { waypoints } => {
                for &line in waypoints.iter().filter_map(|task| self.lines.answers.get(task)) {
                    self.lines.all[line].superseded = true;
                }
            }
            Event::TaskCreated { id, task } => self.open_seat(*id, task)?,
            Event::TaskChanged { task, change: TaskChange::Assignee(user) } => {
                if let Some(&(line, place)) = self.lines.command.opened.get(task) {
                    self.lines.all[line].opened[place].user.clone_from(user);
                }
            }
            Event::TaskEnded { task, ending, by, verdict } => self.close_seat(*task, ending, by, *verdict)?,
            Event::VariableSet { owner, name, value } => self.change_field(*owner, name, Some(value))?,
            Event::VariableRemoved { owner, name } => self.change_field(*owner, name, None)?,
            Event::Entered { .. } | Event::Left { .. } | Event::Moved { .. } => self.lines.command.has_moved_on = true,
            _ => {}
        }
        Ok(())
    }

    pub fn end_lines(&mut self) {
        for ((instance, _), change) in std::mem::take(&mut self.lines.command.changes) {
            let first = self.lines.command.first_line;
            if change.old == change.new {
                continue;
            }
            if self.lines.all.len() == first && self.actor.is_some() {
                self.latest_line(instance).what = Happening::Edited;
            }
            if let Some(line) = self.lines.all.get_mut(first) {
                line.changes.push(change);
            }
        }
    }

    pub fn note_reading(&mut self, Reading { instance, user, at, .. }: &Reading) {
        let (at, by) = (*at, Some(user.clone()));
        self.lines.all.push(TimelineEntry { what: Happening::Read, at, by, ..self.bare_line(instance.local) });
    }

    pub fn finish_lines(&mut self) {
        let mut lines = std::mem::take(&mut self.lines.all);
        lines.retain(|line| self.keeps(line.instance.local, HistoryLevel::Task));
        self.history.timeline = lines;
    }

    fn note_act(&mut self, act: &Act) -> Result<()> {
        let line = self.line(act.instance, Happening::Act(act.operation), act.node)?;
        let Act { visit, task, on_behalf_of, rule, comment, people, targets, manner, because, .. } = act.clone();
        let (visit, task) = (visit.map(|id| self.id(id)), task.map(|id| self.id(id)));
        let by = self.actor.clone().filter(|_| rule.is_none());
        self.add_line(TimelineEntry {
            by,
            on_behalf_of,
            rule,
            visit,
            task,
            comment,
            people,
            targets,
            manner,
            because,
            ..line
        });
        Ok(())
    }

    fn note_repair(&mut self, repair: &Repaired) -> Result<()> {
        let Repaired { kind, instance, node, task, reason: comment, mut from, to, batch } = repair.clone();
        let definition = &self.run(instance)?.model.definition;
        let line = self.line(instance, Happening::Repair(kind), node.and_then(|id| definition.find(&id)))?;
        let line = TimelineEntry { task: task.map(|id| self.id(id)), comment, repair: true, batch, ..line };
        self.add_line(match kind {
            RepairKind::Reassign => TimelineEntry { on_behalf_of: from.pop(), people: to, ..line },
            _ => TimelineEntry { sources: from, targets: to, ..line },
        });
        Ok(())
    }

    fn open_seat(&mut self, id: LocalId, task: &Task) -> Result<()> {
        let seat = self.seat(id, task)?;
        let opened = &mut self.latest_line(task.instance).opened;
        let place = opened.len();
        opened.push(seat);
        self.lines.command.opened.insert(id, (self.lines.all.len() - 1, place));
        Ok(())
    }

    fn close_seat(&mut self, id: LocalId, ending: &Ending, by: &Option<Text>, verdict: Option<Verdict>) -> Result<()> {
        let task = self.state.tables().tasks.get(&id).ok_or_else(|| self.missing(id))?;
        let (instance, seat) = (task.instance, Seat { ending: Some(ending.clone()), verdict, ..self.seat(id, task)? });
        if *ending == Ending::Completed && verdict.is_none() && !self.lines.command.acted_on.contains(&id) {
            let line = self.line(instance, Happening::Completed, Some(task.node))?;
            let on_behalf_of = task.assignee.clone().filter(|holder| Some(holder) != by.as_ref());
            let (visit, task) = (Some(self.id(task.visit)), Some(seat.task));
            self.add_line(TimelineEntry { by: by.clone(), on_behalf_of, visit, task, ..line });
        }
        self.latest_line(instance).closed.push(seat);
        self.lines.command.has_moved_on |= *ending == Ending::Completed;
        Ok(())
    }

    fn change_field(&mut self, owner: LocalId, name: &Text, held: Option<&Held>) -> Result<()> {
        // Only an instance keeps history, so this also passes over the variables of tokens and tasks.
        if self.lines.command.has_moved_on || !self.keeps(owner, HistoryLevel::Audit) {
            return Ok(());
        }
        let key = (owner, name.clone());
        let value = |held: Option<&Held>| held.map(|held| self.value(held)).transpose();
        let (old, new) = (value(self.state.tables().variables.get(&key))?, value(held)?);
        self.lines.command.changes.entry(key).or_insert(FieldChange { name: name.clone(), old, new: None }).new = new;
        Ok(())
    }

    fn seat(&self, id: LocalId, task: &Task) -> Result<Seat> {
        let node = self.run(task.instance)?.model.node(task.node)?.id.clone();
        Ok(Seat { task: self.id(id), node, user: task.assignee.clone(), ending: None, verdict: None })
    }

    fn line(&self, instance: LocalId, what: Happening, node: Option<NodeIx>) -> Result<TimelineEntry> {
        let node = node.map(|node| self.run(instance)?.model.node(node)).transpose()?;
        let (node, node_name) = (node.map(|node| node.id.clone()), node.and_then(|node| node.name.clone()));
        Ok(TimelineEntry { what, node, node_name, ..self.bare_line(instance) })
    }

    fn bare_line(&self, instance: LocalId) -> TimelineEntry {
        let (by, via) = (self.actor.clone(), self.via.clone());
        let version = self.runs.get(&instance).and_then(|run| run.version);
        TimelineEntry { instance: self.id(instance), version, at: self.now, by, via, ..TimelineEntry::default() }
    }

    fn add_line(&mut self, line: TimelineEntry) {
        if let Some(task) = line.task.filter(|_| line.what.is_answer()) {
            self.lines.answers.insert(task.local, self.lines.all.len());
        }
        self.lines.all.push(line);
    }

    /// The command's last line. If it has none yet, it gets one in this instance.
    fn latest_line(&mut self, instance: LocalId) -> &mut TimelineEntry {
        if self.lines.all.len() == self.lines.command.first_line {
            self.add_line(self.bare_line(instance));
        }
        let last = self.lines.all.len() - 1;
        &mut self.lines.all[last]
    }
}
