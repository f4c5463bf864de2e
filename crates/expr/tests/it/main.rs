//! The crate's promises, through its public interface.

mod date_patterns;
mod expressions;
mod host;
mod library;
mod limits;
mod other_languages;
mod scripts;
mod support;
mod values;
