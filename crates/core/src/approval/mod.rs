//! Approvals on any human step.

mod people;
mod request;

pub use people::*;
pub use request::*;
