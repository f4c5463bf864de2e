//! The rows of instances.

use std::collections::BTreeSet;

use agendum_core::{Ending, Instance, LocalId};
use agendum_model::HistoryLevel;

use super::rows::Rows;
use crate::limits::require_short;
use crate::sql::{Param, ending_cells, params};
use crate::{Outcome, Result};

const INSERT: &str = "INSERT INTO instances (family, local, open, name, business_key, suspended, ended, ending, reason,
    end_node, outcome, process, definition, tenant, parent, starter, started, start_node, position)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19)";

const UPDATE: &str = "UPDATE instances SET open = ?3, name = ?4, business_key = ?5, suspended = ?6, ended = ?7,
    ending = ?8, reason = ?9, end_node = ?10, outcome = ?11 WHERE family = ?1 AND local = ?2";

/// The values of the column `open`.
enum Listing {
    Ended = 0,
    Running = 1,
    /// A called instance that keeps no history. Its caller's journal still needs its definition.
    Hidden = -1,
}

impl Rows<'_> {
    pub(super) fn push_instances(&mut self) -> Result<()> {
        let mut unwritten: BTreeSet<_> = self.ended_instances.keys().copied().collect();
        for change in self.tables.instances.changes() {
            let id = *change.key;
            unwritten.remove(&id);
            match (change.before, change.after) {
                (None, _) => self.insert_instance(id)?,
                (Some(before), after) => {
                    let row = self.changing_columns(id, self.instance(id)?)?;
                    self.statements.push(UPDATE, row);
                    if let Some(after) = after.filter(|after| after.suspended != before.suspended) {
                        self.suspend_jobs(id, after);
                    }
                }
            }
        }
        unwritten.into_iter().try_for_each(|id| self.insert_instance(id))
    }

    fn insert_instance(&mut self, id: LocalId) -> Result<()> {
        let instance = self.instance(id)?;
        let changing = self.changing_columns(id, instance)?;
        require_short("a user's id", instance.starter.as_deref())?;
        let fixed = params![
            self.model(id)?.definition.key(),
            instance.definition,
            instance.tenant.clone().unwrap_or_default(),
            instance.caller.or(instance.former_caller).map(|caller| caller.instance),
            instance.starter,
            instance.started,
            self.node_id(id, instance.start_node)?,
        ];
        self.statements.push(INSERT, changing.into_iter().chain(fixed).chain([Param::Position]));
        Ok(())
    }

    fn changing_columns(&mut self, id: LocalId, instance: &Instance) -> Result<[Param; 11]> {
        let concluded = instance.conclusion.map(|conclusion| (&Ending::Completed, conclusion.node));
        let (ending, node) =
            concluded.or(self.ended_instances.get(&id).map(|ended| (ended.ending, ended.node))).unzip();
        let time = instance.conclusion.map(|it| it.at).or(self.ended_instances.get(&id).map(|ended| ended.at));
        let end_node = node.flatten().map(|node| self.node_id(id, node)).transpose()?;
        let listing = match ending {
            None => Listing::Running,
            Some(_) if self.keeps(id, HistoryLevel::Instance)? => Listing::Ended,
            Some(_) => Listing::Hidden,
        };
        let (suspended, ended) = (instance.suspended && ending.is_none(), ending.and(time));
        let (kind, reason) = ending_cells(ending);
        let Instance { name, business_key: key, verdict, .. } = instance;
        require_short("a business key", key.as_deref())?;
        let outcome = ending.map(|ending| Outcome::of(ending, *verdict));
        Ok(params![self.family, id, listing as i64, name, key, suspended, ended, kind, reason, end_node, outcome])
    }
}
