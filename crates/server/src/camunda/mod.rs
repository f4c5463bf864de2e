//! Camunda 7's REST API.

mod activities;
mod definitions;
mod deployments;
mod errors;
mod external_tasks;
mod fetching;
mod filters;
mod forms;
mod history;
mod incidents;
mod instances;
mod jobs;
mod lists;
mod messages;
mod search;
mod task_list;
mod tasks;
mod values;
mod variables;
mod wire;

use serde_json::json;

use crate::web::{Protocol, Reply, Route};

/// The release whose API this follows. The Modeler compares it with the one that a diagram was drawn for.
const VERSION: &str = "7.24.0";

pub(crate) fn protocols() -> Vec<Protocol> {
    let about = vec![
        Route::get("/version", |_| Ok(Reply::json(&json!({ "version": VERSION })))),
        Route::get("/engine", |_| Ok(Reply::json(&json!([{ "name": "default" }])))),
    ];
    let subjects = [
        about,
        deployments::routes(),
        definitions::routes(),
        instances::routes(),
        variables::routes(),
        messages::routes(),
        tasks::routes(),
        forms::routes(),
        external_tasks::routes(),
        jobs::routes(),
        incidents::routes(),
        history::routes(),
    ];
    vec![Protocol {
        name: "camunda",
        bases: &["/engine-rest", "/engine-rest/engine/{engine}"],
        routes: subjects.into_iter().flatten().collect(),
        explain: errors::explain,
        challenge: r#"Basic realm="agendum""#,
    }]
}
