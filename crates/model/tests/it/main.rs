//! The model through its public interface.

mod retries;
mod timers;
