//! Lists, and single records from them.

use agendum_store::Queries;

use crate::error::not_found;
use crate::{
    DefinitionId, DefinitionQuery, Deployment, DeploymentId, DeploymentQuery, Engine, Id, Instance, InstanceQuery, Job,
    JobQuery, Page, Phase, ProcessDefinition, Refusal, Result, Right, Subscription, SubscriptionQuery, Task, TaskQuery,
};

/// Queries. Each sees every call that has returned.
impl Engine {
    /// Lists deployments.
    pub fn deployments(&self, query: DeploymentQuery) -> Result<Page<Deployment>> {
        self.require(Right::ReadFiles)?;
        Ok(self.runtime.store.deployments(&self.confined(query, DeploymentQuery::tenant))?)
    }

    /// Lists versions of processes.
    pub fn definitions(&self, query: DefinitionQuery) -> Result<Page<ProcessDefinition>> {
        self.require(Right::Browse)?;
        Ok(self.runtime.store.definitions(&self.confined(query, DefinitionQuery::tenant))?)
    }

    /// Lists instances: running ones, unless the query says otherwise.
    pub fn instances(&self, query: InstanceQuery) -> Result<Page<Instance>> {
        self.own_instances(self.readable_instances(query)?)
    }

    /// Lists tasks: open ones, unless the query says otherwise.
    pub fn tasks(&self, query: TaskQuery) -> Result<Page<Task>> {
        self.own_tasks(self.readable_tasks(query)?)
    }

    /// Lists the jobs of instances, incidents among them.
    pub fn jobs(&self, query: JobQuery) -> Result<Page<Job>> {
        let mut page = self.search(Right::Work, self.readable_jobs(query)?, Queries::jobs, |job| job.instance)?;
        self.veil_jobs(&mut page.items).map(|()| page)
    }

    /// Lists the messages, signals and conditions that instances wait for.
    pub fn subscriptions(&self, query: SubscriptionQuery) -> Result<Page<Subscription>> {
        self.search(Right::Drive, query, Queries::subscriptions, |wait| wait.instance)
    }

    /// One version of a process.
    pub fn definition(&self, id: DefinitionId) -> Result<ProcessDefinition> {
        self.require(Right::Enter)?;
        let lookup = crate::catalogue::Lookup::Id(id);
        let found = self.runtime.look_up(&lookup)?.map(|(definition, _)| definition);
        let in_reach = found.filter(|found| self.permit().is_none_or(|permit| permit.reaches(found.tenant.as_deref())));
        in_reach.ok_or_else(|| lookup.missing())
    }

    /// One deployment.
    pub fn deployment(&self, id: DeploymentId) -> Result<Deployment> {
        let found = self.deployments(DeploymentQuery::new().deployment(id))?.items.pop();
        found.ok_or_else(|| Refusal::Missing(format!("deployment {id}")).into())
    }

    /// An instance, running or ended.
    pub fn instance(&self, id: Id) -> Result<Instance> {
        let found = self.instances(InstanceQuery::new().phase(Phase::Any).id(id))?.items.pop();
        found.ok_or_else(|| not_found("instance", id))
    }

    /// A task, open or ended.
    pub fn task(&self, id: Id) -> Result<Task> {
        self.tasks(TaskQuery::new().phase(Phase::Any).id(id))?.items.pop().ok_or_else(|| not_found("task", id))
    }

    /// For a query that finds only what the acting user may read.
    pub(crate) fn own_instances(&self, query: InstanceQuery) -> Result<Page<Instance>> {
        let mut page = self.search(Right::Participate, query, Queries::instances, |instance| instance.id)?;
        self.veil_endings(page.items.iter_mut().map(|instance| (instance.id, &mut instance.ending))).map(|()| page)
    }

    /// For a query that finds only what the acting user may read.
    pub(crate) fn own_tasks(&self, query: TaskQuery) -> Result<Page<Task>> {
        let mut page = self.search(Right::Participate, query, Queries::tasks, |task| task.instance)?;
        self.veil_endings(page.items.iter_mut().map(|task| (task.instance, &mut task.ending))).map(|()| page)
    }
}
