//! Incidents: jobs and external tasks without retries. Each has the id of its job.

use agendum::{Job, JobKind, JobOrder, JobQuery, Page, Right, Test, Text};
use serde_json::{Value as Json, json};

use super::jobs::{ENGINE_KINDS, by_job, sort_by_instance};
use super::lists::{self, List, Scope};
use super::search::Term;
use super::wire::{Definitions, date};
use crate::web::{Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::readable::<Incidents>("/incident", "/incident/count");
    routes.push(Route::get("/incident/{incident}", |request| {
        let id = request.param("incident")?;
        lists::reply::<Incidents>(request, &lists::only::<Incidents>(request, id, |all| all.id(id))?)
    }));
    routes
}

struct Incidents;

impl List for Incidents {
    type Record = Job;
    const NAME: &str = "incident";
    const REFUSED: &[&str] = &["jobDefinitionIdIn"];

    fn all() -> JobQuery {
        JobQuery::new().incidents()
    }

    fn filter(query: JobQuery, term: Term, _: &Scope) -> Result<JobQuery> {
        match term.name {
            "incidentId" | "causeIncidentId" | "rootCauseIncidentId" | "configuration" => term.id(query, JobQuery::id),
            "incidentType" => Ok(query.kinds(match term.one::<Text>()?.as_str() {
                "failedJob" => &ENGINE_KINDS,
                "failedExternalTask" => &[JobKind::Worker],
                _ => &[],
            })),
            "incidentMessage" => term.test(query, Job::ERROR, Test::Equal),
            "incidentMessageLike" => term.test(query, Job::ERROR, Test::Like),
            "incidentTimestampBefore" => term.test(query, Job::CHANGED, Test::Less),
            "incidentTimestampAfter" => term.test(query, Job::CHANGED, Test::Greater),
            _ => by_job(query, term),
        }
    }

    fn sort(query: JobQuery, key: &str) -> Option<JobQuery> {
        match key {
            "incidentId" | "causeIncidentId" | "rootCauseIncidentId" | "configuration" => Some(query),
            "incidentTimestamp" => Some(query.order_by(JobOrder::Changed)),
            _ => sort_by_instance(query, key),
        }
    }

    fn find(query: JobQuery, scope: &Scope) -> Result<Page<Job>> {
        scope.engine.require(Right::Drive)?;
        Ok(scope.engine.jobs(query)?)
    }

    fn show(job: &Job, definitions: &Definitions) -> Result<Json> {
        let is_external = job.kind == JobKind::Worker;
        Ok(json!({
            "id": job.id,
            "incidentType": if is_external { "failedExternalTask" } else { "failedJob" },
            "incidentMessage": job.error.as_ref().filter(|error| !error.is_empty()),
            "incidentTimestamp": date(job.changed),
            "processDefinitionId": definitions.id(job.definition)?,
            "processInstanceId": job.instance,
            "executionId": job.token,
            "activityId": job.node,
            "failedActivityId": (job.failures > 0 && !is_external).then_some(&job.node),
            "causeIncidentId": job.id,
            "rootCauseIncidentId": job.id,
            "configuration": job.id,
            "tenantId": job.tenant,
            "jobDefinitionId": null,
            "annotation": null,
        }))
    }
}
