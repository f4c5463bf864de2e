//! Working a batch off, one page at a time.

use std::sync::Arc;

use agendum_core::{Event, Id, LocalId, Mark};
use jiff::Timestamp;

use super::shelves::{Header, PAGE, Shelves};
use super::{Batch, BatchId, BatchItem, BatchStatus, ItemStatus};
use crate::runtime::{Runtime, Target};
use crate::{Engine, Error, Jobs, Repair, Result, Text};

/// An item's error is cut to this many bytes.
const MAX_ERROR_BYTES: usize = 1000;

/// Batches take one of the engine's job threads at most.
#[derive(Default)]
pub(crate) struct Shift {
    is_on: bool,
    /// A batch may have come since the turn in progress looked.
    is_called_again: bool,
}

impl Runtime {
    /// Has the unfinished batches worked on in the background, if this engine does such work.
    pub(crate) fn take_up_batches(self: &Arc<Self>) {
        let mut shift = self.batch_shift.lock();
        shift.is_called_again = shift.is_on;
        if !shift.is_on && self.settings.jobs == Jobs::Background {
            shift.is_on = self.in_background(take_turn);
        }
    }
}

/// One page of each batch. The next turn queues behind the jobs that have come meanwhile.
fn take_turn(runtime: &Arc<Runtime>) -> Result<()> {
    let shelves = Shelves::of(runtime);
    // Only an interceptor or a store can panic here.
    let worked = crate::host::guarded(|| {
        Ok(shelves.unfinished().map(|ids| ids.into_iter().filter(|&id| offer_help(runtime, id)).count() > 0))
    });
    let shift = std::mem::take(&mut *runtime.batch_shift.lock());
    if worked?? || shift.is_called_again {
        runtime.take_up_batches();
    }
    Ok(())
}

/// Does a page unless another engine is at the batch, and says whether it did. One batch's trouble holds up no other.
fn offer_help(runtime: &Arc<Runtime>, id: BatchId) -> bool {
    let (shelves, now) = (Shelves::of(runtime), runtime.now());
    let leased = shelves.change(id, |header| {
        (header.leased_until <= now).then(|| {
            header.leased_until = shelves.lease();
            header.clone()
        })
    });
    let worked = leased.and_then(|header| header.map(|header| do_page(runtime, header)).transpose());
    worked
        .inspect_err(|error| tracing::error!(batch = id.0, %error, "a batch cannot go on for now"))
        .is_ok_and(|it| it.is_some())
}

/// Does a page, whoever else is at the batch.
pub(super) fn take_over(runtime: &Arc<Runtime>, id: BatchId) -> Result<Batch> {
    let shelves = Shelves::of(runtime);
    let header = shelves.change(id, |header| {
        header.leased_until = shelves.lease();
        header.clone()
    })?;
    do_page(runtime, header)
}

fn do_page(runtime: &Arc<Runtime>, Header { batch, permit, .. }: Header) -> Result<Batch> {
    let (shelves, id, settled) = (Shelves::of(runtime), batch.id, batch.settled());
    let repair = shelves.repair(id)?.filter(|_| batch.status == BatchStatus::Running);
    // A batch that is still choosing gets here only if its lease has run out.
    let Some(repair) = repair else { return shelves.close(id, BatchStatus::Cancelled, runtime.now()) };
    let is_open = |items: Option<&[BatchItem]>| items.is_some_and(|items| items[0].status == ItemStatus::Pending);
    let mut items = if settled < batch.total { shelves.page(id, settled / PAGE)? } else { Vec::new() };
    if !items.is_empty() && is_open(Some(&items)) {
        let mut engine = Engine::lent(runtime);
        (engine.actor, engine.permit) = (batch.by, permit.map(Arc::new));
        engine.repair_items(&mut items, id, &repair)?;
        items = shelves.put_page(id, &items, is_open)?;
    }
    let count = |status| items.iter().filter(|item| item.status == status).count() as u64;
    let batch = shelves.change(id, |Header { batch, leased_until, .. }| {
        if batch.settled() == settled {
            batch.done += count(ItemStatus::Done);
            batch.failed += count(ItemStatus::Failed);
            batch.gone += count(ItemStatus::Gone);
            *leased_until = Timestamp::MIN;
        }
        batch.clone()
    })?;
    if batch.settled() < batch.total { Ok(batch) } else { shelves.close(id, BatchStatus::Finished, runtime.now()) }
}

impl Engine {
    /// The items share their commits. Trouble with the database is no item's result, and fails the whole page.
    fn repair_items(&self, items: &mut [BatchItem], batch: BatchId, repair: &Repair) -> Result<()> {
        let order = |id: Id| {
            let order = self.order(None, Target::Running(id), move |stage| {
                match stage.state().mark(LocalId::ROOT, Mark::Batch(batch.0, id.local)) {
                    Some(_) => Ok(()),
                    None => self.carry_out(stage, id.local, repair).map(drop),
                }
            });
            crate::runtime::Order { origin: Some(format!("batch:{batch}.{id}")), ..order }
        };
        let results = self.runtime.execute_all(items.iter().map(|item| order(item.id)));
        for (item, result) in items.iter_mut().zip(results) {
            item.status = match result {
                Ok(()) => ItemStatus::Done,
                Err(error @ Error::Storage(_)) if error.code() != "damaged" => return Err(error),
                Err(error) if error.is_gone() && self.was_repaired(item.id, batch)? => ItemStatus::Done,
                Err(error) if error.is_gone() => ItemStatus::Gone,
                Err(error) => {
                    let text = error.to_string();
                    let text = Text::new(&text[..text.floor_char_boundary(MAX_ERROR_BYTES)]);
                    (item.code, item.error) = (Some(error.code().into()), Some(text));
                    ItemStatus::Failed
                }
            };
        }
        Ok(())
    }

    /// An ended family has lost its marks, but its journal tells.
    fn was_repaired(&self, item: Id, batch: BatchId) -> Result<bool> {
        let own = Mark::Batch(batch.0, item.local);
        let journal = self.runtime.store.journal(item.family, 0)?;
        Ok(journal
            .iter()
            .flat_map(|entry| &entry.events)
            .any(|it| matches!(it, Event::Marked { mark, .. } if *mark == own)))
    }
}
