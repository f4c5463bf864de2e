//! Workers in any language.

use std::time::Duration;

use agendum::{BusinessError, Fetch, Input, Progress, Retry, Text, Variables, WorkerError, WorkerJob};
use futures_util::FutureExt;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::listing::Listing;
use super::shapes::{Given, Polled, Seconds};
use crate::web::{MAX_FETCH, MAX_LEASE, Problem, Request, Result};

const MAX_TOPICS: usize = 100;
const USUAL_LEASE: Seconds = Seconds(300);

pub(super) fn declare(api: &mut Api) {
    api.about("Workers");
    api.on("POST /work/fetch", "Fetch work", fetch);
    api.on("POST /work/{job}/complete", "Complete work", |request, Completion { worker, variables, local }| {
        Ok(request
            .engine
            .worker(worker)
            .complete(request.subject()?, Input { variables, local, ..Input::default() })?)
    });
    api.on("POST /work/{job}/fail", "Fail work", fail);
    api.on("POST /work/{job}/raise", "Raise an error in work", raise);
    api.on("POST /work/{job}/renew", "Renew a lease", |request, Renewal { worker, lease_seconds }| {
        Ok(request.engine.worker(worker).renew(request.subject()?, lease(lease_seconds))?)
    });
    api.on("POST /work/{job}/release", "Release work", |request, Release { worker }| {
        Ok(request.engine.worker(worker).release(request.subject()?)?)
    });
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Wish {
    /// A name that no other worker has.
    worker: Text,
    topics: Vec<Text>,
    /// One by default, and never more than 1,000.
    limit: Option<u32>,
    /// How long the jobs are its own: 300 by default, and never more than a week.
    lease_seconds: Option<Seconds>,
    /// How long to wait if there is no job: never more than 1,800.
    wait_seconds: Option<Seconds>,
    /// The only variables to send.
    variables: Option<Vec<Text>>,
    tenant: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Completion {
    worker: Text,
    #[serde(default)]
    variables: Variables,
    #[serde(default)]
    local: Variables,
}

/// A technical failure. What is left out follows the task's retry cycle.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Failure {
    worker: Text,
    error: Text,
    /// Such as a stack trace.
    details: Option<Text>,
    /// With none left, the job is an incident.
    attempts_left: Option<u32>,
    retry_after_seconds: Option<Seconds>,
}

/// An error for the model to catch.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RaisedInWork {
    worker: Text,
    code: Text,
    message: Option<Text>,
    #[serde(default)]
    variables: Variables,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Renewal {
    worker: Text,
    /// Counted from now.
    lease_seconds: Option<Seconds>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Release {
    worker: Text,
}

fn lease(seconds: Option<Seconds>) -> Duration {
    Duration::from(Seconds(seconds.unwrap_or(USUAL_LEASE).0.max(1))).min(MAX_LEASE)
}

fn fetch(Request { engine, .. }: &Request, wish: Wish) -> Result<Polled<Listing<WorkerJob>>> {
    if !(1..=MAX_TOPICS).contains(&wish.topics.len()) {
        return Err(Problem::invalid(format_args!("give 1 to {MAX_TOPICS} topics")));
    }
    let offered = wish.wait_seconds.map(|_| engine.work_offered(&wish.topics)).transpose()?;
    let fetch = Fetch::any(wish.topics.iter().map(Fetch::topic))
        .limit(wish.limit.unwrap_or(1).clamp(1, MAX_FETCH))
        .lease(lease(wish.lease_seconds))
        .given(wish.variables, Fetch::variables)
        .given(wish.tenant, Fetch::tenant);
    let jobs = engine.worker(wish.worker).fetch(fetch)?;
    let wait = offered.filter(|_| jobs.is_empty()).map(FutureExt::boxed).zip(wish.wait_seconds);
    Ok(Polled(jobs.into(), wait))
}

fn fail(
    request: &Request,
    Failure { worker, error, details, attempts_left, retry_after_seconds }: Failure,
) -> Result<()> {
    let retry = Retry { attempts_left, after: retry_after_seconds.map(Into::into) };
    Ok(request.engine.worker(worker).fail(request.subject()?, WorkerError { details, ..error.into() }, retry)?)
}

fn raise(request: &Request, RaisedInWork { worker, code, message, variables }: RaisedInWork) -> Result<Progress> {
    Ok(request.engine.worker(worker).raise(request.subject()?, BusinessError { code, message, variables })?)
}
