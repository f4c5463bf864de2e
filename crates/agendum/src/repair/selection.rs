//! What a batch or a plan is about.

use agendum_core::Id;
use agendum_expr::{Text, Variables};
use agendum_store::{InFamily, Query};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::not_found;
use crate::{
    DefinitionId, DefinitionQuery, Engine, InstanceQuery, Is, JobQuery, Refusal, Result, StorageError, TaskQuery,
};

/// Running instances, incidents or open tasks, chosen by plain data. Each field that is given narrows the choice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    /// What to choose.
    pub of: Subject,
    /// Exactly these instances, tokens, tasks or jobs. No other field can go with it.
    pub ids: Vec<Id>,
    /// Of the process with this key.
    pub process: Option<Text>,
    /// Of this version of that process.
    pub version: Option<u32>,
    /// Of this definition.
    pub definition: Option<DefinitionId>,
    /// Of instances with this business key.
    pub business_key: Option<Text>,
    /// Of this tenant or, given the empty text, of none.
    pub tenant: Option<Text>,
    /// Of instances that are suspended, or that are not.
    pub suspended: Option<bool>,
    /// Of instances whose variables have these values.
    pub variables: Variables,
    /// At the node with this id. For instances, this reads the state of each that the other fields leave.
    pub node: Option<Text>,
    /// Incidents whose error has this code.
    pub cause: Option<Text>,
    /// Tasks that this user holds.
    pub assignee: Option<Text>,
    /// Must be set to choose with no field but `of` and `tenant`, so that nobody does that by mistake.
    pub all: bool,
}

/// The kind of thing that a [`Selection`] chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// Running instances, called ones too.
    #[default]
    Instances,
    /// Jobs that have used up their attempts.
    Incidents,
    /// Open tasks.
    Tasks,
}

/// A [`Selection`], a query, or a list of ids. Each converts into this.
#[derive(Clone, Debug)]
pub struct Items(Source);

#[derive(Clone, Debug)]
enum Source {
    Chosen(Selection),
    Ids(Vec<Id>),
    /// Perhaps only those that have a token at a node.
    Instances(InstanceQuery, Option<Text>),
    Tasks(TaskQuery),
    Jobs(JobQuery),
}

impl From<Selection> for Items {
    fn from(selection: Selection) -> Self {
        Self(Source::Chosen(selection))
    }
}

impl From<Vec<Id>> for Items {
    fn from(ids: Vec<Id>) -> Self {
        Self(Source::Ids(ids))
    }
}

impl From<InstanceQuery> for Items {
    fn from(query: InstanceQuery) -> Self {
        Self(Source::Instances(query, None))
    }
}

impl From<TaskQuery> for Items {
    fn from(query: TaskQuery) -> Self {
        Self(Source::Tasks(query))
    }
}

impl From<JobQuery> for Items {
    fn from(query: JobQuery) -> Self {
        Self(Source::Jobs(query))
    }
}

fn narrowed<Q, T>(query: Q, by: Option<T>, filter: impl FnOnce(Q, T) -> Q) -> Q {
    match by {
        Some(value) => filter(query, value),
        None => query,
    }
}

impl Selection {
    fn problem(&self) -> Option<&'static str> {
        let bare = Self { of: self.of, tenant: self.tenant.clone(), ids: self.ids.clone(), ..Self::default() };
        match self {
            _ if *self == bare && self.ids.is_empty() => Some("would take everything; narrow it, or say `all`"),
            _ if *self != bare && !self.ids.is_empty() => Some("by ids can have no other filter"),
            Self { version: Some(_), process: None, .. } => Some("by version needs a process"),
            Self { cause: Some(_), of: Subject::Instances | Subject::Tasks, .. } => {
                Some("by cause must be of incidents")
            }
            Self { assignee: Some(_), of: Subject::Instances | Subject::Incidents, .. } => {
                Some("by assignee must be of tasks")
            }
            _ => None,
        }
    }

    fn query<R: InFamily>(&self, version: Option<DefinitionId>) -> Query<R> {
        let query = narrowed(Query::new(), self.process.clone(), Query::process);
        let query = self.definition.into_iter().chain(version).fold(query, Query::<R>::definition);
        let query = narrowed(query, self.business_key.clone(), Query::business_key);
        let query = narrowed(query, self.tenant.clone(), Query::<R>::tenant);
        let query = narrowed(query, self.suspended, |query, is| if is { query.suspended() } else { query.active() });
        self.variables.iter().fold(query, |query, (name, value)| query.variable(name.clone(), Is::equal(value.clone())))
    }
}

impl Engine {
    /// Refuses a selection that makes no sense, and turns any other into a query.
    pub(super) fn as_query(&self, Items(source): Items) -> Result<Items> {
        let Source::Chosen(chosen) = source else { return Ok(Items(source)) };
        if let Some(problem) = chosen.problem() {
            return Err(Refusal::Invalid(format!("a selection {problem}")).into());
        }
        self.require_known(&chosen)?;
        let version = chosen.process.as_ref().zip(chosen.version).map(|(key, number)| {
            let tenant = self.tenant_for(chosen.tenant.as_deref())?.unwrap_or_default();
            let found = self.definitions(DefinitionQuery::new().key(key).tenant(tenant).version(number))?;
            Ok::<_, crate::Error>(
                found.first().ok_or_else(|| Refusal::Missing(format!("version {number} of `{key}`")))?.id,
            )
        });
        let (version, node) = (version.transpose()?, chosen.node.clone());
        Ok(Items(match chosen.of {
            _ if !chosen.ids.is_empty() => Source::Ids(chosen.ids),
            Subject::Instances => Source::Instances(chosen.query(version), node),
            Subject::Tasks => Source::Tasks(narrowed(
                narrowed(chosen.query(version), node, TaskQuery::node),
                chosen.assignee,
                TaskQuery::assignee,
            )),
            Subject::Incidents => {
                let incidents = narrowed(chosen.query(version), node, JobQuery::node).incidents();
                Source::Jobs(narrowed(incidents, chosen.cause, JobQuery::cause))
            }
        }))
    }

    /// A misspelt name would otherwise choose nothing, and seem to succeed.
    fn require_known(&self, Selection { process, node, .. }: &Selection) -> Result<()> {
        let Some(key) = process else { return Ok(()) };
        let versions = self.definitions(DefinitionQuery::new().key(key).descending())?;
        for version in versions.iter() {
            if node.as_ref().map_or(Ok(true), |node| self.model(version.id).map(|model| model.find(node).is_some()))? {
                return Ok(());
            }
        }
        let step = node.as_ref().filter(|_| !versions.is_empty()).map(|node| format!("step `{node}` in "));
        Err(Refusal::Missing(format!("{}process `{key}`", step.unwrap_or_default())).into())
    }

    /// A mistyped id would otherwise count as one that has ended.
    pub(super) fn require_issued(&self, items: &Items) -> Result<()> {
        let Source::Ids(ids) = &items.0 else { return Ok(()) };
        ids.iter().try_for_each(|&id| {
            self.admit_to_tenant(id)?;
            let is_issued = match self.runtime.store.load(id.family) {
                // That is for its own item to report.
                Err(StorageError::Damaged(_)) => true,
                family => family?.is_some_and(|family| id.local < family.state.next_id()),
            };
            if is_issued { Ok(()) } else { Err(not_found("instance, token, task or job", id)) }
        })
    }

    /// Hands over the ids, each once and at most `size` at a time.
    pub(super) fn go_through(
        &self,
        items: Items,
        size: u64,
        mut take: impl FnMut(Vec<Id>) -> Result<()>,
    ) -> Result<()> {
        match items.0 {
            Source::Chosen(_) => self.go_through(self.as_query(items)?, size, take),
            Source::Ids(mut ids) => {
                let mut seen = foldhash::HashSet::default();
                ids.retain(|&id| seen.insert(id));
                ids.chunks(size as usize).try_for_each(|ids| take(ids.into()))
            }
            Source::Tasks(query) => {
                query.in_pages(size, |it| self.tasks(it), |page| take(page.iter().map(|it| it.id).collect()))
            }
            Source::Jobs(query) => {
                query.in_pages(size, |it| self.jobs(it), |page| take(page.iter().map(|it| it.id).collect()))
            }
            Source::Instances(query, node) => query.in_pages(
                size,
                |it| self.instances(it),
                |page| {
                    let kept = page.iter().map(|it| Ok(self.is_at(it.id, node.as_ref())?.then_some(it.id)));
                    take(kept.filter_map(Result::transpose).collect::<Result<_>>()?)
                },
            ),
        }
    }

    fn is_at(&self, instance: Id, node: Option<&Text>) -> Result<bool> {
        let Some(node) = node else { return Ok(true) };
        let tokens = crate::api::unless_gone(self.tokens(instance))?.unwrap_or_default();
        Ok(tokens.iter().any(|it| it.instance == instance && it.parent.is_some() && !it.ended && it.node == *node))
    }
}
