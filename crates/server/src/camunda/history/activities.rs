//! Activity instances, which the engine calls visits.

use agendum::jiff::Timestamp;
use agendum::model::{NodeIx, NodeKind, Throw};
use agendum::{Ending, History, Instance, InstanceQuery, Test, Visit};
use serde_json::{Value as Json, json};

use super::survey::{self, Check, Survey, equals, joined, of_instance};
use crate::camunda::activities::activity_type;
use crate::camunda::search::{Search, Term};
use crate::camunda::wire::{Definitions, date};
use crate::vendors::millis_between;
use crate::web::{Reply, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let mut routes = survey::routes::<Activities>("/history/activity-instance", "/history/activity-instance/count");
    routes.push(Route::get("/history/activity-instance/{visit}", |request| {
        let id = request.param("visit")?;
        survey::only::<Activities>(request, id, &id.to_string()).map(|(_, _, shown)| Reply::json(&shown))
    }));
    routes
}

struct Activities;

impl Survey for Activities {
    const NAME: &str = "activity instance";
    const REFUSED: &[&str] = &["activityNameLike"];
    const LEADS: &[&str] = &["activityInstanceId", "executionId"];

    fn check(term: Term, _: &Search) -> Result<Option<Check>> {
        let when = |check: fn(&Json) -> bool| -> Result<Check> {
            Ok(if term.one()? { Box::new(check) } else { Box::new(|_| true) })
        };
        let timed = |field: &'static str, holds: fn(&str, &str) -> bool| -> Result<Check> {
            let bound = date(term.one::<Timestamp>()?).unwrap_or_default();
            Ok(Box::new(move |record| record[field].as_str().is_some_and(|time| holds(time, &bound))))
        };
        let check = match term.name {
            "activityInstanceId" => equals("id", term),
            "executionId" => equals("executionId", term),
            "activityId" => equals("activityId", term),
            "activityName" => equals("activityName", term),
            "activityType" => equals("activityType", term),
            "taskAssignee" => equals("assignee", term),
            "finished" => when(|record| !record["endTime"].is_null()),
            "unfinished" => when(|record| record["endTime"].is_null()),
            "canceled" => when(|record| record["canceled"] == true),
            "completeScope" => when(|record| record["completeScope"] == true),
            "startedBefore" => timed("startTime", str::le),
            "startedAfter" => timed("startTime", str::ge),
            "finishedBefore" => timed("endTime", str::le),
            "finishedAfter" => timed("endTime", str::ge),
            _ => return Ok(None),
        };
        check.map(Some)
    }

    fn imply(instances: InstanceQuery, term: Term) -> Result<InstanceQuery> {
        match term.name {
            "unfinished" => term.flag(instances, |instances| instances.phase(agendum::Phase::Open)),
            "taskAssignee" => Ok(instances.with_task_of(term.one::<agendum::Text>()?)),
            "startedBefore" | "finishedBefore" => term.test(instances, Instance::STARTED, Test::AtMost),
            "startedAfter" | "finishedAfter" => Ok(instances.running_since(term.one()?)),
            _ => Ok(instances),
        }
    }

    fn sorted_field(key: &str) -> Option<&'static str> {
        Some(match key {
            "occurrence" => "",
            "activityInstanceId" => "id",
            "instanceId" => "processInstanceId",
            "definitionId" => "processDefinitionId",
            "duration" => "durationInMillis",
            _ => {
                let plain =
                    ["executionId", "activityId", "activityName", "activityType", "startTime", "endTime", "tenantId"];
                plain.into_iter().find(|field| *field == key)?
            }
        })
    }

    fn count(history: &History) -> usize {
        history.visits.len()
    }

    fn show(history: &History, index: usize, _: &Search, definitions: &Definitions) -> Result<Json> {
        let visit = &history.visits[index];
        let (instance, fields) = of_instance(history, visit.instance, definitions)?;
        let model = definitions.model(instance.definition)?;
        let node = model.find(&visit.node).map(|node| &model[node]);
        let parent = match node.and_then(|node| node.parent).filter(|&scope| scope != NodeIx::PROCESS) {
            Some(scope) => around(visit, &history.visits[..index], &model[scope].id),
            None => Some(visit.instance),
        };
        let ends_path = node.is_some_and(|node| {
            node.outgoing.is_empty() && !matches!(node.kind, NodeKind::Throw(Throw::Link(_) | Throw::Error { .. }))
        });
        let task =
            visit.task.and_then(|id| history.tasks.get(history.tasks.binary_search_by_key(&id, |it| it.id).ok()?));
        let own = json!({
            "id": visit.id,
            "parentActivityInstanceId": parent,
            "activityId": visit.node,
            "activityName": visit.name,
            "activityType": node.map_or_else(|| visit.element.to_string(), activity_type),
            "executionId": visit.token,
            "taskId": visit.task,
            "assignee": task.and_then(|task| task.assignee.as_ref()),
            "calledProcessInstanceId": visit.called,
            "calledCaseInstanceId": null,
            "startTime": date(visit.started),
            "endTime": date(visit.ended),
            "durationInMillis": millis_between(visit.started, visit.ended),
            "canceled": visit.ending.as_ref().is_some_and(|ending| *ending != Ending::Completed),
            "completeScope": ends_path && visit.ending == Some(Ending::Completed),
        });
        Ok(joined(own, fields))
    }
}

/// The visit to the enclosing subprocess. Among parallel rounds of that, history does not say which.
fn around(visit: &Visit, earlier: &[Visit], scope: &str) -> Option<agendum::Id> {
    let is_open = |other: &&Visit| other.end_order.is_none_or(|end| visit.end_order.is_some_and(|own| own < end));
    let mut open =
        earlier.iter().filter(|other| other.instance == visit.instance && other.node == scope).filter(is_open);
    open.next().filter(|_| open.next().is_none()).map(|other| other.id)
}
