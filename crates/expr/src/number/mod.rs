//! Java's arithmetic at each width. The languages differ only in which width they pick.

pub(crate) mod decimal;

use std::cmp::Ordering;

use bigdecimal::{BigDecimal, RoundingMode, ToPrimitive, Zero, num_bigint::BigInt};

use crate::{Error, Value, library::exception, limits::MAX_DIGITS};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// A type to compute in, ordered as Java and Groovy promote.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Int,
    Long,
    BigInteger,
    Decimal,
    Double,
}

impl Width {
    /// `None` if `value` is not a number.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Short(_) | Value::Int(_) => Some(Self::Int),
            Value::Long(_) => Some(Self::Long),
            Value::BigInteger(_) => Some(Self::BigInteger),
            Value::Decimal(_) => Some(Self::Decimal),
            Value::Double(_) => Some(Self::Double),
            _ => None,
        }
    }

    /// The wider of two numbers.
    pub fn common(a: &Value, b: &Value) -> Option<Self> {
        Some(Self::of(a)?.max(Self::of(b)?))
    }

    pub fn parse(self, text: &str) -> Result<Value, Error> {
        let number = match self {
            Self::Int => text.parse().ok().map(Value::Int),
            Self::Long => text.parse().ok().map(Value::Long),
            Self::Double => text.trim().parse().ok().map(Value::Double),
            _ if text.len() > 2 * MAX_DIGITS => return Err(decimal::too_many_digits()),
            Self::BigInteger => text.parse::<BigInt>().ok().map(Value::from),
            Self::Decimal => text.parse().ok().map(decimal::bounded).transpose()?.map(Value::from),
        };
        number.ok_or_else(|| Error::thrown(exception::NUMBER_FORMAT, format_args!("For input string: \"{text}\"")))
    }

    /// Converts a number as a Java cast does: fractions are cut off, and integers keep their low bits.
    pub fn cast(self, number: &Value) -> Result<Value, Error> {
        Ok(match (self, number) {
            (Self::Int, Value::Double(n)) => Value::Int(*n as i32),
            (Self::Int, _) => Value::Int(long(number)? as i32),
            (Self::Long, _) => Value::Long(long(number)?),
            (Self::BigInteger, _) => big_integer(number)?.into(),
            (Self::Decimal, _) => exact(number)?.into(),
            (Self::Double, _) => Value::Double(double(number)?),
        })
    }

    pub fn apply(self, operator: Arithmetic, a: &Value, b: &Value) -> Result<Value, Error> {
        Ok(match self {
            Self::Int => Value::Int(longs(operator, long(a)?, long(b)?)? as i32),
            Self::Long => Value::Long(longs(operator, long(a)?, long(b)?)?),
            Self::BigInteger => {
                big_integer(&decimals(operator, &exact(a)?, &exact(b)?, RoundingMode::Down)?.into())?.into()
            }
            Self::Decimal => decimals(operator, &exact(a)?, &exact(b)?, RoundingMode::HalfUp)?.into(),
            Self::Double => Value::Double(doubles(operator, double(a)?, double(b)?)),
        })
    }

    /// Not-a-number equals itself and exceeds everything else, as in Java's `compareTo`.
    pub fn compare(self, a: &Value, b: &Value) -> Result<Ordering, Error> {
        Ok(match self {
            Self::Int | Self::Long => long(a)?.cmp(&long(b)?),
            Self::BigInteger | Self::Decimal => exact(a)?.cmp(&exact(b)?),
            Self::Double => {
                let (a, b) = (double(a)?, double(b)?);
                a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
            }
        })
    }
}

pub(crate) fn negate(number: &Value) -> Result<Value, Error> {
    Width::of(number).ok_or_else(|| not_a_number(number))?.apply(Arithmetic::Multiply, number, &Value::Int(-1))
}

pub(crate) fn long(number: &Value) -> Result<i64, Error> {
    match (number.as_i64(), number) {
        (Some(n), _) => Ok(n),
        (None, Value::Double(n)) => Ok(*n as i64),
        (None, _) => Ok((big_integer(number)? & BigInt::from(u64::MAX)).to_u64().unwrap_or_default() as i64),
    }
}

pub(crate) fn double(number: &Value) -> Result<f64, Error> {
    number.as_f64().ok_or_else(|| not_a_number(number))
}

/// A double becomes the decimal that it prints as, so 0.1 stays 0.1.
pub(crate) fn exact(number: &Value) -> Result<BigDecimal, Error> {
    let exact = match number {
        Value::Double(n) => n.to_string().parse().map_err(|_| Error::thrown(exception::NUMBER_FORMAT, number))?,
        _ => number.exact().ok_or_else(|| not_a_number(number))?,
    };
    decimal::bounded(exact)
}

fn big_integer(number: &Value) -> Result<BigInt, Error> {
    Ok(exact(number)?.with_scale(0).into_bigint_and_exponent().0)
}

pub(crate) fn not_a_number(value: &Value) -> Error {
    Error::failed(format_args!("expected a number, found {}", value.described()))
}

fn division_by_zero() -> Error {
    Error::thrown(exception::ARITHMETIC, "Division by zero")
}

fn longs(operator: Arithmetic, a: i64, b: i64) -> Result<i64, Error> {
    Ok(match operator {
        Arithmetic::Add => a.wrapping_add(b),
        Arithmetic::Subtract => a.wrapping_sub(b),
        Arithmetic::Multiply => a.wrapping_mul(b),
        _ if b == 0 => return Err(division_by_zero()),
        Arithmetic::Divide => a.wrapping_div(b),
        Arithmetic::Remainder => a.wrapping_rem(b),
    })
}

fn doubles(operator: Arithmetic, a: f64, b: f64) -> f64 {
    match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Divide => a / b,
        Arithmetic::Remainder => a % b,
    }
}

/// Each result has the scale that Java gives it; a quotient keeps the dividend's.
fn decimals(operator: Arithmetic, a: &BigDecimal, b: &BigDecimal, rounding: RoundingMode) -> Result<BigDecimal, Error> {
    let (a_scale, b_scale) = (a.fractional_digit_count(), b.fractional_digit_count());
    decimal::bounded(match operator {
        Arithmetic::Add => (a + b).with_scale(a_scale.max(b_scale)),
        Arithmetic::Subtract => (a - b).with_scale(a_scale.max(b_scale)),
        Arithmetic::Multiply => (a * b).with_scale(a_scale + b_scale),
        Arithmetic::Divide => decimal::divide(a, b, a_scale, rounding)?,
        Arithmetic::Remainder if b.is_zero() => return Err(division_by_zero()),
        Arithmetic::Remainder => a % b,
    })
}
