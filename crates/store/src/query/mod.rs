//! Questions to the store. Each method of a query narrows it, and what a caller passes is only ever a parameter.

mod bulk;
mod catalogue;
mod copies;
mod cursor;
mod field;
mod instances;
mod offers;
mod run;
mod sift;
mod tasks;
mod to_do;
mod variables;
mod waits;
mod ways;

use std::marker::PhantomData;

use agendum_core::{DefinitionId, FamilyId, Id};
use agendum_expr::Text;
use serde::Serialize;

pub use bulk::IncidentGroup;
pub use catalogue::{DefinitionOrder, DefinitionQuery, DeploymentOrder, DeploymentQuery};
pub use copies::CopyQuery;
pub use cursor::Cursor;
pub use field::{Comparable, Field, Reaches, Test};
pub use instances::{InstanceOrder, InstanceQuery};
pub(crate) use offers::AT_ONCE;
pub use offers::{FetchOrder, JobOffer};
pub(crate) use run::Listed;
pub use tasks::{TaskOrder, TaskQuery};
pub use variables::Is;
pub(crate) use variables::Searchable;
pub use waits::{JobOrder, JobQuery, SubscriptionOrder, SubscriptionQuery};

use crate::sql::{Param, params};
use variables::VariableFilter;
use ways::Way;

/// A search for records of type `R`. Unless told otherwise it finds them all, oldest first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<R> {
    /// Each begins with ` AND `. The listed table is `r`.
    conditions: String,
    params: Vec<Param>,
    variables: Vec<VariableFilter>,
    ways: Vec<Way>,
    /// Whether a condition names a few families, and so is a shorter way than any of those.
    is_narrow: bool,
    phase: Option<Phase>,
    /// Ids are in order of age within one family, and that order costs nothing.
    family: Option<FamilyId>,
    order: Option<&'static str>,
    descending: bool,
    offset: u64,
    /// Whether cursors are wanted, and the one to begin after.
    after: Option<Option<Cursor>>,
    limit: Option<u64>,
    counted: bool,
    record: PhantomData<R>,
}

/// Which instances or tasks a query looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Those that have not ended.
    #[default]
    Open,
    Ended,
    Any,
}

/// The part of a query's result that was asked for.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Page<R> {
    pub items: Vec<R>,
    /// How many there are on all pages, if the query was [`counted`](Query::counted).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
    /// One for each item, if the query was asked to go on [`after`](Query::after) one.
    #[serde(skip)]
    pub cursors: Vec<Cursor>,
}

impl<R> IntoIterator for Page<R> {
    type Item = R;
    type IntoIter = std::vec::IntoIter<R>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<R> std::ops::Deref for Page<R> {
    type Target = [R];

    fn deref(&self) -> &[R] {
        &self.items
    }
}

impl<R> Default for Query<R> {
    fn default() -> Self {
        Self {
            conditions: String::new(),
            params: Vec::new(),
            variables: Vec::new(),
            ways: Vec::new(),
            is_narrow: false,
            phase: None,
            family: None,
            order: None,
            descending: false,
            offset: 0,
            after: None,
            limit: None,
            counted: false,
            record: PhantomData,
        }
    }
}

impl<R> Query<R> {
    /// A query without filters.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reverses the order.
    pub fn descending(self) -> Self {
        Self { descending: true, ..self }
    }

    /// Skips this many.
    pub fn offset(self, offset: u64) -> Self {
        Self { offset, ..self }
    }

    /// Returns this many at most.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Also counts the matches on all pages, which takes time in proportion to their number.
    pub fn counted(self) -> Self {
        Self { counted: true, ..self }
    }

    /// Adds a condition that has one `?` for each parameter.
    fn and(mut self, condition: &str, params: impl IntoIterator<Item = Param>) -> Self {
        run::push_condition(&mut self.conditions, condition, self.params.len());
        self.params.extend(params);
        self
    }

    fn and_text(self, condition: &str, text: impl Into<Text>) -> Self {
        self.and(condition, [Param::Text(text.into())])
    }
}

/// A record that is part of a family: an instance, a task, a job or a subscription.
pub trait InFamily {
    /// The alias of the table that holds its instance.
    #[doc(hidden)]
    const INSTANCE: &str = "i";
    /// The column that holds its instance's id.
    #[doc(hidden)]
    const INSTANCE_ID: &str = "r.instance";
}

impl<R: InFamily> Query<R> {
    /// The one with this id.
    pub fn id(self, id: Id) -> Self {
        self.family(id.family).and("r.local = ?", params![id.local])
    }

    /// Of a root instance or any that it called.
    pub fn family(self, family: FamilyId) -> Self {
        Self { family: Some(family), is_narrow: true, ..self }.and("r.family = ?", params![family])
    }

    /// The family that it is narrowed to, if it is.
    pub fn only_family(&self) -> Option<FamilyId> {
        self.family
    }

    /// Of any version of the process with this key.
    pub fn process(self, key: impl Into<Text>) -> Self {
        self.and_instance("process = ?", [Param::Text(key.into())])
    }

    /// Of one version of a process.
    pub fn definition(self, definition: DefinitionId) -> Self {
        self.and_instance("process = (SELECT key FROM definitions WHERE id = ?)", params![definition])
            .and_instance("definition = ?", params![definition])
    }

    /// Of instances with this business key.
    pub fn business_key(self, key: impl Into<Text>) -> Self {
        let key = key.into();
        // Searches start from the listed table, and the first condition leads them to the right families.
        Self { is_narrow: true, ..self }
            .and_text("r.family IN (SELECT family FROM instances WHERE business_key = ?)", &key)
            .and_instance("business_key = ?", params![key])
    }

    /// Of instances whose business key fits a pattern, as in [`Is::Like`].
    pub fn business_key_like(self, pattern: impl Into<Text>) -> Self {
        self.and_instance(r"business_key LIKE ? ESCAPE '\'", [Param::Text(pattern.into())])
    }

    /// Of this tenant or, given the empty text, of none.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        self.and_instance("tenant = ?", [Param::Text(tenant.into())])
    }

    /// Of suspended instances.
    pub fn suspended(self) -> Self {
        self.and_instance("suspended = 1", [])
    }

    /// Of instances that are not suspended.
    pub fn active(self) -> Self {
        self.and_instance("suspended = 0", [])
    }

    /// Of instances that have such a process variable. The empty name stands for any.
    pub fn variable(mut self, name: impl Into<Text>, test: Is) -> Self {
        self.variables.push(VariableFilter { owner: R::INSTANCE_ID, name: name.into(), test });
        self
    }

    /// Adds a condition that begins with a column of the instance.
    fn and_instance(self, condition: &str, params: impl IntoIterator<Item = Param>) -> Self {
        self.and(&[R::INSTANCE, ".", condition].concat(), params)
    }

    fn of_token(self, token: Id) -> Self {
        self.family(token.family).and("r.token = ?", params![token.local])
    }

    fn of_instance(self, instance: Id) -> Self {
        self.family(instance.family).and("r.instance = ?", params![instance.local])
    }
}
