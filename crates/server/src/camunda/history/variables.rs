//! Variables with their latest values. The id of one is that of its owner and its name.

use agendum::store::Variable;
use agendum::{History, Id, Text, VariableScope};
use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::{Value as Json, json};

use super::survey::{self, Check, Survey, among, joined, of_instance};
use crate::camunda::search::{Search, Term};
use crate::camunda::values::{Objects, show};
use crate::camunda::variables::download;
use crate::camunda::wire::{Definitions, date};
use crate::web::{Like, Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let mut routes = survey::routes::<Variables>("/history/variable-instance", "/history/variable-instance/count");
    routes.extend([
        Route::get("/history/variable-instance/{value}", |request| {
            named(request).map(|(_, shown)| Reply::json(&shown))
        }),
        Route::get("/history/variable-instance/{value}/data", |request| {
            named(request).and_then(|(variable, _)| download(&variable.name, &variable.value))
        }),
    ]);
    routes
}

fn named(request: &Request) -> Result<(Variable, Json)> {
    let id: String = request.param("value")?;
    let owner = id.split_once(':').and_then(|(owner, _)| owner.parse::<Id>().ok());
    let owner = owner.ok_or_else(|| Problem::not_found(format_args!("{} {id}", Variables::NAME)))?;
    let (mut history, index, shown) = survey::only::<Variables>(request, owner, &id)?;
    Ok((history.variables.swap_remove(index), shown))
}

struct Variables;

impl Survey for Variables {
    const NAME: &str = "variable instance";
    const REFUSED: &[&str] = &["includeDeleted", "activityInstanceIdIn"];
    const LEADS: &[&str] = &["taskIdIn", "executionIdIn"];

    fn check(term: Term, search: &Search) -> Result<Option<Check>> {
        Ok(Some(match term.name {
            "variableName" => survey::equals("name", term)?,
            "variableNameIn" => among("name", term)?,
            "variableNameLike" => {
                let pattern = Like::new(&term.one::<Text>()?);
                Box::new(move |record| record["name"].as_str().is_some_and(|name| pattern.fits(name)))
            }
            "variableValue" => {
                let (wanted, ignores_case) = (term.value.clone(), search.is_on("variableValuesIgnoreCase")?);
                Box::new(move |record| match (&record["value"], &wanted) {
                    (Json::String(own), Json::String(text)) if ignores_case => {
                        own.to_lowercase() == text.to_lowercase()
                    }
                    (Json::Number(own), Json::Number(number)) => {
                        own == number || own.is_f64() != number.is_f64() && own.as_f64() == number.as_f64()
                    }
                    (own, wanted) => own == wanted,
                })
            }
            "variableTypeIn" => {
                let kinds: Vec<Text> = term.many()?;
                let is_wanted = move |own: &str| kinds.iter().any(|kind| kind.eq_ignore_ascii_case(own));
                Box::new(move |record| record["type"].as_str().is_some_and(&is_wanted))
            }
            "taskIdIn" => among("taskId", term)?,
            "executionIdIn" => among("executionId", term)?,
            _ => return Ok(None),
        }))
    }

    fn sorted_field(key: &str) -> Option<&'static str> {
        match key {
            "instanceId" => Some("processInstanceId"),
            "variableName" => Some("name"),
            "tenantId" => Some("tenantId"),
            _ => None,
        }
    }

    fn count(history: &History) -> usize {
        history.variables.len()
    }

    fn show(history: &History, index: usize, search: &Search, definitions: &Definitions) -> Result<Json> {
        let variable = &history.variables[index];
        let (task, token) = match variable.scope {
            VariableScope::Process => (None, Some(variable.instance)),
            VariableScope::Local { token, .. } => (None, Some(token)),
            VariableScope::Task(id) => (Some(id), history.tasks.iter().find(|it| it.id == id).map(|it| it.token)),
        };
        let owner = task.or(token).unwrap_or(variable.instance);
        let own = json!({
            "id": format!("{owner}:{}", BASE64_URL_SAFE_NO_PAD.encode(variable.name.as_str())),
            "name": variable.name,
            "executionId": token,
            "taskId": task,
            "activityInstanceId": (owner == variable.instance).then_some(owner),
            "createTime": date(variable.created),
            "state": "CREATED",
            "errorMessage": null,
            "caseDefinitionId": null,
            "caseDefinitionKey": null,
            "caseInstanceId": null,
            "caseExecutionId": null,
        });
        let deserialize = search.get("deserializeValues")?.or(search.get("deserializeValue")?);
        let value = show(&variable.value, Objects::when(deserialize != Some(false)));
        Ok(joined(joined(own, value), of_instance(history, variable.instance, definitions)?.1))
    }
}
