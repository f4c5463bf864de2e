//! Why a request failed, before a protocol has put it in its own shape.

use std::fmt::Display;

use agendum::{Error, Phrase, StorageError};
use axum::http::StatusCode;

/// A request that failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub(crate) status: StatusCode,
    pub(crate) code: &'static str,
    /// Safe to show to the caller.
    pub(crate) message: String,
    /// What the message says beyond its code, if a client can say that in another language.
    pub(crate) phrase: Option<Box<Phrase>>,
    /// What the engine said, if it refused the request or a model failed.
    pub(crate) cause: Option<Box<Error>>,
    /// In seconds, for a 429 or a 503.
    pub(crate) retry_after: u32,
}

impl Problem {
    /// A stable name for the kind of failure: the engine's, or one of the server's own.
    pub fn code(&self) -> &'static str {
        self.code
    }

    pub(crate) fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string(), phrase: None, cause: None, retry_after: 1 }
    }

    /// For what people meet in the console: `Problem::phrased(Problem::invalid, phrase!(…))`.
    pub(crate) fn phrased(kind: fn(String) -> Self, phrase: Phrase) -> Self {
        let problem = kind(phrase.text.clone());
        Self { phrase: Some(phrase.into()), ..problem }
    }

    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "invalid-request", message)
    }

    pub(crate) fn not_found(what: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not-found", format_args!("there is no {what}"))
    }

    pub(crate) fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub(crate) fn conflict(message: impl Display) -> Self {
        Self::new(StatusCode::CONFLICT, "conflict", message)
    }

    pub(crate) fn unsupported_media(message: impl Display) -> Self {
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unsupported-media", message)
    }

    pub(crate) fn overloaded(what: &str) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "overloaded", format_args!("the server has too many {what}"))
    }

    /// Logs the cause, and tells the caller only where to find it.
    pub(crate) fn internal(cause: impl Display) -> Self {
        Self::logged(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the server failed", cause)
    }

    fn logged(status: StatusCode, code: &'static str, summary: &str, cause: impl Display) -> Self {
        let id = format!("{:016x}", getrandom::u64().unwrap_or_default());
        tracing::error!(error_id = id, code, %cause, "a request failed");
        Self::new(status, code, format_args!("{summary}; its log has the cause under error id {id}"))
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let status = match (&error, error.code()) {
            (Error::Storage(failure), _) => return failure.into(),
            (Error::Fault(_), _) => StatusCode::UNPROCESSABLE_ENTITY,
            (_, "not-found") => StatusCode::NOT_FOUND,
            (_, "forbidden" | "denied" | "not-an-actor" | "field-forbidden") => StatusCode::FORBIDDEN,
            (_, "busy" | "directory-failed" | "no-application" | "no-answer") => StatusCode::SERVICE_UNAVAILABLE,
            (_, "request-key-reused") => StatusCode::UNPROCESSABLE_ENTITY,
            (_, "no-such-flow" | "department-needed") => StatusCode::BAD_REQUEST,
            (_, code) if code.starts_with("invalid-") => StatusCode::BAD_REQUEST,
            _ => StatusCode::CONFLICT,
        };
        let (phrase, cause) = (error.phrase().map(Box::new), Some(Box::new(error.clone())));
        Self { phrase, cause, ..Self::new(status, error.code(), &error) }
    }
}

impl From<&StorageError> for Problem {
    fn from(error: &StorageError) -> Self {
        let (status, summary) = match error {
            StorageError::Full => (StatusCode::INSUFFICIENT_STORAGE, "the server's database is out of space"),
            StorageError::UnknownOutcome(_) => {
                (StatusCode::SERVICE_UNAVAILABLE, "the server does not know whether the request took effect")
            }
            StorageError::Database(_) | StorageError::Unreachable(_) => {
                (StatusCode::SERVICE_UNAVAILABLE, "the server's database failed")
            }
            _ => (StatusCode::INTERNAL_SERVER_ERROR, "the server failed"),
        };
        Self::logged(status, error.code(), summary, error)
    }
}

impl From<StorageError> for Problem {
    fn from(error: StorageError) -> Self {
        Error::from(error).into()
    }
}
