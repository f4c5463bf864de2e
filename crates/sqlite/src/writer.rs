//! The connection that writes, and keeps the write-ahead log short.

#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use agendum_store::Result;
use agendum_store::sql::Session;
use rusqlite::{ErrorCode, OpenFlags};

use crate::link::{Link, pause_within, translate, wait_for_lock};
use crate::schema;

/// A commit returns once the disk has it. Checkpoints are ours, and a log that a long read let grow shrinks again.
/// What is erased is overwritten.
const SETTINGS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -16384;
    PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = ON";

/// A command changes a row or two on each of several pages, so smaller pages mean less to write. SQLite heeds this
/// only in a new file.
const PAGE_BYTES: u32 = 2048;

/// The pages that the log gains between checkpoints. More make fewer copies of busy pages, and longer pauses.
const CHECKPOINT_PAGES: i64 = 8000;

/// The pages that the database gains between checkpoints. Waiting saves no copy of those, and makes the pause longer.
const CHECKPOINT_GROWTH: i64 = 1000;

/// How long a checkpoint waits for reads that began before it.
const CHECKPOINT_PATIENCE: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(crate) struct Writer {
    link: Link,
    /// A database in memory has no log.
    checkpointed: Option<Lengths>,
}

/// In pages, at the last checkpoint.
#[derive(Debug, Default)]
struct Lengths {
    /// Until it starts over.
    log: i64,
    database: i64,
}

impl Writer {
    pub fn open(path: &Path) -> Result<Self> {
        let is_new = !path.exists();
        let link = Link::open(path, OpenFlags::SQLITE_OPEN_CREATE)?;
        if is_new {
            // Not every file system has permissions.
            _ = make_private(path);
        }
        // Before anything is written, since the file may be someone else's.
        let is_current = schema::is_current(&link)?;
        link.0.execute_batch(SETTINGS).map_err(translate)?;
        link.0.pragma_update(None, "page_size", PAGE_BYTES).map_err(translate)?;
        use_log(&link)?;
        if !is_current {
            schema::migrate(&link)?;
        }
        Ok(Self { link, checkpointed: Some(Lengths::default()) })
    }

    pub fn in_memory() -> Result<Self> {
        let link = Link::open(Path::new(":memory:"), OpenFlags::empty())?;
        schema::migrate(&link)?;
        Ok(Self { link, checkpointed: None })
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    pub fn write(&mut self, session: Session<'_>) -> Result<()> {
        let outcome = self.link.transaction("BEGIN IMMEDIATE", || session(&self.link));
        // The commit stands whatever becomes of the checkpoint, which a later one tries again.
        _ = self.shorten_log();
        outcome
    }

    /// SQLite's own checkpoints never wait, so under overlapping reads they would never let the log start over.
    fn shorten_log(&mut self) -> Result<()> {
        let Some(checkpointed) = &mut self.checkpointed else { return Ok(()) };
        let [_, log] = self.link.integers("PRAGMA wal_checkpoint(NOOP)")?;
        if log < checkpointed.log {
            checkpointed.log = 0;
        }
        // The database cannot have gained more than the log.
        if log < checkpointed.log + CHECKPOINT_GROWTH {
            return Ok(());
        }
        let [database] = self.link.integers("PRAGMA page_count")?;
        if log < checkpointed.log + CHECKPOINT_PAGES && database < checkpointed.database + CHECKPOINT_GROWTH {
            return Ok(());
        }
        *checkpointed = Lengths { log, database };
        self.link.0.busy_handler(Some(wait_for_reads)).map_err(translate)?;
        let checkpoint = self.link.integers::<1>("PRAGMA wal_checkpoint(RESTART)");
        self.link.0.busy_handler(Some(wait_for_lock)).map_err(translate)?;
        checkpoint.map(drop)
    }
}

/// SQLite lets everyone read a new file, and this one holds secrets. The log gets the file's permissions.
fn make_private(path: &Path) -> std::io::Result<()> {
    let permissions = std::fs::metadata(path)?.permissions();
    #[cfg(unix)]
    let permissions = PermissionsExt::from_mode(permissions.mode() & 0o770);
    std::fs::set_permissions(path, permissions)
}

/// Of two processes that make the same file at once, SQLite turns one away here without waiting.
fn use_log(link: &Link) -> Result<()> {
    let mut pauses = 0;
    loop {
        match link.0.pragma_update(None, "journal_mode", "WAL") {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && wait_for_lock(pauses) => {
                pauses += 1;
            }
            outcome => return outcome.map_err(translate),
        }
    }
}

fn wait_for_reads(pauses: i32) -> bool {
    pause_within(CHECKPOINT_PATIENCE, pauses)
}
