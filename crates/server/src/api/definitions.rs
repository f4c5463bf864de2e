//! Versions of processes.

use agendum::expr::given;
use agendum::{
    Availability, DefinitionId, DefinitionOrder, DefinitionQuery, DeploymentId, Party, ProcessDefinition, Right, Text,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Api;
use super::listing::{Listing, Paging};
use super::shapes::{File, Given, Nothing};
use crate::web::{Reply, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Definitions");
    api.list("GET /definitions", "List definitions", list);
    api.on("GET /definitions/{definition}", "Get a definition", |request, _: Nothing| {
        Ok(request.engine.definition(id(request)?)?)
    });
    api.on("PATCH /definitions/{definition}", "Change a definition", change);
    api.on("GET /definitions/{definition}/nodes", "List a definition's nodes", nodes);
    api.on("GET /definitions/{definition}/form", "Get a start form", |request, _: Nothing| {
        Ok(request.engine.start_form(id(request)?)?)
    });
    api.on("GET /definitions/{definition}/form/page", "Render a start form", |request, _: Nothing| {
        Ok(File(Reply::inert("text/html; charset=utf-8", request.engine.render_start_form(id(request)?)?)))
    });
    api.on("GET /definitions/{definition}/starters", "List candidate starters", |request, _: Nothing| {
        Ok(Listing::from(request.engine.candidate_starters(id(request)?)?))
    });
    api.on("POST /definitions/{definition}/starters", "Add a candidate starter", |request, party: Party| {
        Ok(request.engine.add_candidate_starter(id(request)?, party)?)
    });
    api.on("POST /definitions/{definition}/starters/remove", "Remove a candidate starter", |request, party: Party| {
        Ok(request.engine.remove_candidate_starter(id(request)?, party)?)
    });
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Filter {
    key: Option<Text>,
    version: Option<u32>,
    version_tag: Option<Text>,
    /// True for the latest version of each key, false for the earlier ones.
    latest: Option<bool>,
    name: Option<Text>,
    /// `%` stands for any text, and `_` for any character.
    name_like: Option<Text>,
    category: Option<Text>,
    tenant: Option<Text>,
    deployment: Option<DeploymentId>,
    /// True for the suspended ones, false for the others.
    suspended: Option<bool>,
    /// True for those that the acting user can start now. False does not filter.
    startable: Option<bool>,
    sort: Option<Sort>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Sort {
    Key,
    Name,
    Version,
    Category,
}

/// What to set of a definition. What is left out stays as it is.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct DefinitionPatch {
    /// Whether it starts instances. Those that run go on either way.
    availability: Option<Availability>,
    #[serde(deserialize_with = "given")]
    category: Option<Option<Text>>,
}

/// A step, gateway or event of a process.
#[derive(Serialize, JsonSchema)]
struct Node {
    id: Text,
    name: Option<Text>,
    /// What the file calls that kind of node, such as `userTask`.
    element: Text,
    /// The subprocess or the process that it is in.
    parent: Text,
}

fn id(request: &Request) -> Result<DefinitionId> {
    request.param("definition")
}

fn list(Request { engine, .. }: &Request, filter: Filter, paging: Paging) -> Result<Listing<ProcessDefinition>> {
    let (now, starter) =
        (engine.now(), engine.actor().filter(|_| filter.startable == Some(true) && !engine.may(Right::Drive)));
    let starter = starter.map(|user| engine.groups_of(user).map(|groups| (user, groups))).transpose()?;
    let query = DefinitionQuery::new()
        .given(filter.key, DefinitionQuery::key)
        .given(filter.version, DefinitionQuery::version)
        .given(filter.version_tag, DefinitionQuery::version_tag)
        .either(filter.latest, DefinitionQuery::latest, DefinitionQuery::superseded)
        .given(filter.name, DefinitionQuery::name)
        .given(filter.name_like, DefinitionQuery::name_like)
        .given(filter.category, DefinitionQuery::category)
        .given(filter.tenant, DefinitionQuery::tenant)
        .given(filter.deployment, DefinitionQuery::deployment)
        .either(filter.suspended, |query| query.suspended_at(now), |query| query.active_at(now))
        .when(filter.startable, |query| {
            query.active_at(now).filter(ProcessDefinition::KEY, agendum::Test::NotEqual(agendum::STANDALONE.into()))
        })
        .given(starter, |query, (user, groups)| query.startable_by(user, groups))
        .given(filter.sort, |query, sort| {
            query.order_by(match sort {
                Sort::Key => DefinitionOrder::Key,
                Sort::Name => DefinitionOrder::Name,
                Sort::Version => DefinitionOrder::Version,
                Sort::Category => DefinitionOrder::Category,
            })
        });
    paging.run(query, |query| engine.definitions(query))
}

fn change(request: &Request, patch: DefinitionPatch) -> Result<ProcessDefinition> {
    let (engine, id) = (&request.engine, id(request)?);
    engine.require(Right::Deploy)?;
    patch.availability.map_or(Ok(()), |availability| engine.set_availability(id, availability))?;
    patch.category.map_or(Ok(()), |category| engine.set_category(id, category))?;
    Ok(engine.definition(id)?)
}

fn nodes(request: &Request, _: Nothing) -> Result<Listing<Node>> {
    let model = request.engine.model(id(request)?)?;
    let nodes = model.nodes.iter().filter_map(|node| {
        let parent = model[node.parent?].id.clone();
        Some(Node { id: node.id.clone(), name: node.name.clone(), element: node.element.clone(), parent })
    });
    Ok(Vec::from_iter(nodes).into())
}
