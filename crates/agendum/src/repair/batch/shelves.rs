//! Where batches are kept.

use agendum_store::Shelf;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Batch, BatchId, BatchItem, BatchStatus};
use crate::clock::later;
use crate::error::damaged;
use crate::runtime::{Fingerprint, Runtime};
use crate::{Engine, Error, Permit, Refusal, Repair, Result};

/// How many items are stored together, and done together.
pub(super) const PAGE: u64 = 256;

/// The repairs of the batches that have not ended. They are CBOR, since JSON would lose the types of variables.
const REPAIRS: &str = "batch-repairs";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub batch: Batch,
    pub permit: Option<Permit>,
    /// Until when other engines leave it alone. That only saves work: no item is done twice without it.
    pub leased_until: Timestamp,
    /// Where its request key is kept.
    key: Option<String>,
}

pub(super) struct Shelves<'r> {
    runtime: &'r Runtime,
    headers: Shelf<Header>,
    pages: Shelf<Vec<BatchItem>>,
    /// By account and request key, a batch and the fingerprint of its request.
    keys: Shelf<(BatchId, Vec<u8>)>,
}

/// Puts the newest first.
fn key(id: BatchId) -> String {
    format!("{:020}", u64::MAX - id.0)
}

fn page_key(id: BatchId, page: u64) -> String {
    format!("{}.{page:010}", key(id))
}

impl<'r> Shelves<'r> {
    pub fn of(runtime: &'r Runtime) -> Self {
        let store = || runtime.store.clone();
        let (headers, pages) = (Shelf::new(store(), "batches"), Shelf::new(store(), "batch-items"));
        Self { runtime, headers, pages, keys: Shelf::new(store(), "batch-keys") }
    }

    pub fn lease(&self) -> Timestamp {
        later(self.runtime.now(), self.runtime.settings.job_lease)
    }

    pub fn header(&self, id: BatchId) -> Result<Option<Header>> {
        Ok(self.headers.get(&key(id))?)
    }

    /// Newest first.
    pub fn headers(&self, mut before: Option<BatchId>) -> impl Iterator<Item = Result<Header>> {
        let mut read = Vec::new().into_iter();
        std::iter::from_fn(move || {
            if read.len() == 0 {
                match self.headers.page(&before.map(key).unwrap_or_default(), PAGE as u32) {
                    Ok(headers) => read = headers.into_iter(),
                    Err(error) => return Some(Err(error.into())),
                }
            }
            read.next().inspect(|header: &Header| before = Some(header.batch.id)).map(Ok)
        })
    }

    pub fn change<T>(&self, id: BatchId, mut change: impl FnMut(&mut Header) -> T) -> Result<T> {
        self.headers.update(&key(id), |header| header.as_mut().map(&mut change).ok_or_else(|| id.missing()))
    }

    /// The batches that have not ended, oldest first.
    pub fn unfinished(&self) -> Result<Vec<BatchId>> {
        let documents = self.runtime.store.documents(REPAIRS, "", u32::MAX)?;
        documents.iter().rev().map(|it| Ok(BatchId(u64::MAX - it.key.parse::<u64>().map_err(damaged)?))).collect()
    }

    pub fn repair(&self, id: BatchId) -> Result<Option<Repair>> {
        let document = self.runtime.store.document(REPAIRS, &key(id))?;
        document.map(|it| minicbor::decode(&it.content).map_err(damaged)).transpose()
    }

    /// Stores a batch that has no items yet.
    pub fn open(&self, engine: &Engine, repair: &Repair) -> Result<BatchId> {
        let numbers = Shelf::<u64>::new(self.runtime.store.clone(), "batch-numbers");
        let id = BatchId(numbers.update("last", |last| Ok::<_, Error>(*last.insert(last.unwrap_or(0) + 1)))?);
        let content = minicbor::to_vec(Repair { batch: Some(id.0), ..repair.clone() });
        let content = content.map_err(|error| Refusal::Invalid(format!("the repair cannot be stored: {error}")))?;
        let batch = Batch {
            id,
            action: repair.remedy.kind(),
            reason: repair.reason.clone(),
            by: engine.actor.clone(),
            tenant: engine.confinement().map(Into::into),
            created: engine.now(),
            ended: None,
            status: BatchStatus::Choosing,
            total: 0,
            done: 0,
            failed: 0,
            gone: 0,
        };
        let account = engine.permit().map(|permit| permit.account.as_str());
        let request_key = engine.request_key.as_ref().map(|key| format!("{account:?} {key}"));
        let header = Header { batch, permit: engine.permit().cloned(), leased_until: self.lease(), key: request_key };
        self.headers.update(&key(id), |slot| Ok::<_, Error>(slot.replace(header.clone())))?;
        self.runtime.store.swap_document(REPAIRS, &key(id), None, Some(&content))?;
        Ok(id)
    }

    pub fn add_page(&self, id: BatchId, items: Vec<BatchItem>) -> Result<()> {
        self.change(id, |header| header.leased_until = self.lease())?;
        if items.is_empty() { Ok(()) } else { self.put_page(id, &items, |_| true).map(drop) }
    }

    /// Lets the work on a batch begin, unless its request key leads to an earlier one.
    pub fn release(&self, engine: &Engine, id: BatchId, total: u64, print: Fingerprint) -> Result<Batch> {
        let own = (id, print.to_bytes());
        let claim =
            |key: String| self.keys.update(&key, |slot| Ok::<_, Error>(slot.get_or_insert(own.clone()).clone()));
        let (first, its_print) = self.change(id, |header| header.key.clone())?.map_or(Ok(own.clone()), claim)?;
        if first != id {
            self.delete(id)?;
            let reused = Refusal::RequestKeyReused(engine.request_key.clone().unwrap_or_default());
            return if its_print == own.1 { engine.batch(first) } else { Err(reused.into()) };
        }
        let batch = self.change(id, |header| {
            (header.batch.total, header.leased_until) = (total, Timestamp::MIN);
            if header.batch.status == BatchStatus::Choosing {
                header.batch.status = BatchStatus::Running;
            }
            header.batch.clone()
        })?;
        if total == 0 { self.close(id, BatchStatus::Finished, engine.now()) } else { Ok(batch) }
    }

    pub fn page(&self, id: BatchId, page: u64) -> Result<Vec<BatchItem>> {
        self.pages.get(&page_key(id, page))?.ok_or_else(|| id.missing())
    }

    /// Writes a page if `may_replace` says so of what is there. Returns what is there afterwards.
    pub fn put_page(
        &self,
        id: BatchId,
        items: &[BatchItem],
        may_replace: impl Fn(Option<&[BatchItem]>) -> bool,
    ) -> Result<Vec<BatchItem>> {
        self.pages.update(&page_key(id, (items[0].number - 1) / PAGE), |stored| {
            if may_replace(stored.as_deref()) {
                *stored = Some(items.into());
            }
            stored.clone().ok_or_else(|| id.missing())
        })
    }

    /// Ends a batch, unless it has ended.
    pub fn close(&self, id: BatchId, status: BatchStatus, now: Timestamp) -> Result<Batch> {
        let batch = self.change(id, |Header { batch, .. }| {
            if batch.ended.is_none() {
                (batch.status, batch.ended) = (status, Some(now));
            }
            batch.clone()
        })?;
        self.drop_repair(id).map(|()| batch)
    }

    fn drop_repair(&self, id: BatchId) -> Result<()> {
        let seen = self.runtime.store.document(REPAIRS, &key(id))?.map(|document| document.revision);
        Ok(self.runtime.store.swap_document(REPAIRS, &key(id), seen, None).map(drop)?)
    }

    /// Its header goes last, so that a deletion that is cut short can be done again.
    pub fn delete(&self, id: BatchId) -> Result<()> {
        let (store, prefix) = (&self.runtime.store, key(id));
        self.drop_repair(id)?;
        while let Some(page) =
            store.documents("batch-items", &prefix, 1)?.pop().filter(|it| it.key.starts_with(&prefix))
        {
            store.swap_document("batch-items", &page.key, Some(page.revision), None)?;
        }
        if let Some(request_key) = self.header(id)?.and_then(|header| header.key) {
            self.keys.update(&request_key, |slot| Ok::<_, Error>(slot.take_if(|(own, _)| *own == id)))?;
        }
        self.headers.update(&prefix, |header| Ok(header.take())).map(drop)
    }
}

impl Runtime {
    /// Deletes the batches that ended before a time.
    pub(crate) fn forget_batches(&self, before: Timestamp) -> Result<()> {
        let shelves = Shelves::of(self);
        shelves.headers(None).try_for_each(|header| match header?.batch {
            Batch { id, ended: Some(ended), .. } if ended < before => shelves.delete(id),
            _ => Ok(()),
        })
    }
}
