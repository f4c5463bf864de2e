//! Instances, running or ended.

use agendum::{Ending, Instance, InstanceOrder, InstanceQuery, Page, Phase, Test, Text};
use serde_json::{Value as Json, json};

use crate::camunda::instances::{Instances as Running, find_at};
use crate::camunda::lists::{self, List, Scope};
use crate::camunda::search::Term;
use crate::camunda::wire::{Definitions, date, switch};
use crate::vendors::{COMPLETED, millis_between, root_of, state_of};
use crate::web::{Reply, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::searchable::<Instances>("/history/process-instance", "/history/process-instance/count");
    routes.extend([
        Route::get("/history/process-instance/{instance}", |request| {
            lists::reply::<Instances>(request, &request.engine.instance(request.param("instance")?)?)
        }),
        Route::delete("/history/process-instance/{instance}", |request| {
            let instance = request.param("instance")?;
            if instance != root_of(instance) {
                return Err(crate::web::Problem::invalid("a called instance is deleted with its root instance"));
            }
            match request.engine.erase(instance) {
                Err(error) if error.code() == "not-found" && switch(request, "failIfNotExists") == Some(false) => {}
                erased => erased?,
            }
            Ok(Reply::empty())
        }),
    ]);
    routes
}

pub(super) struct Instances;

impl List for Instances {
    type Record = Instance;
    const NAME: &str = "process instance";
    const REFUSED: &[&str] = &[
        "processInstanceIdNotIn",
        "withJobsRetrying",
        "withRootIncidents",
        "incidentIdIn",
        "incidentType",
        "incidentStatus",
        "incidentMessage",
        "incidentMessageLike",
        "executedActivityAfter",
        "executedActivityBefore",
        "executedJobAfter",
        "executedJobBefore",
        "executedActivityIdIn",
        "activityIdIn",
    ];

    fn all() -> InstanceQuery {
        Running::all().phase(Phase::Any)
    }

    fn filter(query: InstanceQuery, term: Term, scope: &Scope) -> Result<InstanceQuery> {
        let running = |query: InstanceQuery| query.phase(Phase::Open).filter(Instance::ENDED, Test::Unset);
        let by_the_engine = [
            Ending::Interrupted,
            Ending::Failed(Text::default()),
            Ending::Rejected,
            Ending::Unneeded,
            Ending::Returned,
        ];
        match term.name {
            "finished" => term.flag(query, |query| query.ended().filter(Instance::ENDED, Test::Set)),
            "unfinished" => term.flag(query, running),
            "active" => term.flag(query, |query| running(query).active()),
            "suspended" => term.flag(query, |query| running(query).suspended()),
            "completed" => term.flag(query, |query| query.endings(&COMPLETED)),
            "externallyTerminated" => term.flag(query, |query| query.endings(&[Ending::Cancelled(None)])),
            "internallyTerminated" => term.flag(query, |query| query.endings(&by_the_engine)),
            "withIncidents" => term.flag(query, InstanceQuery::with_incident),
            "activeActivityIdIn" => Ok(running(query)),
            "startedBy" => term.test(query, Instance::STARTER, Test::Equal),
            "startedBefore" => term.test(query, Instance::STARTED, Test::AtMost),
            "startedAfter" => term.test(query, Instance::STARTED, Test::AtLeast),
            "finishedBefore" => term.test(query, Instance::ENDED, Test::AtMost),
            "finishedAfter" => term.test(query, Instance::ENDED, Test::AtLeast),
            _ => Running::filter(query, term, scope),
        }
    }

    fn sort(query: InstanceQuery, key: &str) -> Option<InstanceQuery> {
        match key {
            // The order of age, which has an index.
            "startTime" => Some(query),
            "endTime" => Some(query.order_by(InstanceOrder::Ended)),
            "duration" => Some(query.order_by(InstanceOrder::Duration)),
            _ => Running::sort(query, key),
        }
    }

    fn find(query: InstanceQuery, scope: &Scope) -> Result<Page<Instance>> {
        find_at(query, scope, "activeActivityIdIn")
    }

    fn show(instance: &Instance, definitions: &Definitions) -> Result<Json> {
        let definition = definitions.model(instance.definition)?;
        let reason = if let Some(Ending::Cancelled(reason)) = &instance.ending { reason.as_ref() } else { None };
        Ok(json!({
            "id": instance.id,
            "businessKey": instance.business_key,
            "processDefinitionId": definitions.id(instance.definition)?,
            "processDefinitionKey": instance.process,
            "processDefinitionName": definition.process().name,
            "processDefinitionVersion": definitions.version(instance.definition)?,
            "startTime": date(instance.started),
            "endTime": date(instance.ended),
            "durationInMillis": millis_between(instance.started, instance.ended),
            "startUserId": instance.starter,
            "startActivityId": instance.start_node,
            "deleteReason": reason,
            "state": state_of(instance.ending.as_ref(), instance.suspended),
            "tenantId": instance.tenant,
            "rootProcessInstanceId": root_of(instance.id),
            "superProcessInstanceId": instance.parent,
            "superCaseInstanceId": null,
            "caseInstanceId": null,
            "restartedProcessInstanceId": null,
            "removalTime": null,
        }))
    }
}
