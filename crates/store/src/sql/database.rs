//! What a back end supplies.

use super::{Cell, Columns};
use crate::{Error, Position, Result};

/// Work to do on a connection. It is called once.
pub type Session<'a> = &'a mut dyn FnMut(&dyn Connection) -> Result<()>;

/// A database that has the schema, and lends out connections to it.
pub trait Database: Send + Sync {
    /// Runs statements that only read. All of them see the same commits, which include every acknowledged one.
    fn read(&self, session: Session<'_>) -> Result<()>;

    /// Runs statements in a transaction that no other writer disturbs, and commits it durably unless they fail.
    fn write(&self, session: Session<'_>) -> Result<()>;
}

/// Runs SQL whose parameters are written `?1`, `?2` and so on. The same texts come again and again.
pub trait Connection {
    /// Runs a statement, and counts the rows that it changed.
    fn execute(&self, sql: &str, params: &[Cell<'_>]) -> Result<u64>;

    /// Runs a statement, and shows each row of its result to `visit`.
    fn query(&self, sql: &str, params: &[Cell<'_>], visit: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()>;

    /// The last position that has ever been used. The transaction may use those that follow.
    fn last_position(&self) -> Result<Position>;

    /// Keeps the positions up to this one from being used again, though the journal may not hold them.
    fn retire_positions(&self, last: Position) -> Result<()>;
}

impl dyn Connection + '_ {
    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: &[Cell<'_>],
        mut read: impl FnMut(&mut Columns<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.query(sql, params, &mut |row| read(&mut Columns(row.iter())).map(|row| rows.push(row)))?;
        Ok(rows)
    }

    /// For a statement that yields one row at most.
    pub(crate) fn optional<T>(
        &self,
        sql: &str,
        params: &[Cell<'_>],
        mut read: impl FnMut(&mut Columns<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut found = None;
        self.query(sql, params, &mut |row| read(&mut Columns(row.iter())).map(|row| found = Some(row)))?;
        Ok(found)
    }

    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: &[Cell<'_>],
        read: impl FnMut(&mut Columns<'_>) -> Result<T>,
    ) -> Result<T> {
        self.optional(sql, params, read)?.ok_or_else(|| Error::Damaged(format!("no row answers `{sql}`")))
    }

    pub(crate) fn exists(&self, sql: &str, params: &[Cell<'_>]) -> Result<bool> {
        Ok(self.optional(sql, params, |_| Ok(()))?.is_some())
    }
}
