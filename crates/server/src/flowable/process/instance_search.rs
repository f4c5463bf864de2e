//! The filters that running and historic instances share.

use agendum::{
    Id, Instance, InstanceOrder, InstanceQuery, Phase, ProcessDefinition, STANDALONE, Test, Text, Variables,
};
use serde_json::Value as Json;

use crate::flowable::wire::{Arguments, Paging, Search};
use crate::web::{Problem, Reply, Request, Result};

/// All but those that only hold a standalone task.
pub(super) fn of_processes(phase: Phase) -> InstanceQuery {
    InstanceQuery::new().phase(phase).filter(Instance::PROCESS, Test::NotEqual(STANDALONE.into()))
}

pub(super) fn find(request: &Request, id: Id, phase: Phase) -> Result<Instance> {
    let found = request.engine.instances(of_processes(phase).id(id))?.items.pop();
    let kind = if phase == Phase::Open { "running process instance" } else { "process instance" };
    found.ok_or_else(|| Problem::not_found(format_args!("{kind} {id}")))
}

pub(super) fn search(arguments: &Arguments, phase: Phase) -> Search<'_, InstanceQuery> {
    Search::new(arguments, of_processes(phase))
        .with("id processInstanceId", InstanceQuery::id)
        .with("processInstanceIds", |query, ids: Vec<Id>| query.ids(&ids))
        .text("name processInstanceName", Instance::NAME)
        .text("businessKey processBusinessKey", Instance::BUSINESS_KEY)
        .test("businessKeyIn", Instance::BUSINESS_KEY, Test::In)
        .flag("withIncident", InstanceQuery::with_incident)
        .either("suspended", InstanceQuery::suspended, InstanceQuery::active)
        .definition("processDefinitionId", InstanceQuery::definition)
        .definitions("processDefinitionIds", Instance::DEFINITION)
        .text("processDefinitionKey", Instance::PROCESS)
        .test("processDefinitionKeys", Instance::PROCESS, Test::In)
        .test("processDefinitionKeyIn", Instance::PROCESS, Test::In)
        .test("excludeProcessDefinitionKeys", Instance::PROCESS, Test::NotIn)
        .test("processDefinitionKeyNotIn", Instance::PROCESS, Test::NotIn)
        .text("processDefinitionName", ProcessDefinition::NAME)
        .text("processDefinitionCategory", ProcessDefinition::CATEGORY)
        .test("processDefinitionVersion", ProcessDefinition::VERSION, Test::Equal)
        .test("deploymentId", ProcessDefinition::DEPLOYMENT, Test::Equal)
        .test("deploymentIdIn", ProcessDefinition::DEPLOYMENT, Test::In)
        .with("superProcessInstanceId", InstanceQuery::parent)
        .with("parentScopeId", InstanceQuery::parent)
        .with("rootScopeId", |query, root: Id| query.below(root).called())
        .with("subProcessInstanceId", InstanceQuery::caller_of)
        .flag("excludeSubprocesses", InstanceQuery::roots)
        .with("involvedUser", |query, user: Text| query.involving(user))
        .test("startedBy", Instance::STARTER, Test::Equal)
        .test("startedBefore", Instance::STARTED, Test::AtMost)
        .test("startedAfter", Instance::STARTED, Test::AtLeast)
        .process_variables("variables")
        .tenant(Instance::TENANT)
        .refuse(
            "businessStatus businessStatusLike businessStatusLikeIgnoreCase processBusinessStatus
             processBusinessStatusLike processBusinessStatusLikeIgnoreCase processDefinitionEngineVersion
             callbackId callbackIds callbackType parentCaseInstanceId finishedBy state",
        )
}

/// `variables` reads an instance's variables, which `show` is given if the request asks for them.
pub(super) fn reply(
    request: &Request,
    arguments: &Arguments,
    (query, sorts): (InstanceQuery, &[(&'static str, Option<InstanceOrder>)]),
    variables: impl Fn(Id) -> Result<Variables>,
    show: impl Fn(&Instance, &Variables) -> Result<Json>,
) -> Result<Reply> {
    let nodes: Option<Vec<Text>> = arguments.get("activeActivityIds activeActivityId")?;
    let nodes: Option<Vec<&str>> = nodes.as_ref().map(|nodes| nodes.iter().map(Text::as_str).collect());
    let fetch = |query: InstanceQuery| match &nodes {
        Some(nodes) => request.engine.instances_at(query.filter(Instance::ENDED, Test::Unset), nodes),
        None => request.engine.instances(query),
    };
    let names: Option<Vec<Text>> = arguments.get("includeProcessVariablesNames")?;
    let with_variables = names.is_some() || arguments.flag("includeProcessVariables")?;
    Paging::new(arguments, sorts)?.of_query(query, InstanceQuery::order_by, fetch, |instance| {
        let mut variables = if with_variables { variables(instance.id)? } else { Variables::new() };
        variables.retain(|name, _| names.as_ref().is_none_or(|names| names.contains(name)));
        show(instance, &variables)
    })
}
