//! `Math`

use super::Answer;
use crate::{
    Value,
    eval::{Item, Machine},
    number::{self, Arithmetic, Width},
};

pub(super) fn call(machine: &mut Machine<'_>, method: &str, arguments: &[Item]) -> Answer {
    let (a, b) = match arguments {
        [n] if method == "abs" => return machine.try_call(n, method, &[]),
        [n] => return Ok(of_double(method, number::double(n.scalar()?)?)),
        [a, b] => (a.scalar()?, b.scalar()?),
        _ => return Ok(None),
    };
    let Some(width) = Width::common(a, b) else { return Ok(None) };
    let result = match method {
        "max" => width.cast(if width.compare(a, b)?.is_ge() { a } else { b })?,
        "min" => width.cast(if width.compare(a, b)?.is_le() { a } else { b })?,
        "pow" => number::double(a)?.powf(number::double(b)?).into(),
        "floorMod" | "floorDiv" if width <= Width::Long => {
            let remainder = number::long(&width.apply(Arithmetic::Remainder, a, b)?)?;
            let (a, b) = (number::long(a)?, number::long(b)?);
            let was_rounded_up = i64::from(remainder != 0 && (remainder < 0) != (b < 0));
            let n =
                if method == "floorMod" { remainder + b * was_rounded_up } else { a.wrapping_div(b) - was_rounded_up };
            width.cast(&Value::Long(n))?
        }
        _ => return Ok(None),
    };
    machine.number(result).map(Some)
}

fn of_double(method: &str, n: f64) -> Option<Item> {
    Some(Item::from(match method {
        "round" => return Some(round(n).into()),
        "floor" => n.floor(),
        "ceil" => n.ceil(),
        "rint" => n.round_ties_even(),
        "sqrt" => n.sqrt(),
        "cbrt" => n.cbrt(),
        "exp" => n.exp(),
        "log" => n.ln(),
        "log10" => n.log10(),
        "sin" => n.sin(),
        "cos" => n.cos(),
        "tan" => n.tan(),
        "signum" if n == 0.0 => n,
        "signum" => n.signum(),
        _ => return None,
    }))
}

/// Java rounds a half towards positive infinity.
pub(super) fn round(n: f64) -> i64 {
    (n + 0.5).floor() as i64
}
