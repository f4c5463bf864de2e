//! What all of Camunda's requests and replies share: dates, the ids of definitions, links and lenient bodies.

use std::sync::Arc;

use agendum::jiff::Timestamp;
use agendum::{Definition, DefinitionId, Engine, Text};
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use crate::vendors::parse_time;
use crate::web::{Problem, Request, Result};

pub(super) fn date(time: impl Into<Option<Timestamp>>) -> Option<String> {
    time.into().map(|time| time.strftime("%Y-%m-%dT%H:%M:%S%.3f+0000").to_string())
}

pub(super) fn parse_date(text: &str) -> Result<Timestamp> {
    let malformed =
        || Problem::invalid(format_args!("`{text}` is no date; dates look like 2026-03-01T10:00:00.000+0000"));
    parse_time(text).ok_or_else(malformed)
}

pub(super) fn self_link(request: &Request, path: std::fmt::Arguments) -> Json {
    json!([{ "method": "GET", "href": format!("{}{path}", request.base_url()), "rel": "self" }])
}

/// A body in which a null stands for a key that was left out, as clients send many.
pub(super) fn body<T: DeserializeOwned>(request: &Request) -> Result<T> {
    let mut fields: serde_json::Map<_, _> = request.json()?;
    fields.retain(|_, value| !value.is_null());
    serde_path_to_error::deserialize(Json::Object(fields))
        .map_err(|error| Problem::invalid(format_args!("in the body, {error}")))
}

/// A switch in the URL's query.
pub(super) fn switch(request: &Request, name: &str) -> Option<bool> {
    request.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.eq_ignore_ascii_case("true"))
}

pub(super) fn unsupported(name: &str) -> Problem {
    Problem::invalid(format_args!("`{name}` is not supported"))
}

/// Describes the definitions of records that the caller has been given, whatever else the caller may see, and even
/// once their deployment is deleted. They come from the engine's cache.
pub(super) struct Definitions<'r> {
    /// The caller's.
    pub engine: &'r Engine,
    host: &'r Engine,
}

impl<'r> Definitions<'r> {
    pub fn new(request: &'r Request) -> Self {
        Self { engine: &request.engine, host: &request.app.engine }
    }

    pub fn id(&self, id: DefinitionId) -> Result<Text> {
        Ok(self.host.long_id(id)?)
    }

    pub fn version(&self, id: DefinitionId) -> Result<Option<u32>> {
        Ok(self.id(id)?.rsplit(':').nth(1).and_then(|version| version.parse().ok()))
    }

    pub fn model(&self, id: DefinitionId) -> Result<Arc<Definition>> {
        Ok(self.host.model(id)?)
    }
}
