//! Moving an instance's tokens, and moving it to another definition.

use agendum::repair::{Mapping, Migration};
use agendum::{DefinitionId, DefinitionQuery, Move, Repair, Right, Text, Variables};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::done;
use super::executions::Execution;
use crate::flowable::wire::{Arguments, required};
use crate::vendors::find_definition;
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post("/runtime/process-instances/{instance}/change-state", move_nodes),
        Route::post("/runtime/executions/{token}/change-state", move_token),
        Route::post("/runtime/process-instances/{instance}/migrate", migrate),
    ]
}

fn move_nodes(request: &Request) -> Result<Reply> {
    let arguments = Arguments::of(request)?;
    let (from, to): (Vec<Text>, Vec<Text>) =
        (arguments.require("cancelActivityIds")?, arguments.require("startActivityIds")?);
    request.engine.repair(request.param("instance")?, moving(Move::nodes(from), to))?;
    Ok(done())
}

fn move_token(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Operate)?;
    let (token, to) =
        (Execution::named(request)?.token, Arguments::of(request)?.require::<Vec<Text>>("startActivityIds")?);
    request.engine.repair(token, moving(Move::token(token), to))?;
    Ok(done())
}

/// The reason is in the words by which Flowable's clients know such a task in history.
fn moving(tokens: Move, to: Vec<Text>) -> Repair {
    let reason = format!("Change activity to {}", to.join(","));
    Repair::from(tokens.to(to)).because(reason)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    activity_mappings: Option<Vec<Map<String, Json>>>,
    process_instance_variables: Option<Map<String, Json>>,
}

fn migrate(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Operate)?;
    let (arguments, document) = (Arguments::of(request)?, request.json::<Document>()?);
    arguments.refuse(
        "preUpgradeScript preUpgradeJavaDelegate preUpgradeJavaDelegateExpression postUpgradeScript
         postUpgradeJavaDelegate postUpgradeJavaDelegateExpression enableActivityMappings",
    )?;
    let mappings = document.activity_mappings.into_iter().flatten().map(|fields| mapping(&arguments.inner(fields)));
    let mappings = mappings.collect::<Result<_>>()?;
    let migration = Migration { mappings, across_processes: true, ..Migration::to(target(request, &arguments)?) };
    let variables: Variables = document.process_instance_variables.into_iter().flatten().collect();
    request.engine.repair(request.param("instance")?, Repair::from(migration).variables(variables))?;
    Ok(done())
}

fn target(request: &Request, arguments: &Arguments) -> Result<DefinitionId> {
    if let Some(id) = arguments.text("toProcessDefinitionId")? {
        return Ok(find_definition(&request.engine, &id)?.id);
    }
    let key = required(arguments.text("toProcessDefinitionKey")?, "toProcessDefinitionId")?;
    let version: i32 = arguments.require("toProcessDefinitionVersion")?;
    let tenant = request.engine.tenant_for(arguments.text("toProcessDefinitionTenantId")?.as_deref())?;
    let versions = DefinitionQuery::new().key(&key).tenant(tenant.unwrap_or_default());
    let found = request.engine.definitions(versions.version(version.try_into().unwrap_or_default()))?;
    found
        .first()
        .map(|it| it.id)
        .ok_or_else(|| Problem::not_found(format_args!("version {version} of process `{key}`")))
}

fn mapping(fields: &Arguments) -> Result<Mapping> {
    fields.refuse("localVariables inSubProcessOfCallActivityId inParentProcessOfCallActivityId")?;
    let (from, to) = (fields.require("fromActivityId fromActivityIds")?, fields.require("toActivityId toActivityIds")?);
    Ok(Mapping { from, to, assignee: fields.text("newAssignee")?, restart: false })
}
