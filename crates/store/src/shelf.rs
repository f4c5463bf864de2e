//! Small records that belong to no family, such as accounts and webhooks.

use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, Store};

/// A stored record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub key: String,
    /// Is new after each change, also when the key was removed in between.
    pub revision: i64,
    pub content: Vec<u8>,
}

/// Records by shelf and key. Each is changed only by someone who has seen its latest revision.
pub trait Documents {
    /// The record under a key.
    fn document(&self, shelf: &str, key: &str) -> Result<Option<Document>>;

    /// Up to `limit` records in the order of their keys, from just after one.
    fn documents(&self, shelf: &str, after: &str, limit: u32) -> Result<Vec<Document>>;

    /// Writes or removes a record if it is still at the `seen` revision, or still absent, and says whether it was.
    fn swap_document(&self, shelf: &str, key: &str, seen: Option<i64>, content: Option<&[u8]>) -> Result<bool>;
}

/// The records of one type, kept as JSON. No key is empty.
pub struct Shelf<T> {
    store: Arc<dyn Store>,
    name: &'static str,
    record: PhantomData<fn() -> T>,
}

impl<T: Serialize + DeserializeOwned> Shelf<T> {
    /// The name is stored, so it never changes.
    pub fn new(store: Arc<dyn Store>, name: &'static str) -> Self {
        Self { store, name, record: PhantomData }
    }

    /// The record under a key.
    pub fn get(&self, key: &str) -> Result<Option<T>> {
        self.store.document(self.name, key)?.as_ref().map(read).transpose()
    }

    /// Up to `limit` records in the order of their keys, from just after one.
    pub fn page(&self, after: &str, limit: u32) -> Result<Vec<T>> {
        self.store.documents(self.name, after, limit)?.iter().map(read).collect()
    }

    /// All records, in the order of their keys.
    pub fn all(&self) -> Result<Vec<T>> {
        self.page("", u32::MAX)
    }

    /// Adds, changes or removes the record under a key. If someone else was quicker, `change` is called again.
    pub fn update<R, E: From<Error>>(
        &self,
        key: &str,
        mut change: impl FnMut(&mut Option<T>) -> Result<R, E>,
    ) -> Result<R, E> {
        loop {
            let seen = self.store.document(self.name, key)?;
            let mut record = seen.as_ref().map(read).transpose()?;
            let reply = change(&mut record)?;
            let content = record.as_ref().map(serde_json::to_vec).transpose().map_err(damaged)?;
            let is_same = content.as_ref() == seen.as_ref().map(|seen| &seen.content);
            let revision = seen.map(|seen| seen.revision);
            if is_same || self.store.swap_document(self.name, key, revision, content.as_deref())? {
                return Ok(reply);
            }
        }
    }
}

fn read<T: DeserializeOwned>(document: &Document) -> Result<T> {
    serde_json::from_slice(&document.content).map_err(damaged)
}

fn damaged(error: serde_json::Error) -> Error {
    Error::Damaged(error.to_string())
}
