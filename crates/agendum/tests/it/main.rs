//! The library, through its public interface.

mod approvals;
mod elements;
mod generated;
mod guide;
mod jpdl;
mod library;
mod light;
mod repair;
mod simulation;
