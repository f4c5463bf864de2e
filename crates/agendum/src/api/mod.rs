//! The calls of [`Engine`](crate::Engine), one subject a file, with the types that they take and return.

mod check;
mod compose;
mod deploy;
mod files;
mod forms;
mod free_flow;
mod history;
mod instances;
mod jobs;
mod log;
mod messages;
mod pending;
mod perform;
mod positions;
mod queries;
mod start;
mod steering;
mod tasks;
mod workers;

pub use check::{Report, Unbound};
pub use compose::Unit;
pub use deploy::Deployed;
pub use files::Files;
pub use forms::{Form, FormField};
pub use free_flow::NewTask;
pub use log::{LogEntry, Logged};
pub use messages::{Message, Signal};
pub use pending::Pending;
pub use perform::Progress;
pub use positions::{Token, Waiting};
pub use start::Start;
pub use workers::{Fetch, Retry, Worker, WorkerJob};
