//! The calls of [`Engine`](crate::Engine), one subject a file, with the types that they take and return.

mod approvals;
mod check;
mod compose;
mod definitions;
mod deploy;
mod directory;
mod files;
mod forms;
mod free_flow;
mod history;
mod instances;
mod jobs;
mod lists;
mod log;
mod messages;
mod note;
mod offers;
mod pending;
mod perform;
mod positions;
mod proxies;
mod queries;
mod remarks;
mod standalone;
mod start;
mod steering;
mod surveys;
mod tasks;
mod timeline;
#[cfg(feature = "postgres")]
mod transaction;
mod workers;

pub use approvals::{Return, Signers};
pub use check::{Report, Unbound};
pub use compose::Unit;
pub use deploy::Deployed;
pub use directory::Handover;
pub use files::Files;
pub use forms::{Form, FormField};
pub use free_flow::NewTask;
pub use log::{LogEntry, Logged};
pub use messages::{Message, Signal};
pub use note::Note;
pub use offers::Offer;
pub use pending::Pending;
pub use perform::Progress;
pub(crate) use perform::instance_of;
pub use positions::{Token, Waiting};
pub use proxies::NewProxy;
pub use standalone::{STANDALONE, StandaloneTask};
pub use start::Start;
pub use surveys::MAX_SURVEYED;
#[cfg(feature = "postgres")]
pub use transaction::SharedTransaction;
pub(crate) use workers::Claims;
pub use workers::{Fetch, Retry, Worker, WorkerJob};
