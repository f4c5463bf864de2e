//! Flowable's `variables:` functions, which take a variable's name and accept that it may be absent.

use base64::{Engine, engine::general_purpose::STANDARD};

use crate::{
    Error, Value,
    eval::{Item, Machine},
    syntax::Order,
};

#[derive(Clone, Copy)]
pub(crate) enum VariableFunction {
    Get,
    GetOrDefault,
    Exists,
    IsEmpty,
    IsNotEmpty,
    Equals,
    NotEquals,
    Order(Order),
    ContainsAll,
    ContainsAny,
    Base64,
}

impl VariableFunction {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "get" => Self::Get,
            "getOrDefault" => Self::GetOrDefault,
            "exists" | "exist" => Self::Exists,
            "isEmpty" | "empty" => Self::IsEmpty,
            "isNotEmpty" | "notEmpty" => Self::IsNotEmpty,
            "equals" | "eq" => Self::Equals,
            "notEquals" | "ne" => Self::NotEquals,
            "lowerThan" | "lessThan" | "lt" => Self::Order(Order::Less),
            "lowerThanOrEquals" | "lessThanOrEquals" | "lte" => Self::Order(Order::AtMost),
            "greaterThan" | "gt" => Self::Order(Order::Greater),
            "greaterThanOrEquals" | "gte" => Self::Order(Order::AtLeast),
            "contains" | "containsAll" => Self::ContainsAll,
            "containsAny" => Self::ContainsAny,
            "base64" => Self::Base64,
            _ => return None,
        })
    }

    pub(super) fn takes(self, count: usize) -> bool {
        match self {
            Self::Get | Self::Exists | Self::IsEmpty | Self::IsNotEmpty | Self::Base64 => count == 1,
            Self::GetOrDefault | Self::Equals | Self::NotEquals | Self::Order(_) => count == 2,
            Self::ContainsAll | Self::ContainsAny => count >= 2,
        }
    }

    pub(super) fn call(self, machine: &mut Machine<'_>, name: &Item, arguments: &[Item]) -> Result<Item, Error> {
        let name = machine.text(name)?;
        let value = machine.variable_or_null(&name)?;
        let other = arguments.first().unwrap_or(&Item::NULL);
        let truth = match self {
            Self::GetOrDefault if value.is_null() => return Ok(other.clone()),
            Self::Get | Self::GetOrDefault => return Ok(value),
            Self::Base64 => return base64(machine, &value),
            Self::IsEmpty => machine.is_empty(&value),
            Self::IsNotEmpty => !machine.is_empty(&value),
            _ if value.is_null() => false,
            Self::Exists => true,
            Self::Equals => machine.equal(&value, other)?,
            Self::NotEquals => !machine.equal(&value, other)?,
            Self::Order(order) => !other.is_null() && order.holds(machine.compare(&value, other)?),
            Self::ContainsAll => count_contained(machine, &value, arguments)? == arguments.len(),
            Self::ContainsAny => count_contained(machine, &value, arguments)? > 0,
        };
        Ok(truth.into())
    }
}

fn count_contained(machine: &mut Machine<'_>, whole: &Item, parts: &[Item]) -> Result<usize, Error> {
    parts.iter().try_fold(0, |count, part| {
        let found = match whole.as_str() {
            Some(text) => !part.is_null() && text.contains(&*machine.text(part)?),
            None => whole.is_collection() && machine.contains(whole, part)?,
        };
        Ok(count + usize::from(found))
    })
}

pub(super) fn base64(machine: &mut Machine<'_>, item: &Item) -> Result<Item, Error> {
    match item {
        Item::Plain(Value::Null) => Ok(Item::NULL),
        Item::Plain(Value::Text(text)) => machine.string(STANDARD.encode(text.as_bytes())),
        Item::Plain(Value::Bytes(bytes)) => machine.string(STANDARD.encode(bytes)),
        _ => Err(item.is_not("a string or bytes")),
    }
}
