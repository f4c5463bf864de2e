//! The users and groups that a definition is offered to.

use agendum_core::{DefinitionId, Party};

use super::{Connection, cells};
use crate::Result;

pub(super) fn list(connection: &dyn Connection, definition: DefinitionId) -> Result<Vec<Party>> {
    let sql = "SELECT is_group, party FROM starters WHERE definition = ?1 ORDER BY is_group, party";
    connection.all(sql, cells![definition], |row| {
        Ok(if row.take()? { Party::Group(row.take()?) } else { Party::User(row.take()?) })
    })
}

pub(super) fn add(connection: &dyn Connection, definition: DefinitionId, party: &Party) -> Result<()> {
    let sql = "INSERT INTO starters (definition, is_group, party) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
    run(connection, sql, definition, party)
}

pub(super) fn remove(connection: &dyn Connection, definition: DefinitionId, party: &Party) -> Result<()> {
    run(connection, "DELETE FROM starters WHERE definition = ?1 AND is_group = ?2 AND party = ?3", definition, party)
}

fn run(connection: &dyn Connection, sql: &str, definition: DefinitionId, party: &Party) -> Result<()> {
    let (Party::User(name) | Party::Group(name)) = party;
    connection.execute(sql, cells![definition, matches!(party, Party::Group(_)), name]).map(drop)
}
