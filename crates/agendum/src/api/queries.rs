//! Lists, and single records from them.

use crate::error::not_found;
use crate::{
    DefinitionId, DefinitionQuery, Deployment, DeploymentQuery, Engine, Id, Instance, InstanceQuery, Job, JobQuery,
    Page, Phase, ProcessDefinition, Result, Subscription, SubscriptionQuery, Task, TaskQuery,
};

/// Queries. Each sees every call that has returned.
impl Engine {
    /// Lists deployments.
    pub fn deployments(&self, query: DeploymentQuery) -> Result<Page<Deployment>> {
        Ok(self.runtime.store.deployments(&query)?)
    }

    /// Lists versions of processes.
    pub fn definitions(&self, query: DefinitionQuery) -> Result<Page<ProcessDefinition>> {
        Ok(self.runtime.store.definitions(&query)?)
    }

    /// Lists instances: running ones, unless the query says otherwise.
    pub fn instances(&self, query: InstanceQuery) -> Result<Page<Instance>> {
        self.search(&query, |query| self.runtime.store.instances(query), |instance| instance.id)
    }

    /// Lists tasks: open ones, unless the query says otherwise.
    pub fn tasks(&self, query: TaskQuery) -> Result<Page<Task>> {
        self.search(&query, |query| self.runtime.store.tasks(query), |task| task.instance)
    }

    /// Lists the jobs of instances, incidents among them.
    pub fn jobs(&self, query: JobQuery) -> Result<Page<Job>> {
        self.search(&query, |query| self.runtime.store.jobs(query), |job| job.instance)
    }

    /// Lists the messages, signals and conditions that instances wait for.
    pub fn subscriptions(&self, query: SubscriptionQuery) -> Result<Page<Subscription>> {
        self.search(&query, |query| self.runtime.store.subscriptions(query), |wait| wait.instance)
    }

    /// One version of a process.
    pub fn definition(&self, id: DefinitionId) -> Result<ProcessDefinition> {
        let lookup = crate::catalogue::Lookup::Id(id);
        Ok(self.runtime.look_up(&lookup)?.ok_or_else(|| lookup.missing())?.0)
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
}
