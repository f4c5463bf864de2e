//! Activity instances: the visits to nodes and, as in Flowable, the flows that were taken.

use std::cmp::Ordering;
use std::collections::HashMap;

use agendum::jiff::Timestamp;
use agendum::{DefinitionId, History, Id, Instance, InstanceQuery, Phase, Text};
use serde_json::{Value as Json, json};

use super::historic_instances::delete_reason;
use super::instance_search::of_processes;
use crate::flowable::wire::{Arguments, Paging, Search, Site, time};
use crate::vendors::millis_between;
use crate::web::{Reply, Request, Result, Route};

type Order = fn(&Activity, &Activity) -> Ordering;

const SORTS: [(&str, Order); 11] = [
    ("startTime", |a, b| a.started.cmp(&b.started)),
    ("endTime", |a, b| (a.ended.is_none(), a.ended).cmp(&(b.ended.is_none(), b.ended))),
    ("duration", |a, b| a.duration().cmp(&b.duration())),
    ("activityId", |a, b| a.node.cmp(&b.node)),
    ("activityName", |a, b| a.name.cmp(&b.name)),
    ("activityType", |a, b| a.kind.cmp(&b.kind)),
    ("activityInstanceId", |a, b| a.instance.family.cmp(&b.instance.family)),
    ("executionId", |a, b| a.token.cmp(&b.token)),
    ("processInstanceId", |a, b| a.instance.cmp(&b.instance)),
    ("processDefinitionId", |a, b| a.definition.cmp(&b.definition)),
    ("tenantId", |a, b| a.tenant.cmp(&b.tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/history/historic-activity-instances", |request| list(request, Phase::Any)),
        Route::post("/query/historic-activity-instances", |request| list(request, Phase::Any)),
        Route::get("/runtime/activity-instances", |request| list(request, Phase::Open)),
        Route::post("/query/activity-instances", |request| list(request, Phase::Open)),
    ]
}

#[derive(Clone, Default)]
struct Activity {
    id: Text,
    instance: Id,
    definition: DefinitionId,
    tenant: Text,
    token: Id,
    node: Text,
    name: Option<Text>,
    kind: Text,
    task: Option<Id>,
    assignee: Option<Text>,
    completer: Option<Text>,
    called: Option<Id>,
    delete_reason: Option<Text>,
    started: Timestamp,
    ended: Option<Timestamp>,
}

impl Activity {
    fn duration(&self) -> Option<i64> {
        millis_between(self.started, self.ended)
    }
}

/// Narrows a survey to the family that an id begins with. Some ids have more after a colon.
pub(super) fn in_family_of(query: InstanceQuery, id: Text) -> InstanceQuery {
    query.family(id.split(':').next().and_then(|id| id.parse::<Id>().ok()).unwrap_or_default().family)
}

fn list(request: &Request, phase: Phase) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let paging = Paging::new(&arguments, &SORTS)?;
    let instances = Search::new(&arguments, of_processes(phase))
        .with("processInstanceId", InstanceQuery::id)
        .with("processInstanceIds", |query, ids: Vec<Id>| query.ids(&ids))
        .definition("processDefinitionId", InstanceQuery::definition)
        .with("activityInstanceId executionId", in_family_of)
        .with("taskAssignee", |query, user: Text| query.with_task_of(user))
        .either("finished", |query| query, |query| query.phase(Phase::Open))
        .tenant(Instance::TENANT)
        .refuse("calledProcessInstanceIds")
        .finish()?;
    let mut all = Vec::new();
    for history in request.engine.histories(instances)? {
        all.extend(activities(&site, &history)?);
    }
    let mut found = Search::new(&arguments, all)
        .keep("activityInstanceId", |it, id: &Text| it.id == *id)
        .keep("activityId", |it, node: &Text| it.node == *node)
        .keep("activityName", |it, name| it.name.as_ref() == Some(name))
        .keep("activityType", |it, kind: &Text| it.kind == *kind)
        .keep("activityTypes", |it, kinds: &Vec<Text>| kinds.contains(&it.kind))
        .keep("excludeSequenceFlows", |it, excludes: &bool| !excludes || it.kind != "sequenceFlow")
        .keep("startedBefore", |it, time| it.started <= *time)
        .keep("startedAfter", |it, time| it.started >= *time)
        .keep("finishedBefore", |it, time| it.ended.is_some_and(|ended| ended <= *time))
        .keep("finishedAfter", |it, time| it.ended.is_some_and(|ended| ended >= *time))
        .keep("executionId", |it, token: &Id| it.token == *token)
        .keep("taskAssignee", |it, user| it.assignee.as_ref() == Some(user))
        .keep("taskCompletedBy", |it, user| it.completer.as_ref() == Some(user))
        .keep("finished", |it, finished: &bool| it.ended.is_some() == *finished)
        .finish()?;
    found.sort_by(paging.order);
    paging.of_sorted(found, |activity| show(&site, activity, phase))
}

/// In the order in which they began.
fn activities(site: &Site, history: &History) -> Result<Vec<Activity>> {
    let tasks: HashMap<_, _> = history.tasks.iter().map(|task| (task.id, task)).collect();
    let of_instance = |it: &Instance| Activity {
        instance: it.id,
        definition: it.definition,
        tenant: it.tenant.clone().unwrap_or_default(),
        ..Activity::default()
    };
    let blanks: HashMap<_, _> = history.instances.iter().map(|instance| (instance.id, of_instance(instance))).collect();
    let blank = |instance| blanks.get(&instance).cloned().unwrap_or_default();
    let mut all = Vec::new();
    // Activiti records no flows.
    for (number, taken) in history.flows.iter().enumerate().filter(|_| !site.is_activiti()) {
        let blank = blank(taken.instance);
        let name = site
            .model(blank.definition)?
            .flows
            .iter()
            .find(|flow| flow.id == taken.flow)
            .and_then(|flow| flow.name.clone());
        let (id, node, kind) =
            (format!("{}:{}:{number}", taken.token, taken.flow).into(), taken.flow.clone(), "sequenceFlow".into());
        let flow =
            Activity { id, token: taken.token, node, name, kind, started: taken.at, ended: Some(taken.at), ..blank };
        all.push((taken.before, flow));
    }
    for visit in &history.visits {
        let task = visit.task.and_then(|task| tasks.get(&task));
        let activity = Activity {
            id: visit.id.to_string().into(),
            token: visit.token,
            node: visit.node.clone(),
            name: visit.name.clone(),
            kind: if visit.element == "intermediateThrowEvent" { "throwEvent".into() } else { visit.element.clone() },
            task: visit.task,
            assignee: task.and_then(|task| task.assignee.clone()),
            completer: task.and_then(|task| task.ended_by.clone()),
            called: visit.called,
            delete_reason: delete_reason(visit.ending.as_ref()).map(Text::from),
            started: visit.started,
            ended: visit.ended,
            ..blank(visit.instance)
        };
        all.push((visit.id.local, activity));
    }
    all.sort_by_key(|(place, _)| *place);
    Ok(all.into_iter().map(|(_, activity)| activity).collect())
}

fn show(site: &Site, activity: &Activity, phase: Phase) -> Result<Json> {
    let ((definition, definition_url), instance) = (site.definition(activity.definition)?, activity.instance);
    let shown = json!({
        "id": activity.id,
        "activityId": activity.node,
        "activityName": activity.name,
        "activityType": activity.kind,
        "processDefinitionId": definition,
        "processDefinitionUrl": definition_url,
        "processInstanceId": instance,
        "processInstanceUrl": if phase == Phase::Open { site.instance(instance) } else { site.historic_instance(instance) },
        "executionId": activity.token,
        "taskId": activity.task,
        "calledProcessInstanceId": activity.called,
        "assignee": activity.assignee,
        "startTime": time::show(activity.started),
        "endTime": time::show(activity.ended),
        "durationInMillis": activity.duration(),
        "tenantId": activity.tenant,
    });
    Ok(site.detail(shown, || json!({ "completedBy": activity.completer, "deleteReason": activity.delete_reason })))
}
