//! Queries whose matches are too many to hold at once.

use agendum_expr::Text;
use agendum_expr::Time;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{JobQuery, Listed, Page, Query};
use crate::sql::Connection;
use crate::{Job, Position, Result};

/// The incidents that have one cause, at one node of one process.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct IncidentGroup {
    /// The code of their errors, such as `handler-failed`, `no-flow-matched` or `no-approver`.
    pub cause: Option<Text>,
    /// The key of the process.
    pub process: Text,
    /// The id of the node whose job failed.
    pub node: Text,
    pub count: u64,
    /// The error of one of them.
    pub error: Option<Text>,
    /// When the first of them became an incident, and the last.
    #[schemars(with = "Time")]
    pub first: Timestamp,
    #[schemars(with = "Time")]
    pub last: Timestamp,
}

impl<R: Clone> Query<R> {
    /// Hands over all that it finds, `size` at a time. A late page costs no more than the first.
    pub fn in_pages<E>(
        &self,
        size: u64,
        fetch: impl Fn(Self) -> Result<Page<R>, E>,
        mut take: impl FnMut(Vec<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut rest = Self { counted: false, after: Some(self.after.clone().flatten()), ..self.clone() };
        loop {
            let Page { items, mut cursors, .. } = fetch(rest.clone().at_most(size))?;
            let count = items.len() as u64;
            take(items)?;
            if count < size {
                return Ok(());
            }
            rest = Self { offset: 0, limit: rest.limit.map(|limit| limit - count), ..rest.after(cursors.pop()) };
        }
    }
}

impl JobQuery {
    /// The largest group first.
    pub(crate) fn incident_groups(&self, connection: &dyn Connection) -> Result<Vec<IncidentGroup>> {
        let (conditions, params) = self.clone().incidents().filters(connection)?;
        let columns = "r.cause, i.process, r.node, count(*), min(r.error), min(r.changed), max(r.changed)";
        let sql = format!("SELECT {columns} FROM {}{conditions} GROUP BY 1, 2, 3 ORDER BY 4 DESC, 2, 3, 1", Job::FROM);
        let cells: Vec<_> = params.iter().map(|param| param.cell(Position::default())).collect();
        connection.all(&sql, &cells, |row| {
            Ok(IncidentGroup {
                cause: row.take()?,
                process: row.take()?,
                node: row.take()?,
                count: row.take()?,
                error: row.take()?,
                first: row.take()?,
                last: row.take()?,
            })
        })
    }
}
