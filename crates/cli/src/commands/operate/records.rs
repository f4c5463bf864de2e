//! Erasing and exporting history.

use agendum::jiff::{SignedDuration, Timestamp};
use agendum::{Engine, Export, ExportFormat, Id, InstanceQuery, Phase, Records};
use clap::Args;
use serde_json::json;

use crate::commands::approvals::word;
use crate::error::{Error, Result};
use crate::output::counted;
use crate::setup::Setup;

#[derive(Args)]
#[group(id = "choice", multiple = true)]
struct Choice {
    /// Only of this process
    #[arg(long, value_name = "KEY")]
    process: Option<String>,
    /// Only with this business key
    #[arg(long, value_name = "KEY")]
    business_key: Option<String>,
    /// Only those that ended before this time, such as 2026-01-01T00:00Z
    #[arg(long, value_name = "TIME")]
    ended_before: Option<Timestamp>,
    /// Only those that ended more than this many days ago
    #[arg(long, value_name = "DAYS")]
    older_than: Option<u16>,
}

impl Choice {
    fn query(&self, setup: &Setup, engine: &Engine, phase: Phase) -> InstanceQuery {
        let query = self.process.iter().fold(InstanceQuery::new().phase(phase), InstanceQuery::process);
        let query = self.business_key.iter().fold(query, InstanceQuery::business_key);
        let query = setup.options.tenant.iter().fold(query, InstanceQuery::tenant);
        let ago =
            |days| engine.now().checked_sub(SignedDuration::from_hours(i64::from(days) * 24)).unwrap_or(Timestamp::MIN);
        self.ended_before.into_iter().chain(self.older_than.map(ago)).fold(query, InstanceQuery::ended_before)
    }
}

#[derive(Args)]
pub struct Erase {
    /// An ended instance, which goes with those that called it and those that they called
    #[arg(value_name = "ID", required_unless_present_any = ["choice", "expired"], conflicts_with_all = ["choice", "expired", "dry_run"])]
    instance: Option<Id>,
    #[command(flatten)]
    choice: Choice,
    /// Those that have outlived their process's historyTimeToLive, or the configured retention
    #[arg(long, conflicts_with_all = ["choice", "dry_run"])]
    expired: bool,
    /// Count them, and erase nothing
    #[arg(long)]
    dry_run: bool,
}

impl Erase {
    pub fn run(self, setup: &Setup) -> Result<()> {
        if self.expired && setup.options.tenant.is_some() {
            return Err(Error::new("usage", "--expired erases in all tenants, and takes no --tenant"));
        }
        let engine = setup.open_acting()?;
        let query = self.choice.query(setup, &engine, Phase::Ended).roots();
        let count = match self.instance {
            Some(instance) => engine.erase(instance).map(|()| 1)?,
            None if self.expired => engine.erase_expired()?,
            None if self.dry_run => engine.instances(query.limit(0).counted())?.total.unwrap_or(0),
            None => engine.erase_all(query)?,
        };
        let (key, verb) = if self.dry_run { ("found", "Would erase") } else { ("erased", "Erased") };
        setup.output.result(&json!({ key: count }), || format!("{verb} {}.", counted(count as usize, "instance")))
    }
}

#[derive(Args)]
pub struct ExportHistory {
    /// What each line is: instances, tasks, visits, variables, timeline or histories
    #[arg(default_value = "instances", value_parser = word::<Records>)]
    records: Records,
    /// jsonl or csv
    #[arg(long, default_value = "jsonl", value_parser = word::<ExportFormat>)]
    format: ExportFormat,
    #[command(flatten)]
    choice: Choice,
}

impl ExportHistory {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let (engine, export) = (setup.open_acting()?, Export { records: self.records, format: self.format });
        engine.export(self.choice.query(setup, &engine, Phase::Any), export, std::io::stdout().lock())?;
        Ok(())
    }
}
