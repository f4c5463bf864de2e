//! Working on tasks.

use agendum::Id;
use clap::Subcommand;
use clap::builder::NonEmptyStringValueParser;

use super::change;
use crate::arguments::{Data, Way};
use crate::error::{Error, Result};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum TaskCommand {
    /// Complete a task
    Complete {
        task: Id,
        #[command(flatten)]
        data: Data,
        #[command(flatten)]
        way: Way,
    },
    /// Take a task for the user of --as, unless another holds it
    Claim { task: Id },
    /// Give a task back to its candidates
    Unclaim { task: Id },
    /// Give a task to a user, whoever holds it
    Assign {
        task: Id,
        #[arg(value_name = "USER", value_parser = NonEmptyStringValueParser::new())]
        to: String,
    },
    /// Lend a task to a user, who resolves it
    Delegate {
        task: Id,
        #[arg(value_name = "USER", value_parser = NonEmptyStringValueParser::new())]
        to: String,
    },
    /// Hand a delegated task back to its owner
    Resolve {
        task: Id,
        #[command(flatten)]
        data: Data,
    },
    /// Add a remark to a task or an instance
    Comment { id: Id, text: String },
}

impl TaskCommand {
    pub fn run(self, setup: &Setup) -> Result<()> {
        match self {
            Self::Complete { task, data, way } => change::moving(setup, format_args!("Completed {task}"), |engine| {
                engine.complete(task, way.chosen(data.input()))
            }),
            Self::Claim { task } => {
                let nobody = || Error::new("usage", "nobody is named to claim the task").help("pass --as USER");
                let user = setup.options.user.as_ref().ok_or_else(nobody)?;
                change::within(setup, task, format_args!("Claimed {task}"), |engine| engine.claim(task, user))
            }
            Self::Unclaim { task } => {
                change::within(setup, task, format_args!("Gave {task} back"), |engine| engine.unclaim(task))
            }
            Self::Assign { task, to } => {
                change::within(setup, task, format_args!("Assigned {task}"), |engine| engine.assign(task, to))
            }
            Self::Delegate { task, to } => {
                change::within(setup, task, format_args!("Delegated {task}"), |engine| engine.delegate(task, to))
            }
            Self::Resolve { task, data } => change::within(setup, task, format_args!("Resolved {task}"), |engine| {
                engine.resolve(task, data.input())
            }),
            Self::Comment { id, text } => change::within(setup, id, format_args!("Commented on {id}"), |engine| {
                engine.comment(id, text).map(drop)
            }),
        }
    }
}
