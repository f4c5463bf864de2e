//! What the library promises, whatever the model.

mod concurrency;
mod deployment;
mod durability;
mod handlers;
mod jobs;
mod messages;
mod people;
mod queries;
mod request_keys;
pub mod rig;
mod signals;
mod two_engines;
mod workers;
