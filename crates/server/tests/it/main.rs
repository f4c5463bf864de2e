//! The server, through its router.

mod access;
mod rig;
