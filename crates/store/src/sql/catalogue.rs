//! [`Catalogue`] in SQL.

use agendum_core::{DefinitionId, Party};
use agendum_expr::Text;

use super::{Connection, Database, SqlStore, cells, deploy, starters, triggers, undeploy};
use crate::encoding::decode;
use crate::*;

pub(super) const REVISION: &str = "SELECT catalogue FROM counters";

impl<D: Database> Catalogue for SqlStore<D> {
    fn catalogue_revision(&self) -> Result<CatalogueRevision> {
        self.glance(|connection| connection.one(REVISION, cells![], |row| row.take()))
    }

    fn deploy(&self, deployment: &NewDeployment) -> Result<Deployed> {
        self.write(|connection| deploy::deploy(connection, deployment))
    }

    fn resource_names(&self, deployment: DeploymentId) -> Result<Vec<Text>> {
        let sql = "SELECT r.name FROM resources r, deployments d
            WHERE r.deployment = ?1 AND d.id = ?1 AND d.deleted = 0 ORDER BY r.name";
        self.read(|connection| connection.all(sql, cells![deployment], |row| row.take()))
    }

    fn resource(&self, deployment: DeploymentId, name: &str) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT r.bytes FROM resources r, deployments d
            WHERE r.deployment = ?1 AND r.name = ?2 AND d.id = ?1 AND d.deleted = 0";
        self.read(|connection| {
            connection.optional(sql, cells![deployment, name], |row| row.take::<&[u8]>().map(Vec::from))
        })
    }

    fn source(&self, definition: DefinitionId) -> Result<Option<Source>> {
        let sql = format!(
            "SELECT {}, s.bytes, r.ids FROM definitions r, resources s
             WHERE r.id = ?1 AND s.deployment = r.deployment AND s.name = r.resource",
            ProcessDefinition::COLUMNS
        );
        self.read(|connection| {
            let mut policies = connection.all(
                "SELECT s.name, s.bytes FROM definitions r, resources s
                 WHERE r.id = ?1 AND s.deployment = r.deployment AND lower(s.name) LIKE '%.policy.yaml'",
                cells![definition],
                |row| Ok((row.take()?, row.take::<&[u8]>()?.into())),
            )?;
            connection.optional(&sql, cells![definition], |row| {
                let (definition, policies) = (ProcessDefinition::read(row)?, std::mem::take(&mut policies));
                Ok(Source { definition, bytes: row.take::<&[u8]>()?.into(), ids: decode(row.take()?)?, policies })
            })
        })
    }

    fn change_definition(&self, id: DefinitionId, change: &DefinitionChange) -> Result<()> {
        self.write(|connection| {
            if !connection.exists("SELECT 1 FROM definitions WHERE id = ?1 AND deleted = 0", cells![id])? {
                return Err(Error::NotFound { what: "definition", id: id.0 });
            }
            match change {
                DefinitionChange::Availability(availability) => {
                    let (from, to) = availability.bounds();
                    let sql = "UPDATE definitions SET active_from = ?2, active_to = ?3 WHERE id = ?1";
                    connection.execute(sql, cells![id, from, to])?;
                }
                DefinitionChange::Category(category) => {
                    connection.execute("UPDATE definitions SET category = ?2 WHERE id = ?1", cells![id, category])?;
                }
                DefinitionChange::AddStarter(party) => starters::add(connection, id, party)?,
                DefinitionChange::RemoveStarter(party) => starters::remove(connection, id, party)?,
            }
            note_change(connection)
        })
    }

    fn starters(&self, definition: DefinitionId) -> Result<Vec<Party>> {
        self.read(|connection| starters::list(connection, definition))
    }

    fn message_start(&self, message: &str, tenant: Option<&str>) -> Result<Option<StartPoint>> {
        Ok(self.peek(|connection| triggers::starts(connection, SubscriptionKind::Message, message, tenant))?.pop())
    }

    fn signal_starts(&self, signal: &str, tenant: Option<&str>) -> Result<Vec<StartPoint>> {
        self.read(|connection| triggers::starts(connection, SubscriptionKind::Signal, signal, tenant))
    }

    fn predecessors(&self, deployment: DeploymentId) -> Result<Vec<DefinitionId>> {
        self.read(|connection| undeploy::predecessors(connection, deployment))
    }

    fn delete_deployment(&self, removal: &Removal) -> Result<()> {
        self.write(|connection| undeploy::delete(connection, removal))
    }
}

pub(super) fn note_change(connection: &dyn Connection) -> Result<()> {
    connection.execute("UPDATE counters SET catalogue = catalogue + 1", cells![]).map(drop)
}
