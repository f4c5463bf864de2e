//! Errors as `{message, exception}`: a fixed label, and then the detail.

use axum::http::StatusCode;
use serde_json::json;

use crate::web::{Problem, Reply, Result};

pub(in crate::flowable) const CHALLENGE: &str = r#"Basic realm="Agendum", charset="UTF-8""#;

pub(in crate::flowable) fn explain(problem: &Problem) -> Reply {
    // Clients know a model that fails as a 500.
    let is_fault = matches!(problem.cause.as_deref(), Some(agendum::Error::Fault(_)));
    let status = if is_fault { StatusCode::INTERNAL_SERVER_ERROR } else { problem.status };
    let label = match status {
        _ if problem.code == "already-claimed" => "Task was already claimed",
        StatusCode::BAD_REQUEST => "Bad request",
        StatusCode::NOT_FOUND => "Not found",
        StatusCode::UNSUPPORTED_MEDIA_TYPE => "Content is not supported",
        StatusCode::INTERNAL_SERVER_ERROR => "Internal server error",
        other => other.canonical_reason().unwrap_or_default(),
    };
    Reply::json(&json!({ "message": label, "exception": problem.message })).status(status)
}

pub(in crate::flowable) fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| Problem::invalid(format_args!("`{name}` is required")))
}

pub(in crate::flowable) fn unknown_action(action: Option<&str>, known: &str) -> Problem {
    Problem::invalid(format_args!("`action` must be {known}, not `{}`", action.unwrap_or("null")))
}
