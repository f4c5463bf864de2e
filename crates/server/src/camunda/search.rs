//! The parameters of a list, which come as text in the URL or as JSON in the body.

use agendum::jiff::Timestamp;
use agendum::store::{Comparable, Reaches};
use agendum::{DefinitionId, DeploymentId, Engine, Field, Id, Is, Query, Test, Text, Value};
use serde_json::{Map, Value as Json};

use super::wire::{parse_date, unsupported};
use crate::vendors::filtered_definition;
use crate::web::{MAX_PAGE, Problem, Request, Result};

/// The most values that one parameter lists.
const MAX_VALUES: usize = 1_000;

/// Parameters that are refused in every list: there are no cases, and a caller's expressions are not evaluated.
const NEVER_PREFIXES: [&str; 3] = ["case", "superCase", "subCase"];
const NEVER: [&str; 2] = ["orQueries", "variableNamesIgnoreCase"];

pub(super) struct Search {
    values: Map<String, Json>,
    /// The list's other parameters that Camunda has and we do not.
    refused: &'static [&'static str],
    host: Engine,
}

/// One parameter that is not null or an empty list.
#[derive(Clone, Copy)]
pub(super) struct Term<'s> {
    pub name: &'s str,
    pub value: &'s Json,
    search: &'s Search,
}

pub(super) struct Sorting<'s> {
    pub key: &'s str,
    pub is_descending: bool,
}

impl Search {
    pub fn of(request: &Request, refused: &'static [&'static str]) -> Result<Self> {
        let mut values: Map<_, _> = request.json()?;
        values.extend(request.query_pairs().map(|(name, text)| (name.into(), text.into())));
        Ok(Self::among(request, values, refused))
    }

    pub fn among(request: &Request, mut values: Map<String, Json>, refused: &'static [&'static str]) -> Self {
        values.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()));
        Self { values, refused, host: request.app.engine.clone() }
    }

    pub fn terms(&self) -> impl Iterator<Item = Term<'_>> {
        self.values.iter().map(|(name, value)| Term { name, value, search: self })
    }

    pub fn term(&self, name: &str) -> Option<Term<'_>> {
        self.terms().find(|term| term.name == name)
    }

    pub fn get<T: Argument>(&self, name: &str) -> Result<Option<T>> {
        self.term(name).map(Term::one).transpose()
    }

    pub fn is_on(&self, name: &str) -> Result<bool> {
        Ok(self.get(name)? == Some(true))
    }

    /// `fetch` is told how many to skip and to give. These lists have no total, so a client could not tell a cut one.
    pub fn page<T>(&self, fetch: impl FnOnce(u64, u64) -> Result<Vec<T>>) -> Result<Vec<T>> {
        let limit = self.get("maxResults")?.unwrap_or(u64::MAX).min(MAX_PAGE + 1);
        let page = fetch(self.get("firstResult")?.unwrap_or(0), limit)?;
        if page.len() as u64 > MAX_PAGE {
            let reason = format_args!("more than {MAX_PAGE} records fit; ask for a page with `maxResults`");
            return Err(Problem::invalid(reason));
        }
        Ok(page)
    }

    pub fn sorting(&self) -> Result<Option<Sorting<'_>>> {
        let criterion = match self.values.get("sorting").and_then(Json::as_array).map(Vec::as_slice) {
            None => &self.values,
            Some([Json::Object(only)]) => only,
            Some(_) => return Err(Problem::invalid("`sorting` takes one criterion")),
        };
        match ["sortBy", "sortOrder"].map(|name| criterion.get(name).and_then(Json::as_str)) {
            [None, None] => Ok(None),
            [Some(key), Some(order @ ("asc" | "desc"))] => Ok(Some(Sorting { key, is_descending: order == "desc" })),
            _ => Err(Problem::invalid("sorting needs a `sortBy`, and a `sortOrder` of `asc` or `desc`")),
        }
    }
}

impl Sorting<'_> {
    pub fn refusal(&self) -> Problem {
        Problem::invalid(format_args!("this list cannot be sorted by `{}`", self.key))
    }
}

impl Term<'_> {
    pub fn one<T: Argument>(self) -> Result<T> {
        self.read(self.value)
    }

    /// An array, or texts between commas.
    pub fn many<T: Argument>(self) -> Result<Vec<T>> {
        self.items()?.iter().map(|item| self.read(item)).collect()
    }

    /// Those that are malformed name nothing.
    pub fn ids(self) -> Result<Vec<Id>> {
        Ok(self.many::<Text>()?.iter().filter_map(|id| id.parse().ok()).collect())
    }

    pub fn definition(self) -> Result<DefinitionId> {
        filtered_definition(&self.search.host, &self.one::<Text>()?)
    }

    pub fn definitions(self) -> Result<Vec<DefinitionId>> {
        self.many::<Text>()?.iter().map(|id| filtered_definition(&self.search.host, id)).collect()
    }

    /// Narrows by one id.
    pub fn id<R>(self, query: Query<R>, narrow: impl FnOnce(Query<R>, Id) -> Query<R>) -> Result<Query<R>> {
        Ok(match self.one::<Text>()?.parse() {
            Ok(id) => narrow(query, id),
            Err(_) => query.none(),
        })
    }

    /// Narrows if it is true. False is the same as absent.
    pub fn flag<Q>(self, query: Q, narrow: impl FnOnce(Q) -> Q) -> Result<Q> {
        Ok(if self.one()? { narrow(query) } else { query })
    }

    pub fn test<R: Reaches<O>, O, T: Argument + Comparable>(
        self,
        query: Query<R>,
        field: Field<O, T>,
        test: fn(T) -> Test<T>,
    ) -> Result<Query<R>> {
        Ok(query.filter(field, test(self.one()?)))
    }

    pub fn among<R: Reaches<O>, O, T: Argument + Comparable>(
        self,
        query: Query<R>,
        field: Field<O, T>,
    ) -> Result<Query<R>> {
        Ok(query.filter(field, Test::In(self.many()?)))
    }

    /// `tenantIdIn`, with no tenant among them if the switch called `or_none` is on.
    pub fn tenants(self, or_none: &str) -> Result<Test<Text>> {
        let none = self.search.is_on(or_none)?.then(Text::default);
        Ok(Test::In(self.many()?.into_iter().chain(none).collect()))
    }

    /// Conditions as `{name, operator, value}` or, in a URL, as `name_operator_value`.
    pub fn conditions(self) -> Result<Vec<(Text, Text, Value)>> {
        let condition = |item: &Json| match item.as_str() {
            Some(text) => {
                let at = |(at, _): (usize, _)| {
                    let (operator, value) = text[at + 1..].split_once('_')?;
                    OPERATORS.contains(&operator).then(|| (text[..at].into(), operator.into(), value.into()))
                };
                text.match_indices('_').find_map(at)
            }
            None => {
                let name = item["name"].as_str().unwrap_or_default();
                Some((name.into(), item["operator"].as_str()?.into(), (&item["value"]).into()))
            }
        };
        self.items()?.iter().map(|item| condition(item).ok_or_else(|| self.misfit(item, "a condition"))).collect()
    }

    /// Narrows by each of its conditions on variables.
    pub fn variables<Q>(self, query: Q, narrow: impl Fn(Q, Text, Is) -> Q) -> Result<Q> {
        let ignores_case = self.search.is_on("variableValuesIgnoreCase")?;
        self.conditions()?.into_iter().try_fold(query, |query, (name, operator, value)| {
            let test = comparison(&operator, value, ignores_case).filter(|_| !name.is_empty());
            Ok(narrow(query, name, test.ok_or_else(|| self.misfit(self.value, "a list of usable conditions"))?))
        })
    }

    /// For a parameter that the list does not act on. One that Camunda does not know either is ignored, as there.
    pub fn pass<Q>(self, query: Q) -> Result<Q> {
        let is_known = self.search.refused.contains(&self.name)
            || NEVER.contains(&self.name)
            || NEVER_PREFIXES.iter().any(|prefix| self.name.starts_with(prefix))
            || self.name.ends_with("Expression");
        if is_known && self.one().ok() != Some(false) { Err(unsupported(self.name)) } else { Ok(query) }
    }

    pub fn items(self) -> Result<Vec<Json>> {
        let items: Vec<_> = match self.value {
            Json::Array(items) => items.clone(),
            Json::String(text) => text.split(',').map(Json::from).collect(),
            other => vec![other.clone()],
        };
        match items.len() {
            0..=MAX_VALUES => Ok(items),
            _ => Err(Problem::invalid(format_args!("`{}` may list {MAX_VALUES} values", self.name))),
        }
    }

    fn read<T: Argument>(self, value: &Json) -> Result<T> {
        let read = match value {
            Json::String(text) => T::read(text),
            Json::Bool(_) | Json::Number(_) => T::read(&value.to_string()),
            _ => None,
        };
        read.ok_or_else(|| self.misfit(value, T::WHAT))
    }

    fn misfit(self, value: &Json, what: &str) -> Problem {
        Problem::invalid(format_args!("in `{}`, {:.100} is not {what}", self.name, value.to_string()))
    }
}

const OPERATORS: [&str; 8] = ["eq", "neq", "gt", "gteq", "lt", "lteq", "like", "notLike"];

fn comparison(operator: &str, value: Value, ignores_case: bool) -> Option<Is> {
    Some(match (operator, value) {
        (_, Value::List(_) | Value::Map(_)) => return None,
        ("eq", Value::Text(text)) if ignores_case => Is::LikeIgnoringCase(Is::literally(&text)),
        ("neq", Value::Text(text)) if ignores_case => Is::NotLikeIgnoringCase(Is::literally(&text)),
        ("like", Value::Text(pattern)) if ignores_case => Is::LikeIgnoringCase(pattern),
        ("notLike", Value::Text(pattern)) if ignores_case => Is::NotLikeIgnoringCase(pattern),
        (_, Value::Text(_)) if ignores_case => return None,
        ("like", Value::Text(pattern)) => Is::Like(pattern),
        ("notLike", Value::Text(pattern)) => Is::NotLike(pattern),
        ("eq", value) => Is::Equal(value),
        ("neq", value) => Is::NotEqual(value),
        ("gt", value) => Is::Greater(value),
        ("gteq", value) => Is::AtLeast(value),
        ("lt", value) => Is::Less(value),
        ("lteq", value) => Is::AtMost(value),
        _ => return None,
    })
}

/// What a parameter can hold.
pub(super) trait Argument: Sized {
    const WHAT: &str;

    fn read(text: &str) -> Option<Self>;
}

macro_rules! argument {
    ($type:ty, $what:literal, $text:ident => $read:expr) => {
        impl Argument for $type {
            const WHAT: &str = $what;

            fn read($text: &str) -> Option<Self> {
                $read
            }
        }
    };
}

argument!(Text, "a text", text => Some(text.into()));
argument!(bool, "true or false", text => text.to_ascii_lowercase().parse().ok());
argument!(i64, "a whole number", text => text.parse().ok());
argument!(u64, "a count", text => text.parse().ok());
argument!(Timestamp, "a date such as 2026-03-01T10:00:00.000+0000", text => parse_date(text).ok());
// No deployment has the number 0, so a malformed id finds nothing.
argument!(DeploymentId, "an id", text => Some(DeploymentId(text.parse().unwrap_or_default())));
