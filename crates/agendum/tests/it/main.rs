//! The library, through its public interface.

mod elements;
mod generated;
mod library;
mod light;
