//! Who may call the server, and how they prove it.

mod book;
mod door;
mod oidc;
mod record;
mod refusals;
mod secrets;
mod throttle;

pub use book::{AccountChange, Accounts, IssuedToken};
pub(crate) use door::{Caller, Door, Proof};
pub use record::{Account, Token};
