//! Looking at workers' jobs. Those without retries are dead letters, which the process API lists.

use agendum::{DefinitionId, Id, Instance, Job, JobKind, JobQuery, Test, Text};
use serde_json::{Value as Json, json};

use crate::flowable::process::jobs::SORTS;
use crate::flowable::wire::{Arguments, Paging, Search, Site, time};
use crate::web::{Problem, Reply, Request, Result};

fn all() -> JobQuery {
    JobQuery::new().kind(JobKind::Worker).pending().active()
}

pub(super) fn search(request: &Request) -> Result<Reply> {
    let (arguments, site, now) = (Arguments::of(request)?, Site::of(request), request.engine.now());
    let query = Search::new(&arguments, all())
        .with("id", JobQuery::id)
        .with("processInstanceId", JobQuery::instance)
        .with("executionId", JobQuery::token)
        .definition("processDefinitionId", JobQuery::definition)
        .test("elementId", Job::NODE, Test::Equal)
        .flag("withException", |query| query.filter(Job::ERROR, Test::Set))
        .test("exceptionMessage", Job::ERROR, Test::Equal)
        .flag("locked", |query| query.leased_at(now))
        .flag("unlocked", |query| query.free_at(now))
        .flag("withoutProcessInstanceId", JobQuery::none)
        .with("scopeId scopeDefinitionId scopeType", |query, _: Text| query.none())
        .tenant(Instance::TENANT)
        .refuse("elementName")
        .finish()?;
    let fetch = |query| request.engine.jobs(query);
    Paging::new(&arguments, &SORTS)?.of_query(query, JobQuery::order_by, fetch, |job| show(request, &site, job))
}

pub(super) fn read(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(request, &Site::of(request), &named(request)?)?))
}

pub(super) fn named(request: &Request) -> Result<Job> {
    let id = request.param("work")?;
    let found = request.engine.jobs(all().id(id))?.items.pop();
    found.ok_or_else(|| Problem::not_found(format_args!("external worker job {id}")))
}

fn show(request: &Request, site: &Site, job: &Job) -> Result<Json> {
    let mut shown = outline(site, job.id, job.definition, &job.node)?;
    (shown["processInstanceId"], shown["executionId"]) = (json!(job.instance), json!(job.token));
    (shown["retries"], shown["exceptionMessage"]) = (json!(job.attempts_left), json!(job.error));
    (shown["createTime"], shown["tenantId"]) = (time::show(job.created), json!(job.tenant.clone().unwrap_or_default()));
    // The wait for a retry is a lock without an owner.
    let is_locked = job.worker.is_some() || job.due > request.engine.now();
    (shown["lockOwner"], shown["lockExpirationTime"]) = (json!(job.worker), time::show(is_locked.then_some(job.due)));
    Ok(shown)
}

/// The fields that follow from where a job is.
pub(super) fn outline(site: &Site, job: Id, definition: DefinitionId, node: &str) -> Result<Json> {
    Ok(json!({
        "id": job,
        "url": site.url("/jobs/{}", &[&job]),
        "correlationId": job,
        "processDefinitionId": site.definition(definition)?.0,
        "elementId": node,
        "elementName": site.node_name(definition, node)?,
        "scopeId": null,
        "subScopeId": null,
        "scopeDefinitionId": null,
        "scopeType": null,
        "dueDate": null,
    }))
}
