//! The rows of an instance that has moved to another definition.

use agendum_core::migration::Migrated;
use agendum_core::{Event, LocalId};

use super::rows::Rows;
use crate::sql::{Param, params};
use crate::{Model, Result};

const MOVE_INSTANCE: &str = "UPDATE instances SET process = ?3, definition = ?4 WHERE family = ?1 AND local = ?2";

/// The journal still needs the former definition, and a row that no query lists keeps that from being dropped.
const KEEP_DEFINITION: &str =
    "INSERT INTO instances (family, local, open, suspended, process, definition, tenant, parent, started, start_node, position)
    VALUES (?1, ?2, -1, 0, ?3, ?4, ?5, ?6, ?7, '', ?8)";

const MOVE_TASK: &str = "UPDATE tasks SET node = ?3 WHERE family = ?1 AND open = 1 AND local = ?2";
const MOVE_JOB: &str = "UPDATE jobs SET node = ?3 WHERE family = ?1 AND local = ?2";
const MOVE_SUBSCRIPTION: &str = "UPDATE subscriptions SET node = ?3 WHERE family = ?1 AND local = ?2";

impl Rows<'_> {
    pub(super) fn push_migrations(&mut self) -> Result<()> {
        self.changes.entry.events.iter().try_for_each(|event| match event {
            Event::Migrated(migrated) => self.push_migration(migrated),
            _ => Ok(()),
        })
    }

    fn push_migration(&mut self, &Migrated { id, instance, from, to, ref nodes, .. }: &Migrated) -> Result<()> {
        let (record, former) = (self.instance(instance)?, Model::find(from, self.changes.definitions)?);
        let tenant = record.tenant.clone().unwrap_or_default();
        let row = params![self.family, id, former.definition.key(), from, tenant, instance, record.started];
        self.statements.push(KEEP_DEFINITION, row.into_iter().chain([Param::Position]));
        let key = self.model(instance)?.definition.key().clone();
        self.statements.push(MOVE_INSTANCE, params![self.family, instance, key, to]);
        // A node can get another id and keep its number, so the tables' own record of changes does not tell.
        for &(id, node) in nodes {
            if let Some(sql) = self.statement_for(id) {
                let node = self.node_id(instance, node)?;
                self.statements.push(sql, params![self.family, id, node]);
            }
        }
        Ok(())
    }

    fn statement_for(&self, id: LocalId) -> Option<&'static str> {
        (self.tables.tasks.contains(&id).then_some(MOVE_TASK))
            .or(self.tables.jobs.contains(&id).then_some(MOVE_JOB))
            .or(self.tables.subscriptions.contains(&id).then_some(MOVE_SUBSCRIPTION))
    }
}
