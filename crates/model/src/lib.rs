//! Compiled process definitions for the Agendum workflow engine.
//!
//! Every file format ends here, as one graph of [`Node`]s and [`Flow`]s. What can be settled at deployment is
//! settled: references are indexes, expressions are parsed, and a vendor's habits are named [`Rules`].

mod action;
mod activity;
mod approval;
pub mod chart;
mod decision;
mod definition;
mod diagnostic;
mod diagram;
mod dialect;
mod event;
mod form;
mod node;
mod phrase;
pub mod picture;
mod policy;
mod rules;
mod serial;
pub mod time;

pub use action::*;
pub use activity::*;
pub use approval::*;
pub use decision::*;
pub use definition::*;
pub use diagnostic::*;
pub use diagram::*;
pub use dialect::*;
pub use event::*;
pub use form::*;
pub use node::*;
pub use phrase::*;
pub use policy::*;
pub use rules::*;
pub use serial::*;
