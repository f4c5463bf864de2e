//! One connection to SQLite.

use std::path::Path;
use std::time::Duration;

use agendum_store::sql::{Cell, Connection};
use agendum_store::{Error, Position, Result};
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{CachedStatement, ErrorCode, OpenFlags};

/// Room for every fixed statement and for the queries in common use.
const CACHED_STATEMENTS: usize = 256;

/// SQLite's own waits grow to 100 ms, in which a busy process would take the lock again and again.
const PAUSE: Duration = Duration::from_micros(250);

/// How long another process may hold the database before a call gives up.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Debug)]
pub(crate) struct Link(pub rusqlite::Connection);

impl Link {
    pub fn open(path: &Path, flags: OpenFlags) -> Result<Self> {
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        rusqlite::Connection::open_with_flags(path, flags).and_then(Self::configured).map_err(translate)
    }

    fn configured(mut connection: rusqlite::Connection) -> rusqlite::Result<Self> {
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        connection.busy_handler(Some(wait_for_lock))?;
        // Otherwise a cached statement is planned afresh for each set of parameters.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.execute_batch("PRAGMA case_sensitive_like = ON; PRAGMA temp_store = MEMORY")?;
        Ok(Self(connection))
    }

    /// Runs `work` between `begin` and a commit. If it fails or panics, the transaction is rolled back.
    pub fn transaction(&self, begin: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
        self.execute(begin, &[])?;
        let _rollback = Rollback(self);
        work()?;
        self.0.prepare_cached("COMMIT").and_then(|mut commit| commit.raw_execute()).map(drop).map_err(|error| {
            match error.sqlite_error_code() {
                // The commit may be in the log, though the disk did not confirm it.
                Some(ErrorCode::SystemIoFailure) => Error::UnknownOutcome(error.to_string()),
                _ => translate(error),
            }
        })
    }

    /// The first row of a statement that yields integers.
    pub fn integers<const N: usize>(&self, sql: &str) -> Result<[i64; N]> {
        let read = |row: &rusqlite::Row<'_>| {
            let mut integers = [0; N];
            (0..N).try_for_each(|index| row.get(index).map(|integer| integers[index] = integer))?;
            Ok(integers)
        };
        self.bound(sql, &[])?.query_row([], read).map_err(translate)
    }

    fn bound(&self, sql: &str, params: &[Cell<'_>]) -> Result<CachedStatement<'_>> {
        let mut statement = self.0.prepare_cached(sql).map_err(translate)?;
        for (index, &cell) in (1_usize..).zip(params) {
            match cell {
                // The cache hands out statements with every parameter null.
                Cell::Null => Ok(()),
                Cell::Integer(number) => statement.raw_bind_parameter(index, number),
                Cell::Real(number) => statement.raw_bind_parameter(index, number),
                Cell::Text(text) => statement.raw_bind_parameter(index, text),
                Cell::Bytes(bytes) => statement.raw_bind_parameter(index, bytes),
            }
            .map_err(translate)?;
        }
        Ok(statement)
    }
}

struct Rollback<'a>(&'a Link);

impl Drop for Rollback<'_> {
    fn drop(&mut self) {
        if !self.0.0.is_autocommit() {
            _ = self.0.execute("ROLLBACK", &[]);
        }
    }
}

impl Connection for Link {
    fn execute(&self, sql: &str, params: &[Cell<'_>]) -> Result<u64> {
        self.bound(sql, params)?.raw_execute().map(|changed| changed as u64).map_err(translate)
    }

    fn query(&self, sql: &str, params: &[Cell<'_>], visit: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()> {
        let mut statement = self.bound(sql, params)?;
        let width = statement.column_count();
        let mut rows = statement.raw_query();
        while let Some(row) = rows.next().map_err(translate)? {
            let mut cells = Vec::with_capacity(width);
            for index in 0..width {
                cells.push(cell(row.get_ref(index).map_err(translate)?)?);
            }
            visit(&cells)?;
        }
        Ok(())
    }

    /// Reading the journal's end spares each commit the page that a counter would dirty.
    fn last_position(&self) -> Result<Position> {
        let sql = "SELECT max(retired_position, coalesce((SELECT max(position) FROM journal), 0)) FROM counters";
        self.integers(sql).map(|[last]| Position(last))
    }

    fn retire_positions(&self, last: Position) -> Result<()> {
        self.execute("UPDATE counters SET retired_position = ?1", &[Cell::Integer(last.0)]).map(drop)
    }
}

fn cell(value: ValueRef<'_>) -> Result<Cell<'_>> {
    Ok(match value {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(number) => Cell::Integer(number),
        ValueRef::Real(number) => Cell::Real(number),
        ValueRef::Text(text) => Cell::Text(str::from_utf8(text).map_err(|error| Error::Damaged(error.to_string()))?),
        ValueRef::Blob(bytes) => Cell::Bytes(bytes),
    })
}

/// Pauses, unless this many pauses have used up the time allowed. Tells whether to try again.
pub(crate) fn pause_within(allowed: Duration, pauses: i32) -> bool {
    let has_time = PAUSE * pauses.unsigned_abs() < allowed;
    if has_time {
        std::thread::sleep(PAUSE);
    }
    has_time
}

pub(crate) fn wait_for_lock(pauses: i32) -> bool {
    pause_within(PATIENCE, pauses)
}

pub(crate) fn translate(error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => Error::Full,
        Some(ErrorCode::NotADatabase) => Error::Foreign("the file".into()),
        Some(ErrorCode::DatabaseCorrupt) => Error::Damaged(error.to_string()),
        _ => Error::Database(error.to_string()),
    }
}
