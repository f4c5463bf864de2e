//! [`Families`] in SQL.

use agendum_core::{Entry, FamilyId, LocalId, Moment};
use agendum_expr::Value;

use super::{Connection, Database, SqlStore, cells, commit, erase, journal, requests};
use crate::encoding::decode;
use crate::{Error, Families, Family, FeedEntry, Position, Receipt, Request, Result, Write};

/// How many things one transaction of a clean-up deletes, so that commands get their turn in between.
const CLEAN_UP_BATCH: u32 = 500;

impl<D: Database> Families for SqlStore<D> {
    fn reserve_families(&self, count: u32) -> Result<FamilyId> {
        let sql = "UPDATE counters SET last_family = last_family + ?1 RETURNING last_family - ?1 + 1";
        self.write(|connection| connection.one(sql, cells![count], |row| row.take()))
    }

    fn commit(&self, writes: &[Write]) -> Vec<Result<Receipt>> {
        match self.write(|connection| commit::apply_all(connection, writes)) {
            Ok(outcomes) => outcomes,
            Err(error) if writes.len() <= 1 || matches!(error, Error::UnknownOutcome(_)) => {
                vec![Err(error); writes.len()]
            }
            Err(_) => writes.chunks(1).flat_map(|alone| self.commit(alone)).collect(),
        }
    }

    /// Asks as a writer, and so after the transaction in doubt has ended one way or the other.
    fn has_landed(&self, write: &Write) -> Result<bool> {
        self.write(|connection| commit::has_landed(connection, write))
    }

    fn revision(&self, family: FamilyId) -> Result<Option<u64>> {
        Ok(self.read(|connection| journal::end(connection, family))?.map(|(revision, _)| revision))
    }

    fn load(&self, family: FamilyId) -> Result<Option<Family>> {
        self.catch_up(Family::new(family))
    }

    fn catch_up(&self, family: Family) -> Result<Option<Family>> {
        self.read(|connection| journal::catch_up(connection, family))
    }

    fn journal(&self, family: FamilyId, after: u64) -> Result<Vec<Entry>> {
        self.read(|connection| journal::entries(connection, family, after))?.iter().map(|entry| decode(entry)).collect()
    }

    fn large_value(&self, family: FamilyId, id: LocalId) -> Result<Value> {
        let sql = "SELECT value FROM large_values WHERE family = ?1 AND local = ?2";
        let value = self.read(|connection| connection.optional(sql, cells![family, id], |row| decode(row.take()?)))?;
        value.ok_or_else(|| Error::Damaged(format!("value {} is missing", family.id(id))))
    }

    fn feed(&self, after: Position, limit: u32) -> Result<Vec<FeedEntry>> {
        self.read(|connection| journal::feed(connection, after, limit))
    }

    fn request(&self, key: &str, now: Moment) -> Result<Option<Request>> {
        self.read(|connection| requests::find(connection, key, now))
    }

    fn forget_requests(&self, now: Moment) -> Result<u64> {
        self.clean_up(|connection| requests::forget(connection, now, CLEAN_UP_BATCH))
    }

    fn erase(&self, family: FamilyId) -> Result<()> {
        self.write(|connection| match erase::is_done(connection, family)? {
            None => Err(Error::NotFound { what: "instance", id: family.0 }),
            Some(false) => Err(Error::StillRunning(family.id(LocalId::ROOT))),
            Some(true) => erase::families(connection, &[family]),
        })
    }

    fn erase_ended(&self, before: Moment) -> Result<u64> {
        self.clean_up(|connection| erase::ended(connection, before, CLEAN_UP_BATCH))
    }
}

impl<D: Database> SqlStore<D> {
    /// Deletes batch after batch until one is not full.
    fn clean_up(&self, delete_batch: impl Fn(&dyn Connection) -> Result<u64>) -> Result<u64> {
        let mut total = 0;
        loop {
            let deleted = self.write(&delete_batch)?;
            total += deleted;
            if deleted < CLEAN_UP_BATCH.into() {
                return Ok(total);
            }
        }
    }
}
