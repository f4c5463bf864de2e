//! The engine's own jobs: timers and asynchronous steps.

use agendum::{Command, Instance, Job, JobAction, JobKind, JobOrder, JobQuery, Page, Right, Test};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::filters::by_instance;
use super::lists::{self, List, Scope};
use super::search::Term;
use super::wire::{Definitions, body, date, parse_date};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) const ENGINE_KINDS: [JobKind; 3] = [JobKind::Async, JobKind::Timer, JobKind::Signal];

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::searchable::<Jobs>("/job", "/job/count");
    routes.extend([
        Route::get("/job/{job}", |request| lists::reply::<Jobs>(request, &named(request)?)),
        Route::delete("/job/{job}", |request| {
            Ok(request.engine.discard_job(named(request)?.id).map(|()| Reply::empty())?)
        }),
        Route::post("/job/{job}/execute", |request| {
            Ok(request.engine.run_job(named(request)?.id).map(|()| Reply::empty())?)
        }),
        Route::get("/job/{job}/stacktrace", |request| Ok(named(request)?.error.map_or_else(Reply::empty, Reply::text))),
        Route::put("/job/{job}/retries", |request| set_retries(request, &named(request)?)),
        Route::put("/job/{job}/priority", |request| set_priority(request, &named(request)?)),
        Route::put("/job/{job}/duedate", set_due),
    ]);
    routes
}

fn named(request: &Request) -> Result<Job> {
    let id = request.param("job")?;
    lists::only::<Jobs>(request, id, |all| all.id(id))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Retries {
    pub retries: u32,
    due_date: Option<String>,
}

pub(super) fn set_retries(request: &Request, job: &Job) -> Result<Reply> {
    let Retries { retries, due_date } = body(request)?;
    // An incident of the engine's has no time of its own to wait for.
    let at_once = (job.is_incident() && job.kind != JobKind::Worker && job.failures > 0).then(|| request.engine.now());
    let due = due_date.as_deref().map(parse_date).transpose()?.or(at_once);
    let actions = [JobAction::SetAttempts(retries)].into_iter().chain(due.map(|due| JobAction::Reschedule(due.into())));
    request.engine.execute(job.id, &actions.map(|action| Command::Job(job.id.local, action)).collect::<Vec<_>>())?;
    Ok(Reply::empty())
}

pub(super) fn set_priority(request: &Request, job: &Job) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Priority {
        priority: i64,
    }
    request.engine.set_job_priority(job.id, body::<Priority>(request)?.priority)?;
    Ok(Reply::empty())
}

fn set_due(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Due {
        duedate: Option<String>,
    }
    let due = body::<Due>(request)?.duedate.as_deref().map(parse_date).transpose()?;
    request.engine.reschedule_job(named(request)?.id, due.unwrap_or_else(|| request.engine.now()))?;
    Ok(Reply::empty())
}

/// The filters that jobs, external tasks and incidents share.
pub(super) fn by_job(query: JobQuery, term: Term) -> Result<JobQuery> {
    match term.name {
        "executionId" => term.id(query, JobQuery::token),
        "activityId" => term.test(query, Job::NODE, Test::Equal),
        "failedActivityId" => term.test(query.filter(Job::FAILURES, Test::Greater(0)), Job::NODE, Test::Equal),
        "withRetriesLeft" => term.flag(query, JobQuery::pending),
        "noRetriesLeft" => term.flag(query, JobQuery::incidents),
        "priorityHigherThanOrEquals" => term.test(query, Job::PRIORITY, Test::AtLeast),
        "priorityLowerThanOrEquals" => term.test(query, Job::PRIORITY, Test::AtMost),
        _ => by_instance(query, term),
    }
}

pub(super) fn sort_by_instance(query: JobQuery, key: &str) -> Option<JobQuery> {
    Some(query.order_by(match key {
        "processInstanceId" | "executionId" => JobOrder::Instance,
        "processDefinitionId" => JobOrder::Definition,
        "processDefinitionKey" => JobOrder::Process,
        "tenantId" => JobOrder::Tenant,
        _ => return None,
    }))
}

struct Jobs;

impl List for Jobs {
    type Record = Job;
    const NAME: &str = "job";
    const REFUSED: &[&str] = &["jobDefinitionId"];

    fn all() -> JobQuery {
        JobQuery::new().kinds(&ENGINE_KINDS)
    }

    fn filter(query: JobQuery, term: Term, scope: &Scope) -> Result<JobQuery> {
        let now = scope.engine.now();
        match term.name {
            "jobId" | "jobIds" => Ok(query.ids(&term.ids()?)),
            "executable" => term.flag(query, |query| query.pending().active().due_by(now)),
            "acquired" => term.flag(query, |query| query.leased_at(now)),
            "timers" => term.flag(query, |query| query.kind(JobKind::Timer)),
            "messages" => term.flag(query, |query| query.kinds(&[JobKind::Async, JobKind::Signal])),
            "dueDates" => bounded(query, term, Job::DUE),
            "createTimes" => bounded(query, term, Job::CREATED),
            "withException" => term.flag(query, |query| query.filter(Job::ERROR, Test::Set)),
            "exceptionMessage" => term.test(query, Job::ERROR, Test::Equal),
            "tenantIdIn" => Ok(query.filter(Instance::TENANT, term.tenants("includeJobsWithoutTenantId")?)),
            _ => by_job(query, term),
        }
    }

    fn sort(query: JobQuery, key: &str) -> Option<JobQuery> {
        match key {
            "jobId" => Some(query),
            "jobPriority" => Some(query.order_by(JobOrder::Priority)),
            "jobRetries" => Some(query.order_by(JobOrder::Attempts)),
            "jobDueDate" => Some(query.order_by(JobOrder::Due)),
            _ => sort_by_instance(query, key),
        }
    }

    fn find(query: JobQuery, scope: &Scope) -> Result<Page<Job>> {
        scope.engine.require(Right::Drive)?;
        Ok(scope.engine.jobs(query)?)
    }

    fn show(job: &Job, definitions: &Definitions) -> Result<Json> {
        Ok(json!({
            "id": job.id,
            "jobDefinitionId": null,
            "batchId": null,
            "dueDate": date(job.due),
            "createTime": date(job.created),
            "processInstanceId": job.instance,
            "executionId": job.token,
            "processDefinitionId": definitions.id(job.definition)?,
            "processDefinitionKey": job.process,
            "retries": job.attempts_left,
            "exceptionMessage": job.error,
            "failedActivityId": (job.failures > 0).then_some(&job.node),
            "suspended": job.suspended,
            "priority": job.priority,
            "tenantId": job.tenant,
        }))
    }
}

/// Bounds as `{operator, value}` or, in a URL, as `gt_DATE,lt_DATE`.
fn bounded(query: JobQuery, term: Term, field: agendum::Field<Job, agendum::jiff::Timestamp>) -> Result<JobQuery> {
    term.items()?.iter().try_fold(query, |query, bound| {
        let in_body = || bound["operator"].as_str().zip(bound["value"].as_str());
        match bound.as_str().and_then(|text| text.split_once('_')).or_else(in_body) {
            Some(("gt", time)) => Ok(query.filter(field, Test::Greater(parse_date(time)?))),
            Some(("lt", time)) => Ok(query.filter(field, Test::Less(parse_date(time)?))),
            _ => Err(Problem::invalid(format_args!("`{}` takes dates with the operator `gt` or `lt`", term.name))),
        }
    })
}
