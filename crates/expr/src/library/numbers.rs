//! The methods of numbers.

use bigdecimal::RoundingMode;

use super::{Answer, exception, math};
use crate::{
    Error, Value,
    eval::{Item, Machine},
    number::{self, Arithmetic, Width, decimal},
};

/// In the order of `BigDecimal`'s numbered constants.
const ROUNDINGS: [(&str, RoundingMode); 7] = [
    ("UP", RoundingMode::Up),
    ("DOWN", RoundingMode::Down),
    ("CEILING", RoundingMode::Ceiling),
    ("FLOOR", RoundingMode::Floor),
    ("HALF_UP", RoundingMode::HalfUp),
    ("HALF_DOWN", RoundingMode::HalfDown),
    ("HALF_EVEN", RoundingMode::HalfEven),
];

pub(super) fn rounding_named(name: &str) -> Option<RoundingMode> {
    ROUNDINGS.iter().find(|(known, _)| *known == name.trim_start_matches("ROUND_")).map(|(_, mode)| *mode)
}

/// JUEL cannot name the constants, and passes their names or numbers.
fn rounding(item: &Item) -> Result<RoundingMode, Error> {
    let mode = match item {
        Item::Rounding(mode) => Some(*mode),
        Item::Plain(Value::Text(name)) => rounding_named(name),
        _ => ROUNDINGS.get(item.count()?).map(|(_, mode)| *mode),
    };
    mode.ok_or_else(|| item.is_not("a rounding mode"))
}

pub(super) fn call(machine: &mut Machine<'_>, receiver: &Item, method: &str, arguments: &[Item]) -> Answer {
    let (n, Some(width)) = (receiver.scalar()?, receiver.width()) else { return Ok(None) };
    let result = match (method, arguments) {
        (_, [other]) if let Some(operator) = operator_named(method) => {
            return machine.java_arithmetic(operator, receiver, other).map(Some);
        }
        ("intValue" | "toInteger", []) => Width::Int.cast(n)?,
        ("longValue" | "toLong", []) => Width::Long.cast(n)?,
        ("doubleValue" | "floatValue" | "toDouble" | "toFloat", []) => Width::Double.cast(n)?,
        ("toBigInteger", []) => Width::BigInteger.cast(n)?,
        ("toBigDecimal", []) => Width::Decimal.cast(n)?,
        ("isNaN", []) => number::double(n)?.is_nan().into(),
        ("signum", []) => (width.compare(n, &Value::Int(0))? as i32).into(),
        ("negate", []) => number::negate(n)?,
        ("abs", []) if width.compare(n, &Value::Int(0))?.is_lt() => number::negate(n)?,
        ("abs", []) => n.clone(),
        ("max" | "min", [other]) => return math::call(machine, method, &[receiver.clone(), other.clone()]),
        ("intdiv", [other]) => {
            let whole = Width::common(n, other.scalar()?).filter(|width| *width <= Width::BigInteger);
            whole.ok_or_else(|| Error::failed("`intdiv` needs whole numbers"))?.apply(
                Arithmetic::Divide,
                n,
                other.scalar()?,
            )?
        }
        ("power" | "pow", [exponent]) => power(n, width, exponent.scalar()?)?,
        ("round", []) if width == Width::Double => math::round(number::double(n)?).into(),
        ("round" | "trunc", [] | [_]) => {
            let mode = if method == "round" { RoundingMode::HalfUp } else { RoundingMode::Down };
            width
                .cast(&decimal::round(&number::exact(n)?, arguments.first().map_or(Ok(0), Item::long)?, mode)?.into())?
        }
        _ => match bits(n, method, arguments)? {
            Some(result) => result,
            None => return exactly(machine, n, method, arguments),
        },
    };
    machine.number(result).map(Some)
}

fn operator_named(method: &str) -> Option<Arithmetic> {
    match method {
        "add" | "plus" => Some(Arithmetic::Add),
        "subtract" | "minus" => Some(Arithmetic::Subtract),
        "multiply" => Some(Arithmetic::Multiply),
        "div" => Some(Arithmetic::Divide),
        "remainder" | "mod" => Some(Arithmetic::Remainder),
        _ => None,
    }
}

/// The methods of `BigDecimal`.
fn exactly(machine: &mut Machine<'_>, n: &Value, method: &str, arguments: &[Item]) -> Answer {
    let exact = || number::exact(n);
    let divisor = |item: &Item| number::exact(item.scalar()?);
    let inexact = || Error::thrown(exception::ARITHMETIC, "the result is not exact; give a scale and a rounding mode");
    let result = match (method, arguments) {
        ("scale", []) => return Ok(Some((exact()?.fractional_digit_count() as i32).into())),
        ("toPlainString", []) => return machine.string(exact()?.to_plain_string()).map(Some),
        ("stripTrailingZeros", []) => exact()?.normalized(),
        ("setScale", [scale, mode]) => decimal::round(&exact()?, scale.long()?, rounding(mode)?)?,
        ("setScale", [scale]) => {
            let (n, scaled) = (exact()?, decimal::round(&exact()?, scale.long()?, RoundingMode::Down)?);
            Some(scaled).filter(|scaled| *scaled == n).ok_or_else(inexact)?
        }
        ("divide", [by]) if Width::of(n) == Some(Width::BigInteger) => {
            return machine.number(Width::BigInteger.apply(Arithmetic::Divide, n, by.scalar()?)?).map(Some);
        }
        ("divide", [by]) => decimal::divide_exactly(&exact()?, &divisor(by)?)?.ok_or_else(inexact)?,
        ("divide", [by, mode]) => {
            decimal::divide(&exact()?, &divisor(by)?, exact()?.fractional_digit_count(), rounding(mode)?)?
        }
        ("divide", [by, scale, mode]) => decimal::divide(&exact()?, &divisor(by)?, scale.long()?, rounding(mode)?)?,
        _ => return Ok(None),
    };
    machine.number(result.into()).map(Some)
}

/// Exact for a whole exponent that is not negative, and then as narrow as the result allows.
fn power(base: &Value, width: Width, exponent: &Value) -> Result<Value, Error> {
    let Some(exponent) = exponent.as_i64().and_then(|n| u32::try_from(n).ok()).filter(|_| width != Width::Double)
    else {
        return Ok(number::double(base)?.powf(number::double(exponent)?).into());
    };
    let exact = Value::from(decimal::power(&number::exact(base)?, exponent)?);
    let narrow = width.cast(&exact)?;
    if narrow.same_as(&exact) { Ok(narrow) } else { Width::BigInteger.cast(&exact) }
}

fn bits(n: &Value, method: &str, arguments: &[Item]) -> Result<Option<Value>, Error> {
    let other = arguments.first().map_or(Ok(&Value::Int(0)), Item::scalar).ok();
    let (Some(a), Some(b), Some(other)) = (n.as_i64(), other.and_then(Value::as_i64), other) else { return Ok(None) };
    let width = if method.ends_with("Shift") { Width::of(n) } else { Width::common(n, other) }.unwrap_or(Width::Long);
    let distance = b & if width == Width::Int { 31 } else { 63 };
    let result = match (method, arguments.len()) {
        ("bitwiseNegate", 0) => !a,
        ("and", 1) => a & b,
        ("or", 1) => a | b,
        ("xor", 1) => a ^ b,
        ("leftShift", 1) => a << distance,
        ("rightShift", 1) => a >> distance,
        _ => return Ok(None),
    };
    width.cast(&Value::Long(result)).map(Some)
}
