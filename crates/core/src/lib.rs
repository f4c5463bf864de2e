//! The state machine of the Agendum workflow engine.
//!
//! A [`Step`] takes a family's [`State`] and a [`Command`], and yields [`Event`]s or an [`Error`]. It reads no clock
//! and opens nothing: whatever it needs from outside comes through the [`Host`].

mod command;
mod error;
mod event;
mod id;
mod state;

pub use command::*;
pub use error::*;
pub use event::*;
pub use id::*;
pub use state::*;
