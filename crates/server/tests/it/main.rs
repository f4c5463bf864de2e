//! The server, through its router.

mod access;
mod api;
mod camunda;
mod external_jobs;
mod flowable;
mod peer;
mod rig;
