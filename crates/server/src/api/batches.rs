//! Repairs and migrations of many instances at once.

use agendum::Repair;
use agendum::repair::{Batch, BatchId, BatchItem, ItemStatus, Migration, Selection};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::listing::{Listing, Paging};
use super::shapes::{Created, Nothing};
use crate::web::{Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Batches");
    api.on("POST /migrations/plan", "Plan a migration", |request, Trial { select, migration }| {
        Ok(request.engine.plan_migration(select, &migration)?)
    });
    api.on("POST /batches", "Start a batch", |request, NewBatch { select, repair }| {
        Ok(Created(request.engine.start_batch(select, repair)?))
    });
    api.list("GET /batches", "List batches, newest first", list);
    api.on("GET /batches/{batch}", "Get a batch", |request, _: Nothing| Ok(request.engine.batch(id(request)?)?));
    api.list("GET /batches/{batch}/items", "List a batch's items", items);
    api.on("POST /batches/{batch}/cancel", "Cancel a batch", |request, _: Nothing| {
        Ok(request.engine.cancel_batch(id(request)?)?)
    });
    api.on("DELETE /batches/{batch}", "Delete a batch", |request, _: Nothing| {
        Ok(request.engine.delete_batch(id(request)?)?)
    });
}

/// A dry run. To migrate, start a batch whose repair has the action `migrate`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Trial {
    select: Selection,
    migration: Migration,
}

/// Its items are chosen now, and repaired in the background.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewBatch {
    select: Selection,
    repair: Repair,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ItemFilter {
    status: Option<ItemStatus>,
}

fn id(request: &Request) -> Result<BatchId> {
    request.param("batch").map(BatchId)
}

fn list(request: &Request, _: Nothing, paging: Paging) -> Result<Listing<Batch>> {
    paging.numbered(|before, limit| request.engine.batches(before.map(BatchId), limit), |batch| batch.id.0)
}

fn items(request: &Request, ItemFilter { status }: ItemFilter, paging: Paging) -> Result<Listing<BatchItem>> {
    let id = id(request)?;
    paging
        .numbered(|after, limit| request.engine.batch_items(id, status, after.unwrap_or(0), limit), |item| item.number)
}
