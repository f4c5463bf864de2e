//! Errors as Camunda writes them. Clients tell them apart by `type`.

use agendum::{Diagnostic, Error, Refusal, Report, Severity};
use axum::http::StatusCode;
use serde_json::{Map, Value as Json, json};

use crate::web::{Problem, Reply};

/// The Modeler takes a message that begins so for a fault in the diagram.
const UNPARSABLE: &str = "ENGINE-09005 Could not parse BPMN process. Errors: ";

pub(super) fn explain(problem: &Problem) -> Reply {
    let (status, kind) = match (problem.cause.as_deref(), problem.code) {
        (Some(Error::Refused(Refusal::InvalidFiles(report))), _) => return unparsable(report),
        (Some(Error::Fault(_)), _) => (StatusCode::INTERNAL_SERVER_ERROR, "ProcessEngineException"),
        (_, "lease-lost" | "ambiguous" | "uncorrelated") => (StatusCode::BAD_REQUEST, "RestException"),
        (_, "already-claimed") => (problem.status, "TaskAlreadyClaimedException"),
        (_, "suspended") => (problem.status, "SuspendedEntityInteractionException"),
        _ => (problem.status, kind_of(problem.status)),
    };
    let code = problem.cause.as_ref().map(|_| 0);
    Reply::json(&json!({ "type": kind, "message": problem.message, "code": code })).status(status)
}

fn kind_of(status: StatusCode) -> &'static str {
    match status {
        StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND => "InvalidRequestException",
        StatusCode::FORBIDDEN => "AuthorizationException",
        StatusCode::CONFLICT => "ProcessEngineException",
        _ => "RestException",
    }
}

fn unparsable(report: &Report) -> Reply {
    let (mut message, mut details) = (UNPARSABLE.to_owned(), Map::new());
    for of_file in report.diagnostics.chunk_by(|a, b| a.file == b.file) {
        let graded = |severity| of_file.iter().filter(move |diagnostic| diagnostic.severity == severity);
        for Diagnostic { message: error, advice, file, span, .. } in graded(Severity::Error) {
            message +=
                &format!("\n* {error}; {advice} | resource {file} | line {} | column {}", span.line, span.column);
        }
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|severity| graded(severity).map(detail).collect::<Json>());
        details.insert(of_file[0].file.to_string(), json!({ "errors": errors, "warnings": warnings }));
    }
    Reply::json(&json!({ "type": "ParseException", "message": message, "code": 0, "details": details }))
        .status(StatusCode::BAD_REQUEST)
}

fn detail(Diagnostic { message, span, .. }: &Diagnostic) -> Json {
    json!({ "message": message, "line": span.line, "column": span.column, "mainElementId": null, "elementIds": [] })
}
