//! Removing whole families.

use agendum_core::{FamilyId, Moment};

use super::{Connection, Lock, cells, followers, journal, undeploy};
use crate::Result;

const DELETIONS: [&str; 11] = [
    "DELETE FROM families WHERE family = ?1",
    "DELETE FROM snapshots WHERE family = ?1",
    "DELETE FROM large_values WHERE family = ?1 AND NOT EXISTS (SELECT 1 FROM departed WHERE family = ?1)",
    "DELETE FROM instances WHERE family = ?1",
    "DELETE FROM tasks WHERE family = ?1",
    "DELETE FROM links WHERE family = ?1",
    "DELETE FROM variables WHERE family = ?1",
    "DELETE FROM copies WHERE family = ?1",
    "DELETE FROM readings WHERE family = ?1",
    "DELETE FROM jobs WHERE family = ?1",
    "DELETE FROM subscriptions WHERE family = ?1",
];

/// Whether the family of `root` has nothing left to do. An ended instance may have left a task, a job or a callee.
macro_rules! is_idle {
    () => {
        "NOT EXISTS (SELECT 1 FROM instances i WHERE i.family = root.family AND +i.open = 1)
         AND NOT EXISTS (SELECT 1 FROM tasks t WHERE t.family = root.family AND t.open = 1)
         AND NOT EXISTS (SELECT 1 FROM jobs j WHERE j.family = root.family)"
    };
}

/// `None` if there is no such family.
pub(super) fn is_done(connection: &dyn Connection, family: FamilyId) -> Result<Option<bool>> {
    let sql = concat!("SELECT ", is_idle!(), " FROM instances root WHERE root.family = ?1 AND root.local = 0");
    connection.optional(sql, cells![family], |row| row.take())
}

/// The caller sees to it that the positions of the entries are not used again.
pub(super) fn family(connection: &dyn Connection, family: FamilyId) -> Result<()> {
    journal::erase(connection, family)?;
    DELETIONS.iter().try_for_each(|sql| connection.send(sql, cells![family]))
}

/// Also drops the deleted deployments that only these families kept. No command changes a family that is done, so the
/// one lock that the caller needs is [`Lock::ERASURE`].
pub(super) fn families(connection: &dyn Connection, families: &[FamilyId]) -> Result<()> {
    connection.retire_positions(connection.last_position()?)?;
    for &id in families {
        connection.turn_to(id);
        family(connection, id)?;
    }
    undeploy::drop_unused(connection)
}

/// Like [`families`], but leaves in the feed what a follower has yet to get.
pub(super) fn sparing_the_feed(connection: &dyn Connection, ids: &[FamilyId]) -> Result<()> {
    if followers::exist(connection)? {
        ids.iter().try_for_each(|&id| followers::spare(connection, id))?;
    }
    families(connection, ids)
}

pub(super) fn ended(connection: &dyn Connection, before: Moment, limit: u32) -> Result<u64> {
    connection.lock([Lock::ERASURE])?;
    let sql = concat!(
        "SELECT family FROM instances root WHERE open = 0 AND ended < ?1 AND parent IS NULL
         /*+ AND position > 0 */ AND ",
        is_idle!(),
        " ORDER BY ended NULLS FIRST LIMIT ?2"
    );
    let ended = connection.all(sql, cells![before, limit], |row| row.take())?;
    if !ended.is_empty() {
        sparing_the_feed(connection, &ended)?;
    }
    Ok(ended.len() as u64)
}
