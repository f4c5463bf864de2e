//! Schemas for tests.

use std::sync::Arc;

use agendum_store::Result;

use crate::address::Address;
use crate::link::Kind;
use crate::{PostgresStore, open_at, schema};

/// A store in a new schema with a random name, which is dropped with this.
#[derive(Debug)]
pub struct Scratch(Arc<PostgresStore>);

impl Scratch {
    /// The schema that the URL names is not touched.
    pub fn new(url: &str) -> Result<Self> {
        let schema = format!("agendum_test_{:016x}", fastrand::u64(..));
        Ok(Self(Arc::new(open_at(Address { schema, ..Address::parse(url)? })?)))
    }

    /// The store in it.
    pub fn store(&self) -> Arc<PostgresStore> {
        self.0.clone()
    }

    /// Makes it as it was when new, in far less time than another would take to make.
    pub fn clear(&self) -> Result<()> {
        let deletions = schema::tables().map(|table| format!("DELETE FROM {table};"));
        self.run(deletions.chain(schema::seeds().map(String::from)).collect::<String>() + RESTART)
    }

    fn run(&self, script: String) -> Result<()> {
        let database = self.0.database();
        let script = format!("SET LOCAL search_path = \"{}\"; {script}", database.statements.schema);
        database.session(Kind::Maintain, |link| link.script(script))
    }
}

const RESTART: &str = "SELECT setval('positions', 0), setval(pg_get_serial_sequence('proxies', 'id'), 1, false)";

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = self.run(format!("DROP SCHEMA \"{}\" CASCADE", self.0.database().statements.schema));
    }
}
