//! What the JDK's scalars, lists, sets and maps write when they are serialised.

use std::sync::Arc;

use agendum::expr::Opaque;
use agendum::jiff::{Timestamp, civil};
use agendum::{Text, Value, Variables};
use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::{BigInt, Sign};

pub(super) const INSTANT: &str = "java.time.Instant";

/// All that an object's classes wrote.
#[derive(Default)]
pub(super) struct Parts {
    pub fields: Variables,
    pub data: Vec<u8>,
    pub objects: Vec<Value>,
}

impl Parts {
    pub fn into_value(self, class: &str) -> Option<Value> {
        let Self { fields, data, mut objects } = self;
        let field = |name: &str| fields.get(name).cloned();
        let number = |name: &str| fields.get(name)?.as_i64();
        let items = |name: &str| fields.get(name)?.items();
        let set = |items| labelled("java.util.LinkedHashSet", list(items));
        match class.strip_prefix("java.")? {
            "lang.Boolean" | "lang.Short" | "lang.Integer" | "lang.Long" | "lang.Double" => field("value"),
            "lang.Byte" | "lang.Character" | "lang.Float" => labelled(class, field("value")?),
            "math.BigInteger" if let Value::Bytes(digits) = field("magnitude")? => {
                let sign = if number("signum")? < 0 { Sign::Minus } else { Sign::Plus };
                Some(Value::BigInteger(Arc::new(BigInt::from_bytes_be(sign, &digits))))
            }
            "math.BigDecimal" if let Value::BigInteger(digits) = field("intVal")? => {
                let scale = number("scale").filter(|scale| scale.unsigned_abs() <= 10_000)?;
                Some(Value::Decimal(Arc::new(BigDecimal::new((*digits).clone(), scale))))
            }
            "util.Date" => Timestamp::from_millisecond(i64::from_be_bytes(data.try_into().ok()?)).ok().map(Value::Date),
            "util.UUID" => {
                let half = |name| number(name).map(|bits| u128::from(bits as u64));
                Some(Value::Uuid(half("mostSigBits")? << 64 | half("leastSigBits")?))
            }
            "time.Ser" => temporal(&data),
            "util.ArrayList" | "util.concurrent.CopyOnWriteArrayList" => Some(list(objects)),
            "util.LinkedList" | "util.HashSet" | "util.LinkedHashSet" => labelled(class, list(objects)),
            // The first is its comparator.
            "util.TreeSet" if objects.first()?.is_null() => labelled(class, list(objects.split_off(1))),
            "util.Vector" => {
                labelled(class, list(items("elementData")?.get(..number("elementCount")? as usize)?.into()))
            }
            "util.Arrays$ArrayList" => items("a").map(Value::List),
            "util.Collections$EmptyList" => Some(list(Vec::new())),
            "util.Collections$EmptySet" => set(Vec::new()),
            "util.Collections$SingletonList" => Some(list(vec![field("element")?])),
            "util.Collections$SingletonSet" => set(vec![field("element")?]),
            "util.Collections$UnmodifiableList" | "util.Collections$UnmodifiableSet" => field("c"),
            "util.HashMap" | "util.LinkedHashMap" => map(objects),
            "util.TreeMap" if field("comparator")?.is_null() => labelled(class, map(objects)?),
            "util.Hashtable" => labelled(class, map(objects)?),
            "util.Collections$EmptyMap" => map(Vec::new()),
            "util.Collections$SingletonMap" => map(vec![field("k")?, field("v")?]),
            "util.Collections$UnmodifiableMap" => field("m"),
            // What `Set.of`, `Map.of` and `List.of` write.
            "util.CollSer" => match number("tag")? & 0xff {
                2 => set(objects),
                3 => map(objects),
                _ => Some(list(objects)),
            },
            _ => None,
        }
    }
}

/// A value that the engine can work with, and that goes back to Java as this class.
pub(super) fn labelled(class: &str, plain: Value) -> Option<Value> {
    Opaque::labelled(class, &plain).map(Into::into)
}

pub(super) fn list(items: Vec<Value>) -> Value {
    Value::List(Arc::new(items))
}

fn map(keys_and_values: Vec<Value>) -> Option<Value> {
    let entry = |pair: &[Value]| Some((Text::from(pair[0].as_str()?), pair.get(1)?.clone()));
    keys_and_values.chunks(2).map(entry).collect::<Option<Variables>>().map(|map| Value::Map(Arc::new(map)))
}

/// The classes of `java.time` share one form, whose first byte says which it is.
fn temporal(data: &[u8]) -> Option<Value> {
    let date = |[a, b, c, d, month, day]: [u8; 6]| {
        civil::Date::new(i32::from_be_bytes([a, b, c, d]).try_into().ok()?, month as i8, day as i8).ok()
    };
    match data.split_first()? {
        (2, instant) => {
            let (seconds, nanos) = instant.split_first_chunk()?;
            let time = Timestamp::new(i64::from_be_bytes(*seconds), i32::from_be_bytes(nanos.try_into().ok()?)).ok()?;
            labelled(INSTANT, Value::Date(Timestamp::from_millisecond(time.as_millisecond()).ok()?))
        }
        (3, day) => date(day.try_into().ok()?).map(Value::LocalDate),
        (5, both) => {
            let (day, time) = both.split_first_chunk()?;
            Some(Value::LocalDateTime(date(*day)?.to_datetime(time_of_day(time)?)))
        }
        _ => None,
    }
}

/// Final zeros are left out, and the last part before them is inverted to say so.
fn time_of_day(data: &[u8]) -> Option<civil::Time> {
    let (hour, minute, second, nanos) = match *data {
        [hour] => (!hour, 0, 0, 0),
        [hour, minute] => (hour, !minute, 0, 0),
        [hour, minute, second] => (hour, minute, !second, 0),
        [hour, minute, second, a, b, c, d] => (hour, minute, second, i32::from_be_bytes([a, b, c, d])),
        _ => return None,
    };
    civil::Time::new(hour as i8, minute as i8, second as i8, nanos).ok()
}
