//! What each element does, on small models written in place.

mod calls;
mod compensation;
mod dialects;
mod events;
mod gateways;
mod repetition;
pub mod sketch;
pub mod story;
mod tasks;
mod timers;
