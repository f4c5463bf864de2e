//! Finding the jobs that a worker can lease, at a cost that does not grow with the number that wait.
//!
//! One index holds a topic's jobs by `ready` and then by rank. Those that were due when they were written share one
//! `ready`, and so lie in order of rank. Those that are leased or wait for a retry lie beyond, and cost nothing until
//! their time has come.

use std::cmp::Reverse;

use agendum_core::{FamilyId, Id, Moment};

use super::{JobQuery, Listed, Query};
use crate::sql::{Columns, Connection, params};
use crate::{Job, Position, Result};

/// The `ready` of a worker's job that does not have to wait.
pub(crate) const AT_ONCE: Moment = Moment(i64::MIN);

/// Of the jobs whose wait is over, at least this many are ranked: those that have been due longest.
const RANKED_RETURNS: u32 = 100;

/// Which jobs a worker gets first. All but the first sort the topic's jobs at each fetch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FetchOrder {
    /// The highest priority, and of those the oldest.
    #[default]
    Priority,
    PriorityThenNewest,
    Oldest,
    Newest,
}

/// A job that a worker could lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobOffer {
    pub job: Id,
    pub created: Moment,
    priority: i64,
    position: Position,
}

impl FetchOrder {
    /// Sorts in this order.
    pub fn rank(self, offer: &JobOffer) -> impl Ord + use<> {
        let priority = matches!(self, Self::Priority | Self::PriorityThenNewest).then_some(Reverse(offer.priority));
        let age = if matches!(self, Self::Priority | Self::Oldest) { offer.position.0 } else { -offer.position.0 };
        (priority, age, offer.job)
    }

    fn columns(self) -> Option<&'static str> {
        match self {
            Self::Priority => None,
            Self::PriorityThenNewest => Some("by_priority DESC, by_position DESC"),
            Self::Oldest => Some("by_position"),
            Self::Newest => Some("by_position DESC"),
        }
    }
}

impl JobQuery {
    pub(crate) fn offers(
        &self,
        connection: &dyn Connection,
        order: FetchOrder,
        now: Moment,
        limit: u32,
    ) -> Result<Vec<JobOffer>> {
        let find = |order, limit: u32| {
            let (conditions, params, variables) =
                (self.conditions.clone(), self.params.clone(), self.variables.clone());
            Query::<JobOffer> { conditions, params, variables, order, ..Query::new() }.limit(limit.into())
        };
        let mut offers = find(order.columns(), limit).and("r.ready = ?", params![AT_ONCE]).run(connection)?.items;
        let returns = find(order.columns().or(Some("by_ready")), limit.max(RANKED_RETURNS));
        offers.extend(returns.and("r.ready > ? AND r.ready <= ?", params![AT_ONCE, now]).run(connection)?);
        offers.sort_unstable_by_key(|offer| order.rank(offer));
        offers.truncate(limit as usize);
        Ok(offers)
    }
}

impl Listed for JobOffer {
    const COLUMNS: &str = "r.family, r.local AS by_local, r.created, r.priority AS by_priority, \
        r.position AS by_position, r.ready AS by_ready";
    const FROM: &str = Job::FROM;
    const AGE: &[&str] = &["by_priority DESC", "by_position", "by_local"];

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        let job = row.take::<FamilyId>()?.id(row.take()?);
        Ok(Self { job, created: row.take()?, priority: row.take()?, position: row.take()? })
    }
}
