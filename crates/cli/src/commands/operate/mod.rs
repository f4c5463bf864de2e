//! What operators do: repairs, migration, batches, erasure and export.

mod batch;
mod migrate;
mod records;
mod repair;

use std::process::ExitCode;

use agendum::JobQuery;
use agendum::repair::IncidentGroup;
use clap::Subcommand;

use crate::error::Result;
use crate::output::{Table, cell};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum OperatorCommand {
    /// Count the incidents by cause, process and step
    Causes {
        /// Only of this process
        #[arg(long, value_name = "KEY")]
        process: Option<String>,
    },
    /// Repair one instance or many, on the record
    #[command(subcommand)]
    Repair(repair::RepairCommand),
    /// Move running instances to another version of their process
    Migrate(migrate::Migrate),
    /// Follow, resume or cancel repairs of many instances
    #[command(subcommand)]
    Batch(batch::BatchCommand),
    /// Delete all trace of ended instances
    Erase(records::Erase),
    /// Write history to standard output, as JSON Lines or CSV
    Export(records::ExportHistory),
}

impl OperatorCommand {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        match self {
            Self::Repair(command) => return command.run(setup),
            Self::Migrate(command) => return command.run(setup),
            Self::Batch(command) => return command.run(setup),
            Self::Causes { process } => causes(setup, process),
            Self::Erase(command) => command.run(setup),
            Self::Export(command) => command.run(setup),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

fn causes(setup: &Setup, process: Option<String>) -> Result<()> {
    let query = process.iter().fold(JobQuery::new(), JobQuery::process);
    let groups = setup.open_acting()?.incident_groups(setup.options.tenant.iter().fold(query, JobQuery::tenant))?;
    let row = |it: &IncidentGroup| {
        let (process, node) = (it.process.to_string(), it.node.to_string());
        [
            it.count.to_string(),
            cell(it.cause.as_ref()),
            process,
            node,
            setup.time(it.first),
            cell(it.error.as_ref().and_then(|error| error.lines().next())),
        ]
    };
    let table = Table::new(["COUNT", "CAUSE", "PROCESS", "STEP", "SINCE", "EXAMPLE"], groups.iter().map(row));
    setup.output.result(&groups, || table.or("No incidents."))
}

fn texts(words: &[String]) -> Vec<agendum::Text> {
    words.iter().map(Into::into).collect()
}
