//! The readers, seen from outside.

mod archives;
mod dialects;
mod encodings;
mod events;
mod graph;
mod limits;
mod support;
mod tasks;
mod validation;
