//! PostgreSQL's errors as the store's.

use std::error::Error as _;

use agendum_store::Error;
use tokio_postgres::error::{Severity, SqlState};

/// [`Error::Unreachable`] means that the connection is of no more use. A detail is left out, since it may quote data.
pub(crate) fn translate(error: tokio_postgres::Error) -> Error {
    let Some(report) = error.as_db_error() else { return Error::Unreachable(causes(&error)) };
    let message = report.message().to_owned();
    if matches!(report.parsed_severity(), Some(Severity::Fatal | Severity::Panic)) {
        return Error::Unreachable(message);
    }
    match *report.code() {
        SqlState::DISK_FULL => Error::Full,
        SqlState::DATA_CORRUPTED | SqlState::INDEX_CORRUPTED => Error::Damaged(message),
        // The first comes from a pooler that has lost its server, the second from a server that is now a standby.
        SqlState::PROTOCOL_VIOLATION | SqlState::READ_ONLY_SQL_TRANSACTION => Error::Unreachable(message),
        SqlState::PROGRAM_LIMIT_EXCEEDED => {
            Error::PastLimit(format!("a name, a key or a value is too long: {message}"))
        }
        _ => Error::Database(message),
    }
}

/// For a commit.
pub(crate) fn in_doubt(error: Error) -> Error {
    if let Error::Unreachable(reason) = error { Error::UnknownOutcome(reason) } else { error }
}

/// The driver's own text is only a heading.
pub(crate) fn causes(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(report), _) => report.message().into(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}
