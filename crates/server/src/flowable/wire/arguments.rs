//! Named arguments, from a URL's query or a JSON body. Both are read as loosely as Flowable reads them.

use agendum::jiff::Timestamp;
use agendum::{DefinitionId, DeploymentId, Engine, Id, Text};
use serde_json::{Map, Value as Json, json};

use super::ValueFilter;
use crate::vendors::{filtered_definition, parse_time};
use crate::web::{Like, Problem, Request, Result};

/// The most items in one list.
const MAX_ITEMS: usize = 1_000;

pub(in crate::flowable) struct Arguments {
    given: Map<String, Json>,
    host: Engine,
}

pub(in crate::flowable) trait Argument: Sized {
    /// The error says what it should have been.
    fn read(json: &Json) -> Result<Self, String>;
}

impl Arguments {
    /// What the body gives wins over the URL.
    pub fn of(request: &Request) -> Result<Self> {
        let mut given: Map<_, _> = request.query_pairs().map(|(name, text)| (name.into(), text.into())).collect();
        if !request.is_upload() {
            for (name, value) in request.json::<Map<_, _>>()? {
                if !value.is_null() || !given.contains_key(&name) {
                    given.insert(name, value);
                }
            }
        }
        Ok(Self { given, host: request.app.engine.clone() })
    }

    /// Those of an object within the body.
    pub fn inner(&self, given: Map<String, Json>) -> Self {
        Self { given, host: self.host.clone() }
    }

    pub(super) fn definition(&self, id: &str) -> Result<DefinitionId> {
        filtered_definition(&self.host, id)
    }

    /// The first that is given of some names with spaces between them. A null is not given.
    pub fn get<T: Argument>(&self, names: &str) -> Result<Option<T>> {
        let given = |name| self.given.get_key_value(name).filter(|(_, value)| !value.is_null());
        let read = |(name, value): (&String, &Json)| {
            T::read(value).map_err(|expected| Problem::invalid(format_args!("`{name}` must be {expected}")))
        };
        names.split(' ').find_map(given).map(read).transpose()
    }

    pub fn require<T: Argument>(&self, names: &str) -> Result<T> {
        super::required(self.get(names)?, &names.replace(' ', "` or `"))
    }

    pub fn text(&self, names: &str) -> Result<Option<Text>> {
        self.get(names)
    }

    pub fn flag(&self, names: &str) -> Result<bool> {
        Ok(self.get(names)?.unwrap_or(false))
    }

    /// For an update, in which a null clears a field and a missing key leaves it alone.
    pub fn change<T: Argument>(&self, name: &str) -> Result<Option<Option<T>>> {
        self.given.contains_key(name).then(|| self.get(name)).transpose()
    }

    /// Refuses those that Flowable knows and that would have no effect here.
    pub fn refuse(&self, names: &str) -> Result<()> {
        let is_void = |value: &Json| {
            value.is_null() || value == false || value == "false" || *value == json!([]) || *value == json!({})
        };
        match names.split_whitespace().find(|name| self.given.get(*name).is_some_and(|value| !is_void(value))) {
            Some(name) => Err(Problem::invalid(format_args!("`{name}` is not supported by this server"))),
            None => Ok(()),
        }
    }
}

impl Argument for Like {
    fn read(json: &Json) -> Result<Self, String> {
        Ok(Self::new(&Text::read(json)?))
    }
}

impl Argument for Text {
    fn read(json: &Json) -> Result<Self, String> {
        match json {
            Json::String(text) => Ok(text.into()),
            Json::Number(_) | Json::Bool(_) => Ok(json.to_string().into()),
            _ => Err("a text".into()),
        }
    }
}

fn parsed<T>(json: &Json, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, String> {
    Text::read(json).ok().and_then(|text| parse(&text)).ok_or_else(|| expected.into())
}

impl Argument for bool {
    fn read(json: &Json) -> Result<Self, String> {
        parsed(json, "true or false", |text| text.to_ascii_lowercase().parse().ok())
    }
}

impl Argument for i32 {
    fn read(json: &Json) -> Result<Self, String> {
        parsed(json, "a whole number of 32 bits", |text| text.parse().ok())
    }
}

impl Argument for i64 {
    fn read(json: &Json) -> Result<Self, String> {
        parsed(json, "a whole number", |text| text.parse().ok())
    }
}

impl Argument for Timestamp {
    fn read(json: &Json) -> Result<Self, String> {
        let millis = |text: &str| Self::from_millisecond(text.parse().ok().filter(|_| json.is_number())?).ok();
        parsed(json, "a date such as 2026-03-01T10:00:00Z", |text| millis(text).or_else(|| parse_time(text)))
    }
}

/// One that is malformed is the id of nothing.
impl Argument for Id {
    fn read(json: &Json) -> Result<Self, String> {
        Ok(Text::read(json)?.parse().unwrap_or_default())
    }
}

impl Argument for DeploymentId {
    fn read(json: &Json) -> Result<Self, String> {
        Ok(Self(Text::read(json)?.parse().unwrap_or_default()))
    }
}

impl Argument for ValueFilter {
    fn read(json: &Json) -> Result<Self, String> {
        Self::parse(json).map_err(|problem| format!("filters on variables, but {problem}"))
    }
}

/// An array, or a text with commas.
impl<T: Argument> Argument for Vec<T> {
    fn read(json: &Json) -> Result<Self, String> {
        let items: Vec<T> = match json {
            Json::Array(items) => items.iter().map(T::read).collect::<Result<_, _>>()?,
            Json::String(text) => text.split(',').map(|item| T::read(&item.into())).collect::<Result<_, _>>()?,
            _ => return Err("a list".into()),
        };
        if items.len() > MAX_ITEMS { Err(format!("a list of at most {MAX_ITEMS} items")) } else { Ok(items) }
    }
}
