//! Values from Rust's own types.

use std::sync::Arc;

use bigdecimal::{BigDecimal, num_bigint::BigInt};
use jiff::{Timestamp, civil};

use super::{Object, Opaque, Value};
use crate::{Text, Variables};

macro_rules! from {
    ($($source:ty => $variant:ident),+ $(,)?) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )+};
}

from! {
    bool => Bool,
    i16 => Short,
    u16 => Int,
    i32 => Int,
    i64 => Long,
    f32 => Double,
    f64 => Double,
    BigDecimal => Decimal,
    BigInt => BigInteger,
    &str => Text,
    String => Text,
    &String => Text,
    Text => Text,
    &Text => Text,
    Timestamp => Date,
    civil::Date => LocalDate,
    civil::DateTime => LocalDateTime,
    &[u8] => Bytes,
    Variables => Map,
    Opaque => Opaque,
    Object => Object,
}

impl Value {
    /// The narrowest of integer, long and big integer that holds `n`.
    pub(crate) fn whole(n: i128) -> Self {
        i32::try_from(n)
            .map(Self::Int)
            .or_else(|_| i64::try_from(n).map(Self::Long))
            .unwrap_or_else(|_| BigInt::from(n).into())
    }
}

impl From<u32> for Value {
    fn from(n: u32) -> Self {
        Self::whole(n.into())
    }
}

impl From<u64> for Value {
    fn from(n: u64) -> Self {
        Self::whole(n.into())
    }
}

impl From<usize> for Value {
    fn from(n: usize) -> Self {
        Self::whole(n as i128)
    }
}

impl From<&Value> for Value {
    fn from(value: &Value) -> Self {
        value.clone()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(Arc::new(items.into_iter().map(Into::into).collect()))
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}
