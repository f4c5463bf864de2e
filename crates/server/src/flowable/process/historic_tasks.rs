//! Tasks, open or ended.

use agendum::{Instance, Phase, Right, Task, TaskOrder, TaskQuery, Test, Text};
use serde_json::Value as Json;

use super::historic_instances::delete_reason;
use super::task_search::{self, named};
use super::tasks::{Included, instance_of, is_standalone, show_common};
use super::variables::{bytes_of, ended_variables};
use crate::flowable::wire::{Arguments, Paging, Scope, Site, time};
use crate::vendors::millis_between;
use crate::web::{Problem, Reply, Request, Result, Route};

const SORTS: [(&str, Option<TaskOrder>); 17] = [
    ("taskInstanceId", None),
    ("start", Some(TaskOrder::Created)),
    ("startTime", Some(TaskOrder::Created)),
    ("endTime", Some(TaskOrder::Ended)),
    ("duration", Some(TaskOrder::Duration)),
    ("deleteReason", Some(TaskOrder::Reason)),
    ("executionId", Some(TaskOrder::Instance)),
    ("processInstanceId", Some(TaskOrder::Instance)),
    ("processDefinitionId", Some(TaskOrder::Definition)),
    ("taskDefinitionKey", Some(TaskOrder::Node)),
    ("assignee", Some(TaskOrder::Assignee)),
    ("owner", Some(TaskOrder::Owner)),
    ("name", Some(TaskOrder::Name)),
    ("description", Some(TaskOrder::Description)),
    ("dueDate", Some(TaskOrder::Due)),
    ("priority", Some(TaskOrder::Priority)),
    ("tenantId", Some(TaskOrder::Tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/history/historic-task-instances", list),
        Route::post("/query/historic-task-instances", list),
        Route::get("/history/historic-task-instances/{task}", one),
        Route::delete("/history/historic-task-instances/{task}", erase),
        Route::get("/history/historic-task-instances/{task}/variables/{variable}/data", data),
    ]
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let ignores_assignee = arguments.flag("ignoreTaskAssignee")?;
    let offered = |query: TaskQuery, user, groups: Vec<Text>| {
        if ignores_assignee { query } else { query.unassigned() }.offered_to(user, groups)
    };
    let query = task_search::search(&arguments, Phase::Any)
        .either("finished", TaskQuery::ended, |query| query.phase(Phase::Open))
        .with("processFinished", |query, ended| {
            query.filter(Instance::ENDED, if ended { Test::Set } else { Test::Unset })
        })
        .test("taskCompletedOn", Task::ENDED, Test::Equal)
        .test("taskCompletedBefore", Task::ENDED, Test::Less)
        .test("taskCompletedAfter", Task::ENDED, Test::Greater)
        .text("taskDeleteReason", Task::REASON)
        .flag("withoutDeleteReason", TaskQuery::open_or_completed)
        .with("taskCandidateGroup", |query, group| offered(query, None, vec![group]))
        .with("taskCandidateGroupIn", |query, groups| offered(query, None, groups))
        .try_with("taskCandidateUser", |query, user: Text| {
            Ok(offered(query, Some(user.clone()), request.app.engine.groups_of(&user)?))
        })
        .finish()?;
    let included = Included::by(&arguments)?;
    Paging::new(&arguments, &SORTS)?.of_query(
        query,
        TaskQuery::order_by,
        |query| request.engine.tasks(query),
        |task| {
            let (mut shown, read) = (show(&site, task)?, |owner| ended_variables(request, task.instance, owner));
            shown["variables"] = included.show(task, &site.historic_task(task.id), read)?;
            Ok(shown)
        },
    )
}

fn one(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(&Site::of(request), &named(request, Phase::Any)?)?))
}

fn erase(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Operate)?;
    let task = named(request, Phase::Any)?;
    if !is_standalone(&task) {
        return Err(Problem::conflict(format_args!(
            "task {} can be deleted only with instance {}",
            task.id, task.instance
        )));
    }
    request.engine.erase(task.instance)?;
    Ok(Reply::empty())
}

fn data(request: &Request) -> Result<Reply> {
    let (task, name) = (named(request, Phase::Any)?, request.segment("variable")?);
    let scope: Option<Scope> = Arguments::of(request)?.get("scope")?;
    let mut seen = agendum::Variables::new();
    for (owner, other) in [(task.instance, Scope::Local), (task.id, Scope::Global)] {
        if scope != Some(other) {
            seen.extend(ended_variables(request, task.instance, owner)?);
        }
    }
    bytes_of(&name, seen.get(&name))
}

fn show(site: &Site, task: &Task) -> Result<Json> {
    let mut shown = show_common(site, task)?;
    shown["url"] = site.historic_task(task.id).into();
    shown["processInstanceUrl"] = instance_of(task).map(|instance| site.historic_instance(instance)).into();
    shown["deleteReason"] = delete_reason(task.ending.as_ref()).into();
    shown["startTime"] = time::show(task.created);
    shown["endTime"] = time::show(task.ended);
    shown["durationInMillis"] = millis_between(task.created, task.ended).into();
    shown["workTimeInMillis"] = millis_between(task.claimed, task.ended).into();
    Ok(shown)
}
