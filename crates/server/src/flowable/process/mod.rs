//! The process API: definitions, instances, tasks, their history, jobs and people.

mod activities;
mod attachments;
mod comments;
mod definitions;
mod deployments;
mod details;
mod executions;
mod forms;
mod groups;
mod historic_instances;
mod historic_tasks;
mod images;
mod instance_search;
mod instances;
pub(super) mod jobs;
mod links;
mod model;
mod repairs;
mod routing;
mod signals;
mod task_search;
mod tasks;
mod users;
mod variable_lists;
mod variables;

use agendum::Right;
use serde_json::json;

use super::wire::{CHALLENGE, explain};
use crate::web::{Protocol, Reply, Request, Result, Route};

/// The release of Flowable whose API this is.
const VERSION: &str = "7.2.0";

pub(super) fn protocol() -> Protocol {
    let routes = [
        deployments::routes(),
        definitions::routes(),
        instances::routes(),
        executions::routes(),
        repairs::routes(),
        images::routes(),
        signals::routes(),
        tasks::routes(),
        variables::routes(),
        links::routes(),
        comments::routes(),
        attachments::routes(),
        forms::routes(),
        historic_instances::routes(),
        historic_tasks::routes(),
        activities::routes(),
        variable_lists::routes(),
        details::routes(),
        jobs::routes(),
        users::routes(),
        groups::routes(),
        vec![Route::get("/management/engine", engine), Route::get("/management/properties", properties)],
    ];
    Protocol {
        name: "flowable",
        bases: &["/process-api", "/flowable-rest/service", "/activiti-rest/service"],
        routes: routes.into_iter().flatten().collect(),
        explain,
        challenge: CHALLENGE,
    }
}

fn engine(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Enter)?;
    Ok(Reply::json(&json!({ "name": "default", "resourceUrl": null, "exception": null, "version": VERSION })))
}

fn properties(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Enter)?;
    Ok(Reply::json(&json!({ "schema.version": VERSION, "agendum.version": env!("CARGO_PKG_VERSION") })))
}

/// 200, with no body.
fn done() -> Reply {
    Reply::empty().status(axum::http::StatusCode::OK)
}
