//! Values to and from JSON and other self-describing formats.

use std::sync::Arc;

use bigdecimal::BigDecimal;
use jiff::{Timestamp, civil, tz::TimeZone};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value as Json;

use super::{Value, exact};
use crate::Variables;

impl Value {
    /// This value as plain JSON. Dates, UUIDs and bytes become strings, as does a number that JSON would round.
    pub fn to_json(&self) -> Json {
        // Only a map with keys that are not text can fail to serialize.
        serde_json::to_value(self).unwrap_or_default()
    }

    /// Reads what a person typed: JSON, or else text.
    pub fn as_typed(text: &str) -> Result<Self, String> {
        match serde_json::from_str::<Json>(text) {
            // A double would drop the last digits of a long order number.
            Ok(json) if json.is_f64() && !text.contains(['.', 'e', 'E']) => Ok(text.into()),
            Ok(json) => typed(json),
            Err(error) if error.to_string().starts_with("recursion limit") => Err(super::too_deep().to_string()),
            Err(_) => Ok(text.into()),
        }
    }

    /// A part of a JSON document: a leaf becomes a plain value, and a container stays JSON.
    pub(crate) fn from_json_node(node: &Json) -> Self {
        match node {
            Json::Array(_) | Json::Object(_) => Self::Json(Arc::new(node.clone())),
            leaf => leaf.into(),
        }
    }
}

impl From<&Json> for Value {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(truth) => Self::Bool(*truth),
            Json::Number(n) => n.as_i128().map_or_else(|| n.as_f64().into(), Self::whole),
            Json::String(text) => text.into(),
            Json::Array(items) => items.iter().collect(),
            Json::Object(fields) => fields.iter().collect::<Variables>().into(),
        }
    }
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        Self::from(&json)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if exact::is_on() {
            return exact::serialize(self, serializer);
        }
        if let Some(n) = self.as_i64() {
            return serializer.serialize_i64(n);
        }
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Double(n) if n.is_finite() => serializer.serialize_f64(*n),
            Self::Decimal(n) if let Some(n) = as_exact_double(n) => serializer.serialize_f64(n),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Date(instant) => serializer.collect_str(instant),
            Self::List(items) => items.serialize(serializer),
            Self::Map(map) => map.serialize(serializer),
            Self::Json(json) => json.serialize(serializer),
            Self::Opaque(object) if let Some(plain) = object.plain() => plain.serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}

/// The double that prints as `n`, if there is one.
fn as_exact_double(n: &BigDecimal) -> Option<f64> {
    let double: f64 = n.to_scientific_notation().parse().ok()?;
    (format!("{double:e}").parse::<BigDecimal>().ok()? == *n).then_some(double)
}

/// Plain data, in which a map with the single key `$date`, `$long`, `$decimal` or `$json` names a type.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        typed(Json::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

pub(super) fn typed(json: Json) -> Result<Value, String> {
    match json {
        Json::Array(items) => items.into_iter().map(typed).collect(),
        Json::Object(fields) => {
            if let (1, Some((marker, content))) = (fields.len(), fields.iter().next())
                && let Some(value) = marked(marker, content)
            {
                return value.ok_or_else(|| format!("{content} is not a valid {marker}"));
            }
            let entries = fields.into_iter().map(|(name, field)| Ok((name, typed(field)?)));
            entries.collect::<Result<Variables, _>>().map(Value::from)
        }
        leaf => Ok(leaf.into()),
    }
}

/// `None` if `marker` names no type; `Some(None)` if `content` is not of that type.
fn marked(marker: &str, content: &Json) -> Option<Option<Value>> {
    let text = || content.as_str().map_or_else(|| content.to_string(), str::to_owned);
    Some(match marker {
        "$date" => instant(&text()).map(Value::Date),
        "$long" => text().parse().ok().map(Value::Long),
        "$decimal" => text().parse::<BigDecimal>().ok().map(Value::from),
        "$json" => Some(Value::Json(Arc::new(content.clone()))),
        _ if exact::is_on() && marker.starts_with('$') => exact::marked(marker, content),
        _ => return None,
    })
}

/// An ISO 8601 time, in UTC unless it has an offset.
fn instant(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok())
}

pub(super) fn weight(json: &Json) -> usize {
    match json {
        Json::String(text) => 2 + text.len(),
        Json::Array(items) => 2 + items.iter().map(|item| 1 + weight(item)).sum::<usize>(),
        Json::Object(fields) => 2 + fields.iter().map(|(name, field)| 4 + name.len() + weight(field)).sum::<usize>(),
        _ => 5,
    }
}

/// Whether containers are nested at most `levels` deep.
pub(super) fn fits(json: &Json, levels: usize) -> bool {
    match json {
        Json::Array(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
        Json::Object(fields) => levels > 0 && fields.values().all(|field| fits(field, levels - 1)),
        _ => true,
    }
}
