//! Running instances.

use agendum::{
    Command, Id, Instance, InstanceAction, InstanceChange, InstanceOrder, Outline, Phase, Progress, Right, Start, Text,
    Variables,
};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::done;
use super::instance_search::{self, find};
use super::variables::{live_variables, show_all};
use crate::flowable::wire::{Arguments, Scope, Site, VariableList, time, unknown_action};
use crate::vendors::{find_definition, root_of, state_of};
use crate::web::{Problem, Reply, Request, Result, Route};

const SORTS: [(&str, Option<InstanceOrder>); 6] = [
    ("id", None),
    ("startTime", None),
    ("businessKey", Some(InstanceOrder::BusinessKey)),
    ("processDefinitionId", Some(InstanceOrder::Definition)),
    ("processDefinitionKey", Some(InstanceOrder::Process)),
    ("tenantId", Some(InstanceOrder::Tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/runtime/process-instances", list),
        Route::post("/query/process-instances", list),
        Route::post("/runtime/process-instances", start),
        Route::post("/runtime/process-instances/delete", cancel_many),
        Route::get("/runtime/process-instances/{instance}", one),
        Route::put("/runtime/process-instances/{instance}", update),
        Route::delete("/runtime/process-instances/{instance}", cancel),
        Route::post("/runtime/process-instances/{instance}/evaluate-conditions", evaluate_conditions),
    ]
}

/// The variables that come with a command.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Payload {
    #[serde(default)]
    pub variables: VariableList,
    #[serde(default)]
    pub transient_variables: VariableList,
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let query = instance_search::search(&arguments, Phase::Open).finish()?;
    let variables = |id| live_variables(request, id);
    instance_search::reply(request, &arguments, (query, &SORTS), variables, |it, variables| show(&site, it, variables))
}

fn start(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Participate)?;
    let (arguments, payload) = (Arguments::of(request)?, request.json::<Payload>()?);
    arguments.refuse("overrideDefinitionTenantId startFormVariables")?;
    let tenant = arguments.text("tenantId")?.unwrap_or_default();
    let start = match [
        arguments.text("processDefinitionId")?,
        arguments.text("processDefinitionKey")?,
        arguments.text("message")?,
    ] {
        [Some(_), None, None] if !tenant.is_empty() => {
            Err(Problem::invalid("`tenantId` goes only with a key or a message"))
        }
        [Some(id), None, None] => find_definition(&request.engine, &id).map(|found| Start::definition(found.id)),
        [None, Some(key), None] => Ok(Start::key(key).tenant(tenant)),
        [None, None, Some(message)] => Ok(Start::message(message).tenant(tenant)),
        _ => Err(Problem::invalid("give exactly one of `processDefinitionId`, `processDefinitionKey` and `message`")),
    };
    let start = arguments.text("businessKey")?.into_iter().fold(start.map_err(as_bad_request)?, Start::business_key);
    let start = arguments.text("name")?.into_iter().fold(start, Start::name);
    let start = start.variables(payload.variables.read()?).transient(payload.transient_variables.read()?);
    let started = request.engine.start_and_show(start).map_err(|error| as_bad_request(error.into()))?;
    Ok(Reply::json(&show_started(request, started)?).created())
}

/// It is the body that names what is missing, and not the path.
fn as_bad_request(problem: Problem) -> Problem {
    if problem.status == StatusCode::NOT_FOUND { Problem::invalid(problem) } else { problem }
}

/// Flowable shows the variables even without `returnVariables`.
pub(super) fn show_started(request: &Request, (progress, outline): (Progress, Option<Outline>)) -> Result<Json> {
    let (site, id) = (Site::of(request), progress.instance);
    match outline {
        Some(outline) => show_outline(&site, &outline),
        None => Ok(json!({ "id": id, "url": site.instance(id), "ended": true, "completed": true, "variables": [] })),
    }
}

fn one(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(&Site::of(request), &named(request)?, &Variables::new())?))
}

fn update(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let (arguments, mut instance) = (Arguments::of(request)?, named(request)?);
    let given = |name| arguments.text(name).map(|text| text.filter(|text| !text.is_empty()));
    let mut changes = Vec::new();
    match given("action")?.as_deref() {
        Some(action @ ("suspend" | "activate")) if instance.suspended == (action == "suspend") => {
            let state = if instance.suspended { "suspended" } else { "active" };
            return Err(Problem::conflict(format_args!("instance {} is already {state}", instance.id)));
        }
        Some("suspend" | "activate") => {
            instance.suspended = !instance.suspended;
            changes.push(InstanceChange::Suspended(instance.suspended));
        }
        Some(action) => return Err(unknown_action(Some(action), "`suspend` or `activate`")),
        None => {
            let (name, key) = (given("name")?, given("businessKey")?);
            changes.extend(name.is_some().then(|| InstanceChange::Name(name.clone())));
            changes.extend(key.is_some().then(|| InstanceChange::BusinessKey(key.clone())));
            (instance.name, instance.business_key) = (name.or(instance.name), key.or(instance.business_key));
        }
    }
    let command = |change| Command::Instance(instance.id.local, InstanceAction::Change(change));
    request.engine.execute(instance.id, &changes.into_iter().map(command).collect::<Vec<_>>())?;
    Ok(Reply::json(&show(&Site::of(request), &instance, &Variables::new())?))
}

fn cancel(request: &Request) -> Result<Reply> {
    request.engine.cancel(request.param("instance")?, Arguments::of(request)?.text("deleteReason")?.as_deref())?;
    Ok(Reply::empty())
}

fn cancel_many(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let arguments = Arguments::of(request)?;
    let reason: Option<Text> = arguments.get("deleteReason")?;
    for instance in to_delete(request, &arguments, Phase::Open)? {
        // One may have ended with its caller.
        match request.engine.cancel(instance.id, reason.as_deref()) {
            Err(error) if error.code() == "not-found" => {}
            cancelled => cancelled?,
        }
    }
    Ok(Reply::empty())
}

/// The instances that a bulk deletion names, all of which are looked up before any is deleted.
pub(super) fn to_delete(request: &Request, arguments: &Arguments, phase: Phase) -> Result<Vec<Instance>> {
    match arguments.text("action")?.as_deref() {
        Some("delete") => {
            arguments.require::<Vec<Id>>("instanceIds")?.into_iter().map(|id| find(request, id, phase)).collect()
        }
        action => Err(unknown_action(action, "`delete`")),
    }
}

fn evaluate_conditions(request: &Request) -> Result<Reply> {
    request.engine.evaluate_conditions(request.param("instance")?, Variables::new())?;
    Ok(done())
}

/// The one in the path.
pub(super) fn named(request: &Request) -> Result<Instance> {
    find(request, request.param("instance")?, Phase::Open)
}

fn show(site: &Site, instance: &Instance, variables: &Variables) -> Result<Json> {
    show_outline(site, &Outline::of(instance, variables.clone()))
}

fn show_outline(site: &Site, instance: &Outline) -> Result<Json> {
    let mut shown = show_common(site, instance, site.instance(instance.id))?;
    shown["suspended"] = instance.suspended.into();
    shown["ended"] = instance.ending.is_some().into();
    shown["completed"] = instance.ending.is_some().into();
    shown["activityId"] = Json::Null;
    shown["processDefinitionKey"] = json!(instance.process);
    Ok(shown)
}

/// What running and historic instances both have.
pub(super) fn show_common(site: &Site, instance: &Outline, url: String) -> Result<Json> {
    let ((definition, definition_url), model) =
        (site.definition(instance.definition)?, site.model(instance.definition)?);
    let shown = json!({
        "id": instance.id,
        "url": url,
        "name": instance.name,
        "businessKey": instance.business_key,
        "businessStatus": null,
        "processDefinitionId": definition,
        "processDefinitionUrl": definition_url,
        "processDefinitionName": model.process().name,
        "processDefinitionDescription": model.process().documentation,
        "startUserId": instance.starter,
        "startTime": time::show(instance.started),
        "superProcessInstanceId": instance.parent,
        "variables": show_all(&url, &instance.variables, Scope::Local),
        "callbackId": null,
        "callbackType": null,
        "referenceId": null,
        "referenceType": null,
        "propagatedStageInstanceId": null,
        "tenantId": instance.tenant.as_deref().unwrap_or_default(),
    });
    Ok(site.detail(shown, || {
        json!({
            "processDefinitionKey": instance.process,
            "rootProcessInstanceId": root_of(instance.id),
            "suspended": instance.suspended,
            "state": state_of(instance.ending.as_ref(), instance.suspended),
        })
    }))
}
