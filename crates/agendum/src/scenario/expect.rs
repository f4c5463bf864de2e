//! What a step says must follow, and how that is compared with what did.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value as Json, json};

use super::Difference;
use super::matching::{fits, fits_in_any_order, only_fields_of};
use super::observe::Observation;
use super::people::{self, ExpectedEntry, ExpectedUser};
use crate::{Engine, Id, Text, Value, Variables};

/// What is not given is not checked.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expectations {
    tasks: Option<Vec<ExpectedTask>>,
    timers: Option<Vec<ExpectedTimer>>,
    messages: Option<Vec<Text>>,
    signals: Option<Vec<Text>>,
    waiting: Option<Vec<Text>>,
    incidents: Option<Vec<Text>>,
    completed: Option<BTreeMap<Text, u32>>,
    path: Option<Vec<Text>>,
    calls: Option<Vec<Text>>,
    #[serde(default)]
    variables: Variables,
    ended: Option<bool>,
    instances: Option<usize>,
    #[serde(default)]
    outcome: Field<Text>,
    #[serde(default)]
    serial: Field<Text>,
    timeline: Option<Vec<ExpectedEntry>>,
    #[serde(default)]
    users: BTreeMap<Text, ExpectedUser>,
    #[serde(default)]
    pub fails: Fails,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ExpectedTask {
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    node: Field<Text>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    name: Field<Text>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    assignee: Field<Text>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    owner: Field<Text>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    candidate_users: Field<Vec<Text>>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    candidate_groups: Field<Vec<Text>>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    priority: Field<i32>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    due: Field<Timestamp>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    form_key: Field<Text>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    hold: Field<Text>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ExpectedTimer {
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    node: Field<Text>,
    #[serde(default, skip_serializing_if = "Field::is_unchecked")]
    due: Field<Timestamp>,
}

/// Tells a field that is left out from one that is given as null.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(untagged)]
enum Field<T> {
    #[default]
    Unchecked,
    Given(Option<T>),
}

impl<T> Field<T> {
    fn is_unchecked(&self) -> bool {
        matches!(self, Self::Unchecked)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Field<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self::Given)
    }
}

/// Whether the step must be refused.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Fails {
    #[default]
    No,
    Somehow,
    WithCode(String),
}

impl<'de> Deserialize<'de> for Fails {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Json::deserialize(deserializer)? {
            Json::Bool(false) | Json::Null => Ok(Self::No),
            Json::Bool(true) => Ok(Self::Somehow),
            Json::String(code) => Ok(Self::WithCode(code)),
            other => Err(de::Error::custom(format_args!("`fails` is true, false or an error's code, not {other}"))),
        }
    }
}

impl Expectations {
    /// Where `seen`, and the code of the step's error if it had one, are not as expected.
    pub fn differences(&self, seen: &Observation, error: Option<&str>) -> Vec<Difference> {
        let completed = self.completed.clone().map(|counts| counts.into_iter().filter(|(_, n)| *n > 0).collect());
        let by_key = [
            self.fails.difference(error),
            in_any_order("tasks", &self.tasks, &seen.tasks),
            in_any_order("timers", &self.timers, &seen.timers),
            in_any_order("messages", &self.messages, &seen.messages),
            in_any_order("signals", &self.signals, &seen.signals),
            in_any_order("waiting", &self.waiting, &seen.waiting),
            in_any_order("incidents", &self.incidents, &seen.incidents),
            exactly("completed", &completed, &seen.completed),
            exactly("path", &self.path, &seen.path),
            exactly("calls", &self.calls, &seen.calls),
            exactly("ended", &self.ended.map(Some), &seen.ended),
            exactly("instances", &self.instances, &seen.instances),
        ];
        by_key.into_iter().flatten().chain(self.differing_variables(&seen.variables)).collect()
    }

    /// Where approvals are not as expected. Only what is asked about is read.
    pub fn approval_differences(&self, engine: &Engine, first: Option<Id>) -> crate::Result<Vec<Difference>> {
        let mut differences = people::users(engine, first, &self.users)?;
        for (key, field) in [("outcome", &self.outcome), ("serial", &self.serial)] {
            if let Field::Given(expected) = field {
                let instance = json!(first.map(|first| engine.instance(first)).transpose()?);
                differences.extend(exactly(key, &Some(json!(expected)), &instance[key]));
            }
        }
        if let Some(expected) = &self.timeline {
            differences.extend(people::timeline(engine, first, expected)?);
        }
        Ok(differences)
    }

    fn differing_variables<'a>(&'a self, seen: &'a Variables) -> impl Iterator<Item = Difference> + 'a {
        self.variables.iter().filter_map(|(name, expected)| {
            let actual = seen.get(name).unwrap_or(&Value::Null);
            let key = || format!("variables.{name}");
            (!expected.same_as(actual)).then(|| Difference::new(key(), as_written(expected), as_written(actual)))
        })
    }
}

impl Fails {
    fn difference(&self, error: Option<&str>) -> Option<Difference> {
        let expected = match self {
            Self::No if error.is_some() => json!(false),
            Self::Somehow if error.is_none() => json!(true),
            Self::WithCode(code) if error != Some(code) => json!(code),
            _ => return None,
        };
        Some(Difference::new("fails", expected, error.map_or(json!(false), Json::from)))
    }
}

pub(super) fn exactly<T: PartialEq + Serialize>(key: &str, expected: &Option<T>, actual: &T) -> Option<Difference> {
    let expected = expected.as_ref().filter(|expected| *expected != actual)?;
    Some(Difference::new(key, json!(expected), json!(actual)))
}

pub(super) fn in_order(key: &str, expected: &[impl Serialize], actual: Vec<Json>) -> Option<Difference> {
    let expected: Vec<_> = expected.iter().map(|entry| json!(entry)).collect();
    if expected.len() == actual.len() && expected.iter().zip(&actual).all(|(expected, actual)| fits(expected, actual)) {
        return None;
    }
    let shown = only_fields_of(&expected, actual);
    Some(Difference::new(key, expected.into(), shown.into()))
}

pub(super) fn in_any_order(
    key: &str,
    expected: &Option<Vec<impl Serialize>>,
    actual: &[impl Serialize],
) -> Option<Difference> {
    let expected: Vec<_> = expected.as_ref()?.iter().map(|entry| json!(entry)).collect();
    let actual: Vec<_> = actual.iter().map(|entry| json!(entry)).collect();
    if fits_in_any_order(&expected, &actual) {
        return None;
    }
    let shown = only_fields_of(&expected, actual);
    Some(Difference::new(key, expected.into(), shown.into()))
}

/// A value as a scenario would write it, so that a date cannot look like the text that it was expected to be.
fn as_written(value: &Value) -> Json {
    match value {
        Value::Date(_) => json!({ "$date": value }),
        Value::List(items) => items.iter().map(as_written).collect(),
        Value::Map(map) => map.iter().map(|(name, value)| (name.as_str(), as_written(value))).collect(),
        other => other.to_json(),
    }
}
