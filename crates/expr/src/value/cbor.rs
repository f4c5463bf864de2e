//! The stored form of values.
//!
//! Null, booleans, integers, doubles, strings, bytes, lists and maps are plain CBOR; every other type has a tag.
//! Databases hold these bytes, so a tag's number and layout never change.

use std::sync::Arc;

use bigdecimal::{BigDecimal, num_bigint::BigInt};
use jiff::Timestamp;
use minicbor::{
    Decode, Decoder, Encode, Encoder,
    data::{Tag, Type},
    decode, encode,
};

use super::{Opaque, Value, too_deep};
use crate::{MAX_VALUE_DEPTH, Variables};

const SHORT: Tag = Tag::new(6);
const LONG: Tag = Tag::new(7);
/// `[scale, digits as big-endian two's complement]`
const DECIMAL: Tag = Tag::new(8);
/// Big-endian two's complement.
const BIG_INTEGER: Tag = Tag::new(9);
/// `[seconds since 1970, nanoseconds]`
const DATE: Tag = Tag::new(10);
/// ISO 8601 text.
const LOCAL_DATE: Tag = Tag::new(11);
/// ISO 8601 text.
const LOCAL_DATE_TIME: Tag = Tag::new(12);
/// JSON text.
const JSON: Tag = Tag::new(13);
/// `[class, bytes]`
const OPAQUE: Tag = Tag::new(14);
/// Sixteen bytes.
const UUID: Tag = Tag::new(37);

type Written<W> = Result<(), encode::Error<<W as encode::Write>::Error>>;

impl<C> Encode<C> for Value {
    fn encode<W: encode::Write>(&self, e: &mut Encoder<W>, _: &mut C) -> Written<W> {
        // What could not be read back is never written.
        self.storable().map_err(encode::Error::message)?;
        write(self, e)
    }
}

impl<C> Encode<C> for Variables {
    fn encode<W: encode::Write>(&self, e: &mut Encoder<W>, _: &mut C) -> Written<W> {
        self.values().try_for_each(Value::storable).map_err(encode::Error::message)?;
        write_map(self, e)
    }
}

fn write<W: encode::Write>(value: &Value, e: &mut Encoder<W>) -> Written<W> {
    match value {
        Value::Null | Value::Object(_) => e.null(),
        Value::Bool(truth) => e.bool(*truth),
        Value::Short(n) => e.tag(SHORT)?.i16(*n),
        Value::Int(n) => e.i32(*n),
        Value::Long(n) => e.tag(LONG)?.i64(*n),
        Value::Double(n) => e.f64(*n),
        Value::Decimal(n) => {
            let (digits, scale) = n.as_bigint_and_scale();
            e.tag(DECIMAL)?.array(2)?.i64(scale)?.bytes(&digits.to_signed_bytes_be())
        }
        Value::BigInteger(n) => e.tag(BIG_INTEGER)?.bytes(&n.to_signed_bytes_be()),
        Value::Text(text) => e.str(text),
        Value::Date(instant) => e.tag(DATE)?.array(2)?.i64(instant.as_second())?.i32(instant.subsec_nanosecond()),
        Value::LocalDate(day) => e.tag(LOCAL_DATE)?.str(&day.to_string()),
        Value::LocalDateTime(time) => e.tag(LOCAL_DATE_TIME)?.str(&time.to_string()),
        Value::Uuid(bits) => e.tag(UUID)?.bytes(&bits.to_be_bytes()),
        Value::Bytes(bytes) => e.bytes(bytes),
        Value::List(items) => {
            e.array(items.len() as u64)?;
            return items.iter().try_for_each(|item| write(item, e));
        }
        Value::Map(map) => return write_map(map, e),
        Value::Json(json) => e.tag(JSON)?.str(&json.to_string()),
        Value::Opaque(object) => e.tag(OPAQUE)?.array(2)?.str(&object.class)?.bytes(&object.bytes),
    }?
    .ok()
}

fn write_map<W: encode::Write>(map: &Variables, e: &mut Encoder<W>) -> Written<W> {
    e.map(map.len() as u64)?;
    map.iter().try_for_each(|(name, value)| write(value, e.str(name)?))
}

impl<'b, C> Decode<'b, C> for Value {
    fn decode(d: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        read(d, MAX_VALUE_DEPTH)
    }
}

impl<'b, C> Decode<'b, C> for Variables {
    fn decode(d: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        read_map(d, MAX_VALUE_DEPTH)
    }
}

fn read(d: &mut Decoder<'_>, levels: usize) -> Result<Value, decode::Error> {
    Ok(match d.datatype()? {
        Type::Null => d.null().map(|()| Value::Null)?,
        Type::Bool => d.bool()?.into(),
        Type::F64 => d.f64()?.into(),
        Type::String => d.str()?.into(),
        Type::Bytes => d.bytes()?.into(),
        Type::Array | Type::Map if levels == 0 => return Err(decode::Error::message(too_deep())),
        Type::Array => (0..d.array()?.unwrap_or(0)).map(|_| read(d, levels - 1)).collect::<Result<_, _>>()?,
        Type::Map => read_map(d, levels - 1)?.into(),
        Type::Tag => read_tagged(d)?,
        _ => d.i32()?.into(),
    })
}

fn read_map(d: &mut Decoder<'_>, levels: usize) -> Result<Variables, decode::Error> {
    let length = d.map()?.ok_or_else(|| decode::Error::message("a map of values has no length"))?;
    (0..length).map(|_| Ok((d.str()?, read(d, levels)?))).collect()
}

fn read_tagged(d: &mut Decoder<'_>) -> Result<Value, decode::Error> {
    let tag = d.tag()?;
    if matches!(tag, DECIMAL | DATE | OPAQUE) && d.array()? != Some(2) {
        return Err(decode::Error::message("expected a pair"));
    }
    Ok(match tag {
        SHORT => d.i16()?.into(),
        LONG => d.i64()?.into(),
        DECIMAL => {
            let scale = d.i64()?;
            BigDecimal::new(BigInt::from_signed_bytes_be(d.bytes()?), scale).into()
        }
        BIG_INTEGER => BigInt::from_signed_bytes_be(d.bytes()?).into(),
        DATE => Timestamp::new(d.i64()?, d.i32()?).map_err(decode::Error::message)?.into(),
        LOCAL_DATE => Value::LocalDate(d.str()?.parse().map_err(decode::Error::message)?),
        LOCAL_DATE_TIME => Value::LocalDateTime(d.str()?.parse().map_err(decode::Error::message)?),
        JSON => Value::Json(Arc::new(serde_json::from_str(d.str()?).map_err(decode::Error::message)?)),
        OPAQUE => Opaque { class: d.str()?.into(), bytes: d.bytes()?.into() }.into(),
        UUID => Value::Uuid(u128::from_be_bytes(d.bytes()?.try_into().map_err(decode::Error::message)?)),
        _ => return Err(decode::Error::tag_mismatch(tag)),
    })
}
