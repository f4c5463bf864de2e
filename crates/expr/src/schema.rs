//! How values look in JSON, for the OpenAPI document.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};

use crate::{Text, Value, Variables};

/// Stands for a [`jiff::Timestamp`] in `#[schemars(with = "Time")]`.
pub struct Time;

/// For `#[serde(deserialize_with = "given")]`: tells a null from a field that was left out.
pub fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// Gives a type that writes its own JSON a schema, which is shown in place.
#[macro_export]
macro_rules! inline_schema {
    ($type:ty, $schema:tt) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

inline_schema!(Time, { "type": "string", "format": "date-time" });
inline_schema!(Text, { "type": "string" });
inline_schema!(Value, {});

impl JsonSchema for Variables {
    fn schema_name() -> Cow<'static, str> {
        "Variables".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "additionalProperties": true,
            "description": "Plain JSON by name. In a request, an object whose only key is `$date`, `$long`, `$decimal` \
                or `$json` gives a value of that type.",
        })
    }
}
