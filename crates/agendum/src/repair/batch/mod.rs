//! One repair on many instances, tasks or jobs.
//!
//! The items are chosen once and stored in pages, which are then worked off in order. Each item's command marks its
//! family with the batch's number, so a page that is begun again repeats nothing, whoever else is at it.

mod records;
mod shelves;
mod work;

use agendum_core::Command;

pub use records::*;
pub(crate) use work::Shift;

use self::shelves::{Header, PAGE, Shelves};
use super::{Items, Remedy, Repair};
use crate::runtime::Fingerprint;
use crate::{Engine, Operation, Refusal, Result, Right};

/// Batches.
impl Engine {
    /// Chooses the items, stores the batch and returns. Engines that run [jobs in the background](crate::Jobs) do the
    /// work, also after a restart, as the user and with the permit of this handle.
    pub fn start_batch(&self, items: impl Into<Items>, repair: impl Into<Repair>) -> Result<Batch> {
        let batch = self.store_batch(items.into(), repair.into())?;
        self.runtime.take_up_batches();
        Ok(batch)
    }

    /// Stores a batch and does its work on this thread. `watch` is called before the first item and as they are done.
    pub fn run_batch(
        &self,
        items: impl Into<Items>,
        repair: impl Into<Repair>,
        watch: impl FnMut(&Batch),
    ) -> Result<Batch> {
        self.finish_batch(self.store_batch(items.into(), repair.into())?.id, watch)
    }

    /// Does the rest of a batch's work on this thread, taking it over from any other engine.
    pub fn finish_batch(&self, id: BatchId, mut watch: impl FnMut(&Batch)) -> Result<Batch> {
        self.admit_operator(Right::Operate)?;
        crate::runtime::Inside::forbid("finish-batch")?;
        let mut batch = self.batch(id)?;
        loop {
            watch(&batch);
            if batch.status != BatchStatus::Running {
                return Ok(batch);
            }
            batch = work::take_over(&self.runtime, id)?;
        }
    }

    /// A batch with its progress.
    pub fn batch(&self, id: BatchId) -> Result<Batch> {
        self.admit_operator(Right::Drive)?;
        let header = Shelves::of(&self.runtime).header(id)?.filter(|header| self.reaches_batch(header));
        Ok(header.ok_or_else(|| id.missing())?.batch)
    }

    /// Up to `limit` batches, newest first, from just `before` one.
    pub fn batches(&self, before: Option<BatchId>, limit: usize) -> Result<Vec<Batch>> {
        self.admit_operator(Right::Drive)?;
        let shelves = Shelves::of(&self.runtime);
        let reached =
            shelves.headers(before).filter(|header| header.as_ref().map_or(true, |it| self.reaches_batch(it)));
        reached.take(limit).map(|header| Ok(header?.batch)).collect()
    }

    /// Up to `limit` of a batch's items with their results, from just `after` the one with a number.
    pub fn batch_items(
        &self,
        id: BatchId,
        only: Option<ItemStatus>,
        after: u64,
        limit: usize,
    ) -> Result<Vec<BatchItem>> {
        let (total, shelves, mut items) = (self.batch(id)?.total, Shelves::of(&self.runtime), Vec::new());
        for page in after / PAGE..total.div_ceil(PAGE) {
            let is_wanted = |item: &BatchItem| item.number > after && only.is_none_or(|status| status == item.status);
            items.extend(shelves.page(id, page)?.into_iter().filter(is_wanted).take(limit - items.len()));
            if items.len() == limit {
                break;
            }
        }
        Ok(items)
    }

    /// Stops a batch after the items that are under way, which are 256 at most. What has been done stays done.
    pub fn cancel_batch(&self, id: BatchId) -> Result<Batch> {
        self.admit_operator(Right::Operate)?;
        self.perform_unkeyed(Operation::needing(Right::Operate, "cancel-batch"), || {
            Shelves::of(&self.runtime).close(self.batch(id)?.id, BatchStatus::Cancelled, self.now())
        })
    }

    /// Deletes a batch that has ended, with its results. The instances keep their records of it.
    pub fn delete_batch(&self, id: BatchId) -> Result<()> {
        self.admit_operator(Right::Operate)?;
        self.perform_unkeyed(Operation::needing(Right::Operate, "delete-batch"), || match self.batch(id)?.ended {
            Some(_) => Shelves::of(&self.runtime).delete(id),
            None => Err(Refusal::Invalid(format!("batch {id} has not ended; cancel it first")).into()),
        })
    }

    fn reaches_batch(&self, header: &Header) -> bool {
        self.confinement().is_none_or(|own| header.batch.tenant.as_deref() == Some(own))
    }

    fn store_batch(&self, items: Items, repair: Repair) -> Result<Batch> {
        self.admit_operator(Right::Operate)?;
        match &repair.remedy {
            Remedy::Move(request) if !request.tokens.is_empty() || request.within.is_some() => {
                return Err(Refusal::Invalid("a batch moves tokens by node, and not by id".into()).into());
            }
            Remedy::Migrate(migration) => drop(self.definition(migration.definition)?),
            _ => {}
        }
        let print = Fingerprint::new().with((format!("{items:?}"), self.actor.as_deref())).repair(&repair);
        let (items, shelves) = (self.as_query(items)?, Shelves::of(&self.runtime));
        let commands = &[Command::Repair(crate::LocalId::ROOT, Box::new(repair.clone()))];
        let (actor, request_key) = (self.actor.as_deref(), self.request_key.as_deref());
        let operation = Operation { commands, actor, request_key, ..Operation::needing(Right::Operate, "start-batch") };
        self.runtime.intercept(&operation, || {
            self.require_issued(&items)?;
            if let Remedy::Migrate(migration) = &repair.remedy {
                self.require_fitting(items.clone(), migration)?;
            }
            let id = shelves.open(self, &repair)?;
            let chosen = self.choose_items(&shelves, id, items.clone());
            let total = chosen.inspect_err(|_| drop(shelves.delete(id)))?;
            shelves.release(self, id, total, print)
        })
    }

    fn choose_items(&self, shelves: &Shelves, id: BatchId, items: Items) -> Result<u64> {
        let (mut total, mut page) = (0, Vec::new());
        self.go_through(items, PAGE, |ids| {
            for item in ids {
                total += 1;
                page.push(BatchItem::pending(total, item));
                if total % PAGE == 0 {
                    shelves.add_page(id, std::mem::take(&mut page))?;
                }
            }
            Ok(())
        })?;
        shelves.add_page(id, page).map(|()| total)
    }
}
