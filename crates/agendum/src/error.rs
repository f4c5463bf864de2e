//! The three ways in which a call can fail.

use agendum_core::{Fault, Id, LocalId};
use agendum_expr::Text;
use agendum_model::Phrase;
use agendum_store::Rejection;

use crate::{DeploymentId, Report, StateRefusal, StorageError};

/// What the engine's calls return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A refusal or a fault changes nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The request cannot be granted.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A running model cannot go on: a handler failed, no flow matched, and the like.
    #[error(transparent)]
    Fault(Box<Fault>),
    /// The database failed. A call with a request key is safe to repeat.
    #[error(transparent)]
    Storage(StorageError),
}

impl Error {
    /// A stable name for the kind of failure, such as `already-claimed`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Refused(refusal) => refusal.code(),
            Self::Fault(fault) => fault.cause.code(),
            Self::Storage(error) => error.code(),
        }
    }

    /// What the message says beyond its code, if that can be said in another language.
    pub fn phrase(&self) -> Option<Phrase> {
        match self {
            Self::Refused(Refusal::State(refusal)) => refusal.phrase(),
            Self::Refused(Refusal::InvalidProxy(phrase) | Refusal::WouldStick(phrase)) => Some((**phrase).clone()),
            _ => None,
        }
    }

    /// Whether the instance, task, job or subscription that a command was for is not there.
    pub(crate) fn is_gone(&self) -> bool {
        matches!(self, Self::Refused(Refusal::State(StateRefusal::NotFound { .. })))
    }

    /// Whether stored data is not what the engine wrote.
    pub(crate) fn is_damaged(&self) -> bool {
        matches!(self, Self::Storage(StorageError::Damaged(_)))
    }

    /// Whether the definition that was to be started is suspended or deleted.
    pub(crate) fn is_unavailable(&self) -> bool {
        matches!(self, Self::Refused(Refusal::Missing(_) | Refusal::DefinitionSuspended(_)))
    }

    /// What a write relied on that is no longer so.
    pub(crate) fn rejection(&self) -> Option<&Rejection> {
        if let Self::Storage(StorageError::Rejected(rejection)) = self { Some(rejection) } else { None }
    }
}

/// Why a request was turned down.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The request does not fit the state of the instance.
    #[error(transparent)]
    State(#[from] StateRefusal),
    /// No such definition, deployment or resource, or nothing that waits for a message.
    #[error("there is no {0}")]
    Missing(String),
    /// The definition with this key starts no instances at present.
    #[error("process `{0}` is suspended")]
    DefinitionSuspended(Text),
    /// Files have errors, all of which the report lists.
    #[error("{0}")]
    InvalidFiles(Box<Report>),
    /// An instance must have ended first.
    #[error("instance {0} is still running; cancel it first")]
    StillRunning(Id),
    /// Another process already starts on a message.
    #[error("message `{message}` already starts process `{process}`; a start message must be unique in its tenant")]
    MessageTaken {
        /// The message's name.
        message: Text,
        /// The key of the process that has it.
        process: Text,
    },
    /// A deployment cannot be deleted without its instances.
    #[error("deployment {0} has running instances; end them, or delete it together with them")]
    InUse(DeploymentId),
    /// More than one subscription fits a message.
    #[error("several instances wait for message `{0}`; narrow the choice by business key, instance or variables")]
    Ambiguous(Text),
    /// A request key came again with another request.
    #[error("request key `{0}` was already used for a different request")]
    RequestKeyReused(Text),
    /// A handler called the engine to change something.
    #[error(
        "`{0}` cannot be called inside a command; use `Call::submit` for the handler's own instance, \
         and `Call::signal` or `Call::after_commit` for others"
    )]
    InsideCommand(&'static str),
    /// One command has held an instance for longer than [`Builder::patience`](crate::Builder::patience).
    #[error("instance {0} is held up by a command that does not finish")]
    Busy(Id),
    /// The host's [`Directory`](crate::Directory) could not answer.
    #[error("the directory failed: {0}")]
    NoDirectory(String),
    /// The work needs an application that has been attached before, and is not now.
    #[error("application `{0}` is not connected")]
    NoApplication(Text),
    /// An application went away in the middle of a call, or took too long.
    #[error("{0}")]
    NoAnswer(String),
    /// Approvers are found by the starter's department, and the starter is in several.
    #[error("`{user}` is in several departments, and the start must name one: {}", .departments.join(", "))]
    WhichDepartment {
        /// The starter.
        user: Text,
        /// Those to choose from.
        departments: Vec<Text>,
    },
    /// Proxies would lead back to their principal.
    #[error("{0}")]
    ProxyCycle(String),
    /// A proxy cannot be set as it is.
    #[error("cannot set the proxy: {}", .0.text)]
    InvalidProxy(Box<Phrase>),
    /// An interceptor said no.
    #[error("{0}")]
    Denied(String),
    /// An argument or a setting cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// After a migration, the instance could never finish, for this reason.
    #[error("in the new version it could never finish: {}", .0.text)]
    WouldStick(Box<Phrase>),
    /// An export could not be written.
    #[error("cannot write the export: {0}")]
    Output(String),
    /// The system could not start a thread.
    #[error("cannot start a thread: {0}")]
    NoThread(String),
}

impl Refusal {
    /// A stable name for the kind of refusal.
    pub fn code(&self) -> &'static str {
        match self {
            Self::State(refusal) => refusal.code(),
            Self::Missing(_) => "not-found",
            Self::DefinitionSuspended(_) => "suspended",
            Self::InvalidFiles(_) => "invalid-deployment",
            Self::MessageTaken { .. } => "message-taken",
            Self::InUse(_) => "in-use",
            Self::StillRunning(_) => "still-running",
            Self::Ambiguous(_) => "ambiguous",
            Self::RequestKeyReused(_) => "request-key-reused",
            Self::InsideCommand(_) => "inside-command",
            Self::Busy(_) | Self::NoThread(_) => "busy",
            Self::NoDirectory(_) => "directory-failed",
            Self::NoApplication(_) => "no-application",
            Self::NoAnswer(_) => "no-answer",
            Self::WhichDepartment { .. } => "department-needed",
            Self::ProxyCycle(_) => "proxy-cycle",
            Self::WouldStick(_) => "would-stick",
            Self::Output(_) => "output",
            Self::Denied(_) => "denied",
            Self::Invalid(_) | Self::InvalidProxy(_) => "invalid-request",
        }
    }

    pub(crate) fn no_thread(error: std::io::Error) -> Self {
        Self::NoThread(error.to_string())
    }
}

impl From<StateRefusal> for Error {
    fn from(refusal: StateRefusal) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<StorageError> for Error {
    fn from(error: StorageError) -> Self {
        Self::Refused(match error {
            StorageError::NotFound { what, id } => Refusal::Missing(format!("{what} {id}")),
            StorageError::MessageTaken { message, key } => Refusal::MessageTaken { message, process: key },
            StorageError::StillRunning(instance) => Refusal::StillRunning(instance),
            StorageError::ForeignCursor | StorageError::PastLimit(_) => Refusal::Invalid(error.to_string()),
            StorageError::ProxyCycle { .. } => Refusal::ProxyCycle(error.to_string()),
            error => return Self::Storage(error),
        })
    }
}

impl From<agendum_core::Error> for Error {
    fn from(error: agendum_core::Error) -> Self {
        match error {
            agendum_core::Error::Refused(refusal) => refusal.into(),
            agendum_core::Error::Fault(fault) => Self::Fault(fault),
            agendum_core::Error::Damaged(_) | agendum_core::Error::Aborted => damaged(error),
        }
    }
}

/// Stored data is not what the engine wrote.
pub(crate) fn damaged(reason: impl ToString) -> Error {
    StorageError::Damaged(reason.to_string()).into()
}

/// For work on many instances, which goes on without one that is damaged. That is logged.
pub(crate) fn unless_damaged<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Storage(error)) => Ok(agendum_store::unless_damaged(Err(error))?),
        result => result.map(Some),
    }
}

pub(crate) fn not_found(what: &'static str, id: Id) -> Error {
    StateRefusal::NotFound { what, id }.into()
}

pub(crate) fn not_running(target: Id) -> Error {
    not_found(if target.local == LocalId::ROOT { "running instance" } else { "running instance that has" }, target)
}
