//! Bringing over another engine's database.

use std::fmt::Write;
use std::process::ExitCode;

use agendum::jiff::tz::TimeZone;
use agendum::{Builder, Jobs};
use agendum_import::{Finding, Progress, Report};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::error::{Error, Result};
use crate::output::one_line;
use crate::setup::Setup;

/// How many findings of one kind people are shown.
const SHOWN_FINDINGS: usize = 200;

/// An import never comes back to an instance.
const CACHE_BYTES: usize = 1 << 20;

#[derive(Args)]
pub struct Import {
    /// The old database: a postgres://, mysql:// or jdbc: URL. It is only read
    #[arg(long, value_name = "URL", env = "AGENDUM_IMPORT_FROM", hide_env_values = true)]
    from: String,
    /// Say what would come over and what would not, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// The time zone of the old engine's JVM, such as Asia/Shanghai. Needed unless the URL has a serverTimezone
    #[arg(long, value_name = "ZONE", value_parser = zone)]
    source_zone: Option<TimeZone>,
    /// Leave out the instances that have ended
    #[arg(long)]
    running_only: bool,
}

#[derive(Args)]
pub struct Successors {
    /// Of instances, executions, tasks, jobs or definitions
    #[arg(value_name = "OLD_ID", required = true)]
    ids: Vec<String>,
}

impl Import {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        if setup.options.tenant.is_some() {
            return Err(Error::new("usage", "an import keeps each record's own tenant, and takes no --tenant"));
        }
        let mut import =
            self.source_zone.into_iter().fold(agendum_import::Import::new(self.from), |it, zone| it.zone(zone));
        import = if self.dry_run { import.dry_run() } else { import };
        import = if self.running_only { import.running_only() } else { import };
        let is_absent = Builder::file_of(&setup.database()).is_some_and(|file| !file.exists());
        let builder = setup.builder().jobs(Jobs::Manual).cache_bytes(CACHE_BYTES);
        let engine = if self.dry_run && is_absent { builder.in_memory()? } else { builder.open(&setup.database())? };

        let bar = ProgressBar::no_length();
        let report = import.run(&engine, |progress| show(&bar, progress));
        bar.finish_and_clear();
        let report = report.map_err(|error| match error {
            agendum_import::Error::NoZone => Error::new(error.code(), error).help("pass --source-zone ZONE"),
            _ => Error::new(error.code(), error),
        })?;
        setup.output.result(&report, || describe(&report))?;
        Ok(if report.is_complete() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn zone(name: &str) -> Result<TimeZone, &'static str> {
    agendum_import::zone_named(name).ok_or("write a zone as Asia/Shanghai, UTC or GMT+8")
}

fn show(bar: &ProgressBar, Progress { part, done, total }: Progress) {
    if bar.message() != part {
        let template = match total {
            Some(_) => "{msg:18} [{bar:30}] {human_pos} of {human_len}, {eta} left",
            None => "{msg:18} {human_pos}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is right").progress_chars("=> "));
        bar.set_length(total.unwrap_or_default());
        bar.reset();
        bar.set_message(part);
    }
    bar.set_position(done);
}

fn describe(report: &Report) -> String {
    let mut text = String::new();
    for (heading, findings) in [("note", &report.notes), ("left behind", &report.problems)] {
        for Finding { what, id, process, reason } in findings.iter().take(SHOWN_FINDINGS) {
            let process = process.as_ref().map(|process| format!(" ({process})")).unwrap_or_default();
            _ = writeln!(
                text,
                "{}",
                one_line(&format!("{heading}: {}: {reason}", format!("{what} {id}{process}").trim()))
            );
        }
        if findings.len() > SHOWN_FINDINGS {
            _ = writeln!(text, "{heading}: and more, which --json lists");
        }
    }
    let done = if report.dry_run { "to import" } else { "imported" };
    _ = write!(text, "{:18}{done:>12}{:>12}{:>12}", format!("From {}", report.engine), "present", "left behind");
    for (name, tally) in [
        ("deployments", report.deployments),
        ("users", report.users),
        ("groups", report.groups),
        ("running instances", report.running),
        ("ended instances", report.ended),
        ("standalone tasks", report.standalone_tasks),
    ] {
        _ = write!(text, "\n{name:18}{:>12}{:>12}{:>12}", tally.imported, tally.present, tally.failed);
    }
    if report.dry_run { text + "\nThis was a dry run: nothing has changed." } else { text }
}

impl Successors {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let (engine, mut found) = (setup.open()?, serde_json::Map::new());
        for id in self.ids {
            let definition = || Ok::<_, Error>(json!(engine.new_definition_id(&id)?));
            let successor = engine.new_id(&id)?.map_or_else(definition, |id| Ok(json!(id)))?;
            found.insert(id, successor);
        }
        setup.output.result(&found, || {
            let lines = found.iter().map(|(old, new)| format!("{old}  {}", new.as_str().unwrap_or("not imported")));
            lines.collect::<Vec<_>>().join("\n")
        })
    }
}
