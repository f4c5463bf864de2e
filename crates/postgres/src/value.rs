//! Cells in PostgreSQL's binary formats.
//!
//! PostgreSQL's text cannot hold NUL. So U+0000 is stored as U+0001 U+0001, and U+0001 as U+0001 U+0002, which keeps
//! texts in their order.

use std::error::Error as StdError;

use agendum_store::sql::Cell;
use agendum_store::{Error, Result};
use bytes::{BufMut, BytesMut};
use tokio_postgres::Row;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::numeric;

const ESCAPE: char = '\u{1}';

/// In no stored text. It follows the `\` at the end of a pattern, which in SQLite fits nothing and here is an error.
const NEVER_STORED: &str = "\u{1}\u{3}";

/// The dimensions, a flag, the type of the elements, their number and the first index.
const ARRAY_HEADER: usize = 20;

type Failure = Box<dyn StdError + Send + Sync>;

/// A parameter that is ready to send. If encoding could fail in the driver, a commit would go out without it.
#[derive(Debug)]
pub(crate) struct Encoded {
    bytes: Vec<u8>,
    /// `None` for null.
    start: Option<usize>,
}

/// The values of one parameter, as an array's elements.
#[derive(Clone)]
pub(crate) struct Array(Vec<u8>);

impl Array {
    pub fn of(element: &Type) -> Self {
        let mut bytes = Vec::with_capacity(64);
        [1, 1, element.oid(), 0, 1].into_iter().for_each(|field| bytes.put_u32(field));
        Self(bytes)
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, cell: Cell<'_>, kind: &Type, is_pattern: bool) -> Result<()> {
        self.0.put_i32(-1);
        if cell == Cell::Null {
            return Ok(());
        }
        let start = self.0.len();
        let unfit = || Error::Database(format!("a value does not fit PostgreSQL's type {kind}"));
        encode(cell, kind, &mut self.0).ok_or_else(unfit)?;
        if is_pattern && self.0[start..].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            self.0.extend(NEVER_STORED.bytes());
        }
        let length = i32::try_from(self.0.len() - start).ok().filter(|&length| length < 1 << 29).ok_or_else(unfit)?;
        self.0[start - 4..start].copy_from_slice(&length.to_be_bytes());
        Ok(())
    }

    pub fn append(&mut self, more: &Self) {
        self.0.extend_from_slice(&more.0[ARRAY_HEADER..]);
    }

    pub fn whole(mut self, count: usize) -> Encoded {
        self.0[12..16].copy_from_slice(&(count as u32).to_be_bytes());
        Encoded { bytes: self.0, start: Some(0) }
    }

    /// Null if all elements are, which spares the server reading them. Most columns of most rows are empty.
    pub fn whole_or_null(self, count: usize) -> Encoded {
        let is_empty = self.0[ARRAY_HEADER..].iter().all(|&byte| byte == u8::MAX);
        if is_empty { Encoded { bytes: self.0, start: None } } else { self.whole(count) }
    }

    pub fn only_element(self) -> Encoded {
        let is_null = self.0[ARRAY_HEADER] == u8::MAX;
        Encoded { bytes: self.0, start: (!is_null).then_some(ARRAY_HEADER + 4) }
    }
}

impl Encoded {
    pub fn new(cell: Cell<'_>, kind: &Type) -> Result<Self> {
        let mut array = Array::of(kind);
        array.push(cell, kind, false).map(|()| array.only_element())
    }
}

pub(crate) fn array_of(element: &Type) -> Option<Type> {
    Some(match *element {
        Type::INT2 => Type::INT2_ARRAY,
        Type::INT4 => Type::INT4_ARRAY,
        Type::INT8 => Type::INT8_ARRAY,
        Type::NUMERIC => Type::NUMERIC_ARRAY,
        Type::TEXT => Type::TEXT_ARRAY,
        Type::BYTEA => Type::BYTEA_ARRAY,
        _ => return None,
    })
}

fn encode(cell: Cell<'_>, kind: &Type, out: &mut Vec<u8>) -> Option<()> {
    match (cell, kind) {
        (Cell::Integer(number), &Type::INT8) => out.put_i64(number),
        (Cell::Integer(number), &Type::INT4) => out.put_i32(number.try_into().ok()?),
        (Cell::Integer(number), &Type::INT2) => out.put_i16(number.try_into().ok()?),
        (Cell::Integer(number), &Type::BOOL) => out.put_u8((number != 0).into()),
        (Cell::Integer(number), &Type::NUMERIC) => numeric::put_integer(number, out),
        (Cell::Real(number), &Type::NUMERIC) => numeric::put_real(number, out),
        (Cell::Text(text), &Type::TEXT) if text.bytes().all(|byte| byte > 1) => out.put_slice(text.as_bytes()),
        (Cell::Text(text), &Type::TEXT) => {
            out.extend(text.replace(ESCAPE, "\u{1}\u{2}").replace('\0', "\u{1}\u{1}").bytes());
        }
        (Cell::Bytes(bytes), &Type::BYTEA) => out.put_slice(bytes),
        _ => return None,
    }
    Some(())
}

impl ToSql for Encoded {
    fn to_sql(&self, _: &Type, out: &mut BytesMut) -> Result<IsNull, Failure> {
        let Some(start) = self.start else { return Ok(IsNull::Yes) };
        out.put_slice(&self.bytes[start..]);
        Ok(IsNull::No)
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

/// Shows a row to `visit` as cells.
pub(crate) fn with_cells(row: &Row, visit: impl FnOnce(&[Cell<'_>]) -> Result<()>) -> Result<()> {
    let fields: Result<Vec<Field>, _> = (0..row.len()).map(|index| row.try_get(index)).collect();
    let fields = fields.map_err(|error| Error::Damaged(crate::error::causes(&error)))?;
    let cells = fields.iter().map(|field| match field {
        Field::Plain(cell) => *cell,
        Field::Unescaped(text) => Cell::Text(text),
    });
    visit(&cells.collect::<Vec<_>>())
}

enum Field<'a> {
    Plain(Cell<'a>),
    Unescaped(String),
}

impl<'a> FromSql<'a> for Field<'a> {
    fn from_sql(kind: &Type, raw: &'a [u8]) -> Result<Self, Failure> {
        Ok(Self::Plain(match *kind {
            Type::INT8 => Cell::Integer(i64::from_sql(kind, raw)?),
            Type::INT4 => Cell::Integer(i32::from_sql(kind, raw)?.into()),
            Type::INT2 => Cell::Integer(i16::from_sql(kind, raw)?.into()),
            Type::BOOL => Cell::Integer(bool::from_sql(kind, raw)?.into()),
            Type::NUMERIC => numeric::read(raw).ok_or("not a number")?,
            Type::TEXT | Type::NAME => match str::from_utf8(raw)? {
                text if text.contains(ESCAPE) => {
                    return Ok(Self::Unescaped(text.replace("\u{1}\u{1}", "\0").replace("\u{1}\u{2}", "\u{1}")));
                }
                text => Cell::Text(text),
            },
            _ => Cell::Bytes(raw),
        }))
    }

    fn from_sql_null(_: &Type) -> Result<Self, Failure> {
        Ok(Self::Plain(Cell::Null))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}
