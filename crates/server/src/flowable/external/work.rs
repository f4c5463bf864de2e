//! Acquiring jobs, and reporting on them.

use std::time::Duration;

use agendum::jiff::{Span, SpanRelativeTo};
use agendum::{BusinessError, Error, Fetch, Id, JobQuery, Retry, Text, Variables, Worker, WorkerError, WorkerJob};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::jobs;
use crate::flowable::wire::{Arguments, Site, VariableList, required, show_variable, time};
use crate::web::{MAX_FETCH, MAX_LEASE, Problem, Reply, Request, Result};

pub(super) fn acquire(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let name = worker_name(&arguments)?;
    let lease = required(duration(&arguments, "lockDuration")?, "lockDuration")?.min(MAX_LEASE);
    let limit = match (arguments.get::<i64>("numberOfTasks")?.unwrap_or(1), arguments.text("scopeType")?.as_deref()) {
        (..1, _) => return Err(Problem::invalid("`numberOfTasks` must be 1 or more")),
        (wanted, None | Some("bpmn")) => u32::try_from(wanted).unwrap_or(u32::MAX).min(MAX_FETCH),
        (_, Some(_)) => 0,
    };
    let fetch = Fetch::topic(arguments.require::<Text>("topic")?).lease(lease).limit(limit);
    let jobs = request.engine.worker(&name).fetch(fetch)?;
    Ok(Reply::json(&jobs.iter().map(|job| show(&site, job, &name)).collect::<Result<Json>>()?))
}

fn show(site: &Site, job: &WorkerJob, worker: &Text) -> Result<Json> {
    let mut shown = jobs::outline(site, job.id, job.definition, &job.node)?;
    (shown["processInstanceId"], shown["executionId"]) = (json!(job.instance), json!(job.token));
    (shown["retries"], shown["exceptionMessage"]) = (json!(job.attempts_left), json!(job.error));
    (shown["createTime"], shown["tenantId"]) = (time::show(job.created), json!(job.tenant.clone().unwrap_or_default()));
    (shown["lockOwner"], shown["lockExpirationTime"]) = (json!(worker), time::show(job.leased_until));
    let variables = job.variables.iter().map(|(name, value)| {
        // This API has no place to download bytes from.
        let mut variable = show_variable(name, value, None, String::new);
        variable
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|key, _| key != "valueUrl" && key != "scope"));
        variable
    });
    shown["variables"] = variables.collect();
    Ok(shown)
}

/// In Flowable, what fails after a job is none of the worker's business. So if the instance cannot go on at once, the
/// result is kept and the engine's own job meets the failure.
pub(super) fn complete(request: &Request) -> Result<Reply> {
    let variables = variables(request)?;
    report(request, |worker, job, _| match worker.complete(job, variables.clone()) {
        Err(Error::Fault(_)) => Ok(worker.hand_in(job, variables)?),
        completed => Ok(completed.map(drop)?),
    })
}

pub(super) fn raise(request: &Request) -> Result<Reply> {
    report(request, |worker, job, arguments| {
        let code = arguments.text("errorCode")?.unwrap_or_default();
        match worker.raise(job, BusinessError { code, message: None, variables: variables(request)? }) {
            // Doing the work again would not help an error that nothing catches.
            Err(Error::Fault(fault)) => {
                Ok(worker.fail(job, fault.to_string(), Retry { attempts_left: Some(0), after: None })?)
            }
            raised => Ok(raised.map(drop)?),
        }
    })
}

pub(super) fn fail(request: &Request) -> Result<Reply> {
    report(request, |worker, job, arguments| {
        let (message, details) = (arguments.text("errorMessage")?.unwrap_or_default(), arguments.text("errorDetails")?);
        let retry = Retry {
            attempts_left: arguments.get::<i32>("retries")?.and_then(|retries| retries.try_into().ok()),
            after: Some(duration(arguments, "retryTimeout")?.unwrap_or_default()),
        };
        Ok(worker.fail(job, WorkerError { details, ..message.into() }, retry)?)
    })
}

pub(super) fn terminate(request: &Request) -> Result<Reply> {
    Err(Problem::invalid(format_args!("job {} is of a process, not of a case", jobs::named(request)?.id)))
}

pub(super) fn release(request: &Request) -> Result<Reply> {
    report(request, |worker, job, _| Ok(worker.release(job)?))
}

/// Given a tenant, it leaves the other tenants' jobs locked.
pub(super) fn release_all(request: &Request) -> Result<Reply> {
    let arguments = Arguments::of(request)?;
    let among = arguments.text("tenantId")?.into_iter().fold(JobQuery::new(), JobQuery::tenant);
    request.engine.worker(worker_name(&arguments)?).release_all(among)?;
    Ok(Reply::empty())
}

fn report(request: &Request, act: impl FnOnce(&Worker, Id, &Arguments) -> Result<()>) -> Result<Reply> {
    let arguments = Arguments::of(request)?;
    match act(&request.engine.worker(worker_name(&arguments)?), request.param("work")?, &arguments) {
        Err(problem) if problem.code == "lease-lost" => Err(Problem::forbidden(problem)),
        reported => reported.map(|()| Reply::empty()),
    }
}

fn worker_name(arguments: &Arguments) -> Result<Text> {
    required(arguments.text("workerId")?.filter(|name| !name.is_empty()), "workerId")
}

fn variables(request: &Request) -> Result<Variables> {
    #[derive(Deserialize)]
    struct Payload {
        #[serde(default)]
        variables: VariableList,
    }
    request.json::<Payload>()?.variables.read()
}

/// ISO 8601 or, as Java's JSON also has it, a number of seconds.
fn duration(arguments: &Arguments, name: &str) -> Result<Option<Duration>> {
    let read = |text: Text| {
        let iso = || text.parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok();
        let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        seconds.or_else(iso).ok_or_else(|| Problem::invalid(format_args!("`{name}` must be a duration such as PT1M")))
    };
    arguments.text(name)?.map(read).transpose()
}
