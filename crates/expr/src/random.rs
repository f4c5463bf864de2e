//! Random values, made of the bits that a [`Context`] draws.

use crate::{Context, Error, Value};

/// A number from zero up to, but not including, one.
pub fn fraction(context: &mut dyn Context) -> Result<f64, Error> {
    let bits = context.random()? >> (u128::BITS - f64::MANTISSA_DIGITS);
    Ok(bits as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64)
}

/// A UUID of version 4.
pub fn uuid(context: &mut dyn Context) -> Result<Value, Error> {
    const FIXED: u128 = 0xf << 76 | 0b11 << 62;
    const VERSION_AND_VARIANT: u128 = 4 << 76 | 0b10 << 62;
    Ok(Value::Uuid(context.random()? & !FIXED | VERSION_AND_VARIANT))
}
