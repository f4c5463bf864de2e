//! Records by number, kept on a shelf in pages.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use agendum_store::Shelf;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Result, Store};

/// Records that are newer than their pages. `None` stands for one that is gone.
pub(super) type Recent<T> = BTreeMap<i64, Option<T>>;

#[derive(Serialize, Deserialize)]
struct Page<T> {
    /// That of the head from which it was last written.
    generation: u64,
    records: BTreeMap<i64, T>,
}

/// Reads each page once, so it serves one step.
pub(super) struct Pages<T> {
    shelf: Shelf<Page<T>>,
    /// How many numbers a page covers.
    span: i64,
    read: BTreeMap<i64, BTreeMap<i64, T>>,
}

impl<T: Clone + Serialize + DeserializeOwned> Pages<T> {
    pub fn new(store: &Arc<dyn Store>, name: &'static str, span: i64) -> Self {
        Self { shelf: Shelf::new(store.clone(), name), span, read: BTreeMap::new() }
    }

    pub fn get(&mut self, recent: &Recent<T>, number: i64) -> Result<Option<T>> {
        if let Some(record) = recent.get(&number) {
            return Ok(record.clone());
        }
        let records = match self.read.entry(number / self.span) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unread) => {
                let page = self.shelf.get(&unread.key().to_string())?;
                unread.insert(page.map(|page| page.records).unwrap_or_default())
            }
        };
        Ok(records.get(&number).cloned())
    }

    pub fn all(&self, recent: &Recent<T>) -> Result<BTreeMap<i64, T>> {
        let mut records = self.shelf.all()?.into_iter().flat_map(|page| page.records).collect();
        update(&mut records, recent);
        Ok(records)
    }

    /// Moves the records of a stored head to their pages. That can be repeated, and never undoes a later head's.
    pub fn file(&self, recent: &mut Recent<T>, generation: u64) -> Result<()> {
        while let Some(number) = recent.last_key_value().map(|(last, _)| last / self.span) {
            let changes = recent.split_off(&(number * self.span));
            self.shelf.update(&number.to_string(), |page| -> Result<()> {
                let page = page.get_or_insert_with(|| Page { generation: 0, records: BTreeMap::new() });
                if page.generation < generation {
                    page.generation = generation;
                    update(&mut page.records, &changes);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

fn update<T: Clone>(records: &mut BTreeMap<i64, T>, changes: &Recent<T>) {
    for (&number, record) in changes {
        match record {
            Some(record) => records.insert(number, record.clone()),
            None => records.remove(&number),
        };
    }
}
