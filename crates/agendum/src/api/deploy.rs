//! Deploying, suspending and deleting definitions.

use std::sync::Arc;

use agendum_core::DefinitionId;
use agendum_model::Definition;
use agendum_store::{NewDefinition, NewDeployment, Removal, StartPoint, StartTrigger};
use schemars::JsonSchema;
use serde::Serialize;

use super::files::problem;
use crate::adoption::FormerDeployment;
use crate::catalogue::{Lookup, start_triggers};
use crate::{
    Availability, Cascade, Deployment, DeploymentId, Diagnostic, Engine, Error, Files, Operation, Party,
    ProcessDefinition, Refusal, Report, Result, Right, StorageError, Text,
};

/// What deploying led to.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Deployed {
    /// The deployment.
    pub deployment: Deployment,
    /// One for each process.
    pub definitions: Vec<ProcessDefinition>,
    /// Whether nothing was stored, and these are an earlier deployment and its definitions.
    pub duplicate: bool,
    /// Warnings, and the names that nothing is bound to.
    pub report: Report,
}

/// Definitions.
impl Engine {
    /// Stores files, all or none, and makes each process in them the latest version of its key.
    pub fn deploy(&self, mut files: Files) -> Result<Deployed> {
        if self.request_key.is_some() {
            files = files.skip_duplicates();
        }
        files.tenant = self.tenant_for(files.tenant.as_deref())?;
        self.perform_unkeyed(Operation::needing(Right::Deploy, "deploy"), || self.store_files(&files, None))
    }

    /// Deletes a deployment. The versions before its own get their start events back.
    pub fn delete_deployment(&self, deployment: DeploymentId, instances: Cascade) -> Result<()> {
        self.perform_unkeyed(Operation::needing(Right::Deploy, "delete-deployment"), || {
            self.admit_to_deployment(deployment)?;
            if instances != Cascade::Keep {
                self.require(Right::Operate)?;
            }
            let removal = Removal { deployment, instances, timers: self.returning_timers(deployment)? };
            let deleted = self.runtime.store.delete_deployment(&removal);
            self.runtime.catalogue_changed();
            self.runtime.queues.forget_all();
            match deleted {
                Err(StorageError::StillRunning(_)) => Err(Refusal::InUse(deployment).into()),
                deleted => Ok(deleted?),
            }
        })
    }

    /// The latest version of a process, in a tenant or in none.
    pub fn latest_definition(&self, key: &str, tenant: Option<&str>) -> Result<ProcessDefinition> {
        self.require(Right::Browse)?;
        let lookup = Lookup::latest(key.into(), self.tenant_for(tenant)?);
        Ok(self.runtime.look_up(&lookup)?.ok_or_else(|| lookup.missing())?.0)
    }

    /// The graph that the engine runs for a definition.
    pub fn model(&self, definition: DefinitionId) -> Result<Arc<Definition>> {
        self.require(Right::Browse)?;
        self.admit_to_definition(definition)?;
        Ok(self.runtime.compiled(definition)?.definition.clone())
    }

    /// The names of a deployment's files.
    pub fn resource_names(&self, deployment: DeploymentId) -> Result<Vec<Text>> {
        self.admit_to_deployment(deployment)?;
        Ok(self.runtime.store.resource_names(deployment)?)
    }

    /// One file of a deployment.
    pub fn resource(&self, deployment: DeploymentId, name: &str) -> Result<Vec<u8>> {
        self.admit_to_deployment(deployment)?;
        self.deployed_file(deployment, name)
    }

    pub(crate) fn deployed_file(&self, deployment: DeploymentId, name: &str) -> Result<Vec<u8>> {
        let missing = || Refusal::Missing(format!("file `{name}` in deployment {deployment}")).into();
        self.runtime.store.resource(deployment, name)?.ok_or_else(missing)
    }
}

impl Engine {
    pub(crate) fn store_files(&self, files: &Files, former: Option<&FormerDeployment>) -> Result<Deployed> {
        let (mut report, mut definitions) = self.examine(files);
        definitions.retain(|definition| former.is_none_or(|former| former.definition(definition.key()).is_some()));
        let mut described = Vec::new();
        for definition in &mut definitions {
            match self.describe(definition) {
                Ok(mut description) => {
                    if let Some(former) = former.and_then(|former| former.definition(definition.key())) {
                        former.amend(&mut description, definition, &self.runtime);
                    }
                    described.push(description);
                }
                Err(diagnostic) => report.diagnostics.push(diagnostic),
            }
        }
        if report.has_errors() {
            return Err(Refusal::InvalidFiles(Box::new(report)).into());
        }
        let stored = self.runtime.store.deploy(&NewDeployment {
            name: files.name.clone(),
            category: files.category.clone(),
            tenant: files.tenant.clone(),
            at: former.map_or(self.now(), |former| former.deployed).into(),
            former_id: former.map(|former| former.id.clone()),
            resources: report.resources.iter().map(|file| (file.name.clone(), file.bytes.clone())).collect(),
            definitions: described,
            availability: files.activation.map_or(Availability::Active, Availability::SuspendedUntil),
            duplicates: files.duplicates,
        });
        self.runtime.catalogue_changed();
        let agendum_store::Deployed { deployment, definitions: records, duplicate } = stored?;
        if !duplicate {
            self.runtime.adopt(&records, definitions);
        }
        Ok(Deployed { deployment, definitions: records, duplicate, report })
    }

    /// Makes a definition ready to run, and says what the store is to know of it.
    fn describe(&self, definition: &mut Definition) -> Result<NewDefinition, Diagnostic> {
        let ids = definition.id_table();
        self.runtime.adapt(definition).map_err(|error| {
            problem(&definition.resource, "transform-failed", error.to_string(), "correct the host's transform")
        })?;
        let (process, users) = (definition.process(), definition.starter_users.iter().cloned().map(Party::User));
        Ok(NewDefinition {
            key: process.id.clone(),
            name: process.name.clone(),
            description: process.documentation.clone(),
            category: definition.category.clone(),
            version_tag: definition.version_tag.clone(),
            dialect: definition.dialect,
            resource: definition.resource.clone(),
            ids,
            starters: users.chain(definition.starter_groups.iter().cloned().map(Party::Group)).collect(),
            triggers: start_triggers(&self.runtime, definition)?,
            ..NewDefinition::default()
        })
    }

    fn returning_timers(&self, deleted: DeploymentId) -> Result<Vec<(StartPoint, agendum_store::Schedule)>, Error> {
        let mut timers = Vec::new();
        for definition in self.runtime.store.predecessors(deleted)? {
            // A timer whose expression no longer works goes on where it stopped.
            let triggers = start_triggers(&self.runtime, &*self.model(definition)?).unwrap_or_default();
            timers.extend(triggers.into_iter().filter_map(|(node, trigger)| match trigger {
                StartTrigger::Timer(schedule) => Some((StartPoint { definition, node }, schedule)),
                StartTrigger::Message(_) | StartTrigger::Signal(_) => None,
            }));
        }
        Ok(timers)
    }
}
