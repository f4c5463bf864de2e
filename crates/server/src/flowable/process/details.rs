//! Historic details: each write of a variable, and each submitted form property.

use std::cmp::Ordering;
use std::collections::HashMap;

use agendum::jiff::Timestamp;
use agendum::{History, Id, InstanceQuery, Phase, Text, Value, VariableScope};
use serde_json::{Value as Json, json};

use super::activities::in_family_of;
use super::variable_lists::{Place, places};
use super::variables::bytes_of;
use crate::flowable::wire::{Arguments, Paging, Search, Site, show_variable, time};
use crate::web::{Reply, Request, Result, Route};

type Order = fn(&Detail, &Detail) -> Ordering;

const SORTS: [(&str, Order); 5] = [
    ("processInstanceId", |a, b| a.place.instance.cmp(&b.place.instance)),
    ("time", |a, b| a.at.cmp(&b.at)),
    ("name", |a, b| a.name.cmp(&b.name)),
    ("revision", |a, b| a.revision.cmp(&b.revision)),
    ("variableType", |a, b| a.value.type_name().cmp(b.value.type_name())),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/history/historic-detail", list),
        Route::post("/query/historic-detail", list),
        Route::get("/history/historic-detail/{id}/data", data),
    ]
}

struct Detail {
    id: String,
    place: Place,
    visit: Option<Id>,
    at: Timestamp,
    name: Text,
    value: Value,
    /// How often the variable had been written before. A form property has none.
    revision: Option<u32>,
}

fn all(request: &Request, instances: InstanceQuery) -> Result<Vec<Detail>> {
    Ok(request.engine.histories(instances)?.into_iter().flat_map(of_family).collect())
}

fn of_family(history: History) -> Vec<Detail> {
    let (place, mut details, mut counts) = (places(&history), Vec::new(), HashMap::new());
    let mut next = |series: String| {
        let count = counts.entry(series.clone()).and_modify(|count| *count += 1).or_insert(0);
        (format!("{series}:{count}"), *count)
    };
    for write in history.variable_writes {
        let (place, value) = (place(write.instance, &write.scope), write.value.unwrap_or_default());
        let (id, revision) = next(format!("{}:variable:{}", place.owner, write.name));
        details.push(Detail {
            id,
            place,
            visit: write.visit,
            at: write.at,
            name: write.name,
            value,
            revision: Some(revision),
        });
    }
    for form in history.forms {
        let place = place(form.instance, &form.task.map_or(VariableScope::Process, VariableScope::Task));
        let visit =
            history.visits.iter().find(|visit| form.task.is_some() && visit.task == form.task).map(|visit| visit.id);
        for (name, text) in form.values {
            let (id, _) = next(format!("{}:property:{name}", place.owner));
            details.push(Detail { id, place, visit, at: form.at, name, value: text.into(), revision: None });
        }
    }
    details
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let paging = Paging::new(&arguments, &SORTS)?;
    let instances = Search::new(&arguments, InstanceQuery::new().phase(Phase::Any))
        .with("processInstanceId", InstanceQuery::id)
        .with("id taskId executionId activityInstanceId", in_family_of)
        .finish()?;
    let mut found = Search::new(&arguments, all(request, instances)?)
        .keep("id", |it, id: &Text| it.id == id.as_str())
        .keep("taskId", |it, task| it.place.task.as_ref() == Some(task))
        .keep("executionId", |it, token| it.place.execution.as_ref() == Some(token))
        .keep("activityInstanceId", |it, visit| it.visit.as_ref() == Some(visit))
        .keep("selectOnlyFormProperties", |it, only: &bool| !only || it.revision.is_none())
        .keep("selectOnlyVariableUpdates", |it, only: &bool| !only || it.revision.is_some())
        .finish()?;
    found.sort_by(paging.order);
    paging.of_sorted(found, |detail| Ok(show(&site, detail)))
}

fn data(request: &Request) -> Result<Reply> {
    let id = request.segment("id")?;
    let family = all(request, in_family_of(InstanceQuery::new().phase(Phase::Any), id.clone()))?;
    bytes_of(&id, family.iter().find(|it| it.id == id.as_str()).map(|it| &it.value))
}

fn show(site: &Site, detail: &Detail) -> Json {
    let (Detail { id, place, name, value, .. }, is_property) = (detail, detail.revision.is_none());
    let data_url = || site.url("/history/historic-detail/{}/data", &[id]);
    json!({
        "id": id,
        "processInstanceId": place.instance,
        "processInstanceUrl": place.instance.map(|instance| site.historic_instance(instance)),
        "executionId": place.execution,
        "activityInstanceId": detail.visit,
        "taskId": place.task,
        "taskUrl": place.task.map(|task| site.historic_task(task)),
        "time": time::show(detail.at),
        "detailType": if is_property { "formProperty" } else { "variableUpdate" },
        "revision": detail.revision,
        "variable": (!is_property).then(|| show_variable(name, value, None, data_url)),
        "propertyId": is_property.then_some(name),
        "propertyValue": is_property.then_some(value),
    })
}
