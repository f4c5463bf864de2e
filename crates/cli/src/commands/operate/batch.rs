//! Running and following batches.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use agendum::repair::{Batch, BatchId, BatchItem, ItemStatus, Selection};
use agendum::{Engine, Repair};
use clap::Subcommand;
use serde_json::json;

use super::repair::Manner;
use crate::error::Result;
use crate::output::{self, Table, cell, word};
use crate::setup::Setup;

const PROGRESS_EVERY: Duration = Duration::from_secs(1);

/// How many failures are listed when a batch ends.
const SHOWN_FAILURES: usize = 20;

#[derive(Subcommand)]
pub enum BatchCommand {
    /// List batches, newest first
    List {
        #[arg(long, value_name = "N", default_value_t = 20)]
        limit: usize,
    },
    /// Show a batch's progress, and the result of each item
    Show {
        batch: BatchId,
        /// Only the items that failed
        #[arg(long)]
        failed: bool,
        /// Begin after the item with this number
        #[arg(long, value_name = "N", default_value_t = 0)]
        after: u64,
        #[arg(long, value_name = "N", default_value_t = 100)]
        limit: usize,
    },
    /// Follow a batch that another program works on, until it ends
    Watch { batch: BatchId },
    /// Do the rest of a batch's work here
    Resume { batch: BatchId },
    /// Stop a batch. What it has done stays done
    Cancel { batch: BatchId },
    /// Delete a batch that has ended, with its results
    Delete { batch: BatchId },
}

impl BatchCommand {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        let engine = setup.open_acting()?;
        match self {
            Self::List { limit } => list(setup, &engine.batches(None, limit)?),
            Self::Show { batch, failed, after, limit } => {
                let items = engine.batch_items(batch, failed.then_some(ItemStatus::Failed), after, limit)?;
                show(setup, &engine.batch(batch)?, &items)
            }
            Self::Watch { batch } => return conclude(setup, &engine, &watch(&engine, batch)?),
            Self::Resume { batch } => return conclude(setup, &engine, &engine.finish_batch(batch, reporter())?),
            Self::Cancel { batch } => show(setup, &engine.cancel_batch(batch)?, &[]),
            Self::Delete { batch } => {
                engine.delete_batch(batch)?;
                setup.output.result(&json!({ "deleted": batch }), || format!("Deleted batch {batch}."))
            }
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

pub(super) fn start(setup: &Setup, selection: Selection, repair: Repair, manner: &Manner) -> Result<ExitCode> {
    let engine = setup.open()?;
    let requesting = setup.requesting(&engine);
    if manner.background {
        return show(setup, &requesting.start_batch(selection, repair)?, &[]).map(|()| ExitCode::SUCCESS);
    }
    let batch = requesting.run_batch(selection, repair, reporter())?;
    setup.run_due_jobs(&engine);
    conclude(setup, &engine, &batch)
}

fn watch(engine: &Engine, id: BatchId) -> Result<Batch> {
    loop {
        let batch = engine.batch(id)?;
        if batch.ended.is_some() {
            return Ok(batch);
        }
        output::note(summary(&batch));
        std::thread::sleep(PROGRESS_EVERY);
    }
}

/// Names the batch at once, so that it can be resumed if this program is stopped.
fn reporter() -> impl FnMut(&Batch) {
    let mut last = None::<Instant>;
    move |batch| {
        if batch.ended.is_none() && last.is_none_or(|last| last.elapsed() >= PROGRESS_EVERY) {
            output::note(summary(batch));
            last = Some(Instant::now());
        }
    }
}

/// Fails unless every item was done or gone.
fn conclude(setup: &Setup, engine: &Engine, batch: &Batch) -> Result<ExitCode> {
    let failures = if batch.failed > 0 {
        engine.batch_items(batch.id, Some(ItemStatus::Failed), 0, SHOWN_FAILURES)?
    } else {
        Vec::new()
    };
    show(setup, batch, &failures)?;
    Ok(if batch.done + batch.gone == batch.total { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn summary(batch: &Batch) -> String {
    let Batch { id, total, done, failed, gone, .. } = batch;
    format!(
        "Batch {id} is {}: {done} of {total} {}, {failed} failed, {gone} gone.",
        word(&batch.status),
        batch.action.done()
    )
}

fn show(setup: &Setup, batch: &Batch, items: &[BatchItem]) -> Result<()> {
    let row = |it: &BatchItem| [it.number.to_string(), it.id.to_string(), word(&it.status), cell(it.error.as_ref())];
    let table = Table::new(["NUMBER", "ID", "RESULT", "ERROR"], items.iter().map(row));
    setup.output.result(&json!({ "batch": batch, "items": items }), || {
        format!("{}\n\n{}", summary(batch), table.or("")).trim_end().to_owned()
    })
}

fn list(setup: &Setup, batches: &[Batch]) -> Result<()> {
    let row = |it: &Batch| {
        let (done, reason) = (format!("{}/{}", it.done, it.total), cell(it.reason.as_ref()));
        [
            it.id.to_string(),
            setup.time(it.created),
            cell(it.by.as_ref()),
            word(&it.action),
            word(&it.status),
            done,
            it.failed.to_string(),
            reason,
        ]
    };
    let headings = ["BATCH", "STARTED", "BY", "ACTION", "STATUS", "DONE", "FAILED", "REASON"];
    setup.output.result(&batches, || Table::new(headings, batches.iter().map(row)).or("No batches."))
}
