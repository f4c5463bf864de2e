//! A real instance, written down as a scenario.
//!
//! The journal holds what commands did, and not the commands. `actions` tells each from its first events, and
//! `stand_ins` notes what the host's code did, so that the scenario runs without it.

mod actions;
mod script;
mod stand_ins;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use agendum_core::Work;
use agendum_model::phrase;
use serde_json::{Map, Value as Json, json};

use super::SUFFIXES;
use crate::error::damaged;
use crate::{Dialect, Engine, Event, Id, LocalId, Resource, Result, Right, StateRefusal, Value};
use script::Script;

/// A scenario that repeats an instance, with the files that it needs.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The scenario's file first. The names are relative to one folder, and stay inside it.
    pub files: Vec<Resource>,
    /// How many steps the scenario has.
    pub steps: usize,
    /// What it leaves out, such as all that follows a move of tokens.
    pub caveats: Vec<String>,
}

impl Recording {
    /// Writes the files into a folder, which is made if need be, and gives the scenario's path.
    pub fn write_to(&self, folder: impl AsRef<Path>) -> std::io::Result<PathBuf> {
        let path_of = |file: &Resource| folder.as_ref().join(file.name.as_str());
        for file in &self.files {
            path_of(file).parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::write(path_of(file), &file.bytes)?;
        }
        Ok(self.files.first().map(path_of).unwrap_or_default())
    }
}

/// Scenarios.
impl Engine {
    /// Writes down all that was done to an instance, to those that called it and to those that they called, as a
    /// scenario that expects what followed. It holds the real variables and people.
    pub fn record_scenario(&self, instance: Id) -> Result<Recording> {
        self.require(Right::Drive)?;
        let (journal, root) = (self.whole_journal(instance)?, instance.family.id(LocalId::ROOT));
        if !self.view(instance.family)?.is_whole() {
            let lack = phrase!("hidden-fields", "instance {root} has fields that are hidden from you", root);
            return Err(StateRefusal::Forbidden(lack.into()).into());
        }
        let mut script = Script::of(self, instance.family, &journal)?;
        let started = journal.iter().flat_map(|entry| &entry.events).filter_map(|event| match event {
            Event::InstanceStarted { instance, .. } => Some(instance.definition),
            _ => None,
        });
        let definitions: Vec<_> =
            started.collect::<BTreeSet<_>>().into_iter().map(|id| self.definition(id)).collect::<Result<_>>()?;
        let (mut files, mut folders) = (Vec::new(), BTreeMap::new());
        for definition in &definitions {
            folders.insert(definition.deployment, format!("deployment-{}", definition.deployment));
        }
        for (&deployment, folder) in &folders {
            for name in self.resource_names(deployment)? {
                files.push(Resource::new(format!("{folder}/{}", confined(&name)), self.resource(deployment, &name)?));
            }
        }

        let mut head = Map::new();
        head.insert("name".into(), json!(format!("instance {root}")));
        let mut deployments = folders.values().map(|folder| json!([folder]));
        head.extend(deployments.next().map(|first| ("deploy".into(), first)));
        let dialects: Vec<_> =
            definitions.iter().map(|it| it.dialect).filter(|it| Dialect::BPMN.contains(it)).collect();
        if let Some(dialect) = dialects.first().filter(|&first| dialects.iter().all(|other| other == first)) {
            head.insert("dialect".into(), json!(dialect));
        }
        head.insert("clock".into(), json!(script.began));
        let (edits, organisation) = self.runtime.stored_organisation()?;
        let lacks_approver = |event: &Event| matches!(event, Event::JobCreated { job, .. } if job.work == Work::Seat);
        if edits > 1 && journal.iter().flat_map(|entry| &entry.events).any(lacks_approver) {
            script.caveats.push("A step found no approver; with the directory as it is today, it may find one.".into());
        }
        if script.needs_people && !organisation.users.is_empty() {
            head.insert("directory".into(), json!("directory.yaml"));
            files.push(Resource::new("directory.yaml", yaml(&json!(organisation))?.into_bytes()));
        }
        head.insert("handlers".into(), script.handlers);
        let steps: Vec<_> = deployments.map(|later| json!({ "deploy": later })).chain(script.steps).collect();
        let count = steps.len();
        head.insert("steps".into(), steps.into());
        let remarks: String =
            script.caveats.iter().map(|caveat| format!("# {}\n", caveat.replace(['\n', '\r'], " "))).collect();
        files.insert(
            0,
            Resource::new(format!("instance-{root}{}", SUFFIXES[0]), (remarks + &yaml(&head.into())?).into_bytes()),
        );
        Ok(Recording { files, steps: count, caveats: script.caveats })
    }
}

fn yaml(document: &Json) -> Result<String> {
    serde_saphyr::to_string(document).map_err(damaged)
}

/// A deployed file can have any name, and must not be written outside its folder.
fn confined(name: &str) -> String {
    let parts = Path::new(name).components().filter(|part| matches!(part, Component::Normal(_)));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// As a scenario writes a value, so that it is read back with its type.
fn written(value: &Value) -> Json {
    match value {
        Value::Long(number) if i32::try_from(*number).is_ok() => json!({ "$long": number }),
        Value::Decimal(number) => json!({ "$decimal": number.to_string() }),
        Value::Date(instant) => json!({ "$date": instant }),
        Value::Json(document) => json!({ "$json": document }),
        Value::List(items) => items.iter().map(written).collect(),
        Value::Map(entries) => entries.iter().map(|(name, value)| (name.to_string(), written(value))).collect(),
        plain => plain.to_json(),
    }
}
