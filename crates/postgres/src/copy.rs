//! Copying a whole database from SQLite. It follows the schema, and knows no table by name.

use std::hash::{DefaultHasher, Hash, Hasher};

use agendum_store::sql::{Cell, Connection, Database};
use agendum_store::{Error, Result};

use crate::Postgres;
use crate::link::{Kind, Link};

/// About how much is read back at a time.
const FETCH_BYTES: usize = 4 << 20;
const ROWS_BETWEEN_REPORTS: u64 = 1000;

/// How far a copy has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub table: &'a str,
    /// Each table is written and then read back.
    pub is_verifying: bool,
    pub rows: u64,
    pub total: u64,
}

/// Copies everything from a SQLite database that nobody is writing into this one, which must be empty. It commits only
/// if every table reads back as it was. Returns the tables, each with the number of its rows.
pub fn copy(
    sqlite: &dyn Database,
    target: &Postgres,
    report: &mut dyn FnMut(Progress<'_>),
) -> Result<Vec<(String, u64)>> {
    let mut copied = Vec::new();
    target.session(Kind::WriteAlone, |link| {
        // Counting the rows of a large table leaves this transaction idle for a while.
        link.script("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL enable_seqscan = on".into())?;
        let mut last = None;
        sqlite.read(&mut |source| {
            let tables = Table::all(source)?;
            tables.iter().try_for_each(|table| table.require_empty(link))?;
            for table in tables {
                copied.push((table.name.clone(), table.copy(source, link, report)?));
            }
            last = Some(source.last_position()?);
            copy_counters(source, link, &target.statements.schema)
        })?;
        sqlite.read(&mut |source| match Some(source.last_position()?) == last {
            true => Ok(()),
            false => Err(Error::Database("the source has changed meanwhile; stop every engine on it first".into())),
        })
    })?;
    Ok(copied)
}

struct Table {
    name: String,
    columns: Vec<String>,
}

/// The same for the same rows in any order.
#[derive(Default, PartialEq)]
struct Digest {
    rows: u64,
    sum: u64,
    longest_row: usize,
}

impl Table {
    fn all(source: &dyn Connection) -> Result<Vec<Self>> {
        let sql = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' ORDER BY t.name, c.cid";
        let mut tables: Vec<Self> = Vec::new();
        source.query(sql, &[], &mut |row| {
            let [Cell::Text(name), Cell::Text(column)] = *row else { return Ok(()) };
            match tables.last_mut().filter(|table| table.name == name) {
                Some(table) => table.columns.push(column.into()),
                None => tables.push(Self { name: name.into(), columns: vec![column.into()] }),
            }
            Ok(())
        })?;
        Ok(tables)
    }

    fn select(&self) -> String {
        format!("SELECT {} FROM {}", self.columns.join(", "), self.name)
    }

    /// A new schema holds nothing but counters at zero.
    fn require_empty(&self, link: &Link) -> Result<()> {
        link.query(&format!("{} LIMIT 1", self.select()), &[], &mut |row| match row
            .iter()
            .all(|cell| matches!(cell, Cell::Null | Cell::Integer(0)))
        {
            true => Ok(()),
            false => Err(Error::Database(format!("the target is not empty: it has rows in `{}`", self.name))),
        })
    }

    fn copy(&self, source: &dyn Connection, link: &Link, report: &mut dyn FnMut(Progress<'_>)) -> Result<u64> {
        let (table, mut total) = (self.name.as_str(), 0);
        source.query(&format!("SELECT count(*) FROM {table}"), &[], &mut |row| {
            total = if let [Cell::Integer(count)] = row { count.unsigned_abs() } else { 0 };
            Ok(())
        })?;
        let mut note = |digest: &mut Digest, row: &[Cell<'_>], is_verifying| {
            digest.add(row);
            if digest.rows.is_multiple_of(ROWS_BETWEEN_REPORTS) || digest.rows == total {
                report(Progress { table, is_verifying, rows: digest.rows, total });
            }
        };
        let (mut written, mut read) = (Digest::default(), Digest::default());
        let places: Vec<_> = (1..=self.columns.len()).map(|number| format!("?{number}")).collect();
        let insert = format!("INSERT INTO {table} ({}) VALUES ({})", self.columns.join(", "), places.join(", "));
        link.execute(&format!("DELETE FROM {table}"), &[])?;
        source
            .query(&self.select(), &[], &mut |row| link.send(&insert, row).map(|()| note(&mut written, row, false)))?;

        link.execute(&format!("DECLARE copied_{table} NO SCROLL CURSOR FOR {}", self.select()), &[])?;
        let count = (FETCH_BYTES / written.longest_row.max(256)).max(1) as u64;
        let mut asked = 0;
        while read.rows == asked {
            asked += count;
            link.query(&format!("FETCH {count} copied_{table}"), &[], &mut |row| {
                note(&mut read, row, true);
                Ok(())
            })?;
        }
        if read != written {
            return Err(Error::Damaged(format!("table `{table}` does not read back as it was written")));
        }
        Ok(total)
    }
}

impl Digest {
    fn add(&mut self, row: &[Cell<'_>]) {
        let (mut hasher, mut length) = (DefaultHasher::new(), 0);
        for cell in row {
            let (kind, bytes): (u8, &[u8]) = match *cell {
                Cell::Null => (0, &[]),
                Cell::Integer(number) => (1, &number.to_le_bytes()),
                // PostgreSQL has one type for both.
                Cell::Real(real) if real.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(&real) => {
                    (1, &(real as i64).to_le_bytes())
                }
                Cell::Real(real) => (2, &real.to_le_bytes()),
                Cell::Text(text) => (3, text.as_bytes()),
                Cell::Bytes(bytes) => (4, bytes),
            };
            (kind, bytes).hash(&mut hasher);
            length += bytes.len();
        }
        (self.rows, self.sum) = (self.rows + 1, self.sum.wrapping_add(hasher.finish()));
        self.longest_row = self.longest_row.max(length);
    }
}

/// Sets the sequences going from where SQLite has got to, and gives the planner its first statistics.
fn copy_counters(source: &dyn Connection, link: &Link, schema: &str) -> Result<()> {
    let mut script =
        format!("SET LOCAL search_path = \"{schema}\"; SELECT setval('positions', {});", source.last_position()?.0);
    source.query("SELECT name, seq FROM sqlite_sequence", &[], &mut |row| {
        if let [Cell::Text(table), Cell::Integer(last)] = row {
            script += &format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), {last});");
        }
        Ok(())
    })?;
    link.script(script + "ANALYZE " + &crate::schema::tables().collect::<Vec<_>>().join(", "))
}
