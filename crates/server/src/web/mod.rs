//! What all protocols share: from a request on the wire to a handler with the caller's engine, and back.
//!
//! A handler is a plain function that runs on one of the engine's threads. It checks no roles or tenants itself,
//! because [`Request::engine`] is held to the caller's permit.

mod capacity;
mod dispatch;
mod former;
mod like;
mod origins;
mod problem;
mod reply;
mod request;
mod route;
mod upload;

pub(crate) use capacity::Capacity;
pub(crate) use dispatch::REQUEST_KEY;
pub(crate) use like::Like;
pub(crate) use origins::Origins;
pub use problem::Problem;
pub(crate) use reply::Reply;
pub(crate) use request::Request;
pub(crate) use route::{Protocol, Route, router};
pub(crate) use upload::{Upload, UploadedFile};

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

/// The most records that one page holds. A larger page that is asked for is cut to this.
pub(crate) const MAX_PAGE: u64 = 10_000;

/// The most jobs that a worker gets at once, and the longest that it holds one without renewing. More is cut to these.
pub(crate) const MAX_FETCH: u32 = 1_000;
pub(crate) const MAX_LEASE: std::time::Duration = std::time::Duration::from_hours(7 * 24);
