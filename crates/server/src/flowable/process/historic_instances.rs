//! Instances, running or ended.

use agendum::{Ending, Instance, InstanceOrder, InstanceQuery, Outline, Phase, Right, Test, Variables};
use serde_json::{Value as Json, json};

use super::instance_search::{self, find};
use super::instances::{show_common, to_delete};
use super::variables::{bytes_of, ended_variables};
use crate::flowable::wire::{Arguments, Site, time};
use crate::vendors::millis_between;
use crate::web::{Problem, Reply, Request, Result, Route};

const SORTS: [(&str, Option<InstanceOrder>); 7] = [
    ("processInstanceId", None),
    ("startTime", None),
    ("endTime", Some(InstanceOrder::Ended)),
    ("duration", Some(InstanceOrder::Duration)),
    ("businessKey", Some(InstanceOrder::BusinessKey)),
    ("processDefinitionId", Some(InstanceOrder::Definition)),
    ("tenantId", Some(InstanceOrder::Tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/history/historic-process-instances", list),
        Route::post("/query/historic-process-instances", list),
        Route::post("/history/historic-process-instances/delete", erase_many),
        Route::get("/history/historic-process-instances/{instance}", one),
        Route::delete("/history/historic-process-instances/{instance}", erase),
        Route::get("/history/historic-process-instances/{instance}/variables/{variable}/data", data),
    ]
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let query = instance_search::search(&arguments, Phase::Any)
        .either("finished", InstanceQuery::ended, |query| query.phase(Phase::Open))
        .test("finishedBefore", Instance::ENDED, Test::AtMost)
        .test("finishedAfter", Instance::ENDED, Test::AtLeast)
        .finish()?;
    let variables = |id| ended_variables(request, id, id);
    instance_search::reply(request, &arguments, (query, &SORTS), variables, |it, variables| show(&site, it, variables))
}

fn one(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(&Site::of(request), &named(request)?, &Variables::new())?))
}

fn erase(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Operate)?;
    erase_all(request, &[named(request)?])
}

fn erase_many(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Operate)?;
    erase_all(request, &to_delete(request, &Arguments::of(request)?, Phase::Any)?)
}

/// A called instance is erased with its root, and never alone.
fn erase_all(request: &Request, instances: &[Instance]) -> Result<Reply> {
    let mut roots: Vec<_> = instances.iter().filter(|it| it.parent.is_none()).map(|it| it.id).collect();
    roots.sort();
    roots.dedup();
    for Instance { id, ended, .. } in instances {
        if ended.is_none() {
            return Err(Problem::conflict(format_args!("instance {id} is still running; cancel it first")));
        }
        if roots.binary_search_by_key(&id.family, |root| root.family).is_err() {
            return Err(Problem::conflict(format_args!(
                "instance {id} can be deleted only with the one that called it"
            )));
        }
    }
    roots.into_iter().try_for_each(|root| request.engine.erase(root))?;
    Ok(Reply::empty())
}

fn data(request: &Request) -> Result<Reply> {
    let (id, name) = (named(request)?.id, request.segment("variable")?);
    bytes_of(&name, ended_variables(request, id, id)?.get(&name))
}

/// The one in the path.
pub(super) fn named(request: &Request) -> Result<Instance> {
    find(request, request.param("instance")?, Phase::Any)
}

fn show(site: &Site, instance: &Instance, variables: &Variables) -> Result<Json> {
    let mut shown = show_common(site, &Outline::of(instance, variables.clone()), site.historic_instance(instance.id))?;
    shown["endTime"] = time::show(instance.ended);
    shown["durationInMillis"] = millis_between(instance.started, instance.ended).into();
    shown["startActivityId"] = json!(instance.start_node);
    shown["endActivityId"] = json!(instance.end_node);
    shown["deleteReason"] = delete_reason(instance.ending.as_ref()).into();
    Ok(shown)
}

/// Why an instance or a task ended without being completed.
pub(super) fn delete_reason(ending: Option<&Ending>) -> Option<&str> {
    Some(match ending? {
        Ending::Completed => return None,
        Ending::Cancelled(reason) => reason.as_deref().unwrap_or("process instance deleted"),
        Ending::Failed(code) => code,
        Ending::Terminated => "terminate end event",
        Ending::Interrupted => "interrupted",
        Ending::Rejected => "rejected",
        Ending::Unneeded => "unneeded",
        Ending::Returned => "returned",
    })
}
