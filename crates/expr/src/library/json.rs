//! JSON: Groovy's parser and printer, and the methods of Jackson's and Spin's nodes.
//!
//! A leaf of a document is a plain value, so plain values answer to `asText` and its kin.

use std::sync::Arc;

use serde_json::Value as Json;

use super::{Answer, exception};
use crate::{
    Error, Value, Variables,
    eval::{Item, Machine, Notation},
    number::Width,
};

/// The most memory that a parsed document takes for each byte of its text, roughly.
const PARSED_BYTES: usize = 8;

fn parse(machine: &mut Machine<'_>, text: &Item) -> Result<Json, Error> {
    let text = machine.text(text)?;
    machine.budget.build(text.len() * PARSED_BYTES)?;
    serde_json::from_str(&text)
        .map_err(|why| Error::thrown(exception::JSON, format_args!("the text is not JSON: {why}")))
}

/// Spin's `S` and `JSON`: a document from its text, or from lists and maps.
pub(super) fn document(machine: &mut Machine<'_>, source: &Item) -> Result<Item, Error> {
    let json = if source.as_str().is_some() { parse(machine, source)? } else { machine.export(source)?.to_json() };
    machine.import(Value::Json(Arc::new(json)))
}

/// `JsonSlurper`: plain lists and maps.
pub(super) fn slurp(machine: &mut Machine<'_>, text: &Item) -> Result<Item, Error> {
    let plain = with_decimals(&parse(machine, text)?)?;
    machine.import(plain)
}

/// Groovy reads a fraction as an exact decimal.
fn with_decimals(json: &Json) -> Result<Value, Error> {
    match json {
        Json::Number(n) if n.is_f64() => Width::Decimal.parse(&n.to_string()),
        Json::Array(items) => items.iter().map(with_decimals).collect(),
        Json::Object(fields) => fields
            .iter()
            .map(|(name, field)| Ok((name, with_decimals(field)?)))
            .collect::<Result<Variables, _>>()
            .map(Value::from),
        leaf => Ok(leaf.into()),
    }
}

pub(super) fn statics(machine: &mut Machine<'_>, method: &str, arguments: &[Item]) -> Answer {
    let text = match (method, arguments) {
        ("S" | "JSON", [source]) => return document(machine, source).map(Some),
        ("toJson", [item]) => machine.export(item)?.to_json().to_string(),
        ("prettyPrint", [text]) => format!("{:#}", parse(machine, text)?),
        _ => return Ok(None),
    };
    machine.string(text).map(Some)
}

pub(super) fn call(machine: &mut Machine<'_>, node: &Item, method: &str, arguments: &[Item]) -> Answer {
    match (node, arguments) {
        (Item::List(_) | Item::Map(_), _) if machine.notation(node) != Notation::Json => Ok(None),
        (Item::List(_) | Item::Map(_) | Item::Missing, _)
            if let Some(result) = navigate(machine, node, method, arguments)? =>
        {
            Ok(Some(result))
        }
        (_, []) if let Some(truth) = test(node, method) => Ok(Some(truth.into())),
        (Item::Plain(Value::Null), _) => Ok(None),
        _ => read(machine, node, method, arguments),
    }
}

fn test(node: &Item, method: &str) -> Option<bool> {
    Some(match method {
        "isArray" => matches!(node, Item::List(_)),
        "isObject" => matches!(node, Item::Map(_)),
        "isNull" => node.is_null(),
        "isMissingNode" => matches!(node, Item::Missing),
        "isTextual" | "isString" => node.as_str().is_some(),
        "isNumber" => node.width().is_some(),
        "isBoolean" => matches!(node, Item::Plain(Value::Bool(_))),
        _ => return None,
    })
}

/// Jackson's `as...` methods give their argument, or zero, for what they cannot read.
fn read(machine: &mut Machine<'_>, node: &Item, method: &str, arguments: &[Item]) -> Answer {
    let default = |zero: Item| arguments.first().cloned().unwrap_or(zero);
    let as_number = |width: Width| -> Result<Item, Error> {
        let number =
            node.scalar().and_then(|leaf| leaf.as_str().map_or_else(|| width.cast(leaf), |text| width.parse(text)));
        Ok(number.or_else(|_| width.cast(default(0.into()).scalar()?))?.into())
    };
    Ok(Some(match (method, node) {
        ("asText" | "asString", Item::Plain(_)) => machine.text(node)?.into(),
        ("asText" | "asString", _) => default("".into()),
        ("asInt" | "intValue", _) => as_number(Width::Int)?,
        ("asLong" | "longValue", _) => as_number(Width::Long)?,
        ("asDouble" | "doubleValue", _) => as_number(Width::Double)?,
        ("asBoolean", Item::Plain(Value::Text(text))) => (text == "true").into(),
        ("asBoolean" | "booleanValue", Item::Missing) => default(false.into()),
        ("textValue", _) if node.as_str().is_none() => Item::NULL,
        ("value", Item::Plain(_))
        | ("textValue" | "stringValue", Item::Plain(Value::Text(_)))
        | ("booleanValue" | "boolValue", Item::Plain(Value::Bool(_))) => node.clone(),
        ("numberValue", _) if node.width().is_some() => node.clone(),
        _ => return Ok(None),
    }))
}

fn navigate(machine: &mut Machine<'_>, node: &Item, method: &str, arguments: &[Item]) -> Answer {
    Ok(Some(match (method, arguments, node) {
        ("get", [key], _) => child(machine, node, key)?.unwrap_or(Item::NULL),
        ("path", [key], _) => child(machine, node, key)?.unwrap_or(Item::Missing),
        ("prop", [key], _) => child(machine, node, key)?
            .ok_or_else(|| Error::thrown(exception::JSON, key.is_not("the name of a property")))?,
        ("has" | "hasProp", [key], _) => child(machine, node, key)?.is_some().into(),
        ("hasNonNull", [key], _) => child(machine, node, key)?.is_some_and(|child| !child.is_null()).into(),
        ("size", [], _) => machine.size(node).into(),
        ("elements", [], Item::List(_)) => machine.items(node).and_then(|items| machine.list(items))?,
        ("elements", [], Item::Map(_)) => machine.call(node, "values", &[])?,
        ("fieldNames", [], Item::Map(_)) => machine.call(node, "keySet", &[])?,
        ("put" | "set" | "prop", [key, value], Item::Map(map)) => {
            as_node(machine, value).and_then(|value| machine.put(*map, key.clone(), value)).map(|_| node.clone())?
        }
        ("putObject" | "putArray", [key], Item::Map(map)) => {
            let child = document(machine, &if method == "putObject" { "{}" } else { "[]" }.into())?;
            machine.put(*map, key.clone(), child.clone()).map(|_| child)?
        }
        ("deleteProp", [_], Item::Map(_)) => machine.call(node, "remove", arguments).map(|_| node.clone())?,
        ("add" | "append", [value], Item::List(_)) => {
            as_node(machine, value).and_then(|value| machine.call(node, "leftShift", &[value]))?
        }
        _ => return Ok(None),
    }))
}

/// A plain list or map that is put into a document becomes a part of it.
fn as_node(machine: &mut Machine<'_>, item: &Item) -> Result<Item, Error> {
    let is_node = matches!(item, Item::Plain(_)) || machine.notation(item) == Notation::Json;
    if is_node { Ok(item.clone()) } else { document(machine, item) }
}

fn child(machine: &mut Machine<'_>, node: &Item, key: &Item) -> Answer {
    match (node, key.count()) {
        (Item::Map(map), _) => machine.get(*map, key),
        (Item::List(list), Ok(position)) => machine.item_at(*list, position),
        _ => Ok(None),
    }
}
