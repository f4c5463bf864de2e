//! Deploying files.

use agendum::{Deployed, Files};
use clap::Args;

use super::check::findings;
use super::lists::definitions_table;
use crate::arguments::Sources;
use crate::error::Result;
use crate::output::{self, Output};
use crate::setup::Setup;
use crate::trial::no_process;

#[derive(Args)]
pub struct Deploy {
    #[command(flatten)]
    sources: Sources,
    /// Name the deployment [default: the name of the first path]
    #[arg(long)]
    name: Option<String>,
    /// Store nothing if the newest deployment of this name has the same files
    #[arg(long)]
    skip_duplicates: bool,
}

impl Deploy {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let files = self.files().tenant(setup.tenant());
        // Files that are refused should not leave a new database behind.
        let report = setup.builder().check(&files);
        if report.has_errors() {
            return Err(agendum::Error::from(agendum::Refusal::InvalidFiles(Box::new(report))).into());
        }
        if report.processes.is_empty() {
            report.rendered().iter().for_each(output::note);
            return Err(no_process());
        }
        let engine = setup.create()?;
        let deployed = setup.requesting(&engine).deploy(files)?;
        if setup.output == Output::Text {
            findings(&deployed.report).iter().for_each(output::note);
        }
        setup.run_due_jobs(&engine);
        setup.output.result(&deployed, || describe(&deployed))
    }

    fn files(&self) -> Files {
        let from_path = || Some(self.sources.paths.first()?.file_name()?.to_string_lossy().into_owned());
        let files = self.name.clone().or_else(from_path).into_iter().fold(self.sources.files(), Files::name);
        if self.skip_duplicates { files.skip_duplicates() } else { files }
    }
}

fn describe(Deployed { deployment, definitions, duplicate, .. }: &Deployed) -> String {
    let news = if *duplicate { "Nothing has changed since" } else { "Made" };
    format!("{news} deployment {}.\n{}", deployment.id, definitions_table(definitions))
}
