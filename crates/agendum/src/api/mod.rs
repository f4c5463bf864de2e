//! The calls of [`Engine`](crate::Engine), one subject a file, with the types that they take and return.

mod approvals;
mod check;
mod compose;
mod deploy;
mod files;
mod forms;
mod free_flow;
mod history;
mod instances;
mod jobs;
mod messages;
mod note;
mod pending;
mod perform;
mod positions;
mod queries;
mod start;
mod tasks;
mod workers;

pub use approvals::{Return, Signers};
pub use check::{Report, Unbound};
pub use compose::Unit;
pub use deploy::Deployed;
pub use files::Files;
pub use forms::{Form, FormField};
pub use free_flow::NewTask;
pub use messages::{Message, Signal};
pub use note::Note;
pub use pending::Pending;
pub use perform::Progress;
pub use positions::{Token, Waiting};
pub use start::Start;
pub use workers::{Fetch, Retry, Worker, WorkerJob};
