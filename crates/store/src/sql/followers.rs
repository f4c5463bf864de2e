//! Keeping the journals of erased families for the readers of the feed who have yet to get them.

use agendum_core::{Entry, FamilyId, Moment};

use super::{Connection, Database, Lock, SqlStore, cells, journal, undeploy};
use crate::encoding::decode;
use crate::{Followers, Position, Result};

/// How many journals one transaction deletes.
const AT_ONCE: u32 = 500;

impl<D: Database> Followers for SqlStore<D> {
    fn follow(&self, name: &str, position: Position, expires: Option<Moment>) -> Result<()> {
        let sql = "INSERT INTO followers (name, position, expires) VALUES (?1, ?2, ?3)
            ON CONFLICT (name) DO UPDATE SET position = excluded.position, expires = excluded.expires";
        self.write_beside(|connection| connection.execute(sql, cells![name, position, expires]).map(drop))
    }

    fn unfollow(&self, name: &str) -> Result<()> {
        let sql = "DELETE FROM followers WHERE name = ?1";
        self.write_beside(|connection| connection.execute(sql, cells![name]).map(drop))
    }

    fn follower(&self, name: &str) -> Result<Option<Position>> {
        let sql = "SELECT position FROM followers WHERE name = ?1";
        self.peek(|connection| connection.optional(sql, cells![name], |row| row.take()))
    }

    fn has_departed(&self) -> Result<bool> {
        self.peek(|connection| connection.exists("SELECT 1 FROM departed ORDER BY head LIMIT 1", cells![]))
    }

    fn departed_journal(&self, family: FamilyId) -> Result<Vec<Entry>> {
        self.peek(|connection| journal::departed(connection, family))?.iter().map(|entry| decode(entry)).collect()
    }

    fn drop_departed(&self, now: Moment) -> Result<()> {
        let sql = "SELECT family FROM departed
            WHERE head <= (SELECT coalesce(min(position), ?3) FROM followers WHERE expires IS NULL OR expires > ?1)
            ORDER BY head LIMIT ?2";
        let had = |connection: &dyn Connection| -> Result<Vec<FamilyId>> {
            connection.all(sql, cells![now, AT_ONCE, i64::MAX], |row| row.take())
        };
        while !self.peek(had)?.is_empty() {
            self.write_beside(|connection| {
                connection.lock([Lock::ERASURE])?;
                connection.retire_positions(connection.last_position()?)?;
                connection.send("DELETE FROM followers WHERE expires <= ?1", cells![now])?;
                for family in had(connection)? {
                    journal::erase_departed(connection, family)?;
                    connection.send("DELETE FROM large_values WHERE family = ?1", cells![family])?;
                    connection.send("DELETE FROM departed WHERE family = ?1", cells![family])?;
                }
                undeploy::drop_unused(connection)
            })?;
        }
        Ok(())
    }
}

pub(super) fn exist(connection: &dyn Connection) -> Result<bool> {
    connection.exists("SELECT 1 FROM followers LIMIT 1", cells![])
}

/// Call before a family is erased. If a follower lacks its last entry, this takes its journal out of the erasure's reach.
pub(super) fn spare(connection: &dyn Connection, family: FamilyId) -> Result<()> {
    const STEPS: [&str; 2] = [
        "INSERT INTO departed (head, family, revision) SELECT head, family, revision FROM families
         WHERE family = ?1 AND head > (SELECT min(position) FROM followers)",
        "DELETE FROM families WHERE family = ?1 AND EXISTS (SELECT 1 FROM departed WHERE family = ?1)",
    ];
    STEPS.iter().try_for_each(|sql| connection.send(sql, cells![family]))
}
