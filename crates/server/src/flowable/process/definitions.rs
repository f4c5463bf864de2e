//! Process definitions.

use agendum::model::NodeKind;
use agendum::{
    Availability, DefinitionId, DefinitionOrder, DefinitionQuery, InstanceQuery, ProcessDefinition, Right, STANDALONE,
    Test, Text,
};
use serde_json::{Value as Json, json};

use super::{deployments, model};
use crate::flowable::wire::{Arguments, Paging, Search, Site, unknown_action};
use crate::vendors::find_definition;
use crate::web::{Problem, Reply, Request, Result, Route};

const SORTS: [(&str, Option<DefinitionOrder>); 7] = [
    ("name", Some(DefinitionOrder::Name)),
    ("id", Some(DefinitionOrder::Key)),
    ("key", Some(DefinitionOrder::Key)),
    ("category", Some(DefinitionOrder::Category)),
    ("version", Some(DefinitionOrder::Version)),
    ("deploymentId", Some(DefinitionOrder::Deployment)),
    ("tenantId", Some(DefinitionOrder::Tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/repository/process-definitions", list),
        Route::get("/repository/process-definitions/{definition}", one),
        Route::put("/repository/process-definitions/{definition}", update),
        Route::get("/repository/process-definitions/{definition}/resourcedata", source),
        Route::get("/repository/process-definitions/{definition}/model", graph),
    ]
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, now) = (Arguments::of(request)?, request.engine.now());
    let deployed = DefinitionQuery::new().filter(ProcessDefinition::KEY, Test::NotEqual(STANDALONE.into()));
    let query = Search::new(&arguments, deployed)
        .definition("id", DefinitionQuery::definition)
        .definitions("ids", ProcessDefinition::ID)
        .test("keys", ProcessDefinition::KEY, Test::In)
        .test("deploymentIds", ProcessDefinition::DEPLOYMENT, Test::In)
        .text("versionTag", ProcessDefinition::VERSION_TAG)
        .text("key", ProcessDefinition::KEY)
        .text("name", ProcessDefinition::NAME)
        .text("category", ProcessDefinition::CATEGORY)
        .with("categoryNotEquals", |query, category: Text| query.except_in_category(category))
        .text("resourceName", ProcessDefinition::RESOURCE)
        .test("version", ProcessDefinition::VERSION, Test::Equal)
        .flag("latest", DefinitionQuery::latest)
        .either("suspended", |query| query.suspended_at(now), |query| query.active_at(now))
        .with("deploymentId", DefinitionQuery::deployment)
        .with("parentDeploymentId", DefinitionQuery::deployment)
        .try_with("startableByUser", |query, user: Text| {
            Ok(query.offered_to(&user, request.app.engine.groups_of(&user)?))
        })
        .tenant(ProcessDefinition::TENANT)
        .finish()?;
    let (fetch, site) = (|query| request.engine.definitions(query), Site::of(request));
    Paging::new(&arguments, &SORTS)?.of_query(query, DefinitionQuery::order_by, fetch, |it| show(request, &site, it))
}

fn one(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(request, &Site::of(request), &named(request)?)?))
}

fn update(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Deploy)?;
    let (arguments, mut definition) = (Arguments::of(request)?, named(request)?);
    match (arguments.text("category")?, arguments.text("action")?.as_deref()) {
        (Some(category), _) => {
            definition.category = Some(category);
            request.engine.set_category(definition.id, definition.category.clone())?;
        }
        (None, Some("suspend")) => switch(request, &arguments, &mut definition, Availability::Suspended)?,
        (None, Some("activate")) => switch(request, &arguments, &mut definition, Availability::Active)?,
        (None, action) => return Err(unknown_action(action, "`suspend` or `activate`")),
    }
    Ok(Reply::json(&show(request, &Site::of(request), &definition)?))
}

/// As in Flowable, the reply shows the wanted state even if its date has not come.
fn switch(
    request: &Request,
    arguments: &Arguments,
    definition: &mut ProcessDefinition,
    wanted: Availability,
) -> Result<()> {
    let (engine, now, suspends) = (&request.engine, request.engine.now(), wanted == Availability::Suspended);
    if definition.availability.is_suspended_at(now) == suspends {
        let state = if suspends { "suspended" } else { "active" };
        return Err(Problem::conflict(format_args!(
            "version {} of process `{}` is already {state}",
            definition.version, definition.key
        )));
    }
    let date = arguments.get("date")?.filter(|date| *date > now);
    if arguments.flag("includeProcessInstances")? {
        if date.is_some() {
            return Err(Problem::invalid("`includeProcessInstances` is not supported with a `date` in the future"));
        }
        engine.require(Right::Drive)?;
    }
    let scheduled = date.map(if suspends { Availability::ActiveUntil } else { Availability::SuspendedUntil });
    engine.set_availability(definition.id, scheduled.unwrap_or(wanted))?;
    definition.availability = wanted;
    let instances = InstanceQuery::new().definition(definition.id);
    match arguments.flag("includeProcessInstances")? {
        true if suspends => _ = engine.suspend_all(instances)?,
        true => _ = engine.resume_all(instances)?,
        false => {}
    }
    Ok(())
}

fn source(request: &Request) -> Result<Reply> {
    let definition = named(request)?;
    deployments::download(request, definition.deployment, &definition.resource)
}

fn graph(request: &Request) -> Result<Reply> {
    request.engine.require(Right::ReadFiles)?;
    Ok(Reply::json(&model::show(&*request.engine.model(named(request)?.id)?)))
}

/// The one in the path.
pub(super) fn named(request: &Request) -> Result<ProcessDefinition> {
    find_definition(&request.engine, &request.param::<String>("definition")?)
}

fn show(request: &Request, site: &Site, definition: &ProcessDefinition) -> Result<Json> {
    let ((id, url), deployment) = (site.definition(definition.id)?, &definition.deployment);
    let shown = json!({
        "id": id,
        "url": url,
        "key": definition.key,
        "version": definition.version,
        "name": definition.name,
        "description": definition.description,
        "tenantId": definition.tenant.as_deref().unwrap_or_default(),
        "deploymentId": deployment,
        "deploymentUrl": site.url("/repository/deployments/{}", &[deployment]),
        "resource": site.url("/repository/deployments/{}/resources/{}", &[deployment, &definition.resource]),
        "diagramResource": null,
        "category": definition.category,
        "graphicalNotationDefined": !site.model(definition.id)?.diagram.shapes.is_empty(),
        "suspended": definition.availability.is_suspended_at(request.engine.now()),
        "startFormDefined": has_start_form(site, definition.id)?,
    });
    Ok(site.detail(shown, || {
        json!({ "number": definition.id, "resourceName": definition.resource, "versionTag": definition.version_tag })
    }))
}

fn has_start_form(site: &Site, definition: DefinitionId) -> Result<bool> {
    let model = site.model(definition)?;
    Ok(model
        .initial()
        .is_some_and(|start| matches!(&model[start].kind, NodeKind::Start(start) if start.form.key.is_some())))
}
