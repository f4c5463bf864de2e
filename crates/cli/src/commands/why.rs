//! Explaining an instance: what it waits for, how it was, and a scenario that repeats it.

use std::path::PathBuf;

use agendum::{Chance, Id, InstanceAt, Reason, Revision, Token, Waiting};
use clap::Args;
use serde_json::json;

use super::show::{section, variables_table};
use crate::error::{Error, Result};
use crate::output::{Table, cell, counted, one_line};
use crate::setup::Setup;

#[derive(Args)]
pub struct Why {
    instance: Id,
}

#[derive(Args)]
pub struct Revisions {
    instance: Id,
}

#[derive(Args)]
pub struct Record {
    instance: Id,
    /// The folder for the scenario and the files that it deploys
    #[arg(short, long, value_name = "FOLDER")]
    out: PathBuf,
}

impl Why {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let why = setup.open_acting()?.why(self.instance)?;
        setup.output.result(&why, || why.reasons.iter().fold(why.summary.clone(), |text, it| text + &paragraph(it)))
    }
}

fn paragraph(reason: &Reason) -> String {
    let mark = match reason.chance {
        Chance::CanCome => "waits",
        Chance::NeedsOperator => "blocked",
        Chance::Never => "stuck",
    };
    let readings = reason.readings.iter().map(|reading| format!("{}: {}", reading.element, reading.expression));
    let details = readings.chain(reason.advice.iter().map(|advice| format!("help: {advice}")));
    let details: String = details.map(|line| format!("\n  = {}", one_line(&line))).collect();
    format!("\n\n{mark} [{}]: {}{details}", reason.id.unwrap_or(reason.token), one_line(&reason.text))
}

impl Revisions {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let revisions = setup.open_acting()?.revisions(self.instance)?;
        let row =
            |it: &Revision| [it.number.to_string(), setup.time(it.at), cell(it.by.as_ref()), it.entered.join(", ")];
        setup
            .output
            .result(&revisions, || Table::new(["REVISION", "TIME", "USER", "ENTERED"], revisions.iter().map(row)))
    }
}

/// `agendum show --at`.
pub fn show_at(setup: &Setup, instance: Id, revision: u64) -> Result<()> {
    let past = setup.open_acting()?.instance_at(instance, revision)?;
    setup.output.result(&past, || describe(setup, &past))
}

fn describe(setup: &Setup, past: &InstanceAt) -> String {
    let Revision { number, at, by, .. } = &past.revision;
    let state = match (past.ended, past.suspended) {
        (true, _) => "had ended",
        (_, true) => "was suspended",
        _ => "was running",
    };
    let by = cell(by.as_ref().map(|user| format!(" by {user}")));
    let tokens = past.tokens.iter().filter(|token| token.parent.is_some() && !token.ended);
    let token_row = |it: &Token| [it.id.to_string(), it.node.to_string(), cell(it.name.as_ref()), waits(&it.waits)];
    let tasks = past
        .tasks
        .iter()
        .map(|it| [it.id.to_string(), it.node.to_string(), cell(it.name.as_ref()), cell(it.assignee.as_ref())]);
    [
        format!(
            "Instance {} {state} after revision {number} of {}, made {}{by}.",
            past.instance,
            past.revisions,
            setup.time(*at)
        ),
        section("Tokens", Table::new(["ID", "NODE", "NAME", "WAITED FOR"], tokens.map(token_row))),
        section("Tasks", Table::new(["ID", "NODE", "NAME", "ASSIGNEE"], tasks)),
        section("Variables", variables_table(&past.variables)),
    ]
    .concat()
}

fn waits(waits: &[Waiting]) -> String {
    waits.iter().filter_map(|wait| json!(wait)["for"].as_str().map(str::to_owned)).collect::<Vec<_>>().join(", ")
}

impl Record {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let recording = setup.open_acting()?.record_scenario(self.instance)?;
        let unwritable =
            |error| Error::new("unwritable", format_args!("cannot write to {}: {error}", self.out.display()));
        let path = recording.write_to(&self.out).map_err(unwritable)?;
        let reply =
            json!({ "scenario": path.to_string_lossy(), "steps": recording.steps, "caveats": recording.caveats });
        let caveats: String = recording.caveats.iter().map(|caveat| format!("\n{caveat}")).collect();
        setup
            .output
            .result(&reply, || format!("Wrote {} to {}.{caveats}", counted(recording.steps, "step"), path.display()))
    }
}
