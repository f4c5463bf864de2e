//! Storing a deployment.

use agendum_core::DefinitionId;

use super::{Connection, catalogue, cells, starters, triggers};
use crate::encoding::encode;
use crate::*;

pub(super) fn deploy(connection: &dyn Connection, new: &NewDeployment) -> Result<Deployed> {
    let earlier = match new.duplicates {
        Duplicates::Skip => find_duplicate(connection, new)?,
        Duplicates::Deploy => None,
    };
    let id = earlier.map_or_else(|| insert(connection, new), Ok)?;
    let deployment = DeploymentQuery::new().deployment(id).run(connection)?.items.pop();
    Ok(Deployed {
        deployment: deployment.ok_or(Error::NotFound { what: "deployment", id: id.0 })?,
        definitions: DefinitionQuery::new().deployment(id).run(connection)?.items,
        duplicate: earlier.is_some(),
    })
}

fn tenant(new: &NewDeployment) -> &str {
    new.tenant.as_deref().unwrap_or_default()
}

fn find_duplicate(connection: &dyn Connection, new: &NewDeployment) -> Result<Option<DeploymentId>> {
    let newest = connection.one(
        "SELECT max(id) FROM deployments WHERE name IS NOT DISTINCT FROM ?1 AND tenant = ?2 AND deleted = 0",
        cells![new.name, tenant(new)],
        |row| row.take::<Option<DeploymentId>>(),
    )?;
    for (name, bytes) in &new.resources {
        let sql = "SELECT 1 FROM resources WHERE deployment = ?1 AND name = ?2 AND bytes = ?3";
        if !connection.exists(sql, cells![newest, name, bytes[..]])? {
            return Ok(None);
        }
    }
    Ok(newest)
}

fn insert(connection: &dyn Connection, new: &NewDeployment) -> Result<DeploymentId> {
    let sql = "UPDATE counters SET last_deployment = last_deployment + 1 RETURNING last_deployment";
    let id: DeploymentId = connection.one(sql, cells![], |row| row.take())?;
    connection.execute(
        "INSERT INTO deployments (id, name, category, tenant, deployed, deleted) VALUES (?1, ?2, ?3, ?4, ?5, 0)",
        cells![id, new.name, new.category, tenant(new), new.at],
    )?;
    keep_former_id(connection, FormerKind::Deployment, new.former_id.as_ref(), id.0, new)?;
    for (name, bytes) in &new.resources {
        let sql = "INSERT INTO resources (deployment, name, bytes) VALUES (?1, ?2, ?3)";
        connection.execute(sql, cells![id, name, bytes[..]])?;
    }
    let inserted = new.definitions.iter().map(|definition| insert_definition(connection, id, new, definition));
    // Only when all are in, because a message may move from one of these processes to another.
    for definition in inserted.collect::<Result<Vec<_>>>()? {
        triggers::require_own_messages(connection, definition)?;
    }
    catalogue::note_change(connection)?;
    Ok(id)
}

fn keep_former_id(
    connection: &dyn Connection,
    kind: FormerKind,
    id: Option<&agendum_expr::Text>,
    number: i64,
    new: &NewDeployment,
) -> Result<()> {
    let Some(id) = id else { return Ok(()) };
    connection.execute(super::KEEP_FORMER_ID, cells![kind as i64, id, number, 0_i64, new.at]).map(drop)
}

fn insert_definition(
    connection: &dyn Connection,
    deployment: DeploymentId,
    new: &NewDeployment,
    definition: &NewDefinition,
) -> Result<DefinitionId> {
    let previous =
        DefinitionQuery::new().key(&definition.key).tenant(tenant(new)).latest().run(connection)?.items.pop();
    if let Some(previous) = &previous {
        triggers::supersede(connection, previous.id)?;
    }
    let sql = "UPDATE counters SET last_definition = last_definition + 1 RETURNING last_definition";
    let id: DefinitionId = connection.one(sql, cells![], |row| row.take())?;
    let (active_from, active_to) = definition.availability.unwrap_or(new.availability).bounds();
    keep_former_id(connection, FormerKind::Definition, definition.former_id.as_ref(), id.0, new)?;
    connection.execute(
        "INSERT INTO definitions (id, key, tenant, version, name, description, category, version_tag, dialect,
         deployment, resource, active_from, active_to, ids, latest, deleted)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, 1, 0)",
        cells![
            id,
            definition.key,
            tenant(new),
            previous.map_or(1, |previous| previous.version + 1).max(definition.version),
            definition.name,
            definition.description,
            definition.category,
            definition.version_tag,
            definition.dialect.name(),
            deployment,
            definition.resource,
            active_from,
            active_to,
            encode(&definition.ids)?[..],
        ],
    )?;
    definition.starters.iter().try_for_each(|party| starters::add(connection, id, party))?;
    for (node, trigger) in &definition.triggers {
        triggers::insert(connection, StartPoint { definition: id, node: *node }, trigger)?;
    }
    Ok(id)
}
