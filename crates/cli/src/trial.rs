//! Deploying some files to try out one process in them, as `run` and `bench` do.

use std::sync::Arc;

use agendum::model::chart::Station;
use agendum::model::{NodeIx, NodeKind, Trigger};
use agendum::{Builder, Cause, Definition, Engine, HistoryLevel, ProcessDefinition, Start, Text};
use clap::Args;

use crate::arguments::{Sources, Vars};
use crate::error::{Error, Result};
use crate::setup::Setup;
use crate::stubs::{self, Announce};

pub const FILE_NAMES: &str =
    "a process file ends in .bpmn, .bpmn20.xml, .jpdl.xml, .par or .snaker, or is .xml or .json that holds a process";

#[derive(Args)]
pub struct Trial {
    #[command(flatten)]
    sources: Sources,
    /// The process to start [default: the first that no other calls]
    #[arg(long, value_name = "KEY")]
    process: Option<String>,
    #[command(flatten)]
    pub variables: Vars,
}

/// A deployed process, and how to start it.
pub struct Subject {
    pub record: ProcessDefinition,
    pub model: Arc<Definition>,
    pub start: Start,
    pub start_event: Option<NodeIx>,
}

impl Trial {
    /// Stubs all that the files need and the configuration does not give.
    pub fn stubbed(&self, setup: &Setup, announce: Announce) -> Builder {
        let report = setup.builder().check(&self.sources.files());
        stubs::beans(stubs::handlers(setup.builder(), &setup.config, announce), &report, announce)
    }

    pub fn deploy(&self, setup: &Setup, engine: &Engine) -> Result<Subject> {
        let records = engine.deploy(self.sources.files().tenant(setup.tenant()))?.definitions;
        let models: Vec<_> = records.iter().map(|record| engine.model(record.id)).collect::<Result<_, _>>()?;
        let chosen = self.choose(&models)?;
        let (record, model) = (records[chosen].clone(), models[chosen].clone());
        let (start, start_event) = match (model.initial(), start_message(&model)) {
            (None, Some((event, name))) => (Start::message(name), Some(event)),
            (initial, _) => (Start::definition(record.id), initial),
        };
        Ok(Subject { record, start: start.tenant(setup.tenant()), start_event, model })
    }

    fn choose(&self, models: &[Arc<Definition>]) -> Result<usize> {
        if models.is_empty() {
            return Err(no_process());
        }
        let Some(key) = &self.process else {
            let is_called = |callee: &Definition| models.iter().any(|caller| calls(caller, callee.key()));
            return Ok(models.iter().position(|model| !is_called(model)).unwrap_or(0));
        };
        models.iter().position(|model| model.key() == key.as_str()).ok_or_else(|| {
            let keys: Vec<_> = models.iter().map(|model| model.key().as_str()).collect();
            Error::new(
                "not-found",
                format_args!("there is no process `{key}` in these files, only {}", keys.join(", ")),
            )
        })
    }
}

/// Keeps at least this much history, whatever the configuration and the files say.
pub fn keeping_history(builder: Builder, setup: &Setup, least: HistoryLevel) -> Builder {
    let builder = builder.history(setup.config.history.max(least));
    builder.transform(move |process| process.history_level = process.history_level.map(|level| level.max(least)))
}

/// The variable for want of which a call failed.
pub fn missing_variable(error: &agendum::Error) -> Option<&Text> {
    match error {
        agendum::Error::Fault(fault) if let Cause::UnknownName { name, .. } = &fault.cause => Some(name),
        _ => None,
    }
}

pub fn no_process() -> Error {
    Error::new("no-process", "these files hold no executable process").help(FILE_NAMES)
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
