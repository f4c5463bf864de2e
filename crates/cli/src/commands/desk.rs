//! What lies on the desk of the user of `--as`: their four lists, their offers, and attached files.

use std::path::PathBuf;

use agendum::{CarbonCopy, CopyQuery, Id, InstanceQuery, Offer, Phase, TaskQuery, Text};
use clap::Subcommand;
use serde_json::json;

use super::lists::{instances_table, tasks_table};
use crate::arguments::Paging;
use crate::error::{Error, Result};
use crate::output::{Table, cell, word};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum DeskCommand {
    /// List the tasks that wait for you
    Todo(Paging),
    /// List the tasks that you have answered
    Done(Paging),
    /// List the instances that you started
    Started(Paging),
    /// List the instances that were copied to you
    Copied {
        /// Only those that you have not read
        #[arg(long)]
        unread: bool,
        #[command(flatten)]
        paging: Paging,
    },
    /// Mark your copy of an instance as read
    Read { instance: Id },
    /// List what you may do in an instance now
    Offers { instance: Id },
    /// Save a file that came with an approval
    Attachment {
        /// As the timeline lists it
        id: Id,
        /// Where to save it; the file must not exist
        to: PathBuf,
    },
}

impl DeskCommand {
    pub fn run(self, setup: &Setup) -> Result<()> {
        if !matches!(self, Self::Attachment { .. }) {
            setup.user()?;
        }
        let (engine, output) = (setup.open_acting()?, setup.output);
        let tenant = setup.options.tenant.iter();
        let tasks = |paging: Paging| paging.apply(tenant.clone().fold(TaskQuery::new(), TaskQuery::tenant));
        match self {
            Self::Todo(paging) => {
                let found = engine.to_do(tasks(paging))?.items;
                output.result(&found, || tasks_table(setup, &found).or("Nothing waits for you."))
            }
            Self::Done(paging) => {
                let found = engine.done(tasks(paging))?.items;
                output.result(&found, || tasks_table(setup, &found).or("You have answered nothing."))
            }
            Self::Started(paging) => {
                let query = tenant.fold(InstanceQuery::new().phase(Phase::Any), InstanceQuery::tenant);
                let found = engine.started_by_me(paging.apply(query))?.items;
                output.result(&found, || instances_table(setup, &found).or("You have started nothing."))
            }
            Self::Copied { unread, paging } => {
                let query = tenant.fold(CopyQuery::new(), CopyQuery::tenant);
                let found = engine.copied_to_me(paging.apply(if unread { query.unread() } else { query }))?.items;
                output.result(&found, || copies_table(setup, &found).or("There are no copies."))
            }
            Self::Read { instance } => {
                engine.mark_read(instance)?;
                output.result(&json!({ "instance": instance }), || format!("Marked {instance} as read."))
            }
            Self::Offers { instance } => {
                let offers = engine.offers(instance)?;
                output.result(&offers, || offers_table(&offers).or("There is nothing that you may do."))
            }
            Self::Attachment { id, to } => {
                let file = engine.attachment(id)?;
                let saved =
                    std::fs::File::create_new(&to).and_then(|mut to| std::io::Write::write_all(&mut to, &file.bytes));
                saved.map_err(|error| Error::new("output", format_args!("cannot write {}: {error}", to.display())))?;
                output.result(&json!({ "name": file.name }), || format!("Saved {} as {}.", file.name, to.display()))
            }
        }
    }
}

fn copies_table(setup: &Setup, copies: &[CarbonCopy]) -> Table<7> {
    let row = |it: &CarbonCopy| {
        [
            it.instance.id.to_string(),
            it.instance.process.to_string(),
            cell(it.instance.serial.as_ref()),
            cell(it.instance.starter.as_ref()),
            cell(it.by.as_ref()),
            setup.time(it.at),
            (if it.read.is_some() { "read" } else { "unread" }).into(),
        ]
    };
    Table::new(["INSTANCE", "PROCESS", "SERIAL", "STARTER", "COPIED BY", "COPIED", "STATE"], copies.iter().map(row))
}

fn offers_table(offers: &[Offer]) -> Table<6> {
    let row = |it: &Offer| {
        [
            word(&it.operation),
            it.on.to_string(),
            cell(it.node.as_ref()),
            listed(&it.targets),
            listed(&it.people),
            cell(it.needs_comment.then_some("needed")),
        ]
    };
    Table::new(["OPERATION", "ON", "NODE", "TARGETS", "PEOPLE", "COMMENT"], offers.iter().map(row))
}

pub fn listed(names: &[Text]) -> String {
    names.iter().map(Text::as_str).collect::<Vec<_>>().join(", ")
}
