//! The library, through its public interface.

mod elements;
mod generated;
mod guide;
mod jpdl;
mod library;
mod light;
