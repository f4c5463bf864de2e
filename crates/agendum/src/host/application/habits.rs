//! What the code at each place has read before. Sending just that along saves both its questions and the rest.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use agendum_expr::{Object, Text, Value};
use foldhash::HashMap;
use foldhash::fast::FixedState;
use parking_lot::RwLock;

use super::wire::Method;
use crate::Site;

const MAX_PLACES: usize = 10_000;
const MAX_READS: usize = 48;

#[derive(Default)]
pub(super) struct Habits(RwLock<HashMap<Place, Arc<[Read]>>>);

/// Two places that share a number only cost each other some needless answers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place(u64);

#[derive(Clone, PartialEq)]
struct Read {
    of_task: bool,
    method: Text,
    name: Option<Text>,
}

impl Place {
    pub fn of(site: &Site, code: impl Hash) -> Self {
        Self(FixedState::default().hash_one((site.definition.0, &site.node, &site.event, site.task.is_some(), code)))
    }
}

impl Habits {
    pub fn at(&self, place: Place, site: &Site) -> Vec<Method> {
        let Some(reads) = self.0.read().get(&place).cloned() else { return Vec::new() };
        let asked =
            |Read { of_task, method, name }| Some((own(site, of_task)?, method, Vec::from_iter(name.map(Value::Text))));
        reads.iter().cloned().filter_map(asked).collect()
    }

    pub fn note(&self, place: Place, site: &Site, (object, method, arguments): &Method) {
        let of_task = matches!(object, Value::Object(Object::Task(_)));
        let name = match &arguments[..] {
            [] => None,
            [Value::Text(name)] => Some(name.clone()),
            _ => return,
        };
        let only_reads = ["get", "has", "is"].iter().any(|verb| method.starts_with(verb));
        if !only_reads || own(site, of_task).as_ref() != Some(object) {
            return;
        }
        let (read, mut places) = (Read { of_task, method: method.clone(), name }, self.0.write());
        if places.len() >= MAX_PLACES {
            places.clear();
        }
        let reads = places.entry(place).or_default();
        if reads.len() < MAX_READS && !reads.contains(&read) {
            *reads = reads.iter().cloned().chain([read]).collect();
        }
    }
}

fn own(site: &Site, task: bool) -> Option<Value> {
    Some(Value::Object(if task { Object::Task(site.task?.local.0) } else { Object::Execution(site.token.local.0) }))
}
