//! What the library promises, whatever the model.

mod applications;
mod concurrency;
mod damage;
mod deployment;
mod drawing;
mod durability;
mod full_disk;
mod handlers;
mod holds;
mod jobs;
mod limits;
#[cfg(feature = "outbound")]
mod loopback;
mod managing;
mod messages;
#[cfg(feature = "postgres")]
mod nodes;
#[cfg(feature = "outbound")]
mod outbound;
mod people;
mod queries;
mod races;
mod recording;
mod request_keys;
pub mod rig;
mod searching;
mod signals;
mod surroundings;
mod two_engines;
mod why;
mod workers;
mod writing;
