//! The conventions that all of Flowable's APIs share: errors, dates, variables, filters and pages.

mod arguments;
mod errors;
mod paging;
mod search;
mod site;
pub(super) mod time;
mod value_filters;
mod variables;

pub(super) use arguments::{Argument, Arguments};
pub(super) use errors::{CHALLENGE, explain, required, unknown_action};
pub(super) use paging::Paging;
pub(super) use search::Search;
pub(super) use site::Site;
pub(super) use value_filters::ValueFilter;
pub(super) use variables::{Scope, Variable, VariableList, show_variable};
