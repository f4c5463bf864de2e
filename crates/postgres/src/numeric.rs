//! The type `numeric`, in which integers and doubles compare with each other exactly, as they do in SQLite.
//!
//! A value is four 16-bit fields (the number of digits, the power of the first, the sign and the decimal places),
//! followed by its digits in base 10,000.

use std::fmt::Write;

use agendum_store::sql::Cell;
use bytes::BufMut;

const NEGATIVE: u16 = 0x4000;
const INFINITY: u16 = 0xd000;
const NEGATIVE_INFINITY: u16 = 0xf000;

pub(crate) fn put_integer(number: i64, out: &mut Vec<u8>) {
    put_decimal(number < 0, &number.unsigned_abs().to_string(), out);
}

pub(crate) fn put_real(number: f64, out: &mut Vec<u8>) {
    if number.is_infinite() {
        let sign = if number < 0.0 { NEGATIVE_INFINITY } else { INFINITY };
        return [0, 0, sign, 0].into_iter().for_each(|field| out.put_u16(field));
    }
    // The shortest digits keep doubles in order, but only all of them tell a large one from the integers near it.
    let digits = if number.fract() == 0.0 { format!("{:.0}", number.abs()) } else { number.abs().to_string() };
    put_decimal(number < 0.0, &digits, out);
}

fn put_decimal(is_negative: bool, decimal: &str, out: &mut Vec<u8>) {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let (before, after) = (whole.len().div_ceil(4), fraction.len().div_ceil(4));
    let sign = if is_negative { NEGATIVE } else { 0 };
    let header = [(before + after) as u16, before as u16 - 1, sign, fraction.len() as u16];
    let digit = |decimals: &[u8]| decimals.iter().fold(0, |digit, decimal| digit * 10 + u16::from(decimal - b'0'));
    let whole = whole.as_bytes().rchunks(4).rev().map(digit);
    let fraction = fraction.as_bytes().chunks(4).map(|part| digit(part) * 10_u16.pow(4 - part.len() as u32));
    header.into_iter().chain(whole).chain(fraction).for_each(|field| out.put_u16(field));
}

/// An integer if it is one of 64 bits, and otherwise the nearest double.
pub(crate) fn read(raw: &[u8]) -> Option<Cell<'static>> {
    let fields: Vec<_> = raw.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
    let [_, power, sign, _, digits @ ..] = &fields[..] else { return None };
    let mut decimal = String::from(match *sign {
        INFINITY => return Some(Cell::Real(f64::INFINITY)),
        NEGATIVE_INFINITY => return Some(Cell::Real(f64::NEG_INFINITY)),
        NEGATIVE => "-0",
        _ => "0",
    });
    digits.iter().try_for_each(|digit| write!(decimal, "{digit:04}")).ok()?;
    let exponent = 4 * (i32::from(power.cast_signed()) + 1 - digits.len() as i32);
    let integer = || decimal.parse::<i64>().ok()?.checked_mul(10_i64.checked_pow(exponent.try_into().ok()?)?);
    integer().map(Cell::Integer).or_else(|| format!("{decimal}e{exponent}").parse().ok().map(Cell::Real))
}
