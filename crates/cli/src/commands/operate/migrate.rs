//! Migration, and its dry run.

use std::process::ExitCode;

use agendum::repair::{Headcount, Mapping, MigrationPlan, Passage, Selection, StepPlan, VersionPlan};
use agendum::{DefinitionId, DefinitionQuery, Id, Migration, Refusal, Repair, Text};
use clap::Args;

use super::batch;
use super::repair::Manner;
use crate::arguments::Vars;
use crate::error::Result;
use crate::output::{Table, cell, word};
use crate::setup::Setup;

/// How many instances a line names.
const SHOWN_IDS: usize = 5;

#[derive(Args)]
pub struct Migrate {
    /// The key of the process
    process: String,
    /// Move the instances of this version
    #[arg(long, value_name = "VERSION", required_unless_present = "instance", conflicts_with = "instance")]
    from: Option<u32>,
    /// Move only this instance
    #[arg(long, value_name = "ID")]
    instance: Vec<Id>,
    /// The version to move to [default: the latest]
    #[arg(long, value_name = "VERSION")]
    to: Option<u32>,
    /// Move to a version of this other process
    #[arg(long, value_name = "KEY")]
    to_process: Option<String>,
    /// Say where an old node's work goes. Either side may list several, with commas
    #[arg(long, value_name = "OLD=NEW", value_parser = mapping)]
    map: Vec<Mapping>,
    /// The same, but close the work and enter the new node even where it could go on
    #[arg(long, value_name = "OLD=NEW", value_parser = mapping)]
    restart: Vec<Mapping>,
    /// Move even the instances that could then never finish
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    variables: Vars,
    #[command(flatten)]
    manner: Manner,
}

fn mapping(argument: &str) -> Result<Mapping, String> {
    let (from, to) = argument.split_once('=').ok_or("expected OLD=NEW")?;
    let [from, to] = [from, to].map(|ids| ids.split(',').map(Text::from).collect());
    Ok(Mapping { from, to, ..Mapping::default() })
}

impl Migrate {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        let definition = self.destination(setup)?;
        let restarts = self.restart.into_iter().map(|mapping| Mapping { restart: true, ..mapping });
        let mappings = self.map.into_iter().chain(restarts).collect();
        let migration =
            Migration { definition, mappings, across_processes: self.to_process.is_some(), force: self.force };
        let (process, tenant) = (self.from.map(|_| self.process.into()), Some(setup.tenant()));
        let selection = Selection { ids: self.instance, process, version: self.from, tenant, ..Selection::default() };
        let repair = Repair::from(migration).variables(self.variables.get());
        if self.manner.dry_run {
            let plan = setup.open_acting()?.plan_migration(selection, repair)?;
            return setup.output.result(&plan, || describe(&plan)).map(|()| ExitCode::SUCCESS);
        }
        batch::start(
            setup,
            selection,
            Repair { reason: self.manner.reason.as_ref().map(Into::into), ..repair },
            &self.manner,
        )
    }

    fn destination(&self, setup: &Setup) -> Result<DefinitionId> {
        let key = self.to_process.as_ref().unwrap_or(&self.process);
        let versions = DefinitionQuery::new().key(key).tenant(setup.tenant());
        let found = setup.open()?.definitions(self.to.map_or(versions.clone().latest(), |it| versions.version(it)))?;
        let missing = || agendum::Error::from(Refusal::Missing(format!("such version of `{key}`")));
        Ok(found.first().ok_or_else(missing)?.id)
    }
}

fn describe(plan: &MigrationPlan) -> String {
    let obstacles = plan.obstacles.iter().map(|it| format!("{} cannot move: {}", named(&it.instances), it.error));
    let summary = format!(
        "{} of {} can move, and {} are there already. Nothing has been changed.",
        plan.movable, plan.instances, plan.already
    );
    plan.versions.iter().map(version).chain(obstacles).chain([summary]).collect::<Vec<_>>().join("\n\n")
}

fn version(plan: &VersionPlan) -> String {
    let row = |it: &StepPlan| {
        [it.node.to_string(), cell(it.name.as_ref()), word(&it.passage), it.to.join(", "), it.instances.to_string()]
    };
    let changed = plan.steps.iter().filter(|step| step.passage != Passage::Same || step.instances > 0).map(row);
    let added = plan.added.iter().map(|it| {
        let passed = cell((it.passed.count > 0).then(|| format!("{} past it", named(&it.passed))));
        [String::new(), cell(it.name.as_ref()), "added".into(), it.node.to_string(), passed]
    });
    let table = Table::new(["STEP", "NAME", "MAPPING", "TO", "INSTANCES"], changed.chain(added));
    format!("From version {} of {}:\n{table}", plan.version, plan.process)
}

fn named(instances: &Headcount) -> String {
    let ids: Vec<_> = instances.examples.iter().take(SHOWN_IDS).map(Id::to_string).collect();
    format!("{} ({}{})", instances.count, ids.join(", "), if instances.count > SHOWN_IDS as u64 { ", ..." } else { "" })
}
