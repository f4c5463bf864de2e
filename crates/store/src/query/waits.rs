//! Queries for jobs and subscriptions.

use agendum_core::{FamilyId, Id};
use agendum_expr::Text;
use jiff::Timestamp;

use super::tasks::places;
use super::{InFamily, Listed, Query};
use crate::sql::{Columns, ToCell, params};
use crate::{Job, JobKind, Result, Subscription, SubscriptionKind};

/// A search for the jobs of instances, incidents among them.
pub type JobQuery = Query<Job>;

/// What jobs can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobOrder {
    Due,
    Priority,
    Created,
    Attempts,
    Topic,
    Changed,
    Instance,
    Definition,
    Process,
    Tenant,
}

const IS_LEASED: &str = "(r.runner IS NOT NULL OR r.worker IS NOT NULL) AND coalesce(r.ready, r.due) > ?";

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

    /// Of any of these kinds.
    pub fn kinds(self, kinds: &[JobKind]) -> Self {
        self.and(&format!("r.kind IN ({})", places(kinds.len())), kinds.iter().map(ToCell::param))
    }

    /// Of this token.
    pub fn token(self, token: Id) -> Self {
        self.of_token(token)
    }

    /// Those that an engine has leased to run, or that a worker holds, at that time.
    pub fn leased_at(self, now: Timestamp) -> Self {
        self.and(IS_LEASED, params![now])
    }

    /// Those that nobody holds at that time.
    pub fn free_at(self, now: Timestamp) -> Self {
        self.and(&format!("({IS_LEASED}) IS NOT TRUE"), params![now])
    }

    /// For workers on this topic.
    pub fn topic(self, topic: impl Into<Text>) -> Self {
        self.and_text("r.topic = ?", topic)
    }

    /// Those that have used up their attempts.
    pub fn incidents(self) -> Self {
        self.and("r.attempts_left = 0", [])
    }

    /// Those whose last failure had this code.
    pub fn cause(self, code: impl Into<Text>) -> Self {
        self.and_text("r.cause = ?", code)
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
            JobOrder::Created => "by_created",
            JobOrder::Topic => "by_topic",
            JobOrder::Changed => "by_changed",
            JobOrder::Attempts => "by_attempts",
            JobOrder::Instance => "by_family",
            JobOrder::Definition => "by_definition",
            JobOrder::Process => "by_process",
            JobOrder::Tenant => "by_tenant",
        };
        Self { order: Some(column), ..self }
    }
}

impl Listed for Job {
    const COLUMNS: &str = "r.family AS by_family, r.local AS by_local, r.instance, r.token, \
        i.definition AS by_definition, i.process AS by_process, i.tenant AS by_tenant, i.suspended, r.node, r.kind, \
        r.topic AS by_topic, r.created AS by_created, r.due AS by_due, r.priority AS by_priority, \
        r.attempts_left AS by_attempts, r.failures, r.cause, r.error, r.worker, \
        r.account, r.own_attempts, r.details, r.visit, r.changed AS by_changed, i.business_key, \
        r.position AS by_position";
    const FROM: &str = "jobs r CROSS JOIN instances i WHERE i.family = r.family AND i.local = r.instance";
    const ALONE: &str = "jobs r WHERE TRUE";
    const ALWAYS_SET: &[&str] = &["by_due"];

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        let family: FamilyId = row.take()?;
        Ok(Self {
            id: family.id(row.take()?),
            instance: family.id(row.take()?),
            token: family.id(row.take()?),
            definition: row.take()?,
            process: row.take()?,
            tenant: row.take_tenant()?,
            suspended: row.take()?,
            node: row.take()?,
            kind: row.take()?,
            topic: row.take()?,
            created: row.take()?,
            due: row.take()?,
            priority: row.take()?,
            attempts_left: row.take()?,
            failures: row.take()?,
            cause: row.take()?,
            error: row.take()?,
            worker: row.take()?,
            account: row.take()?,
            has_own_attempts: row.take()?,
            details: row.take()?,
            visit: row.take::<Option<_>>()?.map(|visit| family.id(visit)),
            changed: row.take()?,
            business_key: row.take()?,
        })
    }
}

/// A search for the messages, signals and conditions that instances wait for.
pub type SubscriptionQuery = Query<Subscription>;

/// What subscriptions can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubscriptionOrder {
    Instance,
    Definition,
    Tenant,
}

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

    /// Of any of these kinds.
    pub fn kinds(self, kinds: &[SubscriptionKind]) -> Self {
        self.and(&format!("r.kind IN ({})", places(kinds.len())), kinds.iter().map(ToCell::param))
    }

    /// Of this token.
    pub fn token(self, token: Id) -> Self {
        self.of_token(token)
    }

    /// Sorts by this, and then by age.
    pub fn order_by(self, order: SubscriptionOrder) -> Self {
        let column = match order {
            SubscriptionOrder::Instance => "by_family",
            SubscriptionOrder::Definition => "by_definition",
            SubscriptionOrder::Tenant => "by_tenant",
        };
        Self { order: Some(column), ..self }
    }
}

impl Listed for Subscription {
    const COLUMNS: &str = "r.family AS by_family, r.local AS by_local, r.instance, r.token, \
        i.definition AS by_definition, i.process, i.business_key, i.tenant AS by_tenant, i.suspended, r.node, r.kind, \
        r.name, r.created, r.position AS by_position";
    const FROM: &str = "subscriptions r CROSS JOIN instances i WHERE i.family = r.family AND i.local = r.instance";
    const ALONE: &str = "subscriptions r WHERE TRUE";

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        let family: FamilyId = row.take()?;
        Ok(Self {
            id: family.id(row.take()?),
            instance: family.id(row.take()?),
            token: family.id(row.take()?),
            definition: row.take()?,
            process: row.take()?,
            business_key: row.take()?,
            tenant: row.take_tenant()?,
            suspended: row.take()?,
            node: row.take()?,
            kind: row.take()?,
            name: row.take()?,
            created: row.take()?,
        })
    }
}
