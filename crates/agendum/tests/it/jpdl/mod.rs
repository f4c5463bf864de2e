//! jPDL, on models small enough to read in their tests.

mod calls;
mod events;
mod failures;
mod generated;
mod host;
mod nodes;
mod reading;
pub mod rig;
mod signals;
mod tasks;
mod timers;
mod tokens;
