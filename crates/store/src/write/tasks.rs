//! The rows of tasks, and of the links on tasks and instances.

use std::collections::{BTreeMap, BTreeSet};

use agendum_core::{Event, Link, LocalId, Party, Role, Task};
use agendum_model::HistoryLevel;

use super::rows::Rows;
use crate::Result;
use crate::limits::require_short;
use crate::sql::{Cell, Param, ending_cells, params};

const INSERT: &str =
    "INSERT INTO tasks (family, local, open, name, description, category, form_key, priority, assignee,
    owner, delegation, claimed, due, follow_up, ended, ending, reason, ended_by, hold, verdict, doer,
    instance, token, node, visit, created, position)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22, ?23,
    ?24, ?25, ?26, ?27)";

const UPDATE: &str = "UPDATE tasks SET open = ?3, name = ?4, description = ?5, category = ?6, form_key = ?7,
    priority = ?8, assignee = ?9, owner = ?10, delegation = ?11, claimed = ?12, due = ?13, follow_up = ?14, ended = ?15,
    ending = ?16, reason = ?17, ended_by = ?18, hold = ?19, verdict = ?20, doer = ?21
    WHERE family = ?1 AND open = 1 AND local = ?2";

const DELETE: &str = "DELETE FROM tasks WHERE family = ?1 AND open = 1 AND local = ?2";

/// An offer has its task's position, so that a party's offers lie in the order of their tasks.
const INSERT_LINK: &str = "INSERT INTO links (family, owner, is_group, party, role, offered, position)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";

const PUT_LINK: &str =
    "INSERT INTO links (family, owner, is_group, party, role, offered) VALUES (?1, ?2, ?3, ?4, ?5, 0)
    ON CONFLICT (family, owner, is_group, party, role) DO UPDATE SET offered = 0, position = NULL";

const PUT_OFFER: &str = "INSERT INTO links (family, owner, is_group, party, role, offered, position)
    VALUES (?1, ?2, ?3, ?4, ?5, 1, (SELECT position FROM tasks WHERE family = ?1 AND open = 1 AND local = ?2))
    ON CONFLICT (family, owner, is_group, party, role) DO UPDATE SET offered = 1, position = excluded.position";

const DELETE_LINK: &str =
    "DELETE FROM links WHERE family = ?1 AND owner = ?2 AND is_group = ?3 AND party = ?4 AND role = ?5";

impl Rows<'_> {
    pub(super) fn push_tasks(&mut self) -> Result<()> {
        let mut unwritten: BTreeSet<_> = self.ended_tasks.keys().copied().collect();
        for change in self.tables.tasks.changes() {
            let id = *change.key;
            unwritten.remove(&id);
            match (change.before, change.after) {
                (None, Some(task)) => self.insert_task(id, task)?,
                (Some(task), None) if !self.keeps(task.instance, HistoryLevel::Task)? => {
                    self.statements.push(DELETE, params![self.family, id]);
                }
                (_, Some(task)) => self.statements.push(UPDATE, self.task_columns(id, task)?),
                (_, None) => self.statements.push(UPDATE, self.task_columns(id, self.ended_tasks[&id].last)?),
            }
        }
        for id in unwritten {
            let task = self.ended_tasks[&id].last;
            if self.keeps(task.instance, HistoryLevel::Task)? {
                self.insert_task(id, task)?;
            }
        }
        Ok(())
    }

    fn insert_task(&mut self, id: LocalId, task: &Task) -> Result<()> {
        let fixed =
            params![task.instance, task.token, self.node_id(task.instance, task.node)?, task.visit, task.created];
        self.statements.push(INSERT, self.task_columns(id, task)?.into_iter().chain(fixed).chain([Param::Position]));
        Ok(())
    }

    /// The key and the columns that can change.
    fn task_columns(&self, id: LocalId, task: &Task) -> Result<[Param; 21]> {
        require_short("a user's id", task.assignee.as_deref())?;
        let ended = self.ended_tasks.get(&id);
        let (ending, reason) = ending_cells(ended.map(|ended| ended.ending));
        Ok(params![
            self.family,
            id,
            ended.is_none(),
            task.name,
            task.description,
            task.category,
            task.form_key,
            task.priority,
            task.assignee,
            task.owner,
            task.delegation,
            task.claimed,
            task.due,
            task.follow_up,
            ended.map(|ended| ended.at),
            ending,
            reason,
            ended.and_then(|ended| ended.by),
            task.hold.filter(|_| ended.is_none()),
            ended.and_then(|ended| ended.verdict),
            ended.and_then(|ended| self.doer(ended)),
        ])
    }

    /// A link's row outlives its owner as history, but it no longer offers a task.
    pub(super) fn push_links(&mut self) -> Result<()> {
        let mut linked = BTreeMap::new();
        for event in &self.changes.entry.events {
            match event {
                Event::Linked { owner, link } => linked.insert((*owner, link), true),
                Event::Unlinked { owner, link } => linked.insert((*owner, link), false),
                _ => None,
            };
        }
        for ((owner, link), ()) in self.tables.links.removed() {
            let Some(instance) = self.instance_of_ended(*owner) else { continue };
            if !self.keeps(instance, HistoryLevel::Audit)? {
                linked.insert((*owner, link), false);
            } else if link.role == Role::Candidate {
                linked.entry((*owner, link)).or_insert(true);
            }
        }
        for ((owner, link), is_linked) in linked {
            let key = self.link_key(owner, link)?;
            let offered = link.role == Role::Candidate && self.tables.tasks.contains(&owner);
            if !is_linked {
                self.statements.push(DELETE_LINK, key);
            } else if self.tables.links.is_new(&(owner, link.clone())) && (!offered || self.tables.tasks.is_new(&owner))
            {
                let position = if offered { Param::Position } else { Param::Plain(Cell::Null) };
                self.statements.push(INSERT_LINK, key.into_iter().chain(params![offered]).chain([position]));
            } else {
                self.statements.push(if offered { PUT_OFFER } else { PUT_LINK }, key);
            }
        }
        Ok(())
    }

    fn link_key(&self, owner: LocalId, link: &Link) -> Result<[Param; 5]> {
        let (Party::User(party) | Party::Group(party)) = &link.party;
        require_short("the id of a user or a group", Some(party))?;
        Ok(params![self.family, owner, matches!(link.party, Party::Group(_)), party, link.role.name()])
    }
}
