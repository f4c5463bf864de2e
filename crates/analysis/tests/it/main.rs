//! The checker, through its public interface.

mod conditions;
mod generated;
mod joins;
mod other_formats;
mod outlook;
#[allow(dead_code)]
#[path = "../../../agendum/tests/it/elements/sketch.rs"]
mod sketch;
mod steps;
mod support;
