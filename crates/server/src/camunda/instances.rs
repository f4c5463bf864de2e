//! Starting, listing, suspending and deleting running instances.

use agendum::{
    Engine, Id, Input, Instance, InstanceOrder, InstanceQuery, Page, ProcessDefinition, Progress, STANDALONE, Start,
    Test, Text, VariableScope, Variables,
};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::definitions::on_definition;
use super::filters::by_instance;
use super::lists::{self, List, Scope};
use super::search::Term;
use super::values::{Objects, TypedMap, show_all};
use super::wire::{Definitions, body, self_link, switch, unsupported};
use crate::vendors::definition_id;
use crate::web::{Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::searchable::<Instances>("/process-instance", "/process-instance/count");
    routes.extend(on_definition!("POST", "/start", |request, definition| {
        start(request, &definition, |start, Input { variables, transient, .. }| {
            Ok(start.variables(variables).transient(transient))
        })
    }));
    routes.extend([
        Route::get("/process-instance/{instance}", |request| lists::reply::<Instances>(request, &named(request)?)),
        Route::delete("/process-instance/{instance}", delete),
        Route::put("/process-instance/{instance}/suspended", set_suspended),
        Route::get("/process-instance/{instance}/activity-instances", super::activities::tree),
    ]);
    routes
}

pub(super) struct Instances;

impl List for Instances {
    type Record = Instance;
    const NAME: &str = "running process instance";
    const REFUSED: &[&str] =
        &["incidentId", "incidentType", "incidentMessage", "incidentMessageLike", "leafProcessInstances"];

    fn all() -> InstanceQuery {
        InstanceQuery::new().filter(Instance::PROCESS, Test::NotEqual(STANDALONE.into()))
    }

    fn filter(query: InstanceQuery, term: Term, _: &Scope) -> Result<InstanceQuery> {
        match term.name {
            "superProcessInstance" | "superProcessInstanceId" => term.id(query, InstanceQuery::parent),
            "subProcessInstance" | "subProcessInstanceId" => term.id(query, InstanceQuery::caller_of),
            "rootProcessInstances" => term.flag(query, InstanceQuery::roots),
            "withIncident" => term.flag(query, InstanceQuery::with_incident),
            "processDefinitionWithoutTenantId" => {
                term.flag(query, |query| query.filter(ProcessDefinition::TENANT, Test::Equal(Text::default())))
            }
            _ => by_instance(query, term),
        }
    }

    fn sort(query: InstanceQuery, key: &str) -> Option<InstanceQuery> {
        Some(query.order_by(match key {
            "instanceId" => InstanceOrder::Started,
            "definitionKey" => InstanceOrder::Process,
            "definitionId" => InstanceOrder::Definition,
            "tenantId" => InstanceOrder::Tenant,
            "businessKey" => InstanceOrder::BusinessKey,
            _ => return None,
        }))
    }

    fn find(query: InstanceQuery, scope: &Scope) -> Result<Page<Instance>> {
        find_at(query, scope, "activityIdIn")
    }

    fn show(instance: &Instance, definitions: &Definitions) -> Result<Json> {
        let mut shown = show(Progress { instance: instance.id, ended: instance.ended.is_some() });
        (shown["definitionId"], shown["definitionKey"]) =
            (json!(definitions.id(instance.definition)?), json!(instance.process));
        (shown["businessKey"], shown["tenantId"]) = (json!(instance.business_key), json!(instance.tenant));
        shown["suspended"] = json!(instance.suspended);
        Ok(shown)
    }
}

/// Only those that stand at one of the nodes which this parameter lists, if it is given.
pub(super) fn find_at(query: InstanceQuery, scope: &Scope, parameter: &str) -> Result<Page<Instance>> {
    Ok(match scope.search.term(parameter).map(Term::many::<Text>).transpose()? {
        Some(nodes) => scope.engine.instances_at(query, &nodes.iter().map(Text::as_str).collect::<Vec<_>>())?,
        None => scope.engine.instances(query)?,
    })
}

/// As far as a command's reply tells.
pub(super) fn show(progress: Progress) -> Json {
    json!({
        "id": progress.instance,
        "definitionId": null,
        "definitionKey": null,
        "businessKey": null,
        "caseInstanceId": null,
        "ended": progress.ended,
        "suspended": false,
        "tenantId": null,
        "links": [],
    })
}

fn named(request: &Request) -> Result<Instance> {
    let id = request.param("instance")?;
    lists::only::<Instances>(request, id, |all| all.id(id))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Starting {
    business_key: Option<Text>,
    variables: TypedMap,
    with_variables_in_return: bool,
    start_instructions: Vec<Json>,
}

/// `fill` hands the request's variables to the start.
pub(super) fn start(
    request: &Request,
    definition: &ProcessDefinition,
    fill: impl FnOnce(Start, Input) -> Result<Start>,
) -> Result<Reply> {
    let Starting { business_key, variables, with_variables_in_return, start_instructions } = body(request)?;
    if !start_instructions.is_empty() {
        return Err(unsupported("startInstructions"));
    }
    let start = business_key.iter().fold(Start::definition(definition.id), Start::business_key);
    let (progress, outline) = request.engine.start_and_show(fill(start, variables.input()?)?)?;
    let mut reply = show(progress);
    (reply["definitionId"], reply["definitionKey"]) = (json!(definition_id(definition)), json!(definition.key));
    (reply["businessKey"], reply["tenantId"]) = (json!(business_key), json!(definition.tenant));
    reply["links"] = self_link(request, format_args!("/process-instance/{}", progress.instance));
    if with_variables_in_return {
        reply["variables"] = show_all(&outline.map(|it| it.variables).unwrap_or_default(), Objects::Serialized);
    }
    Ok(Reply::json(&reply))
}

/// The variables of an instance that a command has just moved, and that may have ended.
pub(super) fn variables_after(engine: &Engine, instance: Id) -> Result<Json> {
    let from_history = || -> agendum::Result<Variables> {
        let all = engine.history(instance)?.variables.into_iter();
        let own = all.filter(|variable| variable.instance == instance && variable.scope == VariableScope::Process);
        Ok(own.map(|variable| (variable.name, variable.value)).collect())
    };
    let variables = match engine.variables(instance).or_else(|_| from_history()) {
        Err(error) if error.code() == "not-found" => Variables::new(),
        read => read?,
    };
    Ok(show_all(&variables, Objects::Serialized))
}

fn delete(request: &Request) -> Result<Reply> {
    let skips = ["skipCustomListeners", "skipSubprocesses"];
    if let Some(skip) = skips.into_iter().find(|skip| switch(request, skip) == Some(true)) {
        return Err(unsupported(skip));
    }
    let reason = request.query_pairs().find(|(name, _)| name == "deleteReason").map(|(_, reason)| reason);
    match request.engine.cancel(request.param("instance")?, reason.as_deref()) {
        Err(error) if error.code() == "not-found" && switch(request, "failIfNotExists") == Some(false) => {}
        cancelled => cancelled?,
    }
    Ok(Reply::empty())
}

fn set_suspended(request: &Request) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Suspension {
        suspended: bool,
    }
    let change = if body::<Suspension>(request)?.suspended { Engine::suspend } else { Engine::resume };
    change(&request.engine, request.param("instance")?)?;
    Ok(Reply::empty())
}
