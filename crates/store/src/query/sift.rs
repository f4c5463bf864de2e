//! Narrowing a query by a test that SQL cannot make.

use agendum_expr::Text;

use super::{Page, Query};

/// How many records are read at first. Each further read is twice as long.
const FIRST_BATCH: u64 = 64;

impl<R: Clone> Query<R> {
    /// The variables that its filters test.
    pub fn variable_names(&self) -> Vec<Text> {
        self.variables.iter().map(|filter| filter.name.clone()).collect()
    }

    /// Whether it filters or sorts by the reason for an ending, or by a job's error.
    pub fn reads_reasons_or_errors(&self) -> bool {
        self.order == Some("by_reason") || [".reason", ".error"].iter().any(|column| self.conditions.contains(column))
    }

    /// The same search, for all that it finds.
    pub fn unpaged(self) -> Self {
        Self { offset: 0, limit: None, counted: false, ..self }
    }

    /// Lowers its limit to this, unless that is lower already.
    pub fn at_most(self, most: u64) -> Self {
        Self { limit: Some(self.limit.map_or(most, |limit| limit.min(most))), ..self }
    }

    /// The page, and the total, that the query would have if it found these.
    pub fn page_of(&self, found: impl Iterator<Item = R>) -> Page<R> {
        let mut items: Vec<_> = found.collect();
        let total = self.counted.then_some(items.len() as u64);
        items.drain(..items.len().min(self.offset.try_into().unwrap_or(usize::MAX)));
        items.truncate(self.limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX));
        Page { items, total, cursors: Vec::new() }
    }

    /// The page, and the total, that the query would have if only the records that pass `keep` existed.
    pub fn sift<E>(
        &self,
        fetch: impl Fn(&Self) -> Result<Page<R>, E>,
        mut keep: impl FnMut(&R) -> Result<bool, E>,
    ) -> Result<Page<R>, E> {
        let wanted = self.offset..self.offset.saturating_add(self.limit.unwrap_or(u64::MAX));
        let (mut items, mut kept, mut offset, mut size) = (Vec::new(), 0, 0, FIRST_BATCH);
        let mut cursors = Vec::new();
        loop {
            let batch = fetch(&Self { offset, limit: Some(size), counted: false, ..self.clone() })?;
            let is_last = (batch.len() as u64) < size;
            let mut places = batch.cursors.into_iter();
            for (record, cursor) in batch.items.into_iter().map(|record| (record, places.next())) {
                if keep(&record)? {
                    items.extend(wanted.contains(&kept).then_some(record));
                    cursors.extend(cursor.filter(|_| wanted.contains(&kept)));
                    kept += 1;
                }
            }
            if is_last || !self.counted && kept >= wanted.end {
                return Ok(Page { items, total: self.counted.then_some(kept), cursors });
            }
            (offset, size) = (offset + size, size * 2);
        }
    }
}
