//! The crate's promises, through its public interface.

mod date_patterns;
mod expressions;
mod host;
mod library;
mod limits;
mod scripts;
mod support;
mod values;
