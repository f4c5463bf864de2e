//! Deploying some files to try out one process in them, as `run` and `bench` do.

use agendum::trial::{Subject, stub_beans};
use agendum::{Builder, Cause, Engine, HistoryLevel, Text};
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

impl Trial {
    /// Stubs all that the files need and the configuration does not give.
    pub fn stubbed(&self, setup: &Setup, announce: Announce) -> Builder {
        let report = setup.builder().check(&self.sources.files());
        stub_beans(stubs::handlers(setup.builder(), &setup.config, announce), &report, announce)
    }

    pub fn deploy(&self, setup: &Setup, engine: &Engine) -> Result<Subject> {
        let records = engine.deploy(self.sources.files().tenant(setup.tenant()))?.definitions;
        if records.is_empty() {
            return Err(no_process());
        }
        let subject = Subject::among(engine, &records, self.process.as_deref())?;
        Ok(Subject { start: subject.start.tenant(setup.tenant()), ..subject })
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
