//! Which of several processes to try, and how it starts.

use std::sync::Arc;

use crate::model::chart::Station;
use crate::model::{NodeIx, NodeKind, Trigger};
use crate::{Definition, Engine, ProcessDefinition, Refusal, Result, Start};

/// A deployed process, and how to start it.
pub struct Subject {
    /// Its version.
    pub record: ProcessDefinition,
    /// What was compiled.
    pub model: Arc<Definition>,
    /// By its plain start event or, if it has none, by a message.
    pub start: Start,
    /// Where it then begins.
    pub start_event: Option<NodeIx>,
}

impl Subject {
    /// The process with this key, or else the first that no other calls.
    pub fn among(engine: &Engine, records: &[ProcessDefinition], key: Option<&str>) -> Result<Self> {
        let models: Vec<_> = records.iter().map(|record| engine.model(record.id)).collect::<Result<_>>()?;
        let is_called = |callee: &Definition| models.iter().any(|caller| calls(caller, callee.key()));
        let chosen = match key {
            Some(key) => models.iter().position(|model| model.key() == key).ok_or_else(|| {
                let keys: Vec<_> = models.iter().map(|model| model.key().as_str()).collect();
                Refusal::Missing(format!("process `{key}` in these files, only {}", keys.join(", ")))
            })?,
            None if models.is_empty() => {
                return Err(Refusal::Missing("executable process in these files".into()).into());
            }
            None => models.iter().position(|model| !is_called(model)).unwrap_or(0),
        };
        let (record, model) = (records[chosen].clone(), models[chosen].clone());
        let (start, start_event) = match (model.initial(), start_message(&model)) {
            (None, Some((event, name))) => (Start::message(name), Some(event)),
            (initial, _) => (Start::definition(record.id), initial),
        };
        Ok(Self { record, start, start_event, model })
    }
}

fn calls(caller: &Definition, key: &str) -> bool {
    caller.nodes.iter().any(|node| match (&node.kind, node.station()) {
        (NodeKind::Call(call), _) | (_, Some(Station::Call(call, _))) => call.target.source() == key,
        _ => false,
    })
}

fn start_message(model: &Definition) -> Option<(NodeIx, &str)> {
    model.start_triggers().find_map(|(event, trigger)| match trigger {
        Trigger::Message(name) => Some((event, name.source())),
        _ => None,
    })
}
