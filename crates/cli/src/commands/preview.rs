//! The way that a request will take.

use agendum::{Prospect, RouteStep, Start};
use clap::Args;

use super::desk::listed;
use crate::arguments::Data;
use crate::error::{Error, Result};
use crate::former;
use crate::output::{Table, cell, word};
use crate::setup::Setup;

#[derive(Args)]
pub struct Preview {
    /// The key of a process, for a draft of the user of --as, or a running instance
    #[arg(value_name = "KEY|INSTANCE")]
    subject: String,
    /// The department that the starter acts for
    #[arg(long)]
    department: Option<String>,
    #[command(flatten)]
    data: Data,
}

impl Preview {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let (engine, input) = (setup.open_acting()?, self.data.input());
        let route = match former::id_in(&engine, &self.subject)? {
            Some(_) if !input.variables.is_empty() || input.form.is_some() || self.department.is_some() => {
                return Err(Error::new("usage", "a running instance is previewed with its own data"));
            }
            Some(instance) => engine.preview_instance(instance)?,
            None => {
                let draft = Start::key(self.subject).tenant(setup.tenant()).variables(input.variables);
                let draft = self.department.into_iter().fold(draft, Start::department);
                engine.preview(input.form.into_iter().fold(draft, Start::form))?
            }
        };
        setup.output.result(&route, || {
            let headings = ["NODE", "NAME", "PEOPLE", "GROUPS", "MODE", "SKIPPED", "NOTE"];
            Table::new(headings, route.iter().map(row)).or("No step waits for a person.")
        })
    }
}

fn row(step: &RouteStep) -> [String; 7] {
    let skips: Vec<_> = step.skips.iter().map(|skip| format!("{} ({})", cell(skip.user.as_ref()), skip.rule)).collect();
    let note = match &step.prospect {
        Prospect::Open => "open now".into(),
        Prospect::Ahead => String::new(),
        Prospect::Skipped => "passes by rule".into(),
        Prospect::Choice { field } => format!("choose in {field}"),
        Prospect::Nobody { reason } => reason.to_string(),
        Prospect::Undetermined { reason } => format!("undetermined: {reason}"),
    };
    let mode = cell(step.mode.as_ref().map(word));
    [
        step.node.to_string(),
        cell(step.name.as_ref()),
        listed(&step.people),
        listed(&step.groups),
        mode,
        skips.join(", "),
        note,
    ]
}
