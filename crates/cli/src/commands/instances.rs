//! Starting and steering instances.

use agendum::{DefinitionQuery, Engine, Id, Input, Refusal, Start};
use clap::{Args, Subcommand};

use super::change;
use super::jobs::worker_job;
use crate::arguments::{Data, Vars, Way};
use crate::error::{Error, Result};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum InstanceCommand {
    /// Start an instance
    Start(StartInstance),
    /// Resume a token that waits at a receive task, or complete a worker's job
    Trigger {
        /// The token or the job, as `show` lists it
        id: Id,
        #[command(flatten)]
        variables: Vars,
        #[command(flatten)]
        way: Way,
    },
    /// Set variables on an instance, a token or a task
    Set {
        id: Id,
        #[command(flatten)]
        variables: Vars,
        /// Set them on the token or task itself
        #[arg(long)]
        local: bool,
    },
    /// Start a step of an ad-hoc subprocess or, without NODE, end the subprocess
    AdHoc { token: Id, node: Option<String> },
    /// End an instance and those that it called
    Cancel {
        instance: Id,
        /// What history is to say about it
        #[arg(long)]
        reason: Option<String>,
    },
    /// Stop all work on an instance
    Suspend { instance: Id },
    /// Let a suspended instance go on
    Resume { instance: Id },
}

#[derive(Args)]
pub struct StartInstance {
    /// The id that the file gives the process
    key: String,
    /// Start this version, and not the latest
    #[arg(long, value_name = "N")]
    version: Option<u32>,
    /// Tie the instance to a record of yours
    #[arg(long, value_name = "KEY")]
    business_key: Option<String>,
    /// The department that you act for, if you are in several
    #[arg(long)]
    department: Option<String>,
    /// Name the instance
    #[arg(long)]
    name: Option<String>,
    /// Create the task of a jPDL start-state, for the user of --as
    #[arg(long)]
    start_task: bool,
    #[command(flatten)]
    data: Data,
}

impl InstanceCommand {
    pub fn run(self, setup: &Setup) -> Result<()> {
        match self {
            Self::Start(start) => change::moving(setup, format_args!("Started {}", start.key), |engine| {
                engine.start(start.request(setup, engine)?)
            }),
            Self::Trigger { id, variables, way } => change::moving(setup, format_args!("Triggered {id}"), |engine| {
                engine.trigger(worker_job(engine, id)?.map_or(id, |found| found.token), way.chosen(variables.get()))
            }),
            Self::Set { variables, .. } if variables.get().is_empty() => {
                Err(Error::new("usage", "there is nothing to set").help("pass --var NAME=VALUE"))
            }
            Self::Set { id, variables, local } => change::within(setup, id, "Set", |engine| {
                if local {
                    engine.set_local_variables(id, variables.get())
                } else {
                    engine.set_variables(id, variables.get())
                }
            }),
            Self::AdHoc { token, node: Some(node) } => {
                change::moving(setup, format_args!("Started {node}"), |engine| engine.start_ad_hoc(token, &node))
            }
            Self::AdHoc { token, node: None } => {
                change::moving(setup, "Ended the subprocess", |engine| engine.complete_ad_hoc(token))
            }
            Self::Cancel { instance, reason } => {
                change::of_instance(setup, instance, "Cancelled", |engine| engine.cancel(instance, reason.as_deref()))
            }
            Self::Suspend { instance } => {
                change::of_instance(setup, instance, "Suspended", |engine| engine.suspend(instance))
            }
            Self::Resume { instance } => {
                change::of_instance(setup, instance, "Resumed", |engine| engine.resume(instance))
            }
        }
    }
}

impl StartInstance {
    fn request(&self, setup: &Setup, engine: &Engine) -> agendum::Result<Start> {
        let start = self.process(setup, engine)?.tenant(setup.tenant());
        let start = self.name.iter().fold(self.business_key.iter().fold(start, Start::business_key), Start::name);
        let start = self.department.iter().fold(start, Start::department);
        let start = if self.start_task { start.with_task() } else { start };
        let Input { variables, form, .. } = self.data.input();
        Ok(form.into_iter().fold(start.variables(variables), Start::form))
    }

    fn process(&self, setup: &Setup, engine: &Engine) -> agendum::Result<Start> {
        let Some(version) = self.version else { return Ok(Start::key(&self.key)) };
        let found =
            engine.definitions(DefinitionQuery::new().key(&self.key).tenant(setup.tenant()).version(version))?;
        let missing = || Refusal::Missing(format!("version {version} of process `{}`", self.key));
        Ok(Start::definition(found.first().ok_or_else(missing)?.id))
    }
}
