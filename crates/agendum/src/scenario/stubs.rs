//! Stand-ins for the host's code.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, de};

use crate::{Builder, Call, Failure, NameKind, Text, Value, Variables};

/// What stubs do, by name. The classes and delegate expressions that are not here do nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Stubs(BTreeMap<Text, Stub>);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stub {
    set: Variables,
    returns: Option<Value>,
    error: Option<Text>,
    fail: Option<Text>,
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
        for (name, stub) in self.0.clone() {
            let calls = calls.clone();
            builder = builder.bind(name, move |call| {
                calls.note(call);
                stub.run(call)
            });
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

impl Stub {
    fn run(&self, call: &mut Call) -> Result<(), Failure> {
        for (name, value) in &self.set {
            call.set(name, value.clone())?;
        }
        if let Some(value) = &self.returns {
            call.set_result(value.clone());
        }
        let failure = self.error.as_ref().map(Failure::business).or_else(|| self.fail.as_ref().map(Failure::new));
        failure.map_or(Ok(()), Err)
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
