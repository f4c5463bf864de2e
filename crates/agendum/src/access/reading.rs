//! Which families an account may read.

use agendum_core::{Command, FamilyId, Id, LocalId};

use super::Right;
use crate::error::not_found;
use crate::{
    DefinitionId, DeploymentId, Engine, Error, InstanceQuery, Job, JobKind, JobQuery, Operation, Phase, Result,
    TaskQuery, Test,
};

impl Engine {
    /// Refuses unless this handle may read the family of `target`: all of its tenant's, or those it has a part in.
    /// Any other is spoken of as if it were not there.
    pub(crate) fn admit_reader(&self, target: Id) -> Result<()> {
        self.require(Right::Participate)?;
        self.admit_to_tenant(target)?;
        if self.oversees()? || self.has_part_in(target.family)? {
            return Ok(());
        }
        Err(not_found("instance", target.family.id(LocalId::ROOT)))
    }

    /// A person with no part in a family learns nothing from why their command failed, not even that it is there.
    /// Only a candidate is told that another has claimed a task. Nobody is told what could quote a hidden field.
    pub(crate) fn discreet(&self, operation: &Operation, error: Error) -> Error {
        let is_work =
            operation.right == Right::Work || operation.commands.iter().any(|it| matches!(it, Command::Worker(..)));
        let is_told = matches!(error, Error::Storage(_)) || error.code() == "already-claimed";
        let Some(target) = operation.target.filter(|_| !is_work && !is_told) else { return error };
        let is_person = self.may(Right::Participate) && !self.may(Right::Drive);
        let unknown = if is_person { self.admit_reader(target).err() } else { None };
        unknown.unwrap_or_else(|| self.veil_error(target.family, error))
    }

    /// Speaks of another tenant's family as if it were not there.
    pub(crate) fn admit_to_tenant(&self, target: Id) -> Result<()> {
        let Some(tenant) = self.confinement() else { return Ok(()) };
        let own = InstanceQuery::new().phase(Phase::Any).family(target.family).tenant(tenant).limit(1);
        match self.runtime.store_of(Some(target.family))?.instances(&own)?.is_empty() {
            true => Err(not_found("instance", target.family.id(LocalId::ROOT))),
            false => Ok(()),
        }
    }

    /// Speaks of another tenant's definition as if it were not there.
    pub(crate) fn admit_to_definition(&self, id: DefinitionId) -> Result<()> {
        if self.confinement().is_some() { self.definition(id).map(drop) } else { Ok(()) }
    }

    /// Speaks of another tenant's deployment as if it were not there.
    pub(crate) fn admit_to_deployment(&self, id: DeploymentId) -> Result<()> {
        if self.confinement().is_some() { self.deployment(id).map(drop) } else { self.require(Right::ReadFiles) }
    }

    /// Narrows a list of instances to those that this handle may read.
    pub(crate) fn readable_instances(&self, query: InstanceQuery) -> Result<InstanceQuery> {
        self.readable(query.only_family(), query, |query, user| Ok(query.involving(user)))
    }

    /// Narrows a list of tasks to those that this handle may read.
    pub(crate) fn readable_tasks(&self, query: TaskQuery) -> Result<TaskQuery> {
        self.readable(query.only_family(), query, |query, user| {
            Ok(query.concerning(&user.into(), &self.staff().groups_of(user)?))
        })
    }

    /// Narrows a list of jobs to those that this handle may read.
    pub(crate) fn readable_jobs(&self, query: JobQuery) -> Result<JobQuery> {
        self.require(Right::Work)?;
        Ok(match self.permit().filter(|permit| !permit.has(Right::Drive)).map(|worker| &worker.topics) {
            Some(Some(topics)) => query.filter(Job::TOPIC, Test::In(topics.clone())),
            Some(None) => query.kind(JobKind::Worker),
            None => query,
        })
    }

    fn readable<Q>(&self, family: Option<FamilyId>, query: Q, own: impl FnOnce(Q, &str) -> Result<Q>) -> Result<Q> {
        self.require(Right::Participate)?;
        match self.oversees()? || family.map_or(Ok(false), |family| self.has_part_in(family))? {
            true => Ok(query),
            false => own(query, self.acting_user()?),
        }
    }

    /// An administrator of the directory may act in anyone's place, and so sees all.
    fn oversees(&self) -> Result<bool> {
        Ok(self.may(Right::Drive) || self.staff().is_administrator(self.acting_user()?)?)
    }
}
