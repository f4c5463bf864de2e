//! What one of the databases cannot do is refused on all of them, so that data and callers can move between them.

use crate::sql::Param;
use crate::{Error, Result};

/// PostgreSQL's index entries hold about 2,700 bytes, and some have two names.
const NAME_BYTES: usize = 1024;

/// SQLite takes 32,766 parameters, patterns of 50,000 bytes, and conditions that are 1,000 deep.
const QUERY_VALUES: usize = 32_000;
const QUERY_TEXT_BYTES: usize = 50_000;
const VARIABLE_FILTERS: usize = 200;

/// For a text that goes into an index.
pub(crate) fn require_short(what: &str, name: Option<&str>) -> Result<()> {
    require_within(name.map_or(0, str::len), NAME_BYTES, what, "bytes")
}

pub(crate) fn require_runnable(params: &[Param], variable_filters: usize) -> Result<()> {
    require_within(params.len(), QUERY_VALUES, "a query", "values in its filters")?;
    require_within(variable_filters, VARIABLE_FILTERS, "a query", "filters on variables")?;
    params.iter().try_for_each(|param| match param {
        Param::Text(text) => require_within(text.len(), QUERY_TEXT_BYTES, "a text in a filter", "bytes"),
        _ => Ok(()),
    })
}

fn require_within(count: usize, limit: usize, what: &str, unit: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::PastLimit(format!("{what} may have {limit} {unit}, and this one has {count}")))
}
