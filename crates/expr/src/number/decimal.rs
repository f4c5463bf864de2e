//! Division and rounding of exact decimals.

use bigdecimal::{BigDecimal, RoundingMode, Signed, Zero, num_bigint::BigInt};

use super::division_by_zero;
use crate::{Error, limits::MAX_DIGITS};

/// The least number of places to which Groovy carries a division that does not end.
const GROOVY_PLACES: i64 = 10;

pub(crate) fn too_many_digits() -> Error {
    Error::limit(format_args!("a number has more than {MAX_DIGITS} digits"))
}

pub(crate) fn bounded(n: BigDecimal) -> Result<BigDecimal, Error> {
    let (digits, scale) = n.as_bigint_and_scale();
    // A decimal digit takes a little under 10/3 bits.
    let fits = digits.bits() <= MAX_DIGITS as u64 * 10 / 3 && scale.unsigned_abs() <= MAX_DIGITS as u64;
    if fits { Ok(n) } else { Err(too_many_digits()) }
}

/// `a / b`, rounded to `scale` places.
pub(crate) fn divide(a: &BigDecimal, b: &BigDecimal, scale: i64, rounding: RoundingMode) -> Result<BigDecimal, Error> {
    if scale.unsigned_abs() > MAX_DIGITS as u64 {
        return Err(too_many_digits());
    }
    // One digit past the last, then a digit that is not zero if anything is left, decide every rounding mode.
    let (quotient, remainder) = truncated(a, b, scale + 1)?;
    let leftover =
        if remainder.is_zero() { BigInt::ZERO } else { remainder.signum() * b.as_bigint_and_scale().0.signum() };
    Ok(BigDecimal::new(quotient * 10 + leftover, scale + 2).with_scale_round(scale, rounding))
}

/// `a / b` with no digit lost, or `None` if its digits never end.
pub(crate) fn divide_exactly(a: &BigDecimal, b: &BigDecimal) -> Result<Option<BigDecimal>, Error> {
    let preferred = a.fractional_digit_count() - b.fractional_digit_count();
    // A quotient that ends needs at most one more place for each factor of 2 or 5 in the divisor.
    let longest = preferred + b.as_bigint_and_scale().0.bits() as i64;
    let (quotient, remainder) = truncated(a, b, longest)?;
    if !remainder.is_zero() {
        return Ok(None);
    }
    let shortest = BigDecimal::new(quotient, longest).normalized();
    bounded(shortest.with_scale(shortest.fractional_digit_count().max(preferred))).map(Some)
}

pub(crate) fn divide_as_groovy(a: &BigDecimal, b: &BigDecimal) -> Result<BigDecimal, Error> {
    let places = GROOVY_PLACES.max(a.fractional_digit_count()).max(b.fractional_digit_count());
    divide_exactly(a, b)?.map_or_else(|| divide(a, b, places, RoundingMode::HalfUp), Ok)
}

pub(crate) fn round(n: &BigDecimal, scale: i64, rounding: RoundingMode) -> Result<BigDecimal, Error> {
    divide(n, &BigDecimal::from(1), scale, rounding)
}

pub(crate) fn power(base: &BigDecimal, exponent: u32) -> Result<BigDecimal, Error> {
    let (digits, scale) = base.as_bigint_and_scale();
    if digits.bits().saturating_sub(1) * u64::from(exponent) > 4 * MAX_DIGITS as u64 {
        return Err(too_many_digits());
    }
    bounded(BigDecimal::new(digits.pow(exponent), scale * i64::from(exponent)))
}

/// The digits of `a / b` up to `scale` places, and what is left over.
fn truncated(a: &BigDecimal, b: &BigDecimal, scale: i64) -> Result<(BigInt, BigInt), Error> {
    if b.is_zero() {
        return Err(division_by_zero());
    }
    let ((mut dividend, a_scale), (mut divisor, b_scale)) = (a.as_bigint_and_exponent(), b.as_bigint_and_exponent());
    let shift = scale + b_scale - a_scale;
    *(if shift >= 0 { &mut dividend } else { &mut divisor }) *= BigInt::from(10).pow(shift.unsigned_abs() as u32);
    Ok((&dividend / &divisor, dividend % divisor))
}
