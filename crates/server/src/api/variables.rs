//! The variables of running instances, tokens and open tasks.

use agendum::{Command, Placement, Progress, Text, Value, Variables};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::shapes::File;
use crate::web::{Problem, Reply, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Variables");
    api.on("GET /instances/{instance}/variables", "Get an instance's variables", read);
    api.on("GET /tasks/{task}/variables", "Get a task's variables", read);
    api.on("GET /tokens/{token}/variables", "Get a token's variables", read);
    api.on("PATCH /instances/{instance}/variables", "Change an instance's variables", change);
    api.on("PATCH /tasks/{task}/variables", "Change a task's variables", change);
    api.on("PATCH /tokens/{token}/variables", "Change a token's variables", change);
    api.on("GET /instances/{instance}/variables/{variable}", "Download a variable", download);
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scope {
    /// Only its own, and not all that are visible from there.
    local: Option<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct VariablePatch {
    set: Variables,
    remove: Vec<Text>,
    /// In its own scope. Otherwise each is set in the nearest scope that has it, or else on the instance.
    local: bool,
}

impl VariablePatch {
    pub fn commands(self, on: agendum::LocalId) -> [Command; 2] {
        let placement = if self.local { Placement::Local } else { Placement::Nearest };
        [Command::RemoveVariables(on, self.remove, placement), Command::SetVariables(on, self.set, placement)]
    }
}

fn read(request: &Request, Scope { local }: Scope) -> Result<Variables> {
    let (engine, of) = (&request.engine, request.subject()?);
    Ok(if local == Some(true) { engine.local_variables(of) } else { engine.variables(of) }?)
}

fn change(request: &Request, patch: VariablePatch) -> Result<Progress> {
    let on = request.subject()?;
    Ok(request.engine.execute(on, &patch.commands(on.local))?)
}

/// Bytes as they are, and any other value as JSON.
fn download(request: &Request, _: super::shapes::Nothing) -> Result<File> {
    let name: String = request.param("variable")?;
    match request.engine.variable(request.subject()?, &name)? {
        Some(Value::Bytes(bytes)) => Ok(File(Reply::download(&name, None, bytes.to_vec()))),
        Some(value) => Ok(File(Reply::json(&value))),
        None => Err(Problem::not_found(format_args!("variable `{name}`"))),
    }
}
