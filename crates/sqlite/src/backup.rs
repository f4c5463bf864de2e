//! Copying a database that is in use, and putting a copy back.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use agendum_store::Error;
use rusqlite::{ErrorCode, OpenFlags};

use crate::link::{Link, translate};
use crate::schema;

/// So much of a file is read to tell whether it is text. Any database has a zero byte well before that.
const SAMPLE_BYTES: u64 = 1 << 20;

/// Why a copy was not made, or not put back.
#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    /// The file to copy from.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// The file to make, or its folder.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    /// What is in the file, or SQLite itself.
    #[error(transparent)]
    Storage(#[from] Error),
}

type Result<T> = std::result::Result<T, BackupError>;

/// Writes all that has been committed so far to a new file, which appears only once it is whole and on disk. Others
/// can go on reading and writing meanwhile.
pub fn back_up(database: &Path, copy: &Path) -> Result<()> {
    if copy.exists() {
        return Err(unwritable(copy)(io::Error::other("it is already there")));
    }
    let source = existing(database)?;
    put_in_place(&source, copy, || Ok(()))
}

/// Makes a database out of a copy, after checking that. A database that is there must not be in use; it is kept under
/// the returned name. A file that is plainly something else is refused.
pub fn restore(copy: &Path, database: &Path) -> Result<Option<PathBuf>> {
    let source = existing(copy)?;
    let refuse = |reason: &str| Err(unwritable(database)(io::Error::other(reason)));
    if fs::canonicalize(database).is_ok_and(|database| fs::canonicalize(copy).is_ok_and(|copy| copy == database)) {
        return refuse("it is the backup itself");
    }
    if is_something_else(database) {
        return refuse("it is not an Agendum database; name another file, or move this one away");
    }
    let checked = source.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0));
    let verdict: String = checked.map_err(translate).map_err(naming(copy))?;
    if verdict != "ok" {
        return Err(naming(copy)(Error::Damaged(verdict)));
    }
    let names = (1..).map(|number| database.with_added_extension(format!("replaced-{number}")));
    let kept = names.take_while(|_| database.exists()).find(|name| !name.exists());
    put_in_place(&source, database, || set_aside(database, kept.as_deref()))?;
    Ok(kept)
}

fn existing(path: &Path) -> Result<Link> {
    let unreadable = |error| BackupError::Unreadable(path.into(), error);
    let file = fs::canonicalize(path).map_err(unreadable)?;
    if file.is_dir() {
        return Err(unreadable(io::ErrorKind::IsADirectory.into()));
    }
    let link = Link::open(&file, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(naming(path))?;
    match schema::version(&link).map_err(naming(path))? {
        0 => Err(Error::Foreign(path.display().to_string()).into()),
        _ => Ok(link),
    }
}

/// Text, or the database of another program. The header does not decide, since that of ours may be damaged.
fn is_something_else(path: &Path) -> bool {
    let sql = "SELECT count(*) > 0 AND total(name IN ('journal', 'counters')) < 2 FROM sqlite_schema";
    let link = rusqlite::Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE);
    // Closing a file drops this process's locks on it, so only what SQLite cannot be using is read directly.
    link.and_then(|link| link.query_row(sql, [], |row| row.get(0)))
        .unwrap_or_else(|error| error.sqlite_error_code() == Some(ErrorCode::NotADatabase) && is_text(path))
}

fn is_text(path: &Path) -> bool {
    let mut sample = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut sample));
    // The sample may end inside a character.
    let is_utf8 = str::from_utf8(&sample).err().is_none_or(|error| error.error_len().is_none());
    read.is_ok() && is_utf8 && !sample.contains(&0)
}

fn put_in_place(source: &Link, target: &Path, make_room: impl FnOnce() -> Result<()>) -> Result<()> {
    let absolute = std::path::absolute(target).map_err(unwritable(target))?;
    let folder = absolute.parent().unwrap_or(&absolute);
    // The error's own text names the draft, of which the user knows nothing.
    let draft = tempfile::NamedTempFile::new_in(folder).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => unwritable(target)(io::Error::other("its folder is not there")),
        kind => unwritable(target)(kind.into()),
    })?;
    source.0.execute("VACUUM INTO ?1", [draft.path().to_string_lossy()]).map_err(translate)?;
    draft.as_file().sync_all().map_err(unwritable(target))?;
    make_room()?;
    draft.persist_noclobber(target).map_err(|error| unwritable(target)(error.error))?;
    #[cfg(unix)]
    fs::File::open(folder).and_then(|folder| folder.sync_all()).map_err(unwritable(folder))?;
    Ok(())
}

/// A log that stayed behind would be applied to the new file.
fn set_aside(database: &Path, kept: Option<&Path>) -> Result<()> {
    let log_of = |file: &Path| PathBuf::from_iter([[file.as_os_str(), "-wal".as_ref()].join("".as_ref())]);
    let Some(kept) = kept else {
        let is_clear = !log_of(database).exists();
        return is_clear
            .then_some(())
            .ok_or_else(|| unwritable(&log_of(database))(io::ErrorKind::AlreadyExists.into()));
    };
    // Only the last connection can leave WAL mode. A file that is too damaged to say is not being served either.
    let link = rusqlite::Connection::open(database).map_err(translate)?;
    link.busy_timeout(std::time::Duration::ZERO).map_err(translate)?;
    let left = link.pragma_update(None, "journal_mode", "DELETE");
    if left.is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)) {
        return Err(unwritable(database)(io::Error::other("it is in use; stop every process that has it open")));
    }
    drop(link);
    if log_of(database).exists() {
        fs::rename(log_of(database), log_of(kept)).map_err(unwritable(database))?;
    }
    fs::rename(database, kept).map_err(unwritable(database))
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> BackupError {
    move |error| BackupError::Unwritable(path.into(), error)
}

/// Says which file an error is about.
fn naming(path: &Path) -> impl Fn(Error) -> BackupError {
    move |error| match error {
        Error::Foreign(_) => Error::Foreign(path.display().to_string()).into(),
        Error::Damaged(reason) => Error::Damaged(format!("{}: {reason}", path.display())).into(),
        other => other.into(),
    }
}
