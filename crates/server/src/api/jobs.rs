//! Timers, asynchronous steps and incidents.

use agendum::expr::Time;
use agendum::jiff::Timestamp;
use agendum::{Command, DefinitionId, Job, JobAction, JobKind, JobOrder, JobQuery, Right, StartTimer, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Api;
use super::listing::{Listing, Paging, family_filter};
use super::shapes::{At, File, Given, Nothing};
use crate::web::{Problem, Reply, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Jobs");
    api.list("GET /jobs", "List jobs", |request, filter: JobFilter, paging: Paging| {
        paging.run(filter.query()?, |query| request.engine.jobs(query))
    });
    api.on("GET /jobs/{job}", "Get a job", |request, _: Nothing| Ok(request.engine.job(request.subject()?)?));
    api.on("GET /jobs/{job}/error", "Get the details of a job's failure", |request, _: Nothing| {
        let (engine, job) = (&request.engine, request.subject()?);
        let details = engine.job_error_details(job)?.or(engine.job(job)?.error);
        Ok(File(Reply::text(details.unwrap_or_default().as_str())))
    });
    api.on("PATCH /jobs/{job}", "Change a job", change);
    api.on("POST /jobs/{job}/retry", "Retry a job", |request, attempts: Attempts| {
        Ok(request.engine.retry_job(request.subject()?, attempts.count())?)
    });
    api.on("POST /jobs/{job}/run", "Run a job now", |request, _: Nothing| {
        Ok(request.engine.run_job(request.subject()?)?)
    });
    api.on("POST /jobs/{job}/unlock", "Unlock a job", |request, _: Nothing| {
        Ok(request.engine.unlock_job(request.subject()?)?)
    });
    api.on("DELETE /jobs/{job}", "Discard a job", |request, _: Nothing| {
        Ok(request.engine.discard_job(request.subject()?)?)
    });
    api.on("GET /start-timers", "List start timers", |request, _: Nothing| {
        Ok(Listing::from(start_timers(request)?).map(|(_, shown)| shown))
    });
    api.on("POST /start-timers/{definition}/{node}/retry", "Retry a start timer", retry_start_timer);
}

family_filter!(
    Job,
    struct JobFilter {
        kind: Option<JobKind>,
        node: Option<Text>,
        topic: Option<Text>,
        /// True for those that have used up their attempts, false for the others.
        incident: Option<bool>,
        /// The code of the error that it last failed with.
        cause: Option<Text>,
        due_by: Option<At>,
        sort: Option<Sort>,
    }
);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Sort {
    Due,
    Priority,
}

/// What to set of a job. What is left out stays as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct JobPatch {
    due: Option<At>,
    priority: Option<i64>,
    attempts_left: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Attempts {
    /// One by default. The first is due at once.
    attempts: Option<std::num::NonZeroU32>,
}

/// A timer that starts instances.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "StartTimer")]
struct Shown {
    definition: DefinitionId,
    process: Text,
    node: Text,
    #[schemars(with = "Time")]
    due: Timestamp,
    /// With none left, it is an incident.
    attempts_left: u32,
    error: Option<Text>,
}

impl Attempts {
    fn count(&self) -> u32 {
        self.attempts.map_or(1, u32::from)
    }
}

impl JobFilter {
    pub fn query(self) -> Result<JobQuery> {
        Ok(self
            .shared()?
            .given(self.kind, JobQuery::kind)
            .given(self.node, JobQuery::node)
            .given(self.topic, JobQuery::topic)
            .either(self.incident, JobQuery::incidents, JobQuery::pending)
            .given(self.cause, JobQuery::cause)
            .given(self.due_by, |query, At(time)| query.due_by(time))
            .given(self.sort, |query, sort| {
                query.order_by(match sort {
                    Sort::Due => JobOrder::Due,
                    Sort::Priority => JobOrder::Priority,
                })
            }))
    }
}

fn change(request: &Request, JobPatch { due, priority, attempts_left }: JobPatch) -> Result<()> {
    request.engine.require(Right::Drive)?;
    let (job, due) = (request.subject()?, due.map(|At(time)| JobAction::Reschedule(time.into())));
    let actions = [attempts_left.map(JobAction::SetAttempts), priority.map(JobAction::Prioritise), due];
    let commands: Vec<_> = actions.into_iter().flatten().map(|action| Command::Job(job.local, action)).collect();
    Ok(request.engine.execute(job, &commands).map(drop)?)
}

fn start_timers(request: &Request) -> Result<Vec<(StartTimer, Shown)>> {
    let show = |timer: StartTimer| {
        let (StartTimer { start, schedule, .. }, model) =
            (timer.clone(), request.engine.model(timer.start.definition)?);
        let (process, node, due) = (model.key().clone(), model[start.node].id.clone(), schedule.due.into());
        let (definition, attempts_left, error) = (start.definition, schedule.attempts_left, schedule.error);
        Ok((timer, Shown { definition, process, node, due, attempts_left, error }))
    };
    request.engine.start_timers()?.into_iter().map(show).collect()
}

fn retry_start_timer(request: &Request, attempts: Attempts) -> Result<()> {
    let (timers, definition, node): (_, DefinitionId, String) =
        (start_timers(request)?, request.param("definition")?, request.param("node")?);
    let found = timers.iter().find(|(_, shown)| shown.definition == definition && shown.node == node.as_str());
    let (timer, _) =
        found.ok_or_else(|| Problem::not_found(format_args!("start timer `{node}` in definition {definition}")))?;
    Ok(request.engine.retry_start_timer(timer, attempts.count())?)
}
