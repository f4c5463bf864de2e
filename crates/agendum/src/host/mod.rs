//! The host's code: how it is bound, what it sees, and how a step reaches it.

mod application;
mod behaviour;
mod built_in;
mod call;
mod deferred;
#[cfg(feature = "outbound")]
mod effects;
mod extensions;
mod failure;
mod interceptor;
mod inventory;
mod keys;
mod liaison;
mod people;
mod recording;
#[cfg(feature = "outbound")]
mod remote;
mod scripts;
mod snapshot;
mod steering;

pub use application::{Abilities, Application, Attachment};
pub use behaviour::Behaviour;
pub(crate) use behaviour::Plain;
pub(crate) use built_in::check_foreign;
pub use call::{Call, NameKind, Site};
pub(crate) use deferred::Deferred;
pub(crate) use extensions::{Binding, Extensions};
pub use failure::Failure;
pub(crate) use failure::guarded;
pub use interceptor::{Interceptor, Operation};
pub(crate) use liaison::{Circumstances, Liaison, Traces};
pub(crate) use recording::Recall;
#[cfg(feature = "outbound")]
pub use remote::Remote;
#[cfg(feature = "outbound")]
pub(crate) use remote::way_out;
pub(crate) use snapshot::{Outside, expression_fault};
