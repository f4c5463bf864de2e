//! The library, through its public interface.

mod elements;
mod generated;
mod guide;
mod library;
mod light;
