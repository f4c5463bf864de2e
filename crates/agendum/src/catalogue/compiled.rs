//! From a stored source to the graph that runs.

use std::sync::Arc;

use agendum_core::DefinitionId;
use agendum_formats::{Options, Resource, Validation, read, restore_policy};
use agendum_model::{Definition, HistoryLevel};
use agendum_store::Source;
use foldhash::HashMap;

use super::attach::replace_bound_nodes;
use crate::access::Remits;
use crate::directory::{Needs, needs_of_starter};
use crate::error::damaged;
use crate::host::guarded;
use crate::runtime::Runtime;
use crate::{DeploymentId, ProcessDefinition, Refusal, Result, Text};

/// About what a node takes in memory, with its flows, expressions and shape.
const NODE_BYTES: usize = 2 << 10;

/// A definition that is ready to run. None of this ever changes.
pub(crate) struct Compiled {
    pub definition: Arc<Definition>,
    pub deployment: DeploymentId,
    pub version: u32,
    pub has_field_permissions: bool,
    pub needs_of_starter: Needs,
    pub remits: Remits,
}

impl Compiled {
    pub fn long_id(&self, id: DefinitionId) -> Text {
        format!("{}:{}:{}", self.definition.key(), self.version, id.0).into()
    }
}

impl Runtime {
    pub fn compiled(&self, id: DefinitionId) -> Result<Arc<Compiled>> {
        if let Some(compiled) = self.catalogue.compiled.lock().get(&id) {
            return Ok(compiled.clone());
        }
        let source = self.store.source(id)?.ok_or_else(|| Refusal::Missing(format!("definition {}", id.0)))?;
        let record = source.definition.clone();
        let mut definition = reread(source, self.extensions.reading_options())?;
        self.adapt(&mut definition)?;
        Ok(self.remember(&record, definition))
    }

    /// Applies the host's changes.
    pub fn adapt(&self, definition: &mut Definition) -> Result<()> {
        replace_bound_nodes(definition, &self.extensions);
        Ok(guarded(|| {
            self.extensions.transforms.iter().for_each(|transform| transform(definition));
            Ok(())
        })?)
    }

    /// Keeps what a deployment has just compiled.
    pub fn adopt(&self, records: &[ProcessDefinition], definitions: Vec<Definition>) {
        let records: HashMap<_, _> = records.iter().map(|record| (&record.key, record)).collect();
        for definition in definitions {
            if let Some(record) = records.get(definition.key()) {
                self.remember(record, definition);
            }
        }
    }

    fn remember(&self, record: &ProcessDefinition, definition: Definition) -> Arc<Compiled> {
        let weight = definition.nodes.len() * NODE_BYTES;
        let mut policies = definition.nodes.iter().filter_map(|node| node.policy.as_ref());
        let has_field_permissions = policies.any(|policy| !policy.fields.is_empty());
        let compiled = Compiled {
            has_field_permissions,
            needs_of_starter: needs_of_starter(&definition),
            remits: Remits::default(),
            definition: definition.into(),
            deployment: record.deployment,
            version: record.version,
        };
        let compiled = Arc::new(compiled);
        self.catalogue.compiled.lock().insert(record.id, compiled.clone(), weight);
        compiled
    }
}

fn reread(Source { definition: record, bytes, ids, policies }: Source, usual: Options) -> Result<Definition> {
    let options = Options { dialect: Some(record.dialect), numbering: vec![ids], validation: Validation::OFF, ..usual };
    let reading = read(&Resource::new(record.resource, bytes), &options);
    let reason = reading.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let reason = reason.map_or("its file does not hold it", |diagnostic| &diagnostic.message);
    let found = reading.definitions.into_iter().find(|definition| *definition.key() == record.key);
    let unusable =
        |reason: &str| damaged(format_args!("version {} of process `{}`: {reason}", record.version, record.key));
    let mut definition = found.ok_or_else(|| unusable(reason))?;
    let policies: Vec<_> = policies.into_iter().map(|(name, bytes)| Resource::new(name, bytes)).collect();
    restore_policy(&mut definition, &policies).map_err(|error| unusable(&error.message))?;
    Ok(definition)
}

impl agendum_store::Definitions for Runtime {
    fn definition(&self, id: DefinitionId) -> Option<Arc<Definition>> {
        let compiled = self.compiled(id).inspect_err(|error| tracing::error!(%error, "cannot load a definition"));
        compiled.ok().map(|compiled| compiled.definition.clone())
    }

    fn version(&self, id: DefinitionId) -> Option<u32> {
        self.compiled(id).ok().map(|compiled| compiled.version)
    }

    fn history_level(&self) -> HistoryLevel {
        self.settings.history
    }
}
