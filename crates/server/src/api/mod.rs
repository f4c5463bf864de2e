//! Agendum's own API. Each operation is declared once, for both the router and the OpenAPI document.

mod accounts;
mod applications;
mod approvals;
mod batches;
mod catalogue;
mod definitions;
mod deployments;
mod diagrams;
mod events;
mod exports;
mod inbox;
mod instances;
mod jobs;
mod listing;
mod messages;
mod openapi;
mod people;
mod probes;
mod remarks;
mod repairs;
mod shapes;
mod tasks;
mod tokens;
mod trials;
mod variables;
mod webhooks;
mod work;

use agendum::{Diagnostic, Error, Phrase, Place, Refusal};
use axum::http::header;
use schemars::JsonSchema;
use serde::Serialize;

use self::catalogue::Api;
use crate::web::{Problem, Protocol, Reply, Route};

const BASE: &str = "/api/v1";

fn api() -> Api {
    let mut api = Api::default();
    deployments::declare(&mut api);
    trials::declare(&mut api);
    definitions::declare(&mut api);
    instances::declare(&mut api);
    tasks::declare(&mut api);
    inbox::declare(&mut api);
    approvals::declare(&mut api);
    variables::declare(&mut api);
    remarks::declare(&mut api);
    tokens::declare(&mut api);
    messages::declare(&mut api);
    jobs::declare(&mut api);
    work::declare(&mut api);
    diagrams::declare(&mut api);
    repairs::declare(&mut api);
    batches::declare(&mut api);
    exports::declare(&mut api);
    events::declare(&mut api);
    webhooks::declare(&mut api);
    applications::declare(&mut api);
    people::declare(&mut api);
    accounts::declare(&mut api);
    api
}

pub(crate) fn protocols() -> Vec<Protocol> {
    let mut routes = api().into_routes();
    routes.push(Route::get("/openapi.json", |_| Ok(Reply::of("application/json", openapi::DOCUMENT.as_str()))).open());
    // `Basic` would make a browser put its own dialogue in front of the console's.
    let protocol = |name, bases, routes| Protocol { name, bases, routes, explain, challenge: "Bearer" };
    vec![protocol("api", &[BASE], routes), protocol("probes", &[""], probes::routes())]
}

/// Why a request failed, as RFC 9457 lays it out.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Problem")]
struct Details<'p> {
    /// The name of the HTTP status.
    title: &'p str,
    status: u16,
    /// A stable name for the kind of failure, such as `already-claimed`.
    code: &'p str,
    /// What happened, for people.
    detail: &'p str,
    /// The same as a kind and its facts, where `code` alone says too little to word it in another language.
    #[serde(skip_serializing_if = "Option::is_none")]
    phrase: Option<&'p Phrase>,
    /// Where in its file a model failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'p Place>,
    /// All that is wrong with files that were refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnostics: Option<&'p [Diagnostic]>,
}

pub(crate) fn explain(Problem { status, code, message, phrase, cause, .. }: &Problem) -> Reply {
    let (place, diagnostics) = match cause.as_deref() {
        Some(Error::Fault(fault)) => (fault.place.as_ref(), None),
        Some(Error::Refused(Refusal::InvalidFiles(report))) => (None, Some(&report.diagnostics[..])),
        _ => (None, None),
    };
    let title = status.canonical_reason().unwrap_or_default();
    let details = Details {
        title,
        status: status.as_u16(),
        code,
        detail: message,
        phrase: phrase.as_deref(),
        place,
        diagnostics,
    };
    Reply::json(&details).status(*status).header(header::CONTENT_TYPE, "application/problem+json")
}
