//! Paging by the sort keys of the last record seen, so that a late page costs no more than the first.

use std::fmt;
use std::str::FromStr;

use agendum_expr::Text;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};

use super::{Listed, Query};
use crate::sql::{Cell, Param};
use crate::{Error, Result};

/// A record's place in a sorted list. It stays good when records come and go, that one included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor(Vec<(Text, Key)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Key {
    Integer(i64),
    Text(Text),
    Null,
}

impl<R> Query<R> {
    /// Gives each record's [cursor](super::Page::cursors), and begins just after the one given. That must come from
    /// a query with the same order.
    pub fn after(self, cursor: Option<Cursor>) -> Self {
        Self { after: Some(cursor), ..self }
    }
}

impl Cursor {
    /// From a row that has all of [`Listed::COLUMNS`].
    pub(super) fn of<R: Listed>(row: &[Cell], aliases: &[&'static str]) -> Self {
        let key = |alias| match column::<R>(alias).and_then(|(index, _)| row.get(index)) {
            Some(Cell::Integer(number)) => Key::Integer(*number),
            Some(Cell::Text(text)) => Key::Text((*text).into()),
            _ => Key::Null,
        };
        Self(aliases.iter().map(|&alias| (Text::from_static(alias), key(alias))).collect())
    }

    /// The test of whether a row comes later. Only the first column can hold null.
    pub(super) fn condition<R: Listed>(
        &self,
        aliases: &[&str],
        may_be_unset: bool,
        descending: bool,
    ) -> Result<(String, Vec<Param>)> {
        let columns: Vec<_> = aliases.iter().filter_map(|alias| Some(column::<R>(alias)?.1)).collect();
        if columns.len() != self.0.len() || self.0.iter().zip(aliases).any(|((own, _), alias)| own != alias) {
            return Err(Error::ForeignCursor);
        }
        let later = |from: usize| {
            let (places, sign) = (vec!["?"; columns.len() - from].join(", "), if descending { '<' } else { '>' });
            format!("({}) {sign} ({places})", columns[from..].join(", "))
        };
        let params = |from: usize| self.0[from..].iter().map(|(_, key)| key.param()).collect();
        Ok(match &self.0[0].1 {
            _ if !may_be_unset => (later(0), params(0)),
            Key::Null => (format!("{} IS NULL AND {}", columns[0], later(1)), params(1)),
            _ => (format!("({} OR {} IS NULL)", later(0), columns[0]), params(0)),
        })
    }
}

impl Key {
    fn param(&self) -> Param {
        match self {
            Self::Integer(number) => Param::Plain(Cell::Integer(*number)),
            Self::Text(text) => Param::Text(text.clone()),
            Self::Null => Param::Plain(Cell::Null),
        }
    }
}

/// The place and the expression of the column with this alias.
fn column<R: Listed>(alias: &str) -> Option<(usize, &'static str)> {
    let expression = |column: &'static str| column.trim().strip_suffix(alias)?.strip_suffix(" AS ");
    R::COLUMNS.split(',').enumerate().find_map(|(index, column)| Some((index, expression(column)?)))
}

impl fmt::Display for Cursor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&BASE64.encode(serde_json::to_vec(self).map_err(|_| fmt::Error)?))
    }
}

impl FromStr for Cursor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        BASE64.decode(text).ok().and_then(|json| serde_json::from_slice(&json).ok()).ok_or(Error::ForeignCursor)
    }
}
