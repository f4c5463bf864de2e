//! External tasks: what a worker reports on one, and what an operator sees and changes.

use std::time::Duration;

use agendum::{Id, Job, JobKind, JobOrder, JobQuery, Page, Retry, Right, Test, Text, Worker, WorkerError};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::fetching::{fetch_and_lock, lease};
use super::jobs::{self, Retries};
use super::lists::{self, List, Scope};
use super::search::{Search, Term};
use super::values::TypedMap;
use super::wire::{Definitions, body, date, unsupported};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::searchable::<ExternalTasks>("/external-task", "/external-task/count");
    routes.extend([
        Route::post("/external-task/fetchAndLock", fetch_and_lock),
        Route::get("/external-task/topic-names", topic_names),
        Route::put("/external-task/retries", set_all_retries),
        Route::get("/external-task/{work}", |request| lists::reply::<ExternalTasks>(request, &named(request)?)),
        Route::get("/external-task/{work}/errorDetails", |request| {
            Ok(request.engine.job_error_details(named(request)?.id)?.map_or_else(Reply::empty, Reply::text))
        }),
        Route::post("/external-task/{work}/complete", |request| {
            report(request, |worker, job, it| Ok(worker.complete(job, it.variables.input_with(it.local_variables)?)?))
        }),
        Route::post("/external-task/{work}/failure", |request| report(request, fail)),
        Route::post("/external-task/{work}/bpmnError", |request| {
            report(request, |worker, job, _| Ok(worker.raise(job, super::tasks::business_error(request)?)?))
        }),
        Route::post("/external-task/{work}/lock", |request| report(request, lock)),
        Route::post("/external-task/{work}/extendLock", extend_lock),
        Route::post("/external-task/{work}/unlock", unlock),
        Route::put("/external-task/{work}/retries", |request| jobs::set_retries(request, &named(request)?)),
        Route::put("/external-task/{work}/priority", |request| jobs::set_priority(request, &named(request)?)),
    ]);
    routes
}

fn named(request: &Request) -> Result<Job> {
    let id = request.param("work")?;
    lists::only::<ExternalTasks>(request, id, |all| all.id(id))
}

/// Each kind of report has some of these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Report {
    worker_id: Option<Text>,
    variables: TypedMap,
    local_variables: TypedMap,
    error_message: Text,
    error_details: Option<Text>,
    retries: i64,
    retry_timeout: u64,
    lock_duration: u64,
    new_duration: u64,
}

fn report<T>(request: &Request, act: impl FnOnce(Worker, Id, Report) -> Result<T>) -> Result<Reply> {
    let mut report: Report = body(request)?;
    let name = report.worker_id.take().ok_or_else(|| Problem::invalid("a `workerId` is needed"))?;
    act(request.engine.worker(name), request.param("work")?, report)?;
    Ok(Reply::empty())
}

fn fail(worker: Worker, job: Id, report: Report) -> Result<()> {
    let input = Box::new(report.variables.input_with(report.local_variables)?);
    let retry = Retry {
        attempts_left: Some(u32::try_from(report.retries.max(0)).unwrap_or(u32::MAX)),
        after: Some(Duration::from_millis(report.retry_timeout)),
    };
    Ok(worker.fail(job, WorkerError { message: report.error_message, details: report.error_details, input }, retry)?)
}

fn lock(worker: Worker, job: Id, report: Report) -> Result<()> {
    worker.lease(job, lease(report.lock_duration)?).map_err(|error| match error.code() {
        "wrong-state" => Problem { code: "lease-lost", ..error.into() },
        _ => error.into(),
    })
}

fn extend_lock(request: &Request) -> Result<Reply> {
    if named(request)?.leased_until().is_some_and(|until| until < request.engine.now()) {
        return Err(Problem::invalid("the lock has expired, and cannot be extended"));
    }
    report(request, |worker, job, report| Ok(worker.renew(job, lease(report.new_duration)?)?))
}

/// The call names no worker. An account that may only work can give back no locks but its own.
fn unlock(request: &Request) -> Result<Reply> {
    let (engine, job) = (&request.engine, named(request)?);
    match job.worker {
        _ if engine.may(Right::Drive) => engine.unlock_job(job.id)?,
        Some(_) if job.account.as_ref() != engine.actor() => {
            return Err(Problem::forbidden(format_args!("another account has locked external task {}", job.id)));
        }
        Some(worker) => engine.worker(worker).release(job.id)?,
        None => {}
    }
    Ok(Reply::empty())
}

fn set_all_retries(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let (Retries { retries, .. }, search) = (body(request)?, Search::of(request, &[])?);
    let queries = ["externalTaskQuery", "processInstanceQuery", "historicProcessInstanceQuery"];
    if let Some(query) = queries.into_iter().find(|query| search.term(query).is_some()) {
        return Err(unsupported(query));
    }
    let ids = |name| search.term(name).map_or(Ok(Vec::new()), Term::ids);
    let mut jobs = request.engine.jobs(ExternalTasks::all().instances(&ids("processInstanceIds")?))?.items;
    for id in ids("externalTaskIds")? {
        jobs.push(lists::only::<ExternalTasks>(request, id, |all| all.id(id))?);
    }
    if jobs.is_empty() {
        return Err(Problem::invalid("`externalTaskIds` and `processInstanceIds` name no external task"));
    }
    jobs.iter().try_for_each(|job| request.engine.set_job_attempts(job.id, retries))?;
    Ok(Reply::empty())
}

/// Finds each topic by one query for the next.
fn topic_names(request: &Request) -> Result<Reply> {
    let (search, now) = (Search::of(request, &[])?, request.engine.now());
    let mut query = ExternalTasks::all();
    for term in search.terms() {
        query = match term.name {
            "withLockedTasks" => term.flag(query, |query| query.filter(Job::DUE, Test::Greater(now)))?,
            "withUnlockedTasks" => term.flag(query, |query| query.due_by(now))?,
            "withRetriesLeft" => term.flag(query, JobQuery::pending)?,
            _ => query,
        };
    }
    let mut names = Vec::new();
    let next = |after: Option<&Text>| {
        let later = query.clone().filter(Job::TOPIC, after.cloned().map_or(Test::Set, Test::Greater));
        request.engine.jobs(later.order_by(JobOrder::Topic).limit(1)).map(|mut page| page.items.pop())
    };
    while let Some(name) = next(names.last())?.and_then(|job| job.topic) {
        names.push(name);
    }
    Ok(Reply::json(&names))
}

struct ExternalTasks;

impl List for ExternalTasks {
    type Record = Job;
    const NAME: &str = "external task";
    const REFUSED: &[&str] = &[];

    fn all() -> JobQuery {
        JobQuery::new().kind(JobKind::Worker)
    }

    /// A task that waits for its retry counts as locked.
    fn filter(query: JobQuery, term: Term, scope: &Scope) -> Result<JobQuery> {
        let now = scope.engine.now();
        match term.name {
            "externalTaskId" | "externalTaskIdIn" => Ok(query.ids(&term.ids()?)),
            "topicName" => term.test(query, Job::TOPIC, Test::Equal),
            "workerId" => term.test(query, Job::WORKER, Test::Equal),
            "locked" => term.flag(query, |query| query.filter(Job::DUE, Test::Greater(now))),
            "notLocked" => term.flag(query, |query| query.due_by(now)),
            "lockExpirationAfter" => term.test(query.filter(Job::WORKER, Test::Set), Job::DUE, Test::Greater),
            "lockExpirationBefore" => term.test(query.filter(Job::WORKER, Test::Set), Job::DUE, Test::Less),
            "activityIdIn" => term.among(query, Job::NODE),
            _ => jobs::by_job(query, term),
        }
    }

    fn sort(query: JobQuery, key: &str) -> Option<JobQuery> {
        match key {
            "id" | "createTime" => Some(query),
            "lockExpirationTime" => Some(query.order_by(JobOrder::Due)),
            "taskPriority" => Some(query.order_by(JobOrder::Priority)),
            _ => jobs::sort_by_instance(query, key),
        }
    }

    fn find(query: JobQuery, scope: &Scope) -> Result<Page<Job>> {
        Ok(scope.engine.jobs(query)?)
    }

    fn show(job: &Job, definitions: &Definitions) -> Result<Json> {
        let is_locked = job.worker.is_some() || job.due > definitions.engine.now();
        Ok(json!({
            "id": job.id,
            "topicName": job.topic,
            "workerId": job.worker,
            "activityId": job.node,
            "activityInstanceId": job.visit,
            "executionId": job.token,
            "processInstanceId": job.instance,
            "processDefinitionId": definitions.id(job.definition)?,
            "processDefinitionKey": job.process,
            "processDefinitionVersionTag": definitions.model(job.definition)?.version_tag,
            "businessKey": job.business_key,
            "tenantId": job.tenant,
            "priority": job.priority,
            "retries": job.has_own_attempts.then_some(job.attempts_left),
            "errorMessage": job.error.as_ref().filter(|error| !error.is_empty()),
            "suspended": job.suspended,
            "createTime": date(job.created),
            "lockExpirationTime": date(is_locked.then_some(job.due)),
        }))
    }
}
