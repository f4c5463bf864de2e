//! Recognises our files, and brings them up to date.

use agendum_store::{Error, Result};

use crate::link::{Link, translate};

/// In the header of every file of ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Agdm");

/// A file's schema version is the number of these that it has had. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("../migrations/001_first.sql")];

pub(crate) fn is_current(link: &Link) -> Result<bool> {
    Ok(version(link)? == MIGRATIONS.len())
}

/// Runs the missing migrations in one transaction, unless another process gets there first.
pub(crate) fn migrate(link: &Link) -> Result<()> {
    link.transaction("BEGIN IMMEDIATE", || {
        let missing = &MIGRATIONS[version(link)?..];
        let stamp = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {}", MIGRATIONS.len());
        missing.iter().copied().chain([stamp.as_str()]).try_for_each(|sql| link.0.execute_batch(sql)).map_err(translate)
    })
}

pub(crate) fn version(link: &Link) -> Result<usize> {
    let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match link.integers(sql)? {
        [0, 0, 0] => Ok(0),
        [application, ..] if application != i64::from(APPLICATION_ID) => Err(Error::Foreign("the file".into())),
        [_, found, _] => match usize::try_from(found) {
            Ok(version) if version <= MIGRATIONS.len() => Ok(version),
            _ => Err(Error::TooNew { found: found as u32, known: MIGRATIONS.len() as u32 }),
        },
    }
}
