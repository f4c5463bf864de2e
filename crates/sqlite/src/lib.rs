//! The SQLite back end of the Agendum workflow engine.
//!
//! ```
//! use agendum_store::{InstanceQuery, Queries};
//!
//! let store = agendum_sqlite::memory()?;
//! assert!(store.instances(&InstanceQuery::new())?.is_empty());
//! # Ok::<(), agendum_store::Error>(())
//! ```

mod backup;
mod link;
mod readers;
mod schema;
mod writer;

use std::path::Path;

use agendum_store::sql::{Database, Session, SqlStore};
use agendum_store::{Error, Result};
use parking_lot::Mutex;

pub use backup::{BackupError, back_up, restore};
use readers::Readers;
use writer::Writer;

/// A [`Store`](agendum_store::Store) on SQLite.
pub type SqliteStore = SqlStore<Sqlite>;

/// Opens the database in a file, which is made or brought up to date if need be. Other processes may have it open too.
pub fn open(path: impl AsRef<Path>) -> Result<SqliteStore> {
    // An absolute path names a file, even where SQLite would read a URI or `:memory:`.
    let given = path.as_ref();
    let cannot_open = |reason: String| Error::Database(format!("cannot open {}: {reason}", given.display()));
    let path = std::path::absolute(given).map_err(|error| cannot_open(error.to_string()))?;
    let writer = Writer::open(&path).map_err(|error| match error {
        Error::Foreign(_) => Error::Foreign(given.display().to_string()),
        Error::Database(reason) => cannot_open(reason),
        other => other,
    })?;
    Ok(SqlStore::new(Sqlite { readers: Some(Readers::new(path)), writer: Mutex::new(writer) }))
}

/// Makes an empty database that lives until it is dropped. For tests.
pub fn memory() -> Result<SqliteStore> {
    Ok(SqlStore::new(Sqlite { readers: None, writer: Mutex::new(Writer::in_memory()?) }))
}

/// A SQLite database: one connection that writes and, for a file, a pool of them that read.
#[derive(Debug)]
pub struct Sqlite {
    /// Closed first, so that the writer is last and folds the write-ahead log into the file.
    readers: Option<Readers>,
    writer: Mutex<Writer>,
}

impl Database for Sqlite {
    fn read(&self, session: Session<'_>) -> Result<()> {
        match &self.readers {
            Some(readers) => readers.read(session),
            None => session(self.writer.lock().link()),
        }
    }

    fn write(&self, session: Session<'_>) -> Result<()> {
        self.writer.lock().write(session)
    }
}
