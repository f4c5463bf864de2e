//! Variables as `{type, value, valueInfo}`.

use std::collections::BTreeMap;
use std::sync::Arc;

use agendum::typed::{XML_CLASS, file, take_class, with_class, xml};
use agendum::{Input, Text, Value, Variables};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::wire::{date, parse_date};
use crate::web::{Problem, Result};

const JSON: &str = "application/json";
const XML: &str = "application/xml";
const JAVA: &str = "application/x-java-serialized-object";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Typed {
    #[serde(rename = "type")]
    kind: Option<String>,
    value: Json,
    value_info: Option<Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Info {
    filename: Option<Text>,
    mime_type: Option<Text>,
    /// As the JavaScript client spells it.
    mimetype: Option<Text>,
    encoding: Option<Text>,
    object_type_name: Option<Text>,
    serialization_data_format: Option<String>,
    transient: Option<bool>,
}

/// Variables by name, as they come.
#[derive(Default, Deserialize)]
pub(super) struct TypedMap(BTreeMap<Text, Typed>);

/// Whether an object is given as JSON, or as a string of JSON.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objects {
    Serialized,
    Deserialized,
}

impl Objects {
    pub fn when(deserialize: bool) -> Self {
        if deserialize { Self::Deserialized } else { Self::Serialized }
    }
}

impl TypedMap {
    pub fn one(name: Text, typed: Typed) -> Self {
        Self([(name, typed)].into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// With the transient ones apart.
    pub fn input(self) -> Result<Input> {
        let mut input = Input::default();
        for (name, typed) in self.0 {
            let is_transient = typed.value_info.as_ref().is_some_and(|info| info.transient == Some(true));
            let named = |problem| Problem { message: format!("variable `{name}`: {problem}"), ..problem };
            let value = typed.read().map_err(named)?;
            if is_transient { &mut input.transient } else { &mut input.variables }.insert(name, value);
        }
        Ok(input)
    }

    pub fn input_with(self, local: Self) -> Result<Input> {
        let (mut input, local) = (self.input()?, local.input()?);
        input.transient.extend(local.transient);
        Ok(Input { local: local.variables, ..input })
    }

    /// For the calls that can only store variables. Storing what was meant to be transient could keep a secret.
    pub fn stored(self) -> Result<Variables> {
        let Input { variables, transient, .. } = self.input()?;
        match transient.keys().next() {
            Some(name) => Err(Problem::invalid(format_args!("variable `{name}` cannot be transient in this call"))),
            None => Ok(variables),
        }
    }
}

impl Typed {
    fn read(self) -> Result<Value> {
        let Some(kind) = self.kind else { return Ok(self.value.into()) };
        let text = self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned);
        let info = self.value_info.unwrap_or_default();
        let bytes = || BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok();
        let value = match kind.to_ascii_lowercase().as_str() {
            "null" => self.value.is_null().then_some(Value::Null),
            "file" if self.value.is_null() => Some(info.file(Vec::new())?),
            "file" => bytes().map(|bytes| info.file(bytes)).transpose()?,
            "string" | "boolean" | "short" | "integer" | "long" | "double" | "number" | "date" | "bytes" | "json"
            | "xml" | "object"
                if self.value.is_null() =>
            {
                Some(Value::Null)
            }
            "string" => Some(text.as_str().into()),
            "boolean" => text.parse().ok().map(Value::Bool),
            "short" => text.parse().ok().map(Value::Short),
            "integer" => text.parse().ok().map(Value::Int),
            "long" => text.parse().ok().map(Value::Long),
            "double" => text.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Double),
            "number" => text.parse().ok().map(|number| Json::Number(number).into()),
            "date" => Some(Value::Date(parse_date(&text)?)),
            "bytes" => bytes().map(|bytes| Value::Bytes(bytes.into())),
            "json" => serde_json::from_str(&text).ok().map(|json| Value::Json(Arc::new(json))),
            "typed" => crate::bridge::with_types(|| Value::deserialize(&self.value)).ok(),
            "xml" => Some(xml("", &text)),
            "object" => info.object(&text)?,
            _ => return Err(Problem::invalid(format_args!("there is no type `{kind}`"))),
        };
        value.ok_or_else(|| Problem::invalid(format_args!("`{text:.100}` is not a valid {kind}")))
    }
}

impl Info {
    fn file(self, content: Vec<u8>) -> Result<Value> {
        let name = self.filename.ok_or_else(|| Problem::invalid("a file needs a `filename` in its `valueInfo`"))?;
        Ok(file(&name, self.mime_type.or(self.mimetype).as_deref(), self.encoding.as_deref(), &content))
    }

    fn object(self, text: &str) -> Result<Option<Value>> {
        let class = self.object_type_name.unwrap_or_default();
        match self.serialization_data_format.as_deref().unwrap_or(JSON) {
            JSON => Ok(serde_json::from_str::<Json>(text).ok().map(|json| with_class(json, &class).into())),
            XML => Ok(Some(xml(&class, text))),
            format => Err(Problem::unsupported_media(format_args!("an object in {format} is not taken; send {JSON}"))),
        }
    }
}

/// The name, the media type and the content of a file or of plain bytes.
pub(super) fn binary(value: &Value) -> Option<(Option<&str>, Option<&str>, &[u8])> {
    match value {
        Value::Bytes(bytes) => Some((None, None, bytes)),
        Value::Map(file) if let Some(Value::Bytes(content)) = file.get("content") => {
            Some((Some(file.get("filename")?.as_str()?), file.get("mimeType").and_then(Value::as_str), content))
        }
        _ => None,
    }
}

pub(super) fn show(value: &Value, objects: Objects) -> Json {
    let object = |class: &str, format| json!({ "objectTypeName": class, "serializationDataFormat": format });
    let plain = |kind| (kind, value.to_json(), json!({}));
    let (kind, value, info) = match value {
        Value::Null => plain("Null"),
        Value::Bool(_) => plain("Boolean"),
        Value::Short(_) => plain("Short"),
        Value::Int(_) => plain("Integer"),
        Value::Date(time) => ("Date", date(*time).into(), json!({})),
        Value::Bytes(bytes) => ("Bytes", BASE64_STANDARD.encode(bytes).into(), json!({})),
        Value::Json(json) => ("Json", json.to_string().into(), json!({})),
        Value::Map(file) if binary(value).is_some() => {
            let info = file.iter().filter(|(key, _)| *key != "content");
            ("File", Json::Null, info.map(|(key, text)| (key.as_str(), text.to_json())).collect())
        }
        Value::Map(_) | Value::List(_) => {
            let mut json = value.to_json();
            let usual = if json.is_array() { "java.util.ArrayList" } else { "java.util.LinkedHashMap" };
            let info = object(take_class(&mut json).as_deref().unwrap_or(usual), JSON);
            ("Object", if objects == Objects::Serialized { json.to_string().into() } else { json }, info)
        }
        Value::Opaque(opaque) => match opaque.class.strip_prefix(XML_CLASS) {
            Some("") => ("Xml", String::from_utf8_lossy(&opaque.bytes).into(), json!({})),
            Some(class) => ("Object", String::from_utf8_lossy(&opaque.bytes).into(), object(class, XML)),
            None => ("Object", BASE64_STANDARD.encode(&opaque.bytes).into(), object(&opaque.class, JAVA)),
        },
        _ if value.as_i64().is_some() => plain("Long"),
        _ => plain(if value.to_json().is_number() { "Double" } else { "String" }),
    };
    json!({ "type": kind, "value": value, "valueInfo": info })
}

pub(super) fn show_all(variables: &Variables, objects: Objects) -> Json {
    variables.iter().map(|(name, value)| (name.as_str(), show(value, objects))).collect()
}
