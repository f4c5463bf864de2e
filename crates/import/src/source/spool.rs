//! Indexes in a temporary file, which the source lacks and memory need not hold: of the roots by age, and by instance
//! of some tables that each page would otherwise have to scan.

use agendum::Moment;
use rusqlite::Connection;

use super::{Row, Source};
use crate::Result;
use crate::roots::{Kind, Phase, Root, Selection};

const ROWS_PER_SCAN: usize = 10_000;

/// Each with the columns that say whose a row is, and the rows that matter.
const TABLES: [(&str, &str, &str); 4] = [
    ("ru_job", "id_, process_instance_id_ AS proc_inst_id_", "process_instance_id_ IS NOT NULL"),
    ("ru_external_job", "id_, process_instance_id_ AS proc_inst_id_", "process_instance_id_ IS NOT NULL"),
    ("hi_comment", "id_, task_id_, proc_inst_id_", "(type_ IS NULL OR type_ <> 'event')"),
    ("hi_attachment", "id_, task_id_, proc_inst_id_", "1 = 1"),
];

const BEGIN: &str = "PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE rows (source TEXT, owner TEXT, id TEXT);
    CREATE TABLE roots (id TEXT, process TEXT, began INTEGER, ordinal INTEGER, is_open INTEGER)";

pub(crate) struct Spool(Connection);

impl Spool {
    pub fn of(source: &Source) -> Result<Self> {
        let file = Connection::open("")?;
        file.execute_batch(BEGIN)?;
        for (table, columns, condition) in TABLES {
            let mut insert = file.prepare("INSERT INTO rows VALUES (?1, ?2, ?3)")?;
            source.scan((columns, table, condition), ROWS_PER_SCAN, |rows| {
                Ok(rows
                    .iter()
                    .try_for_each(|row| insert.execute((table, task_or_instance(row), row.id())).map(drop))?)
            })?;
        }
        file.execute_batch("CREATE INDEX by_owner ON rows (source, owner, id)")?;
        Ok(Self(file))
    }

    /// Notes the source's roots of one kind and phase, and tells of each batch how many it had.
    pub fn list_roots(&self, source: &Source, kind: Kind, phase: Phase, mut counted: impl FnMut(u64)) -> Result<()> {
        let Selection { table, columns, condition } = kind.selection(phase, source);
        let mut insert = self.0.prepare("INSERT INTO roots VALUES (?1, ?2, ?3, ?4, ?5)")?;
        source.scan((&columns, table, &condition), ROWS_PER_SCAN, |rows| {
            for row in &rows {
                let began = row.time("began").map(|began| began.0);
                insert.execute((
                    row.id(),
                    row.get("proc_def_id"),
                    began,
                    row.ordinal() as i64,
                    phase == Phase::Open,
                ))?;
            }
            counted(rows.len() as u64);
            Ok(())
        })
    }

    /// Shows the roots that have been listed in pages, oldest first, and forgets them.
    pub fn take_roots(&self, kind: Kind, size: usize, mut visit: impl FnMut(Vec<Root>) -> Result<()>) -> Result<()> {
        let mut select = self.0.prepare("SELECT id, process, began, is_open FROM roots ORDER BY began, ordinal, id")?;
        let mut roots = select
            .query_map((), |row| {
                Ok(Root {
                    kind,
                    id: row.get::<_, String>(0)?.into(),
                    process: row.get::<_, Option<String>>(1)?.map(Into::into),
                    began: row.get::<_, Option<i64>>(2)?.map(Moment),
                    phase: if row.get(3)? { Phase::Open } else { Phase::Ended },
                })
            })?
            .fuse();
        loop {
            let page: Vec<_> = roots.by_ref().take(size).collect::<Result<_, _>>()?;
            if page.is_empty() {
                return Ok(self.0.execute_batch("DELETE FROM roots")?);
            }
            visit(page)?;
        }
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
