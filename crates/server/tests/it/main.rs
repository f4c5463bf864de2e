//! The server, through its router.

mod access;
mod api;
mod peer;
mod rig;
