//! Statements that are ready to run, each translated and described once.

use std::sync::Arc;

use agendum_store::sql::Cell;
use agendum_store::{Error, Result};
use foldhash::HashMap;
use parking_lot::RwLock;
use tokio_postgres::types::Type;

use crate::dialect::{self, Translation};
use crate::value;

/// Searches come in many shapes, of which few are common.
const MAX_STATEMENTS: usize = 2048;

/// What the server is sent.
pub(crate) struct Statement {
    pub sql: Arc<str>,
    pub types: Vec<Type>,
}

/// The ways to run one of the store's statements.
pub(crate) struct Forms {
    pub once: Arc<Statement>,
    /// Takes an array for each parameter.
    pub many: Option<Arc<Statement>>,
    /// One bit for each table that it names.
    pub tables: u128,
    patterns: Vec<usize>,
}

pub(crate) struct Statements {
    pub schema: String,
    known: RwLock<HashMap<String, Arc<Forms>>>,
}

impl Statements {
    pub fn new(schema: &str) -> Self {
        Self { schema: schema.into(), known: RwLock::default() }
    }

    pub fn get(&self, text: &str, describe: impl FnOnce(&str) -> Result<Vec<Type>>) -> Result<Arc<Forms>> {
        if let Some(forms) = self.known.read().get(text) {
            return Ok(forms.clone());
        }
        let Translation { sql, tables, patterns } = dialect::translate(text, &self.schema);
        let types = describe(&sql)?;
        let arrays: Option<Vec<_>> = types.iter().map(value::array_of).collect();
        let many = dialect::for_arrays(&sql, types.len()).zip(arrays);
        let statement = |(sql, types): (String, _)| Arc::new(Statement { sql: sql.into(), types });
        let forms = Arc::new(Forms { once: statement((sql, types)), many: many.map(statement), tables, patterns });
        let mut known = self.known.write();
        if known.len() >= MAX_STATEMENTS {
            known.clear();
        }
        known.insert(text.into(), forms.clone());
        Ok(forms)
    }
}

impl Forms {
    /// Appends each parameter to its array.
    pub fn push(&self, params: &[Cell<'_>], arrays: &mut [value::Array]) -> Result<()> {
        if params.len() != self.once.types.len() {
            return Err(Error::Database(format!("{} parameters do not fit `{}`", params.len(), self.once.sql)));
        }
        for (index, (&cell, array)) in params.iter().zip(arrays).enumerate() {
            array.push(cell, &self.once.types[index], self.patterns.contains(&index))?;
        }
        Ok(())
    }
}
