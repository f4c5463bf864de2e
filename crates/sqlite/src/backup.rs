//! Copying a database that is in use, and putting a copy back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use agendum_store::Error;
use rusqlite::OpenFlags;

use crate::link::{Link, translate};
use crate::schema;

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
/// the returned name.
pub fn restore(copy: &Path, database: &Path) -> Result<Option<PathBuf>> {
    let source = existing(copy)?;
    let verdict: String = source.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(translate)?;
    if verdict != "ok" {
        return Err(Error::Damaged(format!("{}: {verdict}", copy.display())).into());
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
    let link = Link::open(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    match schema::version(&link) {
        Ok(0) | Err(Error::Foreign(_)) => Err(Error::Foreign(path.display().to_string()).into()),
        version => Ok(version.map(|_| link)?),
    }
}

fn put_in_place(source: &Link, target: &Path, make_room: impl FnOnce() -> Result<()>) -> Result<()> {
    let target = std::path::absolute(target).map_err(unwritable(target))?;
    let folder = target.parent().unwrap_or(&target);
    let draft = tempfile::NamedTempFile::new_in(folder).map_err(unwritable(folder))?;
    source.0.execute("VACUUM INTO ?1", [draft.path().to_string_lossy()]).map_err(translate)?;
    draft.as_file().sync_all().map_err(unwritable(&target))?;
    make_room()?;
    draft.persist_noclobber(&target).map_err(|error| unwritable(&target)(error.error))?;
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
    if left.is_err_and(|error| error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy)) {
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
