//! Columns that line up, whatever script their text is in.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::plain::one_line;

/// A cell wider than this pushes the rest of its own row aside, and not its whole column.
const WIDEST_COLUMN: usize = 60;

/// Rows under headings. A column that has nothing in it is left out.
pub struct Table<const COLUMNS: usize> {
    headings: [String; COLUMNS],
    rows: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(headings: [&str; COLUMNS], rows: impl IntoIterator<Item = [String; COLUMNS]>) -> Self {
        let rows = rows.into_iter().map(|row| row.map(|cell| one_line(&cell))).collect();
        Self { headings: headings.map(str::to_owned), rows }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The table, or a sentence in its place if it has no rows.
    pub fn or(&self, if_empty: &str) -> String {
        if self.is_empty() { if_empty.into() } else { self.to_string() }
    }

    fn lines(&self) -> impl Iterator<Item = &[String; COLUMNS]> {
        std::iter::once(&self.headings).chain(&self.rows)
    }

    fn width(&self, column: usize) -> usize {
        let widths = self.lines().map(|line| line[column].width());
        widths.filter(|width| *width <= WIDEST_COLUMN).max().unwrap_or(0)
    }
}

impl<const COLUMNS: usize> Display for Table<COLUMNS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_use = (0..COLUMNS).filter(|&column| self.rows.iter().any(|row| !row[column].is_empty()));
        let columns: Vec<_> = in_use.map(|column| (column, self.width(column))).collect();
        let lines = self.lines().map(|line| {
            let cells: Vec<_> = columns.iter().map(|&(column, width)| padded(&line[column], width)).collect();
            cells.join("  ").trim_end().to_owned()
        });
        formatter.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A cell for something that may be absent.
pub fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
