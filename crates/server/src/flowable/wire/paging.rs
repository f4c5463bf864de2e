//! Pages: `start`, `size`, `sort` and `order` in, and `{data, total, …}` out.

use agendum::{Page, Query, Text};
use serde_json::{Value as Json, json};

use super::Arguments;
use crate::web::{MAX_PAGE, Problem, Reply, Result};

const USUAL_SIZE: u64 = 10;

pub(in crate::flowable) struct Paging<O> {
    pub order: O,
    sort: &'static str,
    is_descending: bool,
    start: u64,
    size: u64,
}

impl<O: Copy> Paging<O> {
    /// The first of the sort keys is the default.
    pub fn new(arguments: &Arguments, sorts: &[(&'static str, O)]) -> Result<Self> {
        let number = |name| arguments.get::<i64>(name).map(|given| given.and_then(|given| u64::try_from(given).ok()));
        let wanted = arguments.text("sort")?;
        let found = sorts.iter().find(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name));
        let &(sort, order) = found.ok_or_else(|| {
            let names: Vec<_> = sorts.iter().map(|(name, _)| *name).collect();
            Problem::invalid(format_args!("`sort` must be one of {}", names.join(", ")))
        })?;
        let is_descending = match arguments.get::<Text>("order")?.as_deref() {
            None | Some("asc") => false,
            Some("desc") => true,
            Some(_) => return Err(Problem::invalid("`order` must be `asc` or `desc`")),
        };
        let (start, size) = (number("start")?.unwrap_or(0), number("size")?.unwrap_or(USUAL_SIZE).min(MAX_PAGE));
        Ok(Self { order, sort, is_descending, start, size })
    }

    /// Pages a list that is in memory and sorted upwards.
    pub fn of_sorted<T>(&self, mut all: Vec<T>, show: impl FnMut(&T) -> Result<Json>) -> Result<Reply> {
        if self.is_descending {
            all.reverse();
        }
        let page = all.iter().skip(self.start.try_into().unwrap_or(usize::MAX)).take(self.size as usize);
        Ok(self.reply(page.map(show).collect::<Result<_>>()?, all.len() as u64))
    }

    fn reply(&self, data: Vec<Json>, total: u64) -> Reply {
        let (order, size) = (if self.is_descending { "desc" } else { "asc" }, data.len());
        let mut page = json!({ "data": null, "total": total, "start": self.start, "sort": self.sort, "order": order, "size": size });
        page["data"] = data.into();
        Reply::json(&page)
    }
}

/// No order is that of age, which also stands for the order of ids.
impl<O: Copy> Paging<Option<O>> {
    /// Counts only if the page does not show where the list ends.
    pub fn of_query<R: Clone>(
        &self,
        query: Query<R>,
        order_by: fn(Query<R>, O) -> Query<R>,
        fetch: impl Fn(Query<R>) -> agendum::Result<Page<R>>,
        show: impl FnMut(&R) -> Result<Json>,
    ) -> Result<Reply> {
        let sorted = self.order.into_iter().fold(query.clone(), order_by);
        let sorted = if self.is_descending { sorted.descending() } else { sorted };
        let page = fetch(sorted.offset(self.start).limit(self.size))?;
        let total = match page.len() as u64 {
            rows if rows < self.size && (rows > 0 || self.start == 0) => self.start + rows,
            _ => fetch(query.limit(0).counted())?.total.unwrap_or_default(),
        };
        Ok(self.reply(page.iter().map(show).collect::<Result<_>>()?, total))
    }
}
