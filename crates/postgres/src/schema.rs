//! Recognises our schema, and brings it up to date.

use agendum_store::sql::{Cell, Connection};
use agendum_store::{Error, Result};

use crate::Postgres;
use crate::link::{Kind, Link};

/// A schema's version is the number of these that it has had. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("../migrations/001_first.sql")];

/// Migrations in one database take turns under this advisory lock.
const LOCK: i64 = i64::from_be_bytes(*b"Agendum\0");

/// The store's tables.
pub(crate) fn tables() -> impl Iterator<Item = &'static str> {
    lines().filter_map(|line| line.strip_prefix("CREATE TABLE ")?.split(' ').next())
}

/// The statements that put the first rows into empty tables.
pub(crate) fn seeds() -> impl Iterator<Item = &'static str> {
    lines().filter(|line| line.starts_with("INSERT INTO "))
}

fn lines() -> impl Iterator<Item = &'static str> {
    MIGRATIONS.iter().flat_map(|migration| migration.lines())
}

/// Runs the missing migrations in one transaction, unless another node gets there first.
pub(crate) fn bring_up_to_date(database: &Postgres) -> Result<()> {
    if database.session(Kind::Read, |link| version(link, database))? == Some(MIGRATIONS.len()) {
        return Ok(());
    }
    let schema = &database.statements.schema;
    database.session(Kind::Maintain, |link| {
        link.script(format!("SELECT pg_advisory_xact_lock({LOCK})"))?;
        let found = version(link, database)?;
        // Even `IF NOT EXISTS` needs a right that the owner of a ready-made schema may lack.
        let mut script = if found.is_none() { format!("CREATE SCHEMA \"{schema}\";") } else { String::new() };
        script += &format!("SET LOCAL search_path = \"{schema}\";");
        script += "CREATE TABLE IF NOT EXISTS agendum_migrations (version integer PRIMARY KEY);";
        for (version, migration) in (1..).zip(MIGRATIONS).skip(found.unwrap_or(0)) {
            script += &format!("{migration}\nINSERT INTO agendum_migrations VALUES ({version});");
        }
        link.script(script)
    })
}

/// `None` if there is no such schema.
fn version(link: &Link, database: &Postgres) -> Result<Option<usize>> {
    let schema = &database.statements.schema;
    let contents = "SELECT count(c.oid), count(*) FILTER (WHERE c.relname = 'agendum_migrations')
        FROM pg_namespace n LEFT JOIN pg_class c ON c.relnamespace = n.oid WHERE n.nspname = ?1::text GROUP BY n.oid";
    match integers(link, contents, &[Cell::Text(schema)])?[..] {
        [] => return Ok(None),
        [0, _] => return Ok(Some(0)),
        [_, 0] => return Err(Error::Foreign(format!("schema `{schema}` of {}", database.dialler.address))),
        _ => {}
    }
    match integers(link, &format!("SELECT count(*) FROM \"{schema}\".agendum_migrations"), &[])?[0] as usize {
        found if found > MIGRATIONS.len() => Err(Error::TooNew { found: found as u32, known: MIGRATIONS.len() as u32 }),
        found => Ok(Some(found)),
    }
}

fn integers(link: &Link, sql: &str, params: &[Cell<'_>]) -> Result<Vec<i64>> {
    let mut integers = Vec::new();
    link.query(sql, params, &mut |row| {
        integers.extend(row.iter().filter_map(|cell| if let Cell::Integer(found) = cell { Some(found) } else { None }));
        Ok(())
    })?;
    Ok(integers)
}
