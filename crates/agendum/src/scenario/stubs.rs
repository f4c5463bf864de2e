//! Stand-ins for the host's code.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, de};

use crate::{Behaviour, Builder, Call, Failure, NameKind, Next, Text, Value, Variables};

/// What stubs do, by name. The classes and delegate expressions that are not here do nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Stubs(BTreeMap<Text, Turns>);

/// What one name does, call by call. The last goes for all calls after it.
#[derive(Clone, Debug)]
struct Turns(Vec<Stub>);

struct Installed {
    turns: Turns,
    taken: AtomicUsize,
    calls: Calls,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stub {
    set: Variables,
    returns: Option<Value>,
    error: Option<Text>,
    fail: Option<Text>,
    take: Option<Text>,
    wait: bool,
    topic: Option<Text>,
}

/// The names of the stubs that have been called, in order.
#[derive(Clone, Default)]
pub(super) struct Calls(Arc<Mutex<Vec<Text>>>);

impl Calls {
    pub fn take(&self) -> Vec<Text> {
        std::mem::take(&mut self.0.lock())
    }

    fn note(&self, call: &Call) {
        self.0.lock().push(Text::new(call.name()));
    }
}

impl Stubs {
    pub fn install(&self, mut builder: Builder, calls: &Calls) -> Builder {
        for (name, turns) in self.0.clone() {
            builder =
                builder.bind_behaviour(name, Installed { turns, taken: AtomicUsize::new(0), calls: calls.clone() });
        }
        let calls = calls.clone();
        builder.fallback(move |call| {
            // Skipping a script or a typed task in silence would let a scenario pass that should not.
            if !matches!(call.kind(), NameKind::Class | NameKind::Delegate) {
                return Err(Failure::unbound(call.name()));
            }
            calls.note(call);
            Ok(())
        })
    }
}

impl Behaviour for Installed {
    fn enter(&self, call: &mut Call) -> Result<Next, Failure> {
        self.calls.note(call);
        let turns = &self.turns.0;
        turns
            .get(self.taken.fetch_add(1, Ordering::Relaxed))
            .or(turns.last())
            .map_or(Ok(Next::Leave), |stub| stub.run(call))
    }
}

impl Stub {
    fn run(&self, call: &mut Call) -> Result<Next, Failure> {
        for (name, value) in &self.set {
            call.set(name, value.clone())?;
        }
        if let Some(value) = &self.returns {
            call.set_result(value.clone());
        }
        let failure = self.error.as_ref().map(Failure::business).or_else(|| self.fail.as_ref().map(Failure::new));
        let next = match (&self.topic, self.wait, &self.take) {
            (Some(topic), ..) => Next::Worker(topic.clone()),
            (_, true, _) => Next::Wait,
            (.., flow) => flow.clone().map_or(Next::Leave, Next::Take),
        };
        failure.map_or(Ok(next), Err)
    }
}

impl<'de> Deserialize<'de> for Turns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrList)
    }
}

struct OneOrList;

impl<'de> de::Visitor<'de> for OneOrList {
    type Value = Turns;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("what the stub does, or a list with one such map for each call")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Turns, E> {
        Ok(Turns(Vec::new()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Turns, A::Error> {
        Stub::deserialize(MapAccessDeserializer::new(map)).map(|only| Turns(vec![only]))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Turns, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Turns)
    }
}

impl<'de> Deserialize<'de> for Stubs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordOrMap)
    }
}

struct WordOrMap;

impl<'de> de::Visitor<'de> for WordOrMap {
    type Value = Stubs;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`stub`, or a map from names to what they do")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Stubs, E> {
        if word == "stub" { Ok(Stubs::default()) } else { Err(E::invalid_value(de::Unexpected::Str(word), &self)) }
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Stubs, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(map)).map(Stubs)
    }
}
