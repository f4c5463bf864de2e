//! The state machine of the Agendum workflow engine.
//!
//! A [`Step`] takes a family's [`State`] and a [`Command`], and yields [`Event`]s or an [`Error`]. It reads no clock
//! and opens nothing: whatever it needs from outside comes through the [`Host`].
//!
//! `step` holds what all nodes share: the agenda, the lifecycle, variables, jobs and cancellation. `element` has one
//! file for each kind of node, with only that kind's rule. `chart` has the moves of tokens that are steered by signals.

pub mod adoption;
pub mod approval;
mod chart;
mod command;
mod element;
mod error;
mod event;
mod execution;
pub mod forms;
mod host;
mod id;
pub mod migration;
mod notice;
pub mod repair;
mod state;
mod step;

pub use chart::Scene;
pub use command::*;
pub use error::*;
pub use event::*;
pub use execution::Execution;
pub use host::*;
pub use id::*;
pub use notice::{Notice, NoticeKind};
pub use state::*;
pub use step::{Effects, Step};
