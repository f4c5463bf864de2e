//! What a worker asks for.

use std::time::Duration;

use agendum_expr::Text;

use crate::{FetchOrder, JobQuery, Placement};

/// Which jobs a worker asks for. A `&str` asks for one on that topic.
///
/// ```
/// # use agendum::Fetch;
/// let printing = Fetch::topic("print").variables(["pages"]).matching(|jobs| jobs.process("invoice"));
/// let fetch = Fetch::any([printing, Fetch::topic("scan")]).limit(10);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Fetch {
    pub(super) wishes: Vec<Wish>,
    pub(super) limit: u32,
    pub(super) order: FetchOrder,
}

/// The part of a fetch that is about one topic.
#[derive(Clone, Debug)]
pub(super) struct Wish {
    pub topic: Text,
    pub jobs: JobQuery,
    pub lease: Duration,
    pub variables: Option<Vec<Text>>,
    pub placement: Placement,
}

impl Fetch {
    /// One job on this topic, for five minutes, with all its variables.
    pub fn topic(topic: impl Into<Text>) -> Self {
        let topic = topic.into();
        let (jobs, lease) = (JobQuery::new().topic(&topic), Duration::from_mins(5));
        let wish = Wish { topic, jobs, lease, variables: None, placement: Placement::Nearest };
        Self { wishes: vec![wish], limit: 1, order: FetchOrder::default() }
    }

    /// One job that fits any of these, on the terms of the first that it fits. Their limits and orders do not count.
    pub fn any(fetches: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let wishes = fetches.into_iter().flat_map(|fetch| fetch.into().wishes).collect();
        Self { wishes, limit: 1, order: FetchOrder::default() }
    }

    /// Up to this many jobs in all.
    pub fn limit(self, limit: u32) -> Self {
        Self { limit, ..self }
    }

    /// In this order, across all its topics.
    pub fn order(self, order: FetchOrder) -> Self {
        Self { order, ..self }
    }

    /// Only the jobs that pass the filters which `narrow` adds.
    pub fn matching(self, narrow: impl Fn(JobQuery) -> JobQuery) -> Self {
        self.with(|wish| wish.jobs = narrow(std::mem::take(&mut wish.jobs)))
    }

    /// Only the jobs of this tenant or, given the empty text, of none.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        let tenant = tenant.into();
        self.matching(|jobs| jobs.tenant(&tenant))
    }

    /// For this long.
    pub fn lease(self, lease: Duration) -> Self {
        self.with(|wish| wish.lease = lease)
    }

    /// With only these variables.
    pub fn variables(self, names: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        let names: Vec<_> = names.into_iter().map(Into::into).collect();
        self.with(|wish| wish.variables = Some(names.clone()))
    }

    /// With only the task's own variables, such as its inputs.
    pub fn local_variables(self) -> Self {
        self.with(|wish| wish.placement = Placement::Local)
    }

    /// The topics that it asks for.
    pub fn topics(&self) -> impl Iterator<Item = &Text> {
        self.wishes.iter().map(|wish| &wish.topic)
    }

    fn with(mut self, change: impl FnMut(&mut Wish)) -> Self {
        self.wishes.iter_mut().for_each(change);
        self
    }
}

impl From<&str> for Fetch {
    fn from(topic: &str) -> Self {
        Self::topic(topic)
    }
}
