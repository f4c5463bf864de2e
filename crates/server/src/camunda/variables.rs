//! The variables of a running instance, an execution or a task.

use agendum::{Command, Engine, Id, JobQuery, Placement, Right, Text, Value, Variables};
use serde::Deserialize;

use super::values::{self, Objects, TypedMap, show, show_all};
use super::wire::{body, switch};
use crate::web::{Problem, Reply, Request, Result, Route};

/// Whose variables a route is about.
#[derive(Clone, Copy)]
struct Owner {
    parameter: &'static str,
    placement: Placement,
}

macro_rules! routes_of {
    ($path:literal, $parameter:literal, $placement:ident) => {
        Owner { parameter: $parameter, placement: Placement::$placement }.routes([
            $path,
            concat!($path, "/{variable}"),
            concat!($path, "/{variable}/data"),
        ])
    };
}

pub(super) fn routes() -> Vec<Route> {
    let owners = [
        routes_of!("/process-instance/{instance}/variables", "instance", Nearest),
        routes_of!("/execution/{token}/localVariables", "token", Local),
        routes_of!("/task/{task}/variables", "task", Nearest),
        routes_of!("/task/{task}/localVariables", "task", Local),
    ];
    owners.into_iter().flatten().collect()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Patch {
    modifications: TypedMap,
    deletions: Vec<Text>,
}

impl Owner {
    fn routes(self, [all, one, data]: [&'static str; 3]) -> [Route; 7] {
        let objects = |request: &Request, name| Objects::when(switch(request, name) != Some(false));
        [
            Route::new("GET", all, move |request| {
                Ok(Reply::json(&show_all(&self.all(request)?, objects(request, "deserializeValues"))))
            }),
            Route::new("POST", all, move |request| {
                let Patch { modifications, deletions } = body(request)?;
                self.change(request, modifications.stored()?, deletions)
            }),
            Route::new("GET", one, move |request| {
                Ok(Reply::json(&show(&self.one(request)?, objects(request, "deserializeValue"))))
            }),
            Route::new("PUT", one, move |request| {
                self.change(request, TypedMap::one(name(request)?, body(request)?).stored()?, Vec::new())
            }),
            Route::new("DELETE", one, move |request| self.change(request, Variables::new(), vec![name(request)?])),
            Route::new("GET", data, move |request| download(&name(request)?, &self.one(request)?)),
            Route::new("POST", data, move |request| {
                self.change(request, Variables::from_iter([(name(request)?, uploaded(request)?)]), Vec::new())
            }),
        ]
    }

    fn all(self, request: &Request) -> Result<Variables> {
        let read = if self.placement == Placement::Local { Engine::local_variables } else { Engine::variables };
        Ok(read(&request.engine, request.param(self.parameter)?)?)
    }

    fn one(self, request: &Request) -> Result<Value> {
        let (engine, owner, name) = (&request.engine, request.param(self.parameter)?, name(request)?);
        let value = match self.placement {
            _ if engine.may(Right::Work)
                && !engine.may(Right::Drive)
                && let Some(value) = of_held_job(engine, owner, &name)? =>
            {
                Some(value)
            }
            Placement::Local => engine.local_variables(owner)?.remove(&name),
            _ => engine.variable(owner, &name)?,
        };
        value.ok_or_else(|| Problem::not_found(format_args!("variable `{name}` at {owner}")))
    }

    fn change(self, request: &Request, set: Variables, removed: Vec<Text>) -> Result<Reply> {
        let Id { local, .. } = request.param(self.parameter)?;
        let commands = [
            Command::SetVariables(local, set, self.placement),
            Command::RemoveVariables(local, removed, self.placement),
        ];
        request.engine.execute(request.param(self.parameter)?, &commands)?;
        Ok(Reply::empty())
    }
}

fn name(request: &Request) -> Result<Text> {
    request.param::<String>("variable").map(Text::from)
}

/// A file does not come with a task, so workers download it from the instance or the execution. An account that may
/// only work reads it through a job that it holds there.
fn of_held_job(engine: &Engine, at: Id, name: &str) -> Result<Option<Value>> {
    for job in engine.jobs(JobQuery::new().family(at.family).leased_at(engine.now()))? {
        if let Some(worker) = job.worker.filter(|_| job.account.as_ref() == engine.actor())
            && [job.instance, job.token].contains(&at)
            && let Some(value) = engine.worker(worker).variable(job.id, name)?
        {
            return Ok(Some(value));
        }
    }
    Ok(None)
}

pub(super) fn download(name: &str, value: &Value) -> Result<Reply> {
    let (file, media_type, content) =
        values::binary(value).ok_or_else(|| Problem::invalid(format_args!("variable `{name}` is not binary")))?;
    Ok(Reply::download(file.unwrap_or(name), media_type, content.to_vec()))
}

fn uploaded(request: &Request) -> Result<Value> {
    let upload = request.upload()?;
    let part = upload.files.iter().find(|part| part.field == "data").or(upload.files.first());
    let part = part.ok_or_else(|| Problem::invalid("the upload needs a part `data` with a `filename`"))?;
    match (upload.field("type"), upload.field("valueType").map(str::to_ascii_lowercase).as_deref()) {
        (None, None | Some("bytes")) => Ok(Value::Bytes(part.bytes[..].into())),
        (None, Some("file")) => Ok(agendum::typed::file(&part.name, part.media_type.as_deref(), None, &part.bytes)),
        _ => Err(Problem::unsupported_media("an uploaded variable has the `valueType` Bytes or File, and no `type`")),
    }
}
