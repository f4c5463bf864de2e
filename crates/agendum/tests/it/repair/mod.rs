//! What operators do: repairs, migration, batches, retention and export.

mod charts;
mod moves;
mod remedies;
