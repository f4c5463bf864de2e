//! Why an import stopped. What keeps out a single instance is a [`Finding`](crate::Finding) instead.

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an import stopped. What it had brought over stays, and running it again goes on from there.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No message quotes the URL, since it may hold a password.
    #[error("the source's URL cannot be used: {0}")]
    Url(String),
    /// The source cannot be reached or read, or is no engine's.
    #[error("the source cannot be read: {0}")]
    Source(String),
    /// Any default would shift every timer of those whom it does not fit.
    #[error("the source's times have no zone, so that of the old engine's JVM must be named")]
    NoZone,
    /// The temporary index of the source's rows cannot be kept.
    #[error("a temporary file cannot be used: {0}")]
    Spool(#[from] rusqlite::Error),
    #[error(transparent)]
    Engine(#[from] agendum::Error),
}

impl Error {
    /// A stable name for the kind of failure.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Url(_) => "invalid-url",
            Self::Source(_) => "source-unreadable",
            Self::NoZone => "no-source-zone",
            Self::Spool(_) => "temporary-file",
            Self::Engine(error) => error.code(),
        }
    }
}

pub(crate) fn unreadable(reason: impl ToString) -> Error {
    Error::Source(reason.to_string())
}

/// Parts an engine's answer into what stops the import, and what concerns one record.
pub(crate) fn verdict<T>(outcome: agendum::Result<T>) -> Result<Result<T, String>> {
    match outcome {
        Err(agendum::Error::Storage(error)) if !matches!(error, agendum::StorageError::Database(_)) => {
            Err(agendum::Error::Storage(error).into())
        }
        Err(agendum::Error::Fault(fault)) => Ok(Err(fault.cause.to_string())),
        Err(agendum::Error::Refused(agendum::Refusal::InvalidFiles(report))) => {
            let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            Ok(Err(errors.map(located).collect::<Vec<_>>().join("; ")))
        }
        outcome => Ok(outcome.map_err(|error| error.to_string())),
    }
}

pub(crate) fn located(error: &agendum::Diagnostic) -> String {
    format!("{}:{}: {}", error.file, error.span.line, error.message)
}
