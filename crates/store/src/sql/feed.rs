//! The feed: the journal in the order of positions, and never past one whose transaction is still running.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::{Connection, Database, SqlStore, cells};
use crate::encoding::decode_in;
use crate::error::unless_damaged;
use crate::{FeedEntry, Position, Result};

/// How long a read waits for running transactions that stand before acknowledged entries. Only a host's own
/// transaction or a frozen node takes that long.
const PATIENCE: Duration = Duration::from_secs(2);

impl<D: Database> SqlStore<D> {
    pub(super) fn read_feed(&self, after: Position, limit: u32) -> Result<Vec<FeedEntry>> {
        let (began, mut wanted) = (Instant::now(), None);
        loop {
            let (settled, drawn) = self.horizon()?;
            let wanted = *wanted.get_or_insert(drawn);
            let entries = self.peek(|connection| entries(connection, after, settled, limit))?;
            if wanted <= settled || entries.len() == limit as usize || began.elapsed() > PATIENCE {
                self.reached.fetch_max(entries.last().map_or(0, |last| last.position.0), Relaxed);
                return Ok(entries);
            }
            std::thread::sleep(began.elapsed() / 2);
        }
    }

    /// A reader that goes on from what it was given here costs no query.
    pub(super) fn has_reached(&self, position: Position) -> Result<bool> {
        if position.0 > self.reached.load(Relaxed) {
            self.reached.fetch_max(self.peek(|connection| connection.last_position())?.0, Relaxed);
        }
        Ok(position.0 <= self.reached.load(Relaxed))
    }

    /// The settled position and the last one drawn. It has a session of its own, so that entries are read afterwards.
    pub(super) fn horizon(&self) -> Result<(Position, Position)> {
        let horizon = self.peek(|connection| connection.horizon())?;
        Ok(horizon.map_or((Position(i64::MAX), Position(0)), |horizon| (horizon.settled, horizon.drawn)))
    }
}

fn entries(connection: &dyn Connection, after: Position, last: Position, limit: u32) -> Result<Vec<FeedEntry>> {
    let sql = "SELECT position, family, revision, entry FROM journal WHERE position > ?1 AND position <= ?2
        ORDER BY position LIMIT ?3";
    connection.all(sql, cells![after, last, limit], |row| {
        let (position, family, revision) = (row.take()?, row.take()?, row.take()?);
        let entry = unless_damaged(decode_in(family, row.take()?))?;
        Ok(FeedEntry { position, family, revision, is_damaged: entry.is_none(), entry: entry.unwrap_or_default() })
    })
}
