//! Finding out what is stuck, and repairing it.

use agendum::{Repair, Resource, Text};
use base64::prelude::{BASE64_STANDARD, Engine};
use schemars::JsonSchema;
use serde::Serialize;

use super::Api;
use super::jobs::JobFilter;
use super::listing::Listing;
use super::shapes::Nothing;
use crate::web::{Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Diagnosis");
    api.on("GET /instances/{instance}/why", "Explain why an instance waits", |request, _: Nothing| {
        Ok(request.engine.why(request.subject()?)?)
    });
    api.on("GET /instances/{instance}/revisions", "List revisions", |request, _: Nothing| {
        Ok(Listing::from(request.engine.revisions(request.subject()?)?))
    });
    api.on("GET /instances/{instance}/revisions/{revision}", "Get an instance as it was", |request, _: Nothing| {
        Ok(request.engine.instance_at(request.subject()?, request.param("revision")?)?)
    });
    api.on("GET /instances/{instance}/scenario", "Record an instance as a scenario", record);

    api.about("Repairs");
    api.on("GET /incident-groups", "Group incidents by cause", |request, filter: JobFilter| {
        Ok(Listing::from(request.engine.incident_groups(filter.query()?)?))
    });
    api.on("POST /repairs/{target}", "Repair an instance, token, task or job", |request, repair: Repair| {
        Ok(request.engine.repair(request.subject()?, repair)?)
    });
    api.on("POST /repairs/{target}/plan", "Plan a repair", |request, repair: Repair| {
        Ok(request.engine.plan_repair(request.subject()?, repair)?)
    });
}

/// A scenario that repeats an instance, with the files that it needs.
#[derive(Serialize, JsonSchema)]
struct Recording {
    /// The scenario's file first.
    files: Vec<RecordedFile>,
    /// What it leaves out.
    caveats: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct RecordedFile {
    name: Text,
    /// In Base64.
    content: String,
}

fn record(request: &Request, _: Nothing) -> Result<Recording> {
    let recording = request.engine.record_scenario(request.subject()?)?;
    let encoded = |file: Resource| RecordedFile { content: BASE64_STANDARD.encode(&file.bytes), name: file.name };
    Ok(Recording { files: recording.files.into_iter().map(encoded).collect(), caveats: recording.caveats })
}
