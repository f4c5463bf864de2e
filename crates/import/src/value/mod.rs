//! The values of variables, from the columns that the engines spread them over.

mod java;
mod jdk;

use std::sync::Arc;

use agendum::expr::Opaque;
use agendum::jiff::Timestamp;
use agendum::{Value, typed};

use crate::source::Row;

/// `content` is what the row's byte array holds.
pub(crate) fn of(row: &Row, content: Option<&[u8]>) -> Result<Value, String> {
    let kind = type_of(row);
    let (text, long) = (row.exact("text"), row.number::<i64>("long"));
    let instant = long.and_then(|time| Timestamp::from_millisecond(time).ok());
    let local = instant.map(|time| row.zone().to_datetime(time));
    let damaged = || format!("does not hold the {kind} that its type says");
    let json = || content.or(text.map(str::as_bytes)).map(serde_json::from_slice).transpose().map_err(|_| damaged());
    let detail = row.get("text2").unwrap_or_default();
    let value = match kind {
        "null" => None,
        "string" if detail == "!emptyString!" => Some("".into()),
        "string" => text.map(Into::into),
        "boolean" => long.map(|long| Value::Bool(long == 1)),
        "short" => long.map(|long| Value::Short(long as i16)),
        "integer" => long.map(|long| Value::Int(long as i32)),
        "long" => long.map(Value::Long),
        "double" => row.number("double").map(Value::Double),
        "bigdecimal" => {
            text.map(|text| text.parse().map(|it| Value::Decimal(Arc::new(it)))).transpose().map_err(|_| damaged())?
        }
        "biginteger" => text
            .map(|text| text.parse().map(|it| Value::BigInteger(Arc::new(it))))
            .transpose()
            .map_err(|_| damaged())?,
        "date" | "jodadatetime" => instant.map(Value::Date),
        "instant" => instant.and_then(|time| jdk::labelled(jdk::INSTANT, Value::Date(time))),
        "localdate" | "jodadate" => local.map(|local| Value::LocalDate(local.date())),
        "localdatetime" => local.map(Value::LocalDateTime),
        "uuid" => text
            .map(|text| u128::from_str_radix(&text.replace('-', ""), 16).map(Value::Uuid))
            .transpose()
            .map_err(|_| damaged())?,
        "emptyCollection" => Some(Value::List(Arc::default())),
        "bytes" => content.map(|bytes| Value::Bytes(bytes.into())),
        "file" => {
            let (media_type, encoding) = detail.split_once('#').unwrap_or((detail, ""));
            let [media_type, encoding] = [media_type, encoding].map(|it| Some(it).filter(|it| !it.is_empty()));
            Some(typed::file(text.unwrap_or_default(), media_type, encoding, content.unwrap_or_default()))
        }
        "xml" | "spin://application/xml" => content.map(|bytes| typed::xml(detail, &String::from_utf8_lossy(bytes))),
        "json" | "longJson" => json()?.map(|json| Value::Json(Arc::new(json))),
        "spin://application/json" => json()?.map(|json| typed::with_class(json, detail).into()),
        "serializable" | "longString" => {
            content.map(|bytes| serialised(bytes, row.get("text2")).ok_or_else(damaged)).transpose()?
        }
        _ => return Err(format!("is of the type `{kind}`, which only the old application can read")),
    };
    Ok(value.unwrap_or_default())
}

pub(crate) fn type_of(row: &Row) -> &str {
    row.get("var_type").or(row.get("type")).unwrap_or("null")
}

fn serialised(bytes: &[u8], class: Option<&str>) -> Option<Value> {
    java::plain(bytes).or_else(|| {
        let class = java::class(bytes).or(class.map(Into::into))?;
        Some(Value::Opaque(Arc::new(Opaque { class, bytes: bytes.into() })))
    })
}
