//! One row of any of the vendors' tables. A column that this vendor or version lacks is null.

use std::rc::Rc;
use std::str::FromStr;

use agendum::jiff::civil::DateTime;
use agendum::jiff::tz::TimeZone;
use agendum::{Moment, Text};
use foldhash::HashMap;

/// Columns go by their names in lower case, without the final `_`.
pub(crate) struct Row {
    pub(super) shape: Rc<Shape>,
    pub(super) cells: Vec<Option<Vec<u8>>>,
}

pub(super) struct Shape {
    pub table: &'static str,
    pub columns: HashMap<String, usize>,
    pub zone: TimeZone,
}

impl Row {
    pub fn table(&self) -> &'static str {
        self.shape.table
    }

    pub fn zone(&self) -> &TimeZone {
        &self.shape.zone
    }

    pub fn id(&self) -> &str {
        self.get("id").unwrap_or_default()
    }

    pub fn bytes(&self, column: &str) -> Option<&[u8]> {
        self.cells[*self.shape.columns.get(column)?].as_deref()
    }

    /// The text as it is, even if empty.
    pub fn exact(&self, column: &str) -> Option<&str> {
        str::from_utf8(self.bytes(column)?).ok()
    }

    /// An empty text counts as none, as it does for tenants.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.exact(column).filter(|text| !text.is_empty())
    }

    pub fn text(&self, column: &str) -> Option<Text> {
        self.get(column).map(Into::into)
    }

    pub fn number<T: FromStr>(&self, column: &str) -> Option<T> {
        self.get(column)?.parse().ok()
    }

    pub fn is(&self, column: &str) -> bool {
        matches!(self.bytes(column), Some(b"t" | b"1" | [1]))
    }

    pub fn is_suspended(&self) -> bool {
        self.get("suspension_state") == Some("2")
    }

    pub fn time(&self, column: &str) -> Option<Moment> {
        let text = self.get(column)?;
        let in_zone = || self.shape.zone.to_timestamp(text.parse::<DateTime>().ok()?).ok();
        text.parse().ok().or_else(in_zone).map(Moment::from)
    }

    /// Sorts rows in the order in which they were made, which their times are too coarse for. The engines count their
    /// ids, or take UUIDs that hold a time; Camunda puts a node's id before some.
    pub fn ordinal(&self) -> u64 {
        let id = self.id().rsplit(':').next().unwrap_or_default();
        let uuid_time = || {
            let part = |range| u64::from_str_radix(id.get(range)?, 16).ok();
            (id.len() == 36 && id.as_bytes()[14] == b'1')
                .then_some(part(15..18)? << 48 | part(9..13)? << 32 | part(0..8)?)
        };
        let counted = || self.number("transaction_order").or_else(|| self.number("sequence_counter"));
        id.parse().ok().or_else(uuid_time).or_else(counted).unwrap_or_default()
    }
}

/// Rows by the value of one column, each group oldest first.
#[derive(Default)]
pub(crate) struct Groups(HashMap<String, Vec<Row>>);

impl Groups {
    pub fn add(&mut self, mut rows: Vec<Row>, key: impl Fn(&Row) -> Option<&str>) {
        rows.sort_by_cached_key(Row::ordinal);
        for row in rows {
            if let Some(key) = key(&row) {
                self.0.entry(key.into()).or_default().push(row);
            }
        }
    }

    pub fn of(&self, key: &str) -> &[Row] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn all(&self) -> impl Iterator<Item = &Row> {
        self.0.values().flatten()
    }
}
