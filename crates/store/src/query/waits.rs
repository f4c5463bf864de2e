//! Queries for jobs and subscriptions.

use agendum_core::{FamilyId, Id};
use agendum_expr::Text;
use jiff::Timestamp;

use super::{InFamily, Listed, Query};
use crate::sql::{Columns, params};
use crate::{Job, JobKind, Result, Subscription, SubscriptionKind};

/// A search for the jobs of instances, incidents among them.
pub type JobQuery = Query<Job>;

/// What jobs can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobOrder {
    Due,
    Priority,
}

impl InFamily for Job {}

impl JobQuery {
    /// Of this instance, and not of those that it called.
    pub fn instance(self, instance: Id) -> Self {
        self.of_instance(instance)
    }

    /// At the node with this id.
    pub fn node(self, node: impl Into<Text>) -> Self {
        self.and_text("r.node = ?", node)
    }

    /// Of this kind.
    pub fn kind(self, kind: JobKind) -> Self {
        self.and("r.kind = ?", params![kind])
    }

    /// For workers on this topic.
    pub fn topic(self, topic: impl Into<Text>) -> Self {
        self.and_text("r.topic = ?", topic)
    }

    /// Those that have used up their attempts.
    pub fn incidents(self) -> Self {
        self.and("r.attempts_left = 0", [])
    }

    /// Those that have attempts left.
    pub fn pending(self) -> Self {
        self.and("r.attempts_left > 0", [])
    }

    /// Due at this time or earlier.
    pub fn due_by(self, time: Timestamp) -> Self {
        self.and("r.due <= ?", params![time])
    }

    /// Sorts by this, and then by age.
    pub fn order_by(self, order: JobOrder) -> Self {
        let column = match order {
            JobOrder::Due => "by_due",
            JobOrder::Priority => "by_priority",
        };
        Self { order: Some(column), ..self }
    }
}

impl Listed for Job {
    const COLUMNS: &str = "r.family, r.local AS by_local, r.instance, \
        i.process, i.tenant, i.suspended, r.node, r.kind, r.topic, \
        r.due AS by_due, r.priority AS by_priority, r.attempts_left, r.failures, r.error, r.worker, \
        r.position AS by_position";
    const FROM: &str = "jobs r CROSS JOIN instances i WHERE i.family = r.family AND i.local = r.instance";

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        let family: FamilyId = row.take()?;
        Ok(Self {
            id: family.id(row.take()?),
            instance: family.id(row.take()?),
            process: row.take()?,
            tenant: row.take_tenant()?,
            suspended: row.take()?,
            node: row.take()?,
            kind: row.take()?,
            topic: row.take()?,
            due: row.take()?,
            priority: row.take()?,
            attempts_left: row.take()?,
            failures: row.take()?,
            error: row.take()?,
            worker: row.take()?,
        })
    }
}

/// A search for the messages, signals and conditions that instances wait for.
pub type SubscriptionQuery = Query<Subscription>;

impl InFamily for Subscription {}

impl SubscriptionQuery {
    /// Of this instance, and not of those that it called.
    pub fn instance(self, instance: Id) -> Self {
        self.of_instance(instance)
    }

    /// At the catching node with this id.
    pub fn node(self, node: impl Into<Text>) -> Self {
        self.and_text("r.node = ?", node)
    }

    /// Of this kind.
    pub fn kind(self, kind: SubscriptionKind) -> Self {
        self.and("r.kind = ?", params![kind])
    }

    /// To the message with this name.
    pub fn message(self, name: impl Into<Text>) -> Self {
        self.kind(SubscriptionKind::Message).and_text("r.name = ?", name)
    }

    /// To the signal with this name, from anywhere in the tenant.
    pub fn signal(self, name: impl Into<Text>) -> Self {
        self.kind(SubscriptionKind::Signal).and_text("r.name = ?", name)
    }
}

impl Listed for Subscription {
    const COLUMNS: &str = "r.family, r.local AS by_local, r.instance, r.token, \
        i.process, i.business_key, i.tenant, i.suspended, r.node, r.kind, \
        r.name, r.position AS by_position";
    const FROM: &str = "subscriptions r CROSS JOIN instances i WHERE i.family = r.family AND i.local = r.instance";

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        let family: FamilyId = row.take()?;
        Ok(Self {
            id: family.id(row.take()?),
            instance: family.id(row.take()?),
            token: family.id(row.take()?),
            process: row.take()?,
            business_key: row.take()?,
            tenant: row.take_tenant()?,
            suspended: row.take()?,
            node: row.take()?,
            kind: row.take()?,
            name: row.take()?,
        })
    }
}
