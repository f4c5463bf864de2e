//! Data objects, which become the variables that a scope starts with.

use agendum_expr::{Text, Value};
use jiff::tz::TimeZone;
use jiff::{Timestamp, civil};

use super::problems::*;
use super::site::Site;
use crate::xml::Element;

impl Site<'_> {
    pub fn data_objects(&self) -> Vec<(Text, Value)> {
        let read = |object: Element| {
            let (name, value) = (object.attribute("name"), object.extension("value"));
            // Without name or value it is only a drawing.
            let name = name.or_else(|| value.and_then(|_| object.lacks("name", MISSING_SETTING)))?;
            self.heeds(self.habits().data_objects, object, "data objects").then_some(())?;
            Some((name.into(), value.and_then(|value| initial_value(object, value)).unwrap_or_default()))
        };
        self.element.all("dataObject").filter_map(read).collect()
    }
}

fn initial_value(object: Element, value: Element) -> Option<Value> {
    let text = value.text()?;
    let item = object.attribute("itemSubjectRef");
    let type_name = item.as_deref().and_then(|item| item.rsplit(':').next()).unwrap_or("string");
    let value = match type_name {
        "int" | "integer" => text.parse().ok().map(Value::Int),
        "long" => text.parse().ok().map(Value::Long),
        "double" => text.parse().ok().map(Value::Double),
        "boolean" => Some(Value::Bool(text.eq_ignore_ascii_case("true"))),
        "datetime" | "dateTime" => instant(&text).map(Value::Date),
        "json" => serde_json::from_str::<serde_json::Value>(&text).ok().map(|json| Value::Json(json.into())),
        _ => Some(Value::Text(Text::new(&*text))),
    };
    let value = value.filter(|value| value.storable().is_ok());
    if value.is_none() {
        text.report(BAD_SETTING, format_args!("{text} is no value of the type {type_name}"));
    }
    value
}

/// A time without an offset is in UTC, so that a file means the same on every engine.
fn instant(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok())
}
