//! Named values in the order they were first set.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, map};
use serde::{Deserialize, Serialize};

use crate::{Text, Value};

/// A map from names to values that keeps insertion order. An empty one allocates nothing.
///
/// Two maps are equal when they hold the same entries, in any order.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Variables(IndexMap<Text, Value, RandomState>);

impl Variables {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value under `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// The value under `name`, to change in place.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.0.get_mut(name)
    }

    /// Sets `name` and returns its former value. A name that was already there keeps its place.
    pub fn insert(&mut self, name: impl Into<Text>, value: impl Into<Value>) -> Option<Value> {
        self.0.insert(name.into(), value.into())
    }

    /// Takes `name` out, keeping the order of the rest.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.0.shift_remove(name)
    }

    /// Keeps only the entries that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(&Text, &Value) -> bool) {
        self.0.retain(|name, value| keep(name, value));
    }

    /// Whether `name` is set, even to null.
    pub fn contains_key(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The entries in order.
    pub fn iter(&self) -> map::Iter<'_, Text, Value> {
        self.0.iter()
    }

    /// The names in order.
    pub fn keys(&self) -> map::Keys<'_, Text, Value> {
        self.0.keys()
    }

    /// The values in order.
    pub fn values(&self) -> map::Values<'_, Text, Value> {
        self.0.values()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl std::fmt::Debug for Variables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl IntoIterator for Variables {
    type Item = (Text, Value);
    type IntoIter = map::IntoIter<Text, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Variables {
    type Item = (&'a Text, &'a Value);
    type IntoIter = map::Iter<'a, Text, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K: Into<Text>, V: Into<Value>> FromIterator<(K, V)> for Variables {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut variables = Self::new();
        variables.extend(entries);
        variables
    }
}

impl<K: Into<Text>, V: Into<Value>> Extend<(K, V)> for Variables {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        self.0.extend(entries.into_iter().map(|(name, value)| (name.into(), value.into())));
    }
}

/// Builds [`Variables`].
///
/// ```
/// let request = agendum_expr::vars! { "days": 5, "who": "mei" };
/// assert_eq!(request.len(), 2);
/// ```
#[macro_export]
macro_rules! vars {
    () => { $crate::Variables::new() };
    ($($name:tt : $value:expr),+ $(,)?) => {{
        let mut variables = $crate::Variables::new();
        $(variables.insert($name, $value);)+
        variables
    }};
}
