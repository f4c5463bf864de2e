//! Variables as `{name, type, value, scope, valueUrl}`.

use std::sync::Arc;

use agendum::expr::{BigDecimal, BigInt};
use agendum::jiff::civil;
use agendum::{Text, Value, Variables};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{Argument, required, time};
use crate::bridge::{is_exact, with_types};
use crate::vendors::parse_time;
use crate::web::{Problem, Result};

/// The most characters in a big number, whose parsing takes more than linear time.
const MAX_DIGITS: usize = 1_000;

/// A variable as a client writes it.
#[derive(Deserialize)]
pub(in crate::flowable) struct Variable {
    pub name: Option<Text>,
    #[serde(rename = "type")]
    kind: Option<Text>,
    #[serde(default)]
    value: Json,
    scope: Option<Text>,
}

/// An array of variables, or null.
#[derive(Default, Deserialize)]
pub(in crate::flowable) struct VariableList(Option<Vec<Variable>>);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::flowable) enum Scope {
    Local,
    Global,
}

impl Argument for Scope {
    fn read(json: &Json) -> Result<Self, String> {
        match Text::read(json)?.to_ascii_lowercase().as_str() {
            "local" => Ok(Self::Local),
            "global" => Ok(Self::Global),
            _ => Err("`local` or `global`".into()),
        }
    }
}

impl Scope {
    pub fn named(name: Option<&str>) -> Result<Option<Self>> {
        let scope = name.map(|name| Self::read(&name.into())).transpose();
        scope.map_err(|expected| Problem::invalid(format_args!("`scope` must be {expected}")))
    }
}

impl Variable {
    pub fn scope(&self) -> Result<Option<Scope>> {
        Scope::named(self.scope.as_deref())
    }

    pub fn entry(&self) -> Result<(Text, Value)> {
        Ok((required(self.name.clone().filter(|name| !name.is_empty()), "a variable's name")?, self.read()?))
    }

    /// Without a type, the JSON decides. Numbers are narrowed as Java narrows them.
    pub(super) fn read(&self) -> Result<Value> {
        let (json, name) = (&self.value, self.name.as_deref().unwrap_or_default());
        let Some(kind) = self.kind.as_deref() else { return Ok(json.into()) };
        let whole = || json.as_i64().or(json.as_f64().map(|real| real as i64));
        let digits = || Text::read(json).ok().filter(|digits| digits.len() <= MAX_DIGITS);
        let value = match kind {
            "string" => json.as_str().map(Value::from),
            "boolean" => json.as_bool().map(Value::from),
            "short" => whole().map(|whole| Value::Short(whole as i16)),
            "integer" => whole().map(|whole| Value::Int(whole as i32)),
            "long" => whole().map(Value::Long),
            "double" => json.as_f64().map(Value::Double),
            "bigDecimal" => digits().and_then(|digits| decimal(&digits)).map(Value::from),
            "bigInteger" => digits().and_then(|digits| digits.parse::<BigInt>().ok()).map(Value::from),
            "date" | "instant" => json.as_str().and_then(parse_time).map(Value::Date),
            "localDate" => json.as_str().and_then(|text| text.parse().ok()).map(Value::LocalDate),
            "localDateTime" => json.as_str().and_then(|text| text.parse().ok()).map(Value::LocalDateTime),
            "uuid" => json.as_str().and_then(uuid).map(Value::Uuid),
            "typed" => with_types(|| Value::deserialize(json)).ok(),
            "json" => (json.is_object() || json.is_array()).then(|| Value::Json(Arc::new(json.clone()))),
            _ => return Err(Problem::invalid(format_args!("variable `{name}` has the unknown type `{kind}`"))),
        };
        let unfit = || Problem::invalid(format_args!("the value of variable `{name}` is not of type `{kind}`"));
        value.or(json.is_null().then_some(Value::Null)).ok_or_else(unfit)
    }
}

impl VariableList {
    pub fn iter(&self) -> impl Iterator<Item = &Variable> {
        self.0.iter().flatten()
    }

    /// Whatever their scopes.
    pub fn read(&self) -> Result<Variables> {
        self.iter().map(Variable::entry).collect()
    }
}

/// A huge exponent would be written out in full whenever the number is shown.
fn decimal(digits: &str) -> Option<BigDecimal> {
    digits
        .parse()
        .ok()
        .filter(|number: &BigDecimal| number.fractional_digit_count().unsigned_abs() <= MAX_DIGITS as u64)
}

fn uuid(text: &str) -> Option<u128> {
    let is_shaped = text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    u128::from_str_radix(&text.replace('-', ""), 16).ok().filter(|_| is_shaped)
}

/// Over the Java bridge, the value keeps its type.
pub(in crate::flowable) fn show_variable(
    name: &str,
    value: &Value,
    scope: Option<Scope>,
    data_url: impl FnOnce() -> String,
) -> Json {
    let mut shown = show_plainly(name, value, scope, data_url);
    if is_exact() {
        shown["value"] = value.to_exact_json();
        if matches!(value, Value::List(_) | Value::Map(_)) {
            shown["type"] = "serializable".into();
        }
    }
    shown
}

/// Bytes are left out, and `data_url` says where they are.
fn show_plainly(name: &str, value: &Value, scope: Option<Scope>, data_url: impl FnOnce() -> String) -> Json {
    let (kind, shown) = match value {
        Value::Null => return json!({ "name": name, "value": null, "scope": scope }),
        Value::Bytes(_) | Value::Opaque(_) | Value::Object(_) => {
            let kind = if matches!(value, Value::Bytes(_)) { "binary" } else { "serializable" };
            return json!({ "name": name, "type": kind, "value": null, "valueUrl": data_url(), "scope": scope });
        }
        Value::Bool(_) => ("boolean", value.to_json()),
        Value::Short(_) => ("short", value.to_json()),
        Value::Int(_) => ("integer", value.to_json()),
        Value::Long(_) => ("long", value.to_json()),
        Value::Double(_) => ("double", value.to_json()),
        Value::Text(_) => ("string", value.to_json()),
        Value::Uuid(_) => ("uuid", value.to_json()),
        Value::Decimal(number) => ("bigDecimal", number.to_plain_string().into()),
        Value::BigInteger(number) => ("bigInteger", number.to_string().into()),
        Value::Date(instant) => ("date", time::show(*instant)),
        Value::LocalDate(day) => ("localDate", day.to_string().into()),
        Value::LocalDateTime(moment) => ("localDateTime", local_time(*moment).into()),
        Value::List(_) | Value::Map(_) | Value::Json(_) => ("json", value.to_json()),
    };
    json!({ "name": name, "type": kind, "value": shown, "scope": scope })
}

/// Java leaves out seconds that are zero.
fn local_time(moment: civil::DateTime) -> String {
    let text = moment.to_string();
    text.strip_suffix(":00").unwrap_or(&text).into()
}
