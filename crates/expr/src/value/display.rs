//! Values as Java's `toString` shows them.

use std::fmt::{self, Display, Formatter};

use base64::{display::Base64Display, engine::general_purpose::STANDARD};
use bigdecimal::BigDecimal;
use jiff::{Timestamp, tz::TimeZone};

use super::{Object, Value};

/// Java's `toString`, with dates in UTC and bytes in Base64.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Short(n) => n.fmt(f),
            Self::Int(n) => n.fmt(f),
            Self::Long(n) => n.fmt(f),
            Self::Double(n) => double(*n, f),
            Self::Decimal(n) => decimal(n, f),
            Self::BigInteger(n) => n.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Date(instant) => java_date(*instant, &TimeZone::UTC).fmt(f),
            Self::LocalDate(day) => day.fmt(f),
            Self::LocalDateTime(time) => time.fmt(f),
            Self::Uuid(bits) => {
                let hex = format!("{bits:032x}");
                write!(f, "{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..])
            }
            Self::Bytes(bytes) => Base64Display::new(bytes, &STANDARD).fmt(f),
            Self::List(items) => {
                f.write_str("[")?;
                items.iter().enumerate().try_for_each(|(at, item)| write!(f, "{}{item}", comma(at)))?;
                f.write_str("]")
            }
            Self::Map(map) => {
                f.write_str("{")?;
                map.iter().enumerate().try_for_each(|(at, (key, value))| write!(f, "{}{key}={value}", comma(at)))?;
                f.write_str("}")
            }
            Self::Json(json) => json.fmt(f),
            Self::Opaque(object) => object.plain().unwrap_or_else(|| object.class.clone().into()).fmt(f),
            Self::Object(object) => object.fmt(f),
        }
    }
}

impl Value {
    /// A short description for an error message.
    pub(crate) fn described(&self) -> String {
        match self {
            Self::Null | Self::Object(_) => self.to_string(),
            Self::Text(text) => format!("the string \"{:.60}\"", text.as_str()),
            Self::Bytes(_) | Self::List(_) | Self::Map(_) | Self::Json(_) => format!("a {} value", self.type_name()),
            _ => format!("the {} {self}", self.type_name()),
        }
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Execution(_) => f.write_str("an execution"),
            Self::Task(_) => f.write_str("a task"),
            Self::Facet(facet) => f.write_str(&facet.label),
            Self::Bean(name) => write!(f, "bean `{name}`"),
        }
    }
}

pub(crate) fn java_date(instant: Timestamp, zone: &TimeZone) -> String {
    instant.to_zoned_datetime(zone.clone()).strftime("%a %b %d %H:%M:%S %Z %Y").to_string()
}

fn comma(position: usize) -> &'static str {
    if position == 0 { "" } else { ", " }
}

fn double(n: f64, f: &mut Formatter<'_>) -> fmt::Result {
    if n.is_infinite() {
        return f.write_str(if n < 0.0 { "-Infinity" } else { "Infinity" });
    }
    if n == 0.0 || n.is_nan() || (1e-3..1e7).contains(&n.abs()) {
        return write!(f, "{n:?}");
    }
    let scientific = format!("{n:E}");
    f.write_str(&if scientific.contains('.') { scientific } else { scientific.replace('E', ".0E") })
}

fn decimal(n: &BigDecimal, f: &mut Formatter<'_>) -> fmt::Result {
    let scale = n.fractional_digit_count();
    let exponent = i128::from(n.digits()) - 1 - i128::from(scale);
    if scale >= 0 && exponent >= -6 {
        return n.write_plain_string(f);
    }
    let mantissa = BigDecimal::new(n.as_bigint_and_exponent().0, n.digits() as i64 - 1);
    write!(f, "{}E{exponent:+}", mantissa.to_plain_string())
}
