//! An index in a temporary file, for the tables that some engines do not index by instance.
//!
//! Without it each page of instances would cost a scan of those tables.

use rusqlite::Connection;

use super::{Row, Source};
use crate::Result;

const ROWS_PER_SCAN: usize = 10_000;

/// Each with the columns that say whose a row is, and the rows that matter.
const TABLES: [(&str, &str, &str); 4] = [
    ("ru_job", "id_, process_instance_id_ AS proc_inst_id_", "process_instance_id_ IS NOT NULL"),
    ("ru_external_job", "id_, process_instance_id_ AS proc_inst_id_", "process_instance_id_ IS NOT NULL"),
    ("hi_comment", "id_, task_id_, proc_inst_id_", "(type_ IS NULL OR type_ <> 'event')"),
    ("hi_attachment", "id_, task_id_, proc_inst_id_", "1 = 1"),
];

pub(crate) struct Spool(Connection);

impl Spool {
    pub fn of(source: &Source) -> Result<Self> {
        let file = Connection::open("")?;
        file.execute_batch("PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE rows (source TEXT, owner TEXT, id TEXT)")?;
        for (table, columns, condition) in TABLES {
            let mut insert = file.prepare("INSERT INTO rows VALUES (?1, ?2, ?3)")?;
            source.scan((columns, table, condition), ROWS_PER_SCAN, |rows| {
                Ok(rows
                    .iter()
                    .try_for_each(|row| insert.execute((table, task_or_instance(row), row.id())).map(drop))?)
            })?;
        }
        file.execute_batch("CREATE INDEX by_owner ON rows (source, owner, id); COMMIT")?;
        Ok(Self(file))
    }

    /// The rows of these instances or tasks.
    pub fn rows(&self, source: &Source, table: &'static str, owners: &[String]) -> Result<Vec<Row>> {
        let mut find = self.0.prepare_cached("SELECT id FROM rows WHERE source = ?1 AND owner = ?2")?;
        let mut ids = Vec::<String>::new();
        for owner in owners {
            find.query_map((table, owner), |row| row.get(0))?.try_for_each(|id| id.map(|id| ids.push(id)))?;
        }
        source.by(table, "id", &ids)
    }
}

/// The task if there is one, else the instance.
pub(crate) fn task_or_instance(row: &Row) -> Option<&str> {
    row.get("task_id").or(row.get("proc_inst_id"))
}
