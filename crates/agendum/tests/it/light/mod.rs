//! Snaker XML, LogicFlow JSON and the builder.

mod builder;
mod deadlines;
pub mod desk;
mod every_format;
mod host_code;
mod reading;
mod routing;
mod tasks;
