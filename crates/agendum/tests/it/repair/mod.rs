//! What operators do: repairs, migration, batches, retention and export.

mod batches;
mod charts;
mod journeys;
mod migrations;
mod moves;
mod records;
mod remedies;
