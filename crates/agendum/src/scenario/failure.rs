//! Why a scenario did not pass.

use std::fmt;

use serde::Serialize;
use serde_json::Value as Json;

use crate::Error;

/// The first step of a scenario that did not go as the file says.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Failure {
    /// Counts from 1. It is 0 for what comes before the steps: reading the file, and the first deployment.
    pub step: usize,
    /// What the step does, such as `complete: review`.
    pub action: String,
    /// The expectations that were not met.
    pub differences: Vec<Difference>,
    /// The error that the step was not expected to meet.
    pub error: Option<Problem>,
    /// The errors of jobs that have failed, which often explain the differences.
    pub notes: Vec<String>,
}

/// An expectation that was not met.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// Its key under `expect`, such as `tasks` or `variables.days`.
    pub key: String,
    /// What the file says.
    pub expected: Json,
    /// What the engine did.
    pub actual: Json,
}

/// An error, with its stable code.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("error[{code}]: {message}")]
pub struct Problem {
    /// One of the engine's codes, `invalid-scenario`, `endless-jobs` or `panic`.
    pub code: &'static str,
    /// What went wrong, and where.
    pub message: String,
}

impl Failure {
    /// A failure that an error alone explains.
    pub fn stopped(step: usize, action: impl Into<String>, error: Problem) -> Self {
        Self { step, action: action.into(), error: Some(error), ..Self::default() }
    }
}

impl Difference {
    pub(super) fn new(key: impl Into<String>, expected: Json, actual: Json) -> Self {
        Self { key: key.into(), expected, actual }
    }
}

impl Problem {
    pub(super) fn invalid(message: impl ToString) -> Self {
        Self { code: "invalid-scenario", message: message.to_string().trim_start_matches("error: ").into() }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "step {} ({})", self.step, self.action)?;
        for Difference { key, expected, actual } in &self.differences {
            write!(formatter, "\n  {key}: expected {expected}, actual {actual}")?;
        }
        let errors =
            self.error.iter().map(Problem::to_string).chain(self.notes.iter().map(|note| format!("note: {note}")));
        errors.into_iter().try_for_each(|text| write!(formatter, "\n  {}", text.trim_end().replace('\n', "\n  ")))
    }
}

impl std::error::Error for Failure {}
