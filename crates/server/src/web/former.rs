//! The ids of an imported database, wherever a request of any protocol names something by its id.

use std::collections::BTreeMap;

use agendum::Engine;
use serde_json::value::{RawValue, to_raw_value};

use super::{Problem, Request, Result};

/// Each costs a look-up.
const MAX_IDS: usize = 1000;

#[derive(Clone, Copy)]
enum Kind {
    InFamily,
    Definition,
}

/// A request with each former id replaced.
pub(super) fn translated(request: &Request) -> Result<Request> {
    let (mut new, engine) = (request.clone(), &request.app.engine);
    for (name, text) in &mut new.params {
        *text = translate(engine, if name == "target" { "instance" } else { name }, text)?;
    }
    let list = request.head.uri.path().rsplit('/').find(|part| *part != "count").unwrap_or_default();
    if request.head.uri.query().is_some() {
        let mut query = url::form_urlencoded::Serializer::new(String::new());
        for (name, text) in request.query_pairs() {
            query.append_pair(&name, &translate(engine, meaning(&name, list), &text)?);
        }
        new.translated_query = Some(query.finish());
    }
    if let Ok(body) = serde_json::from_slice::<&RawValue>(&request.body)
        && let Some(body) = in_object(engine, body, Some(list))?
    {
        new.body = body.get().to_owned().into();
    }
    Ok(new)
}

/// A bare `id` is that of whatever is listed.
fn meaning<'n>(name: &'n str, list: &'n str) -> &'n str {
    if matches!(name, "id" | "ids") { list } else { name }
}

/// By the name of a parameter or field, such as `task`, `processInstanceIds` or `executionIdIn`.
fn kind_of(name: &str) -> Option<Kind> {
    let name = name.to_ascii_lowercase();
    let noun = ["withchildren", "notin", "in", "s", "id"]
        .iter()
        .fold(name.as_str(), |name, end| name.strip_suffix(end).unwrap_or(name));
    match noun {
        "token" | "work" | "incident" | "parent" | "parentscope" | "rootscope" => Some(Kind::InFamily),
        _ if ["instance", "task", "execution", "job"].iter().any(|end| noun.ends_with(end)) => Some(Kind::InFamily),
        _ => noun.ends_with("definition").then_some(Kind::Definition),
    }
}

/// The text may be a list with commas. Every protocol takes a definition's bare number.
fn translate(engine: &Engine, name: &str, text: &str) -> Result<String> {
    let Some(kind) = kind_of(name) else { return Ok(text.into()) };
    let one = |old: &str| {
        let new = match kind {
            Kind::InFamily => engine.new_id(old)?.map(|id| id.to_string()),
            Kind::Definition => engine.new_definition_id(old)?.map(|id| id.to_string()),
        };
        Ok(new.unwrap_or_else(|| old.into()))
    };
    check_count(name, text.split(',').count())?;
    Ok(text.split(',').map(one).collect::<Result<Vec<_>>>()?.join(","))
}

/// The object, if anything in it has changed. Only an inner query is looked into, so variables stay as they came.
/// The outermost object comes with the last part of the path.
fn in_object(engine: &Engine, object: &RawValue, list: Option<&str>) -> Result<Option<Box<RawValue>>> {
    let Ok(mut fields) = serde_json::from_str::<BTreeMap<String, Box<RawValue>>>(object.get()) else { return Ok(None) };
    let mut has_changed = false;
    for (name, value) in &mut fields {
        let is_query = list.is_some() && (name.ends_with("Query") || name == "orQueries");
        let name = meaning(name, list.unwrap_or_default());
        let one = |item: &RawValue| match serde_json::from_str::<String>(item.get()) {
            Ok(old) => Some(translate(engine, name, &old)?).filter(|new| *new != old).map(raw).transpose(),
            Err(_) if is_query => in_object(engine, item, None),
            Err(_) => Ok(None),
        };
        let new = match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            _ if !is_query && kind_of(name).is_none() => None,
            Ok(items) => {
                check_count(name, items.len())?;
                let items = items.into_iter().map(|item| Ok(one(item)?.unwrap_or_else(|| item.to_owned())));
                Some(raw(items.collect::<Result<Vec<_>>>()?)?)
            }
            Err(_) => one(value)?,
        };
        if let Some(new) = new {
            (*value, has_changed) = (new, true);
        }
    }
    has_changed.then(|| raw(fields)).transpose()
}

fn raw(value: impl serde::Serialize) -> Result<Box<RawValue>> {
    to_raw_value(&value).map_err(Problem::internal)
}

fn check_count(name: &str, count: usize) -> Result<()> {
    match count {
        0..=MAX_IDS => Ok(()),
        _ => Err(Problem::invalid(format_args!("in an imported database, `{name}` takes {MAX_IDS} ids at most"))),
    }
}
