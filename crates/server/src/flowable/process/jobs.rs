//! Jobs, which Flowable keeps in four lists.

use agendum::jiff::Timestamp;
use agendum::{Id, Instance, Job, JobKind, JobOrder, JobQuery, Right, Test, Text};
use serde_json::{Value as Json, json};

use super::routing::{Find, about, paths};
use crate::flowable::wire::{Arguments, Paging, Search, Site, time, unknown_action};
use crate::web::{Problem, Reply, Request, Result, Route};

/// What a dead letter gets when it is moved back.
const ATTEMPTS: u32 = 3;

const FOR_THE_ENGINE: [JobKind; 3] = [JobKind::Async, JobKind::Timer, JobKind::Signal];

pub(in crate::flowable) const SORTS: [(&str, Option<JobOrder>); 7] = [
    ("id", None),
    ("createTime", None),
    ("dueDate", Some(JobOrder::Due)),
    ("retries", Some(JobOrder::Attempts)),
    ("executionId", Some(JobOrder::Instance)),
    ("processInstanceId", Some(JobOrder::Instance)),
    ("tenantId", Some(JobOrder::Tenant)),
];

#[derive(Clone, Copy, PartialEq)]
enum List {
    /// Those that are due.
    Executable,
    /// Those that are not, among them failed ones that wait for their next attempt.
    Timer,
    DeadLetter,
    Suspended,
}

pub(super) fn routes() -> Vec<Route> {
    let of = |list: Find<List>, [all, one, trace]: [&'static str; 3]| {
        about(
            list,
            [
                ("GET", all, search),
                ("GET", one, read),
                ("POST", one, act),
                ("DELETE", one, discard),
                ("GET", trace, failure),
            ],
        )
    };
    let lists = [
        of(|_| Ok(List::Executable), paths!("/management/jobs", "", "/{job}", "/{job}/exception-stacktrace")),
        of(|_| Ok(List::Timer), paths!("/management/timer-jobs", "", "/{job}", "/{job}/exception-stacktrace")),
        of(
            |_| Ok(List::DeadLetter),
            paths!("/management/deadletter-jobs", "", "/{job}", "/{job}/exception-stacktrace"),
        ),
        of(|_| Ok(List::Suspended), paths!("/management/suspended-jobs", "", "/{job}", "/{job}/exception-stacktrace")),
    ];
    let takes_no_action = |route: &Route| route.method == "POST" && route.path.starts_with(List::Suspended.path());
    let routes = lists.into_iter().flatten().filter(|route| !takes_no_action(route));
    routes.chain([Route::post("/management/deadletter-jobs", revive_many)]).collect()
}

impl List {
    /// Whether or not they are due.
    fn jobs(self) -> JobQuery {
        match self {
            Self::Executable | Self::Timer => JobQuery::new().kinds(&FOR_THE_ENGINE).pending().active(),
            Self::DeadLetter => JobQuery::new().incidents(),
            Self::Suspended => JobQuery::new().pending().suspended(),
        }
    }

    fn find(self, request: &Request, id: Id) -> Result<Job> {
        request.engine.require(Right::Drive)?;
        let found = request.engine.jobs(self.jobs().id(id))?.items.pop();
        found.ok_or_else(|| Problem::not_found(format_args!("job {id} in {}", self.path())))
    }

    fn path(self) -> &'static str {
        match self {
            Self::Executable => "/management/jobs",
            Self::Timer => "/management/timer-jobs",
            Self::DeadLetter => "/management/deadletter-jobs",
            Self::Suspended => "/management/suspended-jobs",
        }
    }
}

fn search(request: &Request, &list: &List) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let (arguments, site, now) = (Arguments::of(request)?, Site::of(request), request.engine.now());
    if arguments.flag("timersOnly")? && arguments.flag("messagesOnly")? {
        return Err(Problem::invalid("give only one of `timersOnly` and `messagesOnly`"));
    }
    let listed = match list {
        // Activiti 5 has one list for all.
        List::Executable if site.is_activiti() && arguments.flag("timersOnly")? => list.jobs(),
        List::Executable => list.jobs().due_by(now),
        List::Timer => list.jobs().filter(Job::DUE, Test::Greater(now)),
        List::DeadLetter | List::Suspended => list.jobs(),
    };
    let handled_by = |names: &[Text]| {
        let kinds = FOR_THE_ENGINE.into_iter().chain([JobKind::Worker]);
        kinds.filter(|kind| names.iter().any(|name| name == handler_type(*kind))).collect::<Vec<_>>()
    };
    let query = Search::new(&arguments, listed)
        .with("id", JobQuery::id)
        .with("processInstanceId", JobQuery::instance)
        .with("executionId", JobQuery::token)
        .definition("processDefinitionId", JobQuery::definition)
        .test("elementId", Job::NODE, Test::Equal)
        .with("handlerType", |query, name| query.kinds(&handled_by(&[name])))
        .with("handlerTypes", |query, names: Vec<Text>| query.kinds(&handled_by(&names)))
        .flag("timersOnly", |query| query.kind(JobKind::Timer))
        .flag("messagesOnly", |query| query.kinds(&[JobKind::Async, JobKind::Signal]))
        .flag("executable", |query| query.due_by(now))
        .flag("withRetriesLeft", JobQuery::pending)
        .flag("noRetriesLeft", JobQuery::incidents)
        .test("dueBefore", Job::DUE, Test::Less)
        .test("dueAfter", Job::DUE, Test::Greater)
        .flag("withException", |query| query.filter(Job::ERROR, Test::Set))
        .test("exceptionMessage", Job::ERROR, Test::Equal)
        .flag("locked", |query| query.leased_at(now))
        .flag("unlocked", |query| query.free_at(now))
        .tenant(Instance::TENANT)
        .refuse("elementName withoutProcessInstanceId scopeId scopeDefinitionId scopeType")
        .finish()?;
    let fetch = |query| request.engine.jobs(query);
    Paging::new(&arguments, &SORTS)?.of_query(query, JobQuery::order_by, fetch, |job| show(&site, job, list))
}

fn read(request: &Request, &list: &List) -> Result<Reply> {
    Ok(Reply::json(&show(&Site::of(request), &list.find(request, request.param("job")?)?, list)?))
}

fn act(request: &Request, &list: &List) -> Result<Reply> {
    let (engine, arguments) = (&request.engine, Arguments::of(request)?);
    let job = || list.find(request, request.param("job")?).map(|job| job.id);
    match (list, arguments.text("action")?.as_deref()) {
        (List::Executable, Some("execute")) => engine.run_job(job()?),
        (List::Executable, action) => return Err(unknown_action(action, "`execute`")),
        (List::Timer, Some("move")) => engine.reschedule_job(job()?, engine.now()),
        (List::Timer, Some("reschedule")) => engine.reschedule_job(job()?, arguments.require::<Timestamp>("dueDate")?),
        (List::Timer, action) => return Err(unknown_action(action, "`move` or `reschedule`")),
        (_, Some("move")) => engine.retry_job(job()?, ATTEMPTS),
        (_, action) => return Err(unknown_action(action, "`move`")),
    }?;
    Ok(Reply::empty())
}

fn revive_many(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let arguments = Arguments::of(request)?;
    let ids: Vec<Id> = match arguments.text("action")?.as_deref() {
        Some("move") => arguments.require("jobIds")?,
        action => return Err(unknown_action(action, "`move`")),
    };
    ids.iter().try_for_each(|&id| List::DeadLetter.find(request, id).map(drop))?;
    ids.iter().try_for_each(|&id| request.engine.retry_job(id, ATTEMPTS))?;
    Ok(Reply::empty())
}

fn discard(request: &Request, &list: &List) -> Result<Reply> {
    request.engine.discard_job(list.find(request, request.param("job")?)?.id)?;
    Ok(Reply::empty())
}

/// There is no stack to trace, so this is the whole text of the last failure.
fn failure(request: &Request, &list: &List) -> Result<Reply> {
    let job = list.find(request, request.param("job")?)?;
    job.error
        .map(|error| Reply::text(error.as_str()))
        .ok_or_else(|| Problem::not_found(format_args!("failure of job {}", job.id)))
}

fn handler_type(kind: JobKind) -> &'static str {
    match kind {
        JobKind::Async => "async-continuation",
        JobKind::Timer => "trigger-timer",
        JobKind::Signal => "event",
        JobKind::Worker => "external-worker-complete",
    }
}

fn show(site: &Site, job: &Job, list: List) -> Result<Json> {
    let (definition, definition_url) = site.definition(job.definition)?;
    Ok(json!({
        "id": job.id,
        "url": Site::below(&site.url(list.path(), &[]), "/{}", &[&job.id]),
        "correlationId": job.id,
        "processInstanceId": job.instance,
        "processInstanceUrl": site.instance(job.instance),
        "processDefinitionId": definition,
        "processDefinitionUrl": definition_url,
        "executionId": job.token,
        "executionUrl": site.execution(job.token),
        "elementId": job.node,
        "elementName": site.node_name(job.definition, &job.node)?,
        "handlerType": handler_type(job.kind),
        "retries": job.attempts_left,
        "exceptionMessage": job.error,
        "dueDate": time::show(Some(job.due).filter(|_| job.kind == JobKind::Timer || job.failures > 0 || list == List::Timer)),
        "createTime": time::show(job.created),
        "lockOwner": null,
        "lockExpirationTime": null,
        "tenantId": job.tenant.as_deref().unwrap_or_default(),
    }))
}
