//! JSON in which every value keeps its type, for a program that is trusted with the host's objects.

use std::cell::Cell;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::{Object, Opaque, Value, json};
use crate::Variables;

thread_local! {
    static IS_ON: Cell<bool> = const { Cell::new(false) };
}

/// Puts back what was there before.
struct Restoring(bool);

impl Drop for Restoring {
    fn drop(&mut self) {
        IS_ON.set(self.0);
    }
}

impl Value {
    /// Lets the values that `convert` serializes or deserializes keep their types, however deep they lie.
    ///
    /// This is the only way from JSON to an [`Opaque`], so what anyone may send must never be read under it.
    pub fn exactly<T>(convert: impl FnOnce() -> T) -> T {
        let _outside = Restoring(IS_ON.replace(true));
        convert()
    }

    /// As [`to_json`](Self::to_json) gives it under [`exactly`](Self::exactly).
    pub fn to_exact_json(&self) -> Json {
        Self::exactly(|| self.to_json())
    }
}

pub(super) fn is_on() -> bool {
    IS_ON.get()
}

pub(super) fn serialize<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    let marker = match value {
        Value::Null => return serializer.serialize_unit(),
        Value::Bool(truth) => return serializer.serialize_bool(*truth),
        Value::Int(n) => return serializer.serialize_i32(*n),
        Value::Double(n) if n.is_finite() => return serializer.serialize_f64(*n),
        Value::Text(text) => return serializer.serialize_str(text),
        Value::List(items) => return items.serialize(serializer),
        // Whoever wrote this map must not get to name a type.
        Value::Map(map) if map.len() == 1 && map.keys().all(|key| key.starts_with('$')) => {
            return under("$map", map, serializer);
        }
        Value::Map(map) => return map.serialize(serializer),
        Value::Json(json) => return under("$json", json, serializer),
        Value::Date(instant) => return under("$date", &instant.to_string(), serializer),
        Value::Opaque(object) => {
            let content = match object.plain() {
                Some(plain) => json!({ "class": object.class, "value": plain }),
                None => json!({ "class": object.class, "bytes": BASE64_STANDARD.encode(&object.bytes) }),
            };
            return under("$java", &content, serializer);
        }
        Value::Object(Object::Execution(id)) => return under("$execution", id, serializer),
        Value::Object(Object::Task(id)) => return under("$task", id, serializer),
        Value::Object(Object::Bean(name)) => return under("$bean", name, serializer),
        Value::Object(facet) => return Err(S::Error::custom(format_args!("{facet} cannot leave the engine"))),
        Value::Short(_) => "$short",
        Value::Long(_) => "$long",
        Value::Double(_) => "$double",
        Value::Decimal(_) => "$decimal",
        Value::BigInteger(_) => "$integer",
        Value::LocalDate(_) => "$localDate",
        Value::LocalDateTime(_) => "$localDateTime",
        Value::Uuid(_) => "$uuid",
        Value::Bytes(_) => "$bytes",
    };
    under(marker, &value.to_string(), serializer)
}

fn under<S: Serializer>(marker: &str, content: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(1))?;
    map.serialize_entry(marker, content)?;
    map.end()
}

/// The markers beyond those that plain JSON has.
pub(super) fn marked(marker: &str, content: &Json) -> Option<Value> {
    let number = || u32::try_from(content.as_u64()?).ok();
    Some(match (marker, content.as_str()) {
        ("$short", Some(text)) => Value::Short(text.parse().ok()?),
        ("$double", Some(text)) => Value::Double(text.parse().ok()?),
        ("$integer", Some(text)) => Value::BigInteger(Arc::new(text.parse().ok()?)),
        ("$localDate", Some(text)) => Value::LocalDate(text.parse().ok()?),
        ("$localDateTime", Some(text)) => Value::LocalDateTime(text.parse().ok()?),
        ("$uuid", Some(text)) => Value::Uuid(u128::from_str_radix(&text.replace('-', ""), 16).ok()?),
        ("$bytes", Some(text)) => Value::Bytes(BASE64_STANDARD.decode(text).ok()?.into()),
        ("$bean", Some(name)) => Value::Object(Object::Bean(name.into())),
        ("$execution", _) => Value::Object(Object::Execution(number()?)),
        ("$task", _) => Value::Object(Object::Task(number()?)),
        ("$map", _) => {
            let entries = content.as_object()?.iter().map(|(key, item)| Some((key, json::typed(item.clone()).ok()?)));
            entries.collect::<Option<Variables>>()?.into()
        }
        ("$java", _) => {
            let class = content.get("class")?.as_str()?;
            match content.get("value") {
                Some(plain) => Opaque::labelled(class, &json::typed(plain.clone()).ok()?)?,
                None => {
                    Opaque { class: class.into(), bytes: BASE64_STANDARD.decode(content.get("bytes")?.as_str()?).ok()? }
                }
            }
            .into()
        }
        _ => return None,
    })
}

/// No serialized Java object begins with this, and no text that a user could send.
const LABELLED: u8 = 0xFF;

impl Opaque {
    /// A value that the engine can work with, and that has a class of its own in Java: a set, a float, an enum's name.
    pub fn labelled(class: &str, plain: &Value) -> Option<Self> {
        let mut bytes = vec![LABELLED];
        minicbor::encode(plain, &mut bytes).ok()?;
        Some(Self { class: class.into(), bytes })
    }

    /// The value under the [label](Self::labelled), if this is one.
    pub fn plain(&self) -> Option<Value> {
        minicbor::decode(self.bytes.strip_prefix(&[LABELLED])?).ok()
    }
}
