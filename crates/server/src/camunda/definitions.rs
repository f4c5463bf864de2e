//! Process definitions, by id, by key, or by key and tenant.

use agendum::{
    Availability, DefinitionOrder, DefinitionQuery, Engine, InstanceQuery, Page, ProcessDefinition, Right, STANDALONE,
    Test, Text,
};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::lists::{self, List, Scope};
use super::search::Term;
use super::wire::{Definitions, body, parse_date};
use crate::vendors::{definition_id, find_definition};
use crate::web::{Problem, Reply, Request, Result, Route};

/// The three routes of a call on a definition. The handler is given the definition.
macro_rules! on_definition {
    ($method:literal, $suffix:literal, $handler:expr) => {
        $crate::camunda::definitions::three_ways(
            $method,
            [
                concat!("/process-definition/{definition}", $suffix),
                concat!("/process-definition/key/{key}", $suffix),
                concat!("/process-definition/key/{key}/tenant-id/{tenant}", $suffix),
            ],
            $handler,
        )
    };
}

pub(super) use on_definition;

pub(super) fn routes() -> Vec<Route> {
    let mut routes = lists::readable::<Processes>("/process-definition", "/process-definition/count");
    routes.extend(on_definition!("GET", "", |request, found| Ok(Reply::json(&show(&found, &request.engine)))));
    routes.extend(on_definition!("GET", "/xml", xml));
    routes.extend(on_definition!("PUT", "/suspended", set_suspended));
    routes
}

pub(super) fn three_ways(
    method: &'static str,
    [by_id, by_key, in_tenant]: [&'static str; 3],
    handler: fn(&Request, ProcessDefinition) -> Result<Reply>,
) -> [Route; 3] {
    let latest = |request: &Request, tenant: Option<&str>| -> Result<_> {
        Ok(request.engine.latest_definition(&request.param::<String>("key")?, tenant)?)
    };
    [
        Route::new(method, by_id, move |request| {
            request.engine.require(Right::Browse)?;
            handler(request, find_definition(&request.engine, &request.segment("definition")?)?)
        }),
        Route::new(method, by_key, move |request| handler(request, latest(request, None)?)),
        Route::new(method, in_tenant, move |request| {
            handler(request, latest(request, Some(&request.param::<String>("tenant")?))?)
        }),
    ]
}

struct Processes;

impl List for Processes {
    type Record = ProcessDefinition;
    const NAME: &str = "process definition";
    const REFUSED: &[&str] = &[
        "deployedAfter",
        "deployedAt",
        "incidentId",
        "incidentType",
        "incidentMessage",
        "incidentMessageLike",
        "startablePermissionCheck",
    ];

    fn all() -> DefinitionQuery {
        DefinitionQuery::new().filter(ProcessDefinition::KEY, Test::NotEqual(STANDALONE.into()))
    }

    fn filter(query: DefinitionQuery, term: Term, Scope { engine, .. }: &Scope) -> Result<DefinitionQuery> {
        type P = ProcessDefinition;
        match term.name {
            "processDefinitionId" | "processDefinitionIdIn" => Ok(query.filter(P::ID, Test::In(term.definitions()?))),
            "name" => term.test(query, P::NAME, Test::Equal),
            "nameLike" => term.test(query, P::NAME, Test::LikeIgnoringCase),
            "deploymentId" => term.test(query, P::DEPLOYMENT, Test::Equal),
            "key" => term.test(query, P::KEY, Test::Equal),
            "keysIn" => term.among(query, P::KEY),
            "keyLike" => term.test(query, P::KEY, Test::Like),
            "category" => term.test(query, P::CATEGORY, Test::Equal),
            "categoryLike" => term.test(query, P::CATEGORY, Test::Like),
            "version" | "ver" => term.test(query, P::VERSION, Test::Equal),
            "latestVersion" | "latest" => term.flag(query, DefinitionQuery::latest),
            "resourceName" => term.test(query, P::RESOURCE, Test::Equal),
            "resourceNameLike" => term.test(query, P::RESOURCE, Test::Like),
            "versionTag" => term.test(query, P::VERSION_TAG, Test::Equal),
            "versionTagLike" => term.test(query, P::VERSION_TAG, Test::Like),
            "withoutVersionTag" => term.flag(query, |query| query.filter(P::VERSION_TAG, Test::Unset)),
            "startableBy" => {
                let user: Text = term.one()?;
                Ok(query.offered_to(&user, engine.groups_of(&user)?))
            }
            "active" => term.flag(query, |query| query.active_at(engine.now())),
            "suspended" => term.flag(query, |query| query.suspended_at(engine.now())),
            "tenantIdIn" => Ok(query.filter(P::TENANT, term.tenants("includeProcessDefinitionsWithoutTenantId")?)),
            "withoutTenantId" => term.flag(query, |query| query.tenant("")),
            _ => term.pass(query),
        }
    }

    fn sort(query: DefinitionQuery, key: &str) -> Option<DefinitionQuery> {
        Some(query.order_by(match key {
            "id" | "key" => DefinitionOrder::Key,
            "category" => DefinitionOrder::Category,
            "name" => DefinitionOrder::Name,
            "version" => DefinitionOrder::Version,
            "deploymentId" | "deployTime" => DefinitionOrder::Deployment,
            "tenantId" => DefinitionOrder::Tenant,
            "versionTag" => DefinitionOrder::VersionTag,
            _ => return None,
        }))
    }

    fn find(query: DefinitionQuery, Scope { engine, search }: &Scope) -> Result<Page<ProcessDefinition>> {
        let fetch = |query: &DefinitionQuery| Ok(engine.definitions(query.clone())?);
        match [search.is_on("startableInTasklist")?, search.is_on("notStartableInTasklist")?] {
            [false, false] => fetch(&query),
            [yes, no] => query.sift(fetch, |found| Ok(if is_in_tasklist(found, engine) { !no } else { !yes })),
        }
    }

    fn show(definition: &ProcessDefinition, definitions: &Definitions) -> Result<Json> {
        Ok(show(definition, definitions.engine))
    }
}

pub(super) fn show(definition: &ProcessDefinition, engine: &Engine) -> Json {
    json!({
        "id": definition_id(definition),
        "key": definition.key,
        "category": definition.category,
        "description": definition.description,
        "name": definition.name,
        "version": definition.version,
        "resource": definition.resource,
        "deploymentId": definition.deployment,
        "diagram": null,
        "suspended": definition.availability.is_suspended_at(engine.now()),
        "tenantId": definition.tenant,
        "versionTag": definition.version_tag,
        "historyTimeToLive": engine.model(definition.id).ok().and_then(|model| model.history_days),
        "startableInTasklist": is_in_tasklist(definition, engine),
    })
}

fn is_in_tasklist(definition: &ProcessDefinition, engine: &Engine) -> bool {
    let says_no = |it: &agendum::model::Extension| it.name == "isStartableInTasklist" && it.text == "false";
    engine.model(definition.id).is_ok_and(|model| !model.process().extensions.iter().any(says_no))
}

fn xml(request: &Request, definition: ProcessDefinition) -> Result<Reply> {
    let bytes = request.engine.resource(definition.deployment, &definition.resource)?;
    let text = agendum::decode(&bytes).map_err(Problem::internal)?;
    Ok(Reply::json(&json!({ "id": definition_id(&definition), "bpmn20Xml": text })))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Suspension {
    suspended: bool,
    #[serde(default)]
    include_process_instances: bool,
    execution_date: Option<String>,
}

fn set_suspended(request: &Request, definition: ProcessDefinition) -> Result<Reply> {
    let (engine, wish) = (&request.engine, body::<Suspension>(request)?);
    let availability = match (wish.suspended, wish.execution_date.as_deref().map(parse_date).transpose()?) {
        (_, Some(_)) if wish.include_process_instances => {
            return Err(Problem::invalid("`includeProcessInstances` cannot wait for an `executionDate`"));
        }
        (true, None) => Availability::Suspended,
        (false, None) => Availability::Active,
        (true, Some(time)) => Availability::ActiveUntil(time),
        (false, Some(time)) => Availability::SuspendedUntil(time),
    };
    if wish.include_process_instances {
        engine.require(Right::Drive)?;
    }
    engine.set_availability(definition.id, availability)?;
    if wish.include_process_instances {
        let change = if wish.suspended { Engine::suspend_all } else { Engine::resume_all };
        change(engine, InstanceQuery::new().definition(definition.id))?;
    }
    Ok(Reply::empty())
}
