//! Approval operations, each made by the user of `--as`.

use std::path::PathBuf;

use agendum::approval::{Mode, Operation, Position, Resubmission};
use agendum::{Id, Note, Text};
use clap::{Args, Subcommand};
use serde::de::DeserializeOwned;
use serde::de::value::StrDeserializer;

use super::change;
use crate::arguments::Data;
use crate::error::Result;
use crate::files;
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum ApprovalCommand {
    /// Vote for a step
    Approve(OnTask),
    /// Vote against a step
    Reject(OnTask),
    /// Take your seat out of a step's count
    Abstain(OnTask),
    /// Send a request back to an earlier step
    Return {
        #[command(flatten)]
        on: OnTask,
        /// A node's id, previous or starter
        #[arg(long, value_name = "NODE", default_value = "previous")]
        to: String,
        /// How it goes on once resubmitted: replay or continue
        #[arg(long, value_parser = word::<Resubmission>)]
        mode: Option<Resubmission>,
    },
    /// Send a returned or recalled request on again
    Resubmit(OnTask),
    /// Take back your latest answer
    Withdraw {
        #[command(flatten)]
        on: OnInstance,
        /// The answer at this node
        #[arg(long)]
        node: Option<String>,
    },
    /// End a request that you started
    CancelRequest(OnInstance),
    /// Take a request that you started back as a draft
    Recall(OnInstance),
    /// Add people to a step
    AddSign {
        #[command(flatten)]
        on: OnTask,
        #[command(flatten)]
        users: Users,
        /// Where they stand to you: before, advice, after or parallel
        #[arg(long, value_parser = word::<Position>)]
        position: Position,
        /// How those before or after decide: any, all or sequential
        #[arg(long, default_value = "all", value_parser = word::<Mode>)]
        mode: Mode,
    },
    /// Drop someone's unanswered seat at a step
    RemoveSign {
        #[command(flatten)]
        on: OnInstance,
        node: String,
        #[arg(value_name = "USER")]
        holder: String,
    },
    /// Hand your seat over for good
    Transfer(ToUser),
    /// Lend your seat for an opinion
    DelegateSeat(ToUser),
    /// Give your opinion, and the seat back to its owner
    ResolveSeat(OnTask),
    /// Let people read an instance
    #[command(name = "cc")]
    Copy {
        #[command(flatten)]
        on: OnInstance,
        #[command(flatten)]
        users: Users,
    },
    /// Nudge those who hold seats in a request that you started
    Urge(OnInstance),
    /// Seat people at a step that found nobody, as an administrator
    AssignSeats {
        #[command(flatten)]
        on: OnInstance,
        node: String,
        #[command(flatten)]
        users: Users,
    },
}

#[derive(Args)]
pub struct OnTask {
    task: Id,
    #[command(flatten)]
    remarks: Remarks,
    #[command(flatten)]
    data: Data,
}

#[derive(Args)]
pub struct OnInstance {
    instance: Id,
    #[command(flatten)]
    remarks: Remarks,
}

#[derive(Args)]
pub struct ToUser {
    #[command(flatten)]
    on: OnTask,
    #[arg(value_name = "USER")]
    to: String,
}

#[derive(Args)]
pub struct Users {
    #[arg(required = true, value_name = "USER")]
    users: Vec<String>,
}

#[derive(Args)]
struct Remarks {
    /// Say why
    #[arg(long, short = 'm', value_name = "TEXT")]
    comment: Option<String>,
    /// Add a file
    #[arg(long = "attach", value_name = "FILE")]
    attachments: Vec<PathBuf>,
}

impl ApprovalCommand {
    pub fn run(self, setup: &Setup) -> Result<()> {
        match self {
            Self::Approve(on) => on.act(setup, "Approved", Operation::Approve),
            Self::Reject(on) => on.act(setup, "Rejected", Operation::Reject),
            Self::Abstain(on) => on.act(setup, "Abstained at", Operation::Abstain),
            Self::Return { on, to, mode } => on.act(setup, "Returned", Operation::Return { to: (*to).into(), mode }),
            Self::Resubmit(on) => on.act(setup, "Resubmitted", Operation::Resubmit),
            Self::Withdraw { on, node } => on.act(setup, "Withdrawn", Operation::Withdraw(node.map(Text::from))),
            Self::CancelRequest(on) => on.act(setup, "Cancelled", Operation::Cancel),
            Self::Recall(on) => on.act(setup, "Recalled", Operation::Recall),
            Self::AddSign { on, users, position, mode } => {
                on.act(setup, "Added signers to", Operation::AddSign { users: users.get(), position, mode })
            }
            Self::RemoveSign { on, node, holder } => {
                on.act(setup, "Removed the seat", Operation::RemoveSign { node: node.into(), user: holder.into() })
            }
            Self::Transfer(ToUser { on, to }) => on.act(setup, "Transferred", Operation::Transfer(to.into())),
            Self::DelegateSeat(ToUser { on, to }) => on.act(setup, "Delegated", Operation::Delegate(to.into())),
            Self::ResolveSeat(on) => on.act(setup, "Resolved", Operation::Resolve),
            Self::Copy { on, users } => on.act(setup, "Copied", Operation::Copy(users.get())),
            Self::Urge(on) => on.act(setup, "Urged", Operation::Urge),
            Self::AssignSeats { on, node, users } => {
                on.act(setup, "Assigned", Operation::Assign { node: node.into(), users: users.get() })
            }
        }
    }
}

impl OnTask {
    fn act(self, setup: &Setup, done: &str, operation: Operation) -> Result<()> {
        setup.user()?;
        let request = self.remarks.add_to(self.data.input().into())?.with(operation);
        change::moving(setup, format_args!("{done} {}", self.task), |engine| engine.act(self.task, request))
    }
}

impl OnInstance {
    fn act(self, setup: &Setup, done: &str, operation: Operation) -> Result<()> {
        setup.user()?;
        let request = self.remarks.add_to(Note::new())?.with(operation);
        change::moving(setup, done, |engine| engine.act(self.instance, request))
    }
}

impl Remarks {
    fn add_to(&self, note: Note) -> Result<Note> {
        self.attachments.iter().try_fold(self.comment.iter().fold(note, Note::comment), |note, path| {
            Ok(note.attach(&*path.file_name().unwrap_or_default().to_string_lossy(), None, files::read(path)?))
        })
    }
}

impl Users {
    fn get(self) -> Vec<Text> {
        self.users.into_iter().map(Text::from).collect()
    }
}

/// Reads a word as a policy writes it.
pub fn word<T: DeserializeOwned>(text: &str) -> Result<T, serde::de::value::Error> {
    T::deserialize(StrDeserializer::new(text))
}
