//! The journal. Rows are only appended, and each points to its family's previous one, so it needs no index.

use agendum_core::{FamilyId, State};

use super::{Connection, cells};
use crate::encoding::decode_in;
use crate::{Error, Family, Head, Position, Result, Write};

/// Makes a statement in which `chain` is the entries of family `?1` after a revision, by default `?2`.
/// It starts from the family's row in a table, by default `families`.
macro_rules! with_chain {
    ($statement:literal) => {
        with_chain!("families", "?2", $statement)
    };
    ($heads:literal, $after:literal, $statement:literal) => {
        concat!(
            "WITH RECURSIVE chain (position, revision) AS (
                SELECT head, revision FROM ",
            $heads,
            " WHERE family = ?1 AND revision > ",
            $after,
            " UNION ALL
                SELECT j.previous, c.revision - 1 FROM chain c CROSS JOIN journal j
                WHERE j.position = c.position AND c.revision - 1 > ",
            $after,
            ") ",
            $statement
        )
    };
}

pub(super) fn revision(connection: &dyn Connection, family: FamilyId) -> Result<Option<u64>> {
    connection.optional("SELECT revision FROM families WHERE family = ?1", cells![family], |row| row.take())
}

/// Also ends the lease on the family, if there is one.
pub(super) fn append(
    connection: &dyn Connection,
    write: &Write,
    entry: &[u8],
    position: Position,
    previous: Option<Position>,
) -> Result<()> {
    connection.send(
        "INSERT INTO journal (position, family, revision, previous, command, entry) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        cells![position, write.family, write.head.revision, previous, write.command, entry],
    )?;
    let sql = match previous {
        Some(_) => "UPDATE families SET revision = ?2, head = ?3, holder = NULL, held_until = NULL WHERE family = ?1",
        None => "INSERT INTO families (family, revision, head) VALUES (?1, ?2, ?3)",
    };
    connection.send(sql, cells![write.family, write.head.revision, position])
}

/// The encoded entries after a revision, oldest first.
pub(super) fn entries(connection: &dyn Connection, family: FamilyId, after: u64) -> Result<Vec<Vec<u8>>> {
    let sql = with_chain!("SELECT c.revision, j.entry FROM chain c CROSS JOIN journal j WHERE j.position = c.position");
    in_order(connection, sql, family, after)
}

/// Those of a family that has been erased, and is kept for the feed.
pub(super) fn departed(connection: &dyn Connection, family: FamilyId) -> Result<Vec<Vec<u8>>> {
    let sql = with_chain!(
        "departed",
        "?2",
        "SELECT c.revision, j.entry FROM chain c CROSS JOIN journal j WHERE j.position = c.position"
    );
    in_order(connection, sql, family, 0)
}

fn in_order(connection: &dyn Connection, sql: &'static str, family: FamilyId, after: u64) -> Result<Vec<Vec<u8>>> {
    let mut entries =
        connection.all(sql, cells![family, after], |row| Ok((row.take::<u64>()?, row.take::<&[u8]>()?.to_vec())))?;
    entries.sort_unstable_by_key(|(revision, _)| *revision);
    Ok(entries.into_iter().map(|(_, entry)| entry).collect())
}

/// The id of the command that made a revision.
pub(super) fn command(connection: &dyn Connection, family: FamilyId, revision: u64) -> Result<Option<i64>> {
    let sql = with_chain!("SELECT command FROM journal WHERE position = (SELECT min(position) FROM chain)");
    connection.optional(sql, cells![family, revision - 1], |row| row.take())
}

pub(super) fn erase(connection: &dyn Connection, family: FamilyId) -> Result<()> {
    let sql = with_chain!("DELETE FROM journal WHERE position IN (SELECT position FROM chain)");
    connection.send(sql, cells![family, 0])
}

pub(super) fn erase_departed(connection: &dyn Connection, family: FamilyId) -> Result<()> {
    let sql = with_chain!("departed", "?2", "DELETE FROM journal WHERE position IN (SELECT position FROM chain)");
    connection.send(sql, cells![family, 0])
}

/// A family as the store has it: its snapshot, if there is one, and the entries after that.
pub(super) struct Stored {
    id: FamilyId,
    /// By revision, each with whether it is the snapshot.
    parts: Vec<(u64, bool, Vec<u8>)>,
}

/// One statement, so that it needs no transaction. `None` if the store does not have the family.
pub(super) fn load(connection: &dyn Connection, id: FamilyId) -> Result<Option<Stored>> {
    let sql = with_chain!(
        "families",
        "coalesce((SELECT revision FROM snapshots WHERE family = ?1), 0)",
        "SELECT revision, 1 AS is_snapshot, state FROM snapshots WHERE family = ?1
        UNION ALL SELECT c.revision, 0, j.entry FROM chain c CROSS JOIN journal j WHERE j.position = c.position"
    );
    let mut parts =
        connection.all(sql, cells![id], |row| Ok((row.take()?, row.take()?, row.take::<&[u8]>()?.into())))?;
    parts.sort_unstable_by_key(|(revision, ..)| *revision);
    Ok((!parts.is_empty()).then_some(Stored { id, parts }))
}

impl Stored {
    pub fn fold(self) -> Result<Family> {
        self.parts.into_iter().try_fold(Family::new(self.id), |family, (revision, is_snapshot, bytes)| {
            if is_snapshot {
                Ok(Family {
                    state: decode_in::<State>(self.id, &bytes)?,
                    head: Head::at_snapshot(revision, bytes.len()),
                })
            } else {
                with_entry(family, bytes)
            }
        })
    }
}

/// Whether the family cannot be loaded, so that no command can end it.
pub(super) fn is_damaged(connection: &dyn Connection, family: FamilyId) -> Result<bool> {
    Ok(matches!(load(connection, family)?.map(Stored::fold), Some(Err(Error::Damaged(_)))))
}

/// Brings a family up to date; `None` if the store does not have it.
pub(super) fn catch_up(connection: &dyn Connection, family: Family) -> Result<Option<Family>> {
    let (id, known) = (family.state.family(), family.head.revision);
    match revision(connection, id)? {
        None => Ok(None),
        Some(revision) if revision == known => Ok(Some(family)),
        // A lower revision means that the database has been put back to an earlier time.
        Some(revision) if revision < known || known == 0 => load(connection, id)?.map(Stored::fold).transpose(),
        Some(_) => entries(connection, id, known)?.into_iter().try_fold(family, with_entry).map(Some),
    }
}

fn with_entry(mut family: Family, entry: Vec<u8>) -> Result<Family> {
    let id = family.state.family();
    family.state.fold(&decode_in(id, &entry)?).map_err(|mismatch| Error::from(mismatch).in_family(id))?;
    family.head = family.head.after_entry(entry.len());
    Ok(family)
}
