//! The server, through its router.

mod access;
mod api;
mod camunda;
mod external_jobs;
mod peer;
mod rig;
