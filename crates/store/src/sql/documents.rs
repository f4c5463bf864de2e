//! [`Documents`] in SQL.

use super::{Columns, Database, SqlStore, cells};
use crate::{Document, Documents, Result};

impl<D: Database> Documents for SqlStore<D> {
    fn document(&self, shelf: &str, key: &str) -> Result<Option<Document>> {
        let sql = "SELECT key, revision, content FROM documents WHERE shelf = ?1 AND key = ?2";
        self.glance(|connection| connection.optional(sql, cells![shelf, key], read))
    }

    fn documents(&self, shelf: &str, after: &str, limit: u32) -> Result<Vec<Document>> {
        let sql = "SELECT key, revision, content FROM documents WHERE shelf = ?1 AND key > ?2 ORDER BY key LIMIT ?3";
        self.peek(|connection| connection.all(sql, cells![shelf, after, limit], read))
    }

    fn swap_document(&self, shelf: &str, key: &str, seen: Option<i64>, content: Option<&[u8]>) -> Result<bool> {
        const ADD: &str = "INSERT INTO documents (shelf, key, revision, content) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO NOTHING";
        const CHANGE: &str =
            "UPDATE documents SET revision = ?3, content = ?4 WHERE shelf = ?1 AND key = ?2 AND revision = ?5";
        const REMOVE: &str = "DELETE FROM documents WHERE shelf = ?1 AND key = ?2 AND revision = ?3";
        let revision = fastrand::i64(..);
        let changed = match (seen, content) {
            (None, None) => return Ok(self.document(shelf, key)?.is_none()),
            (None, Some(content)) => self.write_beside(|link| link.execute(ADD, cells![shelf, key, revision, content])),
            (Some(seen), Some(content)) => {
                self.write_beside(|link| link.execute(CHANGE, cells![shelf, key, revision, content, seen]))
            }
            (Some(seen), None) => self.write_beside(|link| link.execute(REMOVE, cells![shelf, key, seen])),
        };
        Ok(changed? > 0)
    }
}

fn read(row: &mut Columns<'_>) -> Result<Document> {
    Ok(Document { key: row.take::<&str>()?.into(), revision: row.take()?, content: row.take::<&[u8]>()?.into() })
}
