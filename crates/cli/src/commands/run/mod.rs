//! Walking a person through a process.

mod approval;
mod dialogue;
mod forms;
mod walk;

use std::path::PathBuf;

use agendum::{HistoryLevel, Organisation};
use clap::Args;

use crate::error::Result;
use crate::setup::Setup;
use crate::stubs;
use crate::trial::{Trial, keeping_history};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    trial: Trial,
    /// Load this file of users and departments first
    #[arg(long, value_name = "FILE")]
    directory: Option<PathBuf>,
}

impl Run {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let database = setup.options.db.as_deref();
        // Skipping a handler can do no harm in a database that is thrown away.
        let is_stubbed = setup.options.stub || database.is_none();
        let builder = if is_stubbed { self.trial.stubbed(setup, stubs::ALOUD) } else { setup.builder() };
        let builder = keeping_history(builder, setup, HistoryLevel::Activity);
        let engine = match database {
            Some(database) => builder.open(database)?,
            None => builder.in_memory()?,
        };
        if let Some(file) = &self.directory {
            engine.load_organisation(&Organisation::read(file)?)?;
        }
        let subject = self.trial.deploy(setup, &engine)?;
        walk::Walk::new(setup, engine).through(&subject, self.trial.variables.get())
    }
}
