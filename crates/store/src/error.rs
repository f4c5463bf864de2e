//! The ways in which a store can say no.

use agendum_core::{FamilyId, Id, LocalId, Mismatch};
use agendum_expr::Text;

use crate::Request;

/// The result of a call to a store.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Except after [`Error::UnknownOutcome`], it changed nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error("there is no {what} {id}")]
    NotFound { what: &'static str, id: i64 },
    #[error("message `{message}` already starts process `{key}`; a message can start only one process")]
    MessageTaken { message: Text, key: Text },
    #[error("instance {0} is still running; cancel it first")]
    StillRunning(Id),
    #[error("`{deputy}` cannot act for `{principal}`: proxies would lead in a circle, in the same period and process")]
    ProxyCycle { principal: Text, deputy: Text },
    #[error("the cursor is not one of this list in this order")]
    ForeignCursor,
    /// Sending it again is of no use.
    #[error("{0}")]
    PastLimit(String),
    #[error("{0} is not an Agendum database")]
    Foreign(String),
    #[error("the database has schema {found}, and this release knows only up to {known}; upgrade Agendum")]
    TooNew { found: u32, known: u32 },
    #[error("stored data cannot be read: {0}")]
    Damaged(String),
    #[error("the database is out of space")]
    Full,
    /// The commit may or may not have happened. [`Families::has_landed`](crate::Families::has_landed) tells.
    #[error("the database did not confirm a commit: {0}")]
    UnknownOutcome(String),
    #[error("the database cannot be reached: {0}")]
    Unreachable(String),
    #[error("the database failed: {0}")]
    Database(String),
}

impl Error {
    /// Stable, for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Rejected(_) => "conflict",
            Self::NotFound { .. } => "not-found",
            Self::MessageTaken { .. } => "message-taken",
            Self::StillRunning(_) => "still-running",
            Self::ProxyCycle { .. } => "proxy-cycle",
            Self::ForeignCursor | Self::PastLimit(_) => "invalid-request",
            Self::Foreign(_) => "foreign-database",
            Self::TooNew { .. } => "schema-too-new",
            Self::Damaged(_) => "damaged",
            Self::Full => "storage-full",
            Self::UnknownOutcome(_) => "unknown-outcome",
            Self::Unreachable(_) => "storage-unreachable",
            Self::Database(_) => "storage",
        }
    }

    /// Says whose data is damaged.
    pub(crate) fn in_family(self, family: FamilyId) -> Self {
        match self {
            Self::Damaged(reason) => Self::Damaged(format!("in instance {}, {reason}", family.id(LocalId::ROOT))),
            other => other,
        }
    }
}

impl From<Mismatch> for Error {
    fn from(mismatch: Mismatch) -> Self {
        Self::Damaged(mismatch.to_string())
    }
}

/// Something that a write relied on is no longer so.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Rejection {
    /// Catch up and run the command again.
    #[error("another command changed the family first")]
    Revision,
    /// Wait for the family's [lease](crate::Families::hold), catch up and run the command again.
    #[error("another engine holds the family")]
    Held,
    /// Send the same write again, as one that [waits](crate::Write::waits).
    #[error("another transaction is changing the same things")]
    Busy,
    /// Holds what the first command under that key left.
    #[error("request key `{}` has been used", .0.key)]
    RequestTaken(Box<Request>),
    /// Look the definition up afresh and run the command again.
    #[error("the deployments have changed")]
    Catalogue,
    /// The delivery or firing has been applied, or another runner has taken the job over.
    #[error("someone else has taken this work")]
    Taken,
}

/// For work on many things, which goes on without one that is damaged. That is logged.
pub fn unless_damaged<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(error @ Error::Damaged(_)) => {
            tracing::error!(code = error.code(), %error, "passing over damaged data");
            Ok(None)
        }
        read => read.map(Some),
    }
}
