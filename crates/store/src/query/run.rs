//! Puts a query's SQL together and runs it.

use std::fmt::Write;

use super::{Cursor, Page, Phase, Query, Way};
use crate::limits::require_runnable;
use crate::sql::{Columns, Connection, Param, ToCell};
use crate::{Position, Result};

/// A record that a query can list.
pub(crate) trait Listed: Sized {
    /// What [`Listed::read`] reads, then whatever else is sorted by. A column that is sorted by has an alias.
    /// Commas stand only between columns.
    const COLUMNS: &str;
    /// The tables, and a `WHERE` that conditions can be added to.
    const FROM: &str;
    /// The same without the instance `i`, for counting where no condition needs that.
    const ALONE: &str = Self::FROM;
    /// The aliases that are sorted by, have an index and never hold null.
    const ALWAYS_SET: &[&str] = &[];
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
        require_runnable(&params, self.variables.len())?;
        Ok((conditions, params))
    }

    pub(crate) fn run(&self, connection: &dyn Connection) -> Result<Page<R>>
    where
        R: Listed,
    {
        let (mut conditions, mut params) = self.filters(connection)?;
        let (filters, uncut, aliases) = (params.len(), conditions.len(), self.sorted_by());
        params.extend(self.ways().iter().flat_map(Way::params));
        let unpaged = params.len();
        if let Some(Some(cursor)) = &self.after {
            let (condition, values) = cursor.condition::<R>(&aliases, self.sorts_by_unset(), self.descending)?;
            push_condition(&mut conditions, &condition, params.len());
            params.extend(values);
        }
        let page = [self.limit.unwrap_or(u64::MAX), self.offset].map(|n| i64::try_from(n).unwrap_or(i64::MAX));
        params.extend(page.iter().map(ToCell::param));
        let cells: Vec<_> = params.iter().map(|param: &Param| param.cell(Position::default())).collect();

        let (mut order, limit, offset) = (String::new(), cells.len() - 1, cells.len());
        self.push_order(&mut order, &aliases);
        let mut parts = self.parts(R::COLUMNS, R::FROM, &conditions, filters);
        if parts.len() > 1 {
            // PostgreSQL would sort the parts whole, unless each is told how much of it can be needed.
            let needed = format!("least(?{limit}::bigint::numeric + ?{offset}::bigint, {})::bigint", i64::MAX);
            parts.iter_mut().for_each(|part| *part = format!("/*+ ( */ {part} /*+ {order} LIMIT {needed}) */"));
        }
        // Two ways may lead to one task.
        let union = if self.ways().is_empty() { " UNION ALL " } else { " UNION " };
        let sql = format!("{}{order} LIMIT ?{limit} OFFSET ?{offset}", parts.join(union));
        let mut cursors = Vec::new();
        let items = connection.all(&sql, &cells, |row| {
            cursors.extend(self.after.as_ref().map(|_| Cursor::of::<R>(row.rest(), &aliases)));
            R::read(row)
        })?;

        let count = || connection.all(&self.count(&conditions[..uncut], filters), &cells[..unpaged], |row| row.take());
        let total = self.counted.then(count).transpose()?.map(|counts: Vec<u64>| counts.iter().sum());
        Ok(Page { items, total, cursors })
    }

    /// A statement whose rows add up to the total.
    fn count(&self, conditions: &str, params: usize) -> String
    where
        R: Listed,
    {
        let from = if conditions.contains("i.") { R::FROM } else { R::ALONE };
        if self.ways().len() <= 1 {
            return self.parts("count(*)", from, conditions, params).join(" UNION ALL ");
        }
        let found = self.parts("r.family, r.local", from, conditions, params).join(" UNION ");
        format!("SELECT count(*) FROM ({found}) AS found")
    }

    fn ways(&self) -> &[Way] {
        if self.is_narrow { &[] } else { &self.ways }
    }

    /// Open and ended rows lie apart in every index, so asking for both merges two ordered lists. The conditions have
    /// this many parameters before those of the ways.
    fn parts(&self, columns: &str, from: &str, conditions: &str, mut params: usize) -> Vec<String>
    where
        R: Listed,
    {
        // PostgreSQL's indexes by age serve only the queries that ask for them so.
        let is_wide = self.family.is_none() && self.ways.is_empty();
        let by_age = if R::ENDS && is_wide { " /*+ AND r.position > 0 */" } else { "" };
        let part = |phase| ["SELECT ", columns, " FROM ", from, phase, by_age, conditions].concat();
        let lead = |way: &Way| {
            let earlier = params;
            params += way.params().count();
            way.lead(&part(if self.phase == Some(Phase::Ended) { " AND FALSE" } else { "" }), earlier)
        };
        match self.phase.unwrap_or_default() {
            _ if !self.ways().is_empty() => self.ways().iter().map(lead).collect(),
            _ if !R::ENDS => vec![part("")],
            Phase::Open => vec![part(" AND r.open = 1")],
            Phase::Ended => vec![part(" AND r.open = 0")],
            Phase::Any => vec![part(" AND r.open = 1"), part(" AND r.open = 0")],
        }
    }

    /// Whether some records may lack what is sorted by. If none can, an index serves both directions and any cursor.
    fn sorts_by_unset(&self) -> bool
    where
        R: Listed,
    {
        let is_set = |alias| R::ALWAYS_SET.contains(&alias) || alias == "by_ended" && self.phase == Some(Phase::Ended);
        self.order.is_some_and(|alias| !is_set(alias))
    }

    fn sorted_by(&self) -> Vec<&'static str>
    where
        R: Listed,
    {
        let age = if self.family.is_some() { &["by_local"] } else { R::AGE };
        self.order.iter().chain(age).copied().collect()
    }

    fn push_order(&self, sql: &mut String, aliases: &[&str])
    where
        R: Listed,
    {
        let direction = if self.descending { " DESC" } else { "" };
        let nulls = match self.order {
            None => "",
            // As in the indexes.
            Some(_) if !self.descending && !self.sorts_by_unset() => " NULLS FIRST",
            Some(_) => " NULLS LAST",
        };
        sql.push_str(" ORDER BY ");
        for (index, &alias) in aliases.iter().enumerate() {
            sql.extend([alias, direction, if index == 0 { nulls } else { "" }, ","]);
        }
        sql.pop();
    }
}
