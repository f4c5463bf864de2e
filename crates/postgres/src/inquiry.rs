//! Many queries in one round trip. Those with the same text become one statement.

use agendum_store::sql::Cell;
use agendum_store::{Error, Result};
use tokio_postgres::Row;

use crate::errand::{Answer, Call};
use crate::pending::Group;
use crate::value::with_cells;

#[derive(Default)]
pub(crate) struct Inquiry {
    groups: Vec<Group>,
    routes: Routes,
}

/// For each statement, the indexes of the queries that it stands for.
#[derive(Default)]
pub(crate) struct Routes(Vec<Vec<usize>>);

/// The rows that answer one query.
#[derive(Clone, Default)]
pub(crate) struct Found {
    rows: Vec<Row>,
    /// Whether each row begins with the number of its query.
    is_numbered: bool,
}

impl Inquiry {
    pub fn of<'a>(queries: impl IntoIterator<Item = &'a Group>) -> Self {
        let Self { mut groups, routes: Routes(mut routes) } = Self::default();
        for (index, query) in queries.into_iter().enumerate() {
            match groups.iter_mut().position(|group| group.absorb(query)) {
                Some(found) => routes[found].push(index),
                None => {
                    groups.push(query.clone());
                    routes.push(vec![index]);
                }
            }
        }
        Self { groups, routes: Routes(routes) }
    }

    pub fn into_calls(self) -> (impl Iterator<Item = Call>, Routes) {
        (self.groups.into_iter().map(Group::into_call), self.routes)
    }
}

impl Routes {
    /// Takes the answers to the inquiry's calls off the end of `answers`, and sorts their rows by query.
    pub fn sort(self, answers: &mut Vec<Answer>) -> Result<Vec<Found>> {
        let mut found = vec![Found::default(); self.0.iter().map(Vec::len).sum()];
        for (Answer { rows, .. }, indexes) in answers.drain(answers.len() - self.0.len()..).zip(self.0) {
            if let [only] = indexes[..] {
                found[only].rows = rows;
                continue;
            }
            for row in rows {
                let index = row.try_get(0).ok().and_then(|number: i32| indexes.get(number as usize - 1));
                let own = &mut found[*index.ok_or_else(|| Error::Damaged("a row has lost its number".into()))?];
                own.is_numbered = true;
                own.rows.push(row);
            }
        }
        Ok(found)
    }
}

impl Found {
    pub fn show(&self, visit: &mut dyn FnMut(&[Cell<'_>]) -> Result<()>) -> Result<()> {
        self.rows.iter().try_for_each(|row| with_cells(row, |cells| visit(&cells[self.is_numbered.into()..])))
    }
}
