//! [`Families`] in SQL.

use agendum_core::{Entry, FamilyId, LocalId, Moment};
use agendum_expr::Value;

use super::{Connection, Database, Lock, SqlStore, cells, commit, erase, journal, requests};
use crate::encoding::decode_in;
use crate::{Error, Families, Family, FeedEntry, Lease, Position, Receipt, Request, Result, RunnerId, Watcher, Write};

/// How many things one transaction of a clean-up deletes, so that commands get their turn in between.
const CLEAN_UP_BATCH: u32 = 500;

impl<D: Database> Families for SqlStore<D> {
    fn reserve_families(&self, count: u32) -> Result<FamilyId> {
        let sql = "UPDATE counters SET last_family = last_family + ?1 RETURNING last_family - ?1 + 1";
        self.write_beside(|connection| connection.one(sql, cells![count], |row| row.take()))
    }

    fn commit(&self, mut writes: &[Write]) -> Vec<Result<Receipt>> {
        let mut outcomes = Vec::with_capacity(writes.len());
        while let Some(batch) = writes.split_off(..commit::compatible(writes)).filter(|batch| !batch.is_empty()) {
            match self.write_beside(|connection| commit::apply_all(connection, batch)) {
                Ok(answers) => outcomes.extend(answers),
                Err(error) if batch.len() == 1 || matches!(error, Error::UnknownOutcome(_) | Error::Unreachable(_)) => {
                    outcomes.extend(vec![Err(error); batch.len()]);
                }
                Err(_) => outcomes.extend(batch.chunks(1).flat_map(|alone| self.commit(alone))),
            }
        }
        outcomes
    }

    fn has_landed(&self, write: &Write) -> Result<bool> {
        self.write_beside(|connection| commit::has_landed(connection, write))
    }

    fn hold(&self, family: FamilyId, lease: Lease, now: Moment) -> Result<bool> {
        // A lease that ends later than any can was taken by a clock that has since been put back.
        let sql = "UPDATE families SET holder = ?2, held_until = ?3
            WHERE family = ?1 AND (holder IS NULL OR holder = ?2 OR held_until <= ?4 OR held_until > ?5)";
        let latest = Moment(now.0 + 2 * Lease::LONGEST_HOLD.as_millis() as i64);
        self.write_beside(|connection| {
            connection.lock([Lock::family(family)])?;
            let is_ours = connection.execute(sql, cells![family, lease.runner, lease.until, now, latest])? > 0;
            Ok(is_ours || journal::revision(connection, family)?.is_none())
        })
    }

    fn let_go(&self, family: FamilyId, runner: RunnerId) -> Result<()> {
        let sql = "UPDATE families SET holder = NULL, held_until = NULL WHERE family = ?1 AND holder = ?2";
        self.write_beside(|connection| connection.execute(sql, cells![family, runner]).map(drop))
    }

    fn watch(&self, watcher: Watcher) {
        self.database.watch(watcher);
    }

    fn revision(&self, family: FamilyId) -> Result<Option<u64>> {
        self.glance(|connection| journal::revision(connection, family))
    }

    fn load(&self, family: FamilyId) -> Result<Option<Family>> {
        self.glance(|connection| journal::load(connection, family))?.map(journal::Stored::fold).transpose()
    }

    fn catch_up(&self, family: Family) -> Result<Option<Family>> {
        self.read(|connection| journal::catch_up(connection, family))
    }

    fn journal(&self, family: FamilyId, after: u64) -> Result<Vec<Entry>> {
        self.peek(|connection| journal::entries(connection, family, after))?
            .iter()
            .map(|entry| decode_in(family, entry))
            .collect()
    }

    fn large_value(&self, family: FamilyId, id: LocalId) -> Result<Value> {
        let sql = "SELECT value FROM large_values WHERE family = ?1 AND local = ?2";
        let value =
            self.peek(|connection| connection.optional(sql, cells![family, id], |row| decode_in(family, row.take()?)))?;
        match value {
            Some(value) => Ok(value),
            None if self.revision(family)?.is_none() => Err(Error::NotFound { what: "instance", id: family.0 }),
            None => Err(Error::Damaged(format!("value {} is missing", family.id(id)))),
        }
    }

    fn feed(&self, after: Position, limit: u32) -> Result<Vec<FeedEntry>> {
        self.read_feed(after, limit)
    }

    fn feed_end(&self) -> Result<Position> {
        // Not past a running transaction, whose entry is still to come.
        let sql = "SELECT coalesce(max(position), 0) FROM journal WHERE position <= ?1";
        let (settled, _) = self.horizon()?;
        self.peek(|connection| connection.one(sql, cells![settled], |row| row.take()))
    }

    fn feed_has_reached(&self, position: Position) -> Result<bool> {
        self.has_reached(position)
    }

    fn request(&self, key: &str, now: Moment) -> Result<Option<Request>> {
        self.glance(|connection| requests::find(connection, key, now))
    }

    fn forget_requests(&self, now: Moment) -> Result<u64> {
        self.clean_up(|connection| connection.execute(requests::FORGET, cells![now, CLEAN_UP_BATCH]))
    }

    fn erase(&self, family: FamilyId) -> Result<()> {
        self.write_beside(|connection| {
            connection.lock([Lock::ERASURE, Lock::family(family)])?;
            match erase::is_done(connection, family)? {
                None => Err(Error::NotFound { what: "instance", id: family.0 }),
                Some(false) if !journal::is_damaged(connection, family)? => {
                    Err(Error::StillRunning(family.id(LocalId::ROOT)))
                }
                Some(_) => erase::families(connection, &[family]),
            }
        })
    }

    fn erase_all(&self, families: &[FamilyId]) -> Result<u64> {
        if families.is_empty() {
            return Ok(0);
        }
        self.write_beside(|connection| {
            connection.lock([Lock::ERASURE])?;
            let done = families.iter().map(|&id| Ok(erase::is_done(connection, id)?.unwrap_or(false).then_some(id)));
            let done: Vec<_> = done.filter_map(Result::transpose).collect::<Result<_>>()?;
            erase::sparing_the_feed(connection, &done).map(|()| done.len() as u64)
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
            let deleted = self.write_beside(&delete_batch)?;
            total += deleted;
            if deleted < CLEAN_UP_BATCH.into() {
                return Ok(total);
            }
        }
    }
}
