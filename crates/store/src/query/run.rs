//! Puts a query's SQL together and runs it.

use std::fmt::Write;

use super::{Cursor, Page, Phase, Query};
use crate::sql::{Columns, Connection, Param, ToCell};
use crate::{Position, Result};

/// A record that a query can list.
pub(crate) trait Listed: Sized {
    /// What [`Listed::read`] reads, then whatever else is sorted by. A column that is sorted by has an alias.
    /// Commas stand only between columns.
    const COLUMNS: &str;
    /// The tables, and a `WHERE` that conditions can be added to.
    const FROM: &str;
    /// The columns that put the oldest first.
    const AGE: &[&str] = &["by_position", "by_local"];
    /// Whether its rows outlive it, and so have a column `open`.
    const ENDS: bool = false;

    fn read(row: &mut Columns<'_>) -> Result<Self>;
}

/// Appends ` AND condition`, with its parameters numbered after the `earlier` ones.
pub(super) fn push_condition(sql: &mut String, condition: &str, earlier: usize) {
    let mut pieces = condition.split('?');
    sql.push_str(" AND ");
    sql.extend(pieces.next());
    for (number, piece) in (earlier + 1..).zip(pieces) {
        _ = write!(sql, "?{number}{piece}");
    }
}

impl<R> Query<R> {
    pub(crate) fn is_counted(&self) -> bool {
        self.counted
    }

    pub(crate) fn is_within_family(&self) -> bool {
        self.family.is_some()
    }

    /// All the conditions, and their parameters.
    pub(super) fn filters(&self, connection: &dyn Connection) -> Result<(String, Vec<Param>)> {
        let (mut conditions, mut params) = (self.conditions.clone(), self.params.clone());
        for filter in &self.variables {
            let (condition, values) = filter.condition(connection)?;
            push_condition(&mut conditions, &condition, params.len());
            params.extend(values);
        }
        Ok((conditions, params))
    }

    pub(crate) fn run(&self, connection: &dyn Connection) -> Result<Page<R>>
    where
        R: Listed,
    {
        let (mut conditions, mut params) = self.filters(connection)?;
        let (filters, uncut, aliases) = (params.len(), conditions.len(), self.sorted_by());
        if let Some(Some(cursor)) = &self.after {
            let (condition, values) = cursor.condition::<R>(&aliases, self.order.is_some(), self.descending)?;
            push_condition(&mut conditions, &condition, params.len());
            params.extend(values);
        }
        let page = [self.limit.unwrap_or(u64::MAX), self.offset].map(|n| i64::try_from(n).unwrap_or(i64::MAX));
        params.extend(page.iter().map(ToCell::param));
        let cells: Vec<_> = params.iter().map(|param: &Param| param.cell(Position::default())).collect();

        let (mut order, limit, offset) = (String::new(), cells.len() - 1, cells.len());
        self.push_order(&mut order, &aliases);
        let mut parts = self.parts(R::COLUMNS, &conditions);
        if parts.len() > 1 {
            // PostgreSQL would sort both parts whole, unless each is told how much of it can be needed.
            let needed = format!("least(?{limit}::bigint::numeric + ?{offset}::bigint, {})::bigint", i64::MAX);
            parts.iter_mut().for_each(|part| *part = format!("/*+ ( */ {part} /*+ {order} LIMIT {needed}) */"));
        }
        let sql = format!("{}{order} LIMIT ?{limit} OFFSET ?{offset}", parts.join(" UNION ALL "));
        let mut cursors = Vec::new();
        let items = connection.all(&sql, &cells, |row| {
            cursors.extend(self.after.as_ref().map(|_| Cursor::of::<R>(row.rest(), &aliases)));
            R::read(row)
        })?;

        let count = || {
            connection.all(&self.select("count(*)", &conditions[..uncut]), &cells[..filters], |row| row.take::<u64>())
        };
        let total = self.counted.then(count).transpose()?.map(|counts| counts.iter().sum());
        Ok(Page { items, total, cursors })
    }

    pub(super) fn select(&self, columns: &str, conditions: &str) -> String
    where
        R: Listed,
    {
        self.parts(columns, conditions).join(" UNION ALL ")
    }

    /// Open and ended rows lie apart in every index, so asking for both merges two ordered lists.
    fn parts(&self, columns: &str, conditions: &str) -> Vec<String>
    where
        R: Listed,
    {
        // PostgreSQL's indexes by age serve only the queries that ask for them so.
        let by_age = if R::ENDS && self.family.is_none() { " /*+ AND r.position > 0 */" } else { "" };
        let part = |phase| ["SELECT ", columns, " FROM ", R::FROM, phase, by_age, conditions].concat();
        match self.phase.unwrap_or_default() {
            _ if !R::ENDS => vec![part("")],
            Phase::Open => vec![part(" AND r.open = 1")],
            Phase::Ended => vec![part(" AND r.open = 0")],
            Phase::Any => vec![part(" AND r.open = 1"), part(" AND r.open = 0")],
        }
    }

    fn sorted_by(&self) -> Vec<&'static str>
    where
        R: Listed,
    {
        let age = if self.family.is_some() { &["by_local"] } else { R::AGE };
        self.order.iter().chain(age).copied().collect()
    }

    fn push_order(&self, sql: &mut String, aliases: &[&str]) {
        let direction = if self.descending { " DESC" } else { "" };
        sql.push_str(" ORDER BY ");
        for (index, &alias) in aliases.iter().enumerate() {
            sql.extend([alias, direction, if index == 0 && self.order.is_some() { " NULLS LAST," } else { "," }]);
        }
        sql.pop();
    }
}
