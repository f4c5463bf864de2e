//! Variables across instances. The id of one is its owner's and its name, with a colon between them.

use std::cmp::Ordering;
use std::collections::HashMap;

use agendum::jiff::Timestamp;
use agendum::{History, Id, InstanceQuery, Is, Phase, STANDALONE, Text, Value, VariableScope};
use serde_json::{Value as Json, json};

use super::activities::in_family_of;
use super::variables::{bytes_of, live_variables};
use crate::flowable::wire::{Arguments, Paging, Scope, Search, Site, ValueFilter, show_variable, time};
use crate::web::{Problem, Reply, Request, Result, Route};

type Order = fn(&Listed, &Listed) -> Ordering;

const SORTS: [(&str, Order); 2] = [
    ("variableName", |a, b| a.name.cmp(&b.name)),
    ("processInstanceId", |a, b| a.place.instance.cmp(&b.place.instance)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/history/historic-variable-instances", |request| list(request, Phase::Any)),
        Route::post("/query/historic-variable-instances", |request| list(request, Phase::Any)),
        Route::get("/history/historic-variable-instances/{id}/data", data),
        Route::get("/runtime/variable-instances", |request| list(request, Phase::Open)),
        Route::post("/query/variable-instances", |request| list(request, Phase::Open)),
        Route::get("/runtime/variable-instances/{id}/data", data),
    ]
}

struct Listed {
    place: Place,
    name: Text,
    value: Value,
    /// When it was first and last set. Only history knows.
    times: Option<(Timestamp, Timestamp)>,
}

/// Where something in history happened. A standalone task has neither instance nor execution.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub owner: Id,
    pub instance: Option<Id>,
    pub execution: Option<Id>,
    pub task: Option<Id>,
}

pub(super) fn places(history: &History) -> impl Fn(Id, &VariableScope) -> Place + use<> {
    let tokens: HashMap<_, _> = history.tasks.iter().map(|task| (task.id, task.token)).collect();
    let is_process = history.instances.iter().all(|instance| instance.process != STANDALONE);
    move |instance, scope| {
        let (owner, execution, task) = match *scope {
            VariableScope::Process => (instance, Some(instance), None),
            VariableScope::Task(task) => (task, tokens.get(&task).copied(), Some(task)),
            VariableScope::Local { token, .. } => (token, Some(token), None),
        };
        Place { owner, instance: is_process.then_some(instance), execution: execution.filter(|_| is_process), task }
    }
}

fn all(request: &Request, instances: InstanceQuery) -> Result<Vec<Listed>> {
    let of_family = |history: History| {
        let place = places(&history);
        history.variables.into_iter().map(move |it| Listed {
            place: place(it.instance, &it.scope),
            name: it.name,
            value: it.value,
            times: Some((it.created, it.updated)),
        })
    };
    Ok(request.engine.histories(instances)?.into_iter().flat_map(of_family).collect())
}

/// For running instances, the variables as they are now, whatever the history level.
fn live(request: &Request, instances: InstanceQuery) -> Result<Vec<Listed>> {
    let mut all = Vec::new();
    for (instance, tokens) in request.engine.tokens_of(instances)? {
        let in_process = |id| Some(id).filter(|_| instance.process != STANDALONE);
        for token in tokens {
            let tasks = token
                .waits
                .iter()
                .filter_map(|wait| if let agendum::Waiting::Task { task } = wait { Some(Some(*task)) } else { None });
            for task in [None].into_iter().chain(tasks) {
                let place = Place {
                    owner: task.unwrap_or(token.id),
                    instance: in_process(instance.id),
                    execution: in_process(token.id),
                    task,
                };
                all.extend(live_variables(request, place.owner)?.into_iter().map(|(name, value)| Listed {
                    place,
                    name,
                    value,
                    times: None,
                }));
            }
        }
    }
    Ok(all)
}

fn list(request: &Request, phase: Phase) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let paging = Paging::new(&arguments, &SORTS)?;
    let filters: Vec<ValueFilter> = arguments.get("variables")?.unwrap_or_default();
    if !filters.iter().all(|filter| matches!(filter.test, Is::Equal(_)) && !filter.name.is_empty()) {
        return Err(Problem::invalid("a filter in `variables` needs a name and the operation `equals`"));
    }
    let mut search = Search::new(&arguments, InstanceQuery::new().phase(phase))
        .with("processInstanceId", InstanceQuery::id)
        .with("processInstanceIds", |query, ids: Vec<Id>| query.ids(&ids))
        .with("taskId executionId", in_family_of);
    // Only process variables have rows that can lead to their instances.
    if arguments.flag("excludeLocalVariables")? {
        search = search
            .with("variableName", |query, name: Text| query.variable(name, Is::Set))
            .process_variables("variables");
    }
    let read = if phase == Phase::Open { live } else { all };
    let mut found = Search::new(&arguments, read(request, search.finish()?)?)
        .keep("variableNames", |it, names: &Vec<Text>| names.contains(&it.name))
        .keep("taskId", |it, task| it.place.task.as_ref() == Some(task))
        .keep("executionId", |it, token| it.place.execution.as_ref() == Some(token))
        .keep_text("variableName", |it| Some(&it.name))
        .keep("excludeTaskVariables", |it, excludes: &bool| !excludes || it.place.task.is_none())
        .keep("excludeLocalVariables", |it, excludes: &bool| !excludes || scope(it) == Scope::Global)
        .finish()?;
    found.retain(|it| filters.iter().all(|filter| filter.admits(&it.name, &it.value)));
    found.sort_by(paging.order);
    paging.of_sorted(found, |variable| Ok(show(&site, variable, phase)))
}

fn data(request: &Request) -> Result<Reply> {
    let id = request.segment("id")?;
    let family = all(request, in_family_of(InstanceQuery::new().phase(Phase::Any), id.clone()))?;
    bytes_of(&id, family.iter().rfind(|it| id_of(it) == id.as_str()).map(|it| &it.value))
}

fn id_of(variable: &Listed) -> String {
    format!("{}:{}", variable.place.owner, variable.name)
}

fn scope(variable: &Listed) -> Scope {
    if Some(variable.place.owner) == variable.place.instance { Scope::Global } else { Scope::Local }
}

fn show(site: &Site, variable: &Listed, phase: Phase) -> Json {
    let (id, place) = (id_of(variable), variable.place);
    let (instance_url, path) = match phase {
        Phase::Open => (place.instance.map(|it| site.instance(it)), "/runtime/variable-instances/{}/data"),
        _ => (place.instance.map(|it| site.historic_instance(it)), "/history/historic-variable-instances/{}/data"),
    };
    let shown = json!({
        "id": id,
        "processInstanceId": place.instance,
        "processInstanceUrl": instance_url,
        "taskId": place.task,
        "executionId": place.execution,
        "variable": show_variable(&variable.name, &variable.value, Some(scope(variable)), || site.url(path, &[&id])),
    });
    let (created, updated) = variable.times.unzip();
    site.detail(shown, || json!({ "createTime": time::show(created), "lastUpdatedTime": time::show(updated) }))
}
