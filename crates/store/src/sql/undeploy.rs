//! Deleting a deployment. History is read with its definitions, so they are only hidden while any refers to them.

use agendum_core::{DefinitionId, FamilyId};

use super::{Connection, catalogue, cells, erase, triggers};
use crate::{Cascade, DefinitionQuery, DeploymentId, Error, Removal, Result};

const DROPS: [&str; 6] = [
    "DELETE FROM starters WHERE definition IN (SELECT id FROM definitions WHERE deployment = ?1)",
    "DELETE FROM start_triggers WHERE definition IN (SELECT id FROM definitions WHERE deployment = ?1)",
    "DELETE FROM start_timers WHERE definition IN (SELECT id FROM definitions WHERE deployment = ?1)",
    "DELETE FROM definitions WHERE deployment = ?1",
    "DELETE FROM resources WHERE deployment = ?1",
    "DELETE FROM deployments WHERE id = ?1",
];

pub(super) fn predecessors(connection: &dyn Connection, deployment: DeploymentId) -> Result<Vec<DefinitionId>> {
    connection.all(
        "SELECT max(earlier.id) FROM definitions own, definitions earlier
         WHERE own.deployment = ?1 AND own.latest = 1
         AND earlier.key = own.key AND earlier.tenant = own.tenant AND earlier.id < own.id AND earlier.deleted = 0
         GROUP BY own.id ORDER BY own.id",
        cells![deployment],
        |row| row.take(),
    )
}

pub(super) fn delete(connection: &dyn Connection, removal: &Removal) -> Result<()> {
    let deployment = removal.deployment;
    if connection.execute("UPDATE deployments SET deleted = 1 WHERE id = ?1 AND deleted = 0", cells![deployment])? == 0
    {
        return Err(Error::NotFound { what: "deployment", id: deployment.0 });
    }
    hand_back_triggers(connection, removal)?;
    connection.execute("UPDATE definitions SET deleted = 1 WHERE deployment = ?1", cells![deployment])?;
    if removal.instances == Cascade::Erase {
        let sql = "SELECT i.family FROM definitions d CROSS JOIN instances i
            WHERE d.deployment = ?1 AND i.process = d.key AND i.definition = d.id AND i.parent IS NULL";
        erase::families(connection, &connection.all(sql, cells![deployment], |row| row.take())?)?;
    }
    require_none_running(connection, deployment)?;
    drop_unused(connection)?;
    catalogue::note_change(connection)
}

fn hand_back_triggers(connection: &dyn Connection, removal: &Removal) -> Result<()> {
    let predecessors = predecessors(connection, removal.deployment)?;
    for definition in DefinitionQuery::new().deployment(removal.deployment).run(connection)? {
        triggers::supersede(connection, definition.id)?;
    }
    for &definition in &predecessors {
        triggers::restore(connection, definition)?;
        triggers::require_own_messages(connection, definition)?;
    }
    let mut restored = removal.timers.iter().filter(|(start, _)| predecessors.contains(&start.definition));
    restored.try_for_each(|(start, schedule)| triggers::reschedule(connection, *start, schedule))
}

fn require_none_running(connection: &dyn Connection, deployment: DeploymentId) -> Result<()> {
    let running = connection.optional(
        "SELECT i.family, i.local FROM definitions d CROSS JOIN instances i
         WHERE d.deployment = ?1 AND i.process = d.key AND i.definition = d.id AND i.open = 1 LIMIT 1",
        cells![deployment],
        |row| Ok(row.take::<FamilyId>()?.id(row.take()?)),
    )?;
    running.map_or(Ok(()), |instance| Err(Error::StillRunning(instance)))
}

/// Drops the deleted deployments that have no instance left, once the feed keeps none that might be theirs.
pub(super) fn drop_unused(connection: &dyn Connection) -> Result<()> {
    let unused: Vec<DeploymentId> = connection.all(
        "SELECT id FROM deployments p WHERE deleted = 1 AND (SELECT min(head) FROM departed) IS NULL AND NOT EXISTS
         (SELECT 1 FROM definitions d CROSS JOIN instances i
          WHERE d.deployment = p.id AND i.process = d.key AND i.definition = d.id)",
        cells![],
        |row| row.take(),
    )?;
    for deployment in unused {
        DROPS.iter().try_for_each(|sql| connection.execute(sql, cells![deployment]).map(drop))?;
    }
    Ok(())
}
