//! Empty PostgreSQL schemas for scenarios, one for each that runs at once.

use std::sync::{Arc, Mutex, PoisonError};

use agendum::postgres::Scratch;
use agendum::{Result, Store};

pub struct Schemas<'a> {
    url: &'a str,
    free: Mutex<Vec<Scratch>>,
}

impl<'a> Schemas<'a> {
    /// Fails at once if the database cannot be used.
    pub fn new(url: &'a str) -> Result<Self> {
        Ok(Self { url, free: Mutex::new(vec![Scratch::new(url)?]) })
    }

    pub fn lend<T>(&self, work: impl FnOnce(Arc<dyn Store>) -> T) -> Result<T> {
        let free = || self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let used = free().pop();
        let schema = used.map_or_else(|| Scratch::new(self.url), |schema| schema.clear().map(|()| schema))?;
        let outcome = work(schema.store());
        free().push(schema);
        Ok(outcome)
    }
}
