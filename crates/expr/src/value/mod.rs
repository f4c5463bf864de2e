//! What a variable can hold.

mod cbor;
mod convert;
mod display;
mod exact;
mod json;

pub(crate) use display::java_date;

use std::sync::Arc;

use bigdecimal::{BigDecimal, ToPrimitive, num_bigint::BigInt};
use jiff::{Timestamp, civil};

use crate::{Error, MAX_VALUE_DEPTH, Text, Variables};

/// The value of a variable or an expression. The types are Java's, and cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Null, which is not the same as absent.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A 16-bit integer.
    Short(i16),
    /// A 32-bit integer.
    Int(i32),
    /// A 64-bit integer.
    Long(i64),
    /// A floating-point number.
    Double(f64),
    /// An exact decimal number.
    Decimal(Arc<BigDecimal>),
    /// An integer of any size.
    BigInteger(Arc<BigInt>),
    /// A string.
    Text(Text),
    /// An instant.
    Date(Timestamp),
    /// A day without a zone.
    LocalDate(civil::Date),
    /// A day and a time without a zone.
    LocalDateTime(civil::DateTime),
    /// A UUID.
    Uuid(u128),
    /// Binary data.
    Bytes(Arc<[u8]>),
    /// A list.
    List(Arc<Vec<Value>>),
    /// A map with text keys.
    Map(Arc<Variables>),
    /// A JSON document.
    Json(Arc<serde_json::Value>),
    /// A host's object.
    Opaque(Arc<Opaque>),
    /// Something that lives outside the evaluator and cannot be stored.
    Object(Object),
}

/// A serialized object whose methods only its host can run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opaque {
    /// The name of its class.
    pub class: Text,
    /// The host's encoding of it.
    pub bytes: Vec<u8>,
}

/// Something whose methods [`Context::call`](crate::Context::call) runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    /// An execution, by a number that the context chose.
    Execution(u32),
    /// A task, by a number that the context chose.
    Task(u32),
    /// A bean, by name.
    Bean(Text),
    /// Any other thing that the context shows.
    Facet(Arc<Facet>),
}

/// An object whose kind and number only its context understands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Facet {
    /// What sort of thing it is.
    pub kind: &'static str,
    /// Which one.
    pub id: u32,
    /// What it prints as.
    pub label: Text,
}

impl Value {
    /// Whether this is null.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The truth value, if this is a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            _ => None,
        }
    }

    /// The number, if this is an integer of any width that fits.
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Short(n) => Some(i64::from(*n)),
            Self::Int(n) => Some(i64::from(*n)),
            Self::Long(n) => Some(*n),
            Self::BigInteger(n) => n.to_i64(),
            _ => None,
        }
    }

    /// The nearest floating-point number, if this is a number of any type.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Double(n) => Some(*n),
            Self::Decimal(n) => n.to_f64(),
            Self::BigInteger(n) => n.to_f64(),
            _ => self.as_i64().map(|n| n as f64),
        }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The items of a list or a JSON array. JSON leaves become plain values.
    pub fn items(&self) -> Option<Arc<Vec<Value>>> {
        match self {
            Self::List(items) => Some(items.clone()),
            Self::Opaque(object) => object.plain()?.items(),
            Self::Json(json) => Some(Arc::new(json.as_array()?.iter().map(Self::from_json_node).collect())),
            _ => None,
        }
    }

    /// The name of the type, as the Java engines report it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "boolean",
            Self::Short(_) => "short",
            Self::Int(_) => "integer",
            Self::Long(_) => "long",
            Self::Double(_) => "double",
            Self::Decimal(_) => "bigdecimal",
            Self::BigInteger(_) => "biginteger",
            Self::Text(_) => "string",
            Self::Date(_) => "date",
            Self::LocalDate(_) => "localDate",
            Self::LocalDateTime(_) => "localDateTime",
            Self::Uuid(_) => "uuid",
            Self::Bytes(_) => "bytes",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Json(_) => "json",
            Self::Opaque(_) => "serializable",
            Self::Object(_) => "object",
        }
    }

    /// About how many bytes this takes when stored.
    pub fn weight(&self) -> usize {
        match self {
            Self::Null | Self::Bool(_) => 1,
            Self::Short(_) | Self::Int(_) | Self::Object(_) => 4,
            Self::Long(_) | Self::Double(_) | Self::Date(_) | Self::LocalDate(_) => 9,
            Self::LocalDateTime(_) | Self::Uuid(_) => 19,
            Self::Decimal(n) => 4 + n.as_bigint_and_scale().0.bits() as usize / 8,
            Self::BigInteger(n) => 3 + n.bits() as usize / 8,
            Self::Text(text) => 2 + text.len(),
            Self::Bytes(bytes) => 2 + bytes.len(),
            Self::List(items) => 2 + items.iter().map(Self::weight).sum::<usize>(),
            Self::Map(map) => 2 + map.iter().map(|(name, value)| 1 + name.len() + value.weight()).sum::<usize>(),
            Self::Json(json) => 3 + json::weight(json),
            Self::Opaque(object) => 5 + object.class.len() + object.bytes.len(),
        }
    }

    /// Deep equality in which numbers compare by value across types, and JSON equals the same plain values.
    pub fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.same_as(b)),
            (Self::Map(a), Self::Map(b)) => {
                a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| a.same_as(b)))
            }
            (Self::Json(json), other) | (other, Self::Json(json)) => Self::from(&**json).same_as(other),
            (Self::Double(a), b) | (b, Self::Double(a)) => b.as_f64() == Some(*a),
            (Self::Decimal(a), b) | (b, Self::Decimal(a)) => b.exact().is_some_and(|b| **a == b),
            _ => self == other || self.as_i64().is_some_and(|n| other.as_i64() == Some(n)),
        }
    }

    /// Whether both are the very same list, map, document or object, and not just equal ones.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => Arc::ptr_eq(a, b),
            (Self::Json(a), Self::Json(b)) => Arc::ptr_eq(a, b),
            (Self::Opaque(a), Self::Opaque(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// The number, if this is an integer or a decimal.
    pub(crate) fn exact(&self) -> Option<BigDecimal> {
        match self {
            Self::Decimal(n) => Some((**n).clone()),
            Self::BigInteger(n) => Some((**n).clone().into()),
            _ => self.as_i64().map(BigDecimal::from),
        }
    }

    /// Refuses a value that holds an [`Object`] or is nested deeper than [`MAX_VALUE_DEPTH`].
    pub fn storable(&self) -> Result<(), Error> {
        self.storable_within(MAX_VALUE_DEPTH)
    }

    fn storable_within(&self, levels: usize) -> Result<(), Error> {
        match self {
            Self::Object(object) => Err(Error::failed(format_args!("{object} cannot be stored in a variable"))),
            Self::List(_) | Self::Map(_) if levels == 0 => Err(too_deep()),
            Self::List(items) => items.iter().try_for_each(|item| item.storable_within(levels - 1)),
            Self::Map(map) => map.values().try_for_each(|value| value.storable_within(levels - 1)),
            Self::Json(json) if !json::fits(json, levels) => Err(too_deep()),
            _ => Ok(()),
        }
    }
}

pub(crate) fn too_deep() -> Error {
    Error::Limit(format!("a value is nested more than {MAX_VALUE_DEPTH} levels deep").into())
}
