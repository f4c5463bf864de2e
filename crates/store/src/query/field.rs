//! Filters on any field of a record, for searches that are put together from a request.

use std::marker::PhantomData;

use agendum_core::{DefinitionId, FamilyId, Id};
use agendum_expr::Text;
use jiff::Timestamp;

use super::tasks::places;
use super::{InFamily, Query};
use crate::sql::{Param, ToCell, params};
use crate::{Deployment, DeploymentId, Instance, Job, ProcessDefinition, Subscription, Task};

/// A field of the record `R` that holds a `T`, such as [`Task::NAME`].
#[derive(Debug)]
pub struct Field<R, T>(&'static str, PhantomData<fn(R) -> T>);

impl<R, T> Clone for Field<R, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R, T> Copy for Field<R, T> {}

/// A test of a field. One that is not set passes only [`Test::Unset`].
#[derive(Clone, Debug, PartialEq)]
pub enum Test<T> {
    Equal(T),
    NotEqual(T),
    Less(T),
    AtMost(T),
    Greater(T),
    AtLeast(T),
    In(Vec<T>),
    NotIn(Vec<T>),
    /// A text that fits this pattern, as in [`Is::Like`](super::Is::Like).
    Like(T),
    NotLike(T),
    /// Takes the capitals and small letters of ASCII as the same.
    LikeIgnoringCase(T),
    Set,
    Unset,
}

/// A record that can be searched by the fields of `O`: its own, its instance's or its definition's.
pub trait Reaches<O> {
    /// What stands before a test of a column, and what after.
    #[doc(hidden)]
    fn around() -> (String, &'static str) {
        ("r.".into(), "")
    }
}

impl Reaches<Task> for Task {}
impl Reaches<Job> for Job {}
impl Reaches<Subscription> for Subscription {}
impl Reaches<Deployment> for Deployment {}
impl Reaches<ProcessDefinition> for ProcessDefinition {}

impl<R: InFamily> Reaches<Instance> for R {
    fn around() -> (String, &'static str) {
        (format!("{}.", R::INSTANCE), "")
    }
}

impl<R: InFamily> Reaches<ProcessDefinition> for R {
    fn around() -> (String, &'static str) {
        (format!("{}.definition IN (SELECT d.id FROM definitions d WHERE d.", R::INSTANCE), ")")
    }
}

/// What a field can hold.
#[allow(private_bounds, reason = "only the store knows how these are kept")]
pub trait Comparable: ToCell {}

impl Comparable for Text {}
impl Comparable for i64 {}
impl Comparable for Timestamp {}
impl Comparable for DefinitionId {}
impl Comparable for DeploymentId {}

impl<R> Query<R> {
    /// Those whose field passes a test: `filter(Task::DUE, Test::Unset)`, `filter(Instance::TENANT, Test::In(ours))`.
    pub fn filter<O, T: Comparable>(self, field: Field<O, T>, test: Test<T>) -> Self
    where
        R: Reaches<O>,
    {
        let (before, after) = R::around();
        let (lead, table) = before.split_at(before.len() - "r.".len());
        let column = [table, field.0].concat();
        let (condition, values) = match test {
            Test::Equal(value) => (format!("{column} = ?"), vec![value]),
            Test::NotEqual(value) => (format!("{column} <> ?"), vec![value]),
            Test::Less(value) => (format!("{column} < ?"), vec![value]),
            Test::AtMost(value) => (format!("{column} <= ?"), vec![value]),
            Test::Greater(value) => (format!("{column} > ?"), vec![value]),
            Test::AtLeast(value) => (format!("{column} >= ?"), vec![value]),
            Test::In(values) => (format!("{column} IN ({})", places(values.len())), values),
            Test::NotIn(values) => {
                let places = places(values.len());
                (format!("{column} IS NOT NULL AND ({column} IN ({places})) IS NOT TRUE"), values)
            }
            Test::Like(pattern) => (format!(r"{column} LIKE ? ESCAPE '\'"), vec![pattern]),
            Test::NotLike(pattern) => (format!(r"{column} NOT LIKE ? ESCAPE '\'"), vec![pattern]),
            Test::LikeIgnoringCase(pattern) => (format!(r"lower({column}) LIKE lower(?) ESCAPE '\'"), vec![pattern]),
            Test::Set => (format!("{column} IS NOT NULL"), Vec::new()),
            Test::Unset => (format!("{column} IS NULL"), Vec::new()),
        };
        self.and(&[lead, &condition, after].concat(), values.iter().map(ToCell::param))
    }

    /// Finds nothing. It stands for a filter that no record can pass, such as an id that is malformed.
    pub fn none(self) -> Self {
        self.and("FALSE", [])
    }
}

impl<R: InFamily> Query<R> {
    /// Those with these ids.
    pub fn ids(self, ids: &[Id]) -> Self {
        self.among_ids("r.local", ids)
    }

    /// Of these instances, and not of those that they called.
    pub fn instances(self, instances: &[Id]) -> Self {
        self.among_ids(R::INSTANCE_ID, instances)
    }

    /// Of an instance, and of those that it called directly or through others.
    pub fn below(self, instance: Id) -> Self {
        let descendants = "(WITH RECURSIVE below (local) AS (
            SELECT local FROM instances WHERE family = ? AND local = ?
            UNION ALL SELECT c.local FROM instances c, below WHERE c.family = ? AND c.parent = below.local)
            SELECT local FROM below)";
        let Id { family, local } = instance;
        self.family(family).and(&format!("{} IN {descendants}", R::INSTANCE_ID), params![family, local, family])
    }

    /// The list of families leads to the rows. An id is then compared as one number, since a long `OR` is refused.
    fn among_ids(self, column: &str, ids: &[Id]) -> Self {
        let number = |id: &Id| id.family.0.checked_mul(1 << 32).and_then(|high| high.checked_add(id.local.0.into()));
        let (families, numbers): (Vec<FamilyId>, Vec<i64>) =
            ids.iter().filter_map(|id| Some((id.family, number(id)?))).unzip();
        let places = places(families.len());
        let values = families.iter().map(ToCell::param).chain(numbers.iter().map(ToCell::param));
        let values: Vec<Param> = values.collect();
        Self { is_narrow: true, ..self }
            .and(&format!("r.family IN ({places}) AND r.family * 4294967296 + {column} IN ({places})"), values)
    }
}

macro_rules! fields {
    ($record:ty { $($name:ident: $type:ty = $column:literal),* $(,)? }) => {
        /// Fields for [`Query::filter`]. Where there is no tenant, that field holds the empty text.
        impl $record {
            $(pub const $name: Field<Self, $type> = Field($column, PhantomData);)*
        }
    };
}

fields!(Deployment {
    ID: DeploymentId = "id",
    NAME: Text = "name",
    CATEGORY: Text = "category",
    TENANT: Text = "tenant",
    DEPLOYED: Timestamp = "deployed",
});

fields!(ProcessDefinition {
    ID: DefinitionId = "id",
    KEY: Text = "key",
    VERSION: i64 = "version",
    VERSION_TAG: Text = "version_tag",
    NAME: Text = "name",
    CATEGORY: Text = "category",
    TENANT: Text = "tenant",
    DEPLOYMENT: DeploymentId = "deployment",
    RESOURCE: Text = "resource",
});

fields!(Instance {
    DEFINITION: DefinitionId = "definition",
    PROCESS: Text = "process",
    NAME: Text = "name",
    BUSINESS_KEY: Text = "business_key",
    TENANT: Text = "tenant",
    STARTER: Text = "starter",
    STARTED: Timestamp = "started",
    ENDED: Timestamp = "ended",
    REASON: Text = "reason",
});

fields!(Task {
    NODE: Text = "node",
    NAME: Text = "name",
    DESCRIPTION: Text = "description",
    CATEGORY: Text = "category",
    FORM_KEY: Text = "form_key",
    PRIORITY: i64 = "priority",
    ASSIGNEE: Text = "assignee",
    OWNER: Text = "owner",
    CREATED: Timestamp = "created",
    DUE: Timestamp = "due",
    FOLLOW_UP: Timestamp = "follow_up",
    ENDED: Timestamp = "ended",
    ENDED_BY: Text = "ended_by",
    REASON: Text = "reason",
});

fields!(Job {
    NODE: Text = "node",
    TOPIC: Text = "topic",
    CREATED: Timestamp = "created",
    DUE: Timestamp = "due",
    PRIORITY: i64 = "priority",
    ATTEMPTS_LEFT: i64 = "attempts_left",
    FAILURES: i64 = "failures",
    ERROR: Text = "error",
    WORKER: Text = "worker",
    CHANGED: Timestamp = "changed",
});

fields!(Subscription { NODE: Text = "node", NAME: Text = "name", CREATED: Timestamp = "created" });
