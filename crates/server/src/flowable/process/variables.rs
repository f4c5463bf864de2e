//! The variables of one instance, execution or task. All three have the same calls.

use agendum::{Id, Phase, Placement, Text, Value, VariableScope, Variables};
use serde_json::Value as Json;

use super::executions::Execution;
use super::routing::{Find, about, paths};
use super::{instances, task_search, tasks};
use crate::flowable::wire::{Arguments, Scope, Site, Variable, VariableList, required, show_variable};
use crate::web::{Problem, Reply, Request, Result, Route};

pub(super) fn routes() -> Vec<Route> {
    let of = |find: Find<Owner>, [all, one, data]: [&'static str; 3]| {
        about(
            find,
            [
                ("GET", all, list),
                ("POST", all, |request, owner| write(request, owner, Write::Create)),
                ("PUT", all, |request, owner| write(request, owner, Write::Put)),
                ("DELETE", all, clear),
                ("GET", one, read),
                ("PUT", one, update),
                ("DELETE", one, remove),
                ("GET", data, download),
            ],
        )
    };
    let owners = [
        of(
            Owner::instance,
            paths!("/runtime/process-instances/{instance}/variables", "", "/{variable}", "/{variable}/data"),
        ),
        of(Owner::execution, paths!("/runtime/executions/{token}/variables", "", "/{variable}", "/{variable}/data")),
        of(Owner::task, paths!("/runtime/tasks/{task}/variables", "", "/{variable}", "/{variable}/data")),
    ];
    owners.into_iter().flatten().collect()
}

struct Owner {
    id: Id,
    /// The token whose variables are its global ones.
    outside: Option<Id>,
    url: String,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Instance,
    Execution,
    Task,
}

#[derive(Clone, Copy, PartialEq)]
enum Write {
    Create,
    Put,
}

impl Owner {
    fn instance(request: &Request) -> Result<Self> {
        let id = instances::named(request)?.id;
        Ok(Self { id, outside: None, url: Site::of(request).instance(id), kind: Kind::Instance })
    }

    fn execution(request: &Request) -> Result<Self> {
        let Execution { token: id, parent: outside, .. } = Execution::named(request)?;
        Ok(Self { id, outside, url: Site::of(request).execution(id), kind: Kind::Execution })
    }

    fn task(request: &Request) -> Result<Self> {
        let task = task_search::named(request, Phase::Open)?;
        let outside = tasks::instance_of(&task).map(|_| task.token);
        Ok(Self { id: task.id, outside, url: Site::of(request).task(task.id), kind: Kind::Task })
    }

    fn variables(&self, request: &Request, scope: Scope) -> Result<Variables> {
        Ok(match (scope, self.outside) {
            (Scope::Local, _) => request.engine.local_variables(self.id)?,
            (Scope::Global, Some(outside)) => request.engine.variables(outside)?,
            (Scope::Global, None) => Variables::new(),
        })
    }

    /// Without a scope, a local one hides a global one.
    fn find(&self, request: &Request, name: &str, scope: Option<Scope>) -> Result<(Value, Scope)> {
        for own in [Scope::Local, Scope::Global].into_iter().filter(|own| scope.is_none_or(|scope| scope == *own)) {
            if let Some(value) = self.variables(request, own)?.remove(name) {
                return Ok((value, own));
            }
        }
        Err(Problem::not_found(format_args!("variable `{name}` at {}", self.id)))
    }

    /// Where a change is addressed. A task's holder works through the task, unless it has one of the names itself.
    fn place(&self, request: &Request, scope: Scope, names: &[&str]) -> Result<(Id, Placement)> {
        let Some(outside) = self.outside.filter(|_| scope == Scope::Global) else {
            let refusal = || Problem::invalid(format_args!("{} has no global variables, only local ones", self.id));
            return (scope == Scope::Local).then_some((self.id, Placement::Local)).ok_or_else(refusal);
        };
        let own = self.variables(request, Scope::Local)?;
        let is_direct = self.kind != Kind::Task || names.iter().any(|name| own.contains_key(name));
        Ok((if is_direct { outside } else { self.id }, Placement::Nearest))
    }

    fn set(&self, request: &Request, scope: Scope, variables: &Variables) -> Result<()> {
        let names: Vec<_> = variables.keys().map(Text::as_str).collect();
        Ok(match self.place(request, scope, &names)? {
            (id, Placement::Local) => request.engine.set_local_variables(id, variables.clone()),
            (id, _) => request.engine.set_variables(id, variables.clone()),
        }?)
    }

    /// Flowable names no scope for a single variable of an instance.
    fn show_one(&self, name: &str, value: &Value, scope: Scope) -> Json {
        show(&self.url, name, value, Some(scope).filter(|_| self.kind != Kind::Instance))
    }
}

fn scope_of(request: &Request) -> Result<Option<Scope>> {
    Arguments::of(request)?.get("scope")
}

fn list(request: &Request, owner: &Owner) -> Result<Reply> {
    let scope = scope_of(request)?;
    let local = if scope == Some(Scope::Global) { Variables::new() } else { owner.variables(request, Scope::Local)? };
    let mut global = match (scope, &owner.kind) {
        (Some(Scope::Local), _) => Variables::new(),
        (_, Kind::Task | Kind::Instance) => owner.variables(request, Scope::Global)?,
        (_, Kind::Execution) => request.engine.variables(owner.id)?,
    };
    global.retain(|name, _| !local.contains_key(name));
    Ok(Reply::json(
        &[show_all(&owner.url, &local, Scope::Local), show_all(&owner.url, &global, Scope::Global)].concat(),
    ))
}

fn write(request: &Request, owner: &Owner, mode: Write) -> Result<Reply> {
    let (variables, scope) = if request.is_upload() { uploaded(request)? } else { listed(request)? };
    if mode == Write::Create {
        let present = owner.variables(request, scope)?;
        if let Some(name) = variables.keys().find(|name| present.contains_key(name)) {
            return Err(Problem::conflict(format_args!("{} already has a variable `{name}`", owner.id)));
        }
    }
    owner.set(request, scope, &variables)?;
    let shown = show_all(&owner.url, &variables, scope);
    Ok(if request.is_upload() { Reply::json(&shown.first()) } else { Reply::json(&shown) }.created())
}

fn listed(request: &Request) -> Result<(Variables, Scope)> {
    let list: VariableList = request.json()?;
    let scopes =
        list.iter().map(|variable| Ok(variable.scope()?.unwrap_or(Scope::Local))).collect::<Result<Vec<_>>>()?;
    match required(scopes.first(), "at least one variable")? {
        first if scopes.iter().all(|scope| scope == first) => Ok((list.read()?, *first)),
        _ => Err(Problem::invalid("the variables of one request must all have the same scope")),
    }
}

fn uploaded(request: &Request) -> Result<(Variables, Scope)> {
    let (upload, arguments) = (request.upload()?, Arguments::of(request)?);
    let field = |name| arguments.text(name).map(|in_url| upload.field(name).map(Text::from).or(in_url));
    let (file, name) = (required(upload.files.first(), "a file")?, required(field("name")?, "name")?);
    match field("type")?.as_deref() {
        None | Some("binary") => {}
        Some("serializable") => return Err(Problem::unsupported_media("serialized Java objects are not accepted")),
        Some(_) => return Err(Problem::invalid("an uploaded variable's `type` must be `binary`")),
    }
    let scope = Scope::named(field("scope")?.as_deref())?.unwrap_or(Scope::Local);
    Ok(([(name, Value::from(&file.bytes[..]))].into_iter().collect(), scope))
}

fn clear(request: &Request, owner: &Owner) -> Result<Reply> {
    let own = owner.variables(request, Scope::Local)?;
    request.engine.remove_variables(owner.id, &own.keys().map(Text::as_str).collect::<Vec<_>>(), Placement::Local)?;
    Ok(Reply::empty())
}

fn read(request: &Request, owner: &Owner) -> Result<Reply> {
    let name = request.segment("variable")?;
    let (value, scope) = owner.find(request, &name, scope_of(request)?)?;
    Ok(Reply::json(&owner.show_one(&name, &value, scope)))
}

fn update(request: &Request, owner: &Owner) -> Result<Reply> {
    let (name, (variables, scope)) =
        (request.segment("variable")?, if request.is_upload() { uploaded(request)? } else { single(request)? });
    let value = variables.get(&name).ok_or_else(|| Problem::invalid("the name in the body must be that in the URL"))?;
    owner.find(request, &name, Some(scope))?;
    owner.set(request, scope, &variables)?;
    Ok(Reply::json(&owner.show_one(&name, value, scope)))
}

fn single(request: &Request) -> Result<(Variables, Scope)> {
    let variable: Variable = request.json()?;
    Ok(([variable.entry()?].into_iter().collect(), variable.scope()?.unwrap_or(Scope::Local)))
}

fn remove(request: &Request, owner: &Owner) -> Result<Reply> {
    let (name, scope) = (request.segment("variable")?, scope_of(request)?.unwrap_or(Scope::Local));
    owner.find(request, &name, Some(scope))?;
    let (from, placement) = owner.place(request, scope, &[&name])?;
    request.engine.remove_variables(from, &[&name], placement)?;
    Ok(Reply::empty())
}

fn download(request: &Request, owner: &Owner) -> Result<Reply> {
    let name = request.segment("variable")?;
    bytes_of(&name, Some(&owner.find(request, &name, scope_of(request)?)?.0))
}

/// A host's object is given as the bytes that its host wrote.
pub(super) fn bytes_of(name: &str, value: Option<&Value>) -> Result<Reply> {
    match value {
        Some(Value::Bytes(bytes)) => Ok(Reply::download(name, None, bytes.to_vec())),
        Some(Value::Opaque(object)) => Ok(Reply::download(name, None, object.bytes.clone())),
        _ => Err(Problem::not_found(format_args!("variable `{name}` with binary data"))),
    }
}

fn show(owner_url: &str, name: &str, value: &Value, scope: Option<Scope>) -> Json {
    show_variable(name, value, scope, || Site::below(owner_url, "/variables/{}/data", &[&name]))
}

pub(super) fn show_all(owner_url: &str, variables: &Variables, scope: Scope) -> Vec<Json> {
    variables.iter().map(|(name, value)| show(owner_url, name, value, Some(scope))).collect()
}

/// The own variables of something that has just been listed, and has none if it has ended since.
pub(super) fn live_variables(request: &Request, owner: Id) -> Result<Variables> {
    or_none(request.engine.local_variables(owner))
}

/// The own variables of an instance, or of a task in it, as history keeps them.
pub(super) fn ended_variables(request: &Request, instance: Id, owner: Id) -> Result<Variables> {
    let scope = if owner == instance { VariableScope::Process } else { VariableScope::Task(owner) };
    let all = or_none(request.engine.history(instance))?.variables.into_iter();
    Ok(all.filter(|it| it.instance == instance && it.scope == scope).map(|it| (it.name, it.value)).collect())
}

fn or_none<T: Default>(read: agendum::Result<T>) -> Result<T> {
    match read {
        Err(error) if error.code() == "not-found" => Ok(T::default()),
        Err(agendum::Error::Storage(error)) => {
            Ok(agendum::store::unless_damaged(Err(error)).map_err(agendum::Error::from)?.unwrap_or_default())
        }
        read => Ok(read?),
    }
}
