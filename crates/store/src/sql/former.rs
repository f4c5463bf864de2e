//! [`FormerIds`] in SQL.

use agendum_expr::Text;

use super::{Claim, Columns, Database, Question, SqlStore, cells};
use crate::{FormerIds, FormerKind, Result, Successor};

pub(crate) const KEEP_FORMER_ID: &str =
    "INSERT INTO former_ids (kind, id, number, local, born) VALUES (?1, ?2, ?3, ?4, ?5)";

impl<D: Database> FormerIds for SqlStore<D> {
    fn has_former_ids(&self) -> Result<bool> {
        self.peek(|connection| connection.exists("SELECT 1 FROM former_ids ORDER BY kind, id LIMIT 1", cells![]))
    }

    fn successors(&self, kind: FormerKind, ids: &[Text]) -> Result<Vec<Option<Successor>>> {
        let (sql, kind) = ("SELECT number, local, born FROM former_ids WHERE kind = ?1 AND id = ?2", kind as i64);
        let questions: Vec<_> = ids.iter().map(|id| Question::new(sql, cells![kind, *id])).collect();
        let mut found = vec![None; ids.len()];
        self.peek(|connection| {
            connection.claim(&Claim::new([]), &questions, &mut |index, cells| {
                let mut row = Columns(cells.iter());
                found[index] = Some(Successor { number: row.take()?, local: row.take()?, born: row.take()? });
                Ok(())
            })
        })?;
        Ok(found)
    }
}
