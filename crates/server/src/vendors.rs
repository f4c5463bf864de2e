//! What Flowable's and Camunda's APIs have alike, from their common ancestor.

use agendum::jiff::tz::TimeZone;
use agendum::jiff::{Timestamp, civil};
use agendum::{
    DefinitionId, DefinitionQuery, Ending, Engine, Id, Link, LocalId, Party, ProcessDefinition, Role, Task, Text,
};

use crate::web::{Problem, Result};

/// The endings that the vendors count as an instance's completion.
pub(crate) const COMPLETED: [Ending; 2] = [Ending::Completed, Ending::Terminated];

/// `key:version:number`.
pub(crate) fn definition_id(definition: &ProcessDefinition) -> String {
    format!("{}:{}:{}", definition.key, definition.version, definition.id.0)
}

/// The number alone will do. An id that is malformed is that of no definition.
fn definition_number(id: &str) -> DefinitionId {
    DefinitionId(id.rsplit(':').next().and_then(|number| number.parse().ok()).unwrap_or_default())
}

/// An id from another database may have a number that is in use here, so its key and version must fit too.
pub(crate) fn find_definition(engine: &Engine, id: &str) -> Result<ProcessDefinition> {
    let found = engine.definitions(DefinitionQuery::new().definition(definition_number(id)))?.items.pop();
    let found = found.filter(|found| !id.contains(':') || id == definition_id(found));
    found.ok_or_else(|| Problem::not_found(format_args!("process definition `{id}`")))
}

/// What an id in a filter stands for, even once its deployment is deleted. If nothing, it is 0, which finds nothing.
pub(crate) fn filtered_definition(host: &Engine, id: &str) -> Result<DefinitionId> {
    let number = definition_number(id);
    if !id.contains(':') {
        return Ok(number);
    }
    match host.long_id(number) {
        Ok(own) if own == id => Ok(number),
        Err(error) if error.code() != "not-found" => Err(error.into()),
        _ => Ok(DefinitionId(0)),
    }
}

/// Any form of ISO 8601. In UTC, unless it has an offset.
pub(crate) fn parse_time(text: &str) -> Option<Timestamp> {
    // The `+` of an offset becomes a space in a URL that nobody escaped.
    let text = if text.contains('T') { text.replace(' ', "+") } else { text.into() };
    text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse::<civil::DateTime>().ok()?).ok())
}

pub(crate) fn millis_between(from: impl Into<Option<Timestamp>>, to: Option<Timestamp>) -> Option<i64> {
    from.into().zip(to).map(|(from, to)| to.as_millisecond() - from.as_millisecond())
}

pub(crate) fn root_of(id: Id) -> Id {
    id.family.id(LocalId::ROOT)
}

pub(crate) fn state_of(ending: Option<&Ending>, is_suspended: bool) -> &'static str {
    match ending {
        None if is_suspended => "SUSPENDED",
        None => "ACTIVE",
        Some(ending) if COMPLETED.contains(ending) => "COMPLETED",
        Some(Ending::Cancelled(_)) => "EXTERNALLY_TERMINATED",
        Some(_) => "INTERNALLY_TERMINATED",
    }
}

/// A task's assignee and owner count as links.
pub(crate) fn implied_links(task: &Task) -> impl Iterator<Item = Link> {
    let link =
        |(role, user): (_, &Option<Text>)| Some(Link { role: Role::named(role), party: Party::User(user.clone()?) });
    [("assignee", &task.assignee), ("owner", &task.owner)].into_iter().filter_map(link)
}

pub(crate) fn user_and_group(party: &Party) -> (Option<&Text>, Option<&Text>) {
    match party {
        Party::User(user) => (Some(user), None),
        Party::Group(group) => (None, Some(group)),
    }
}
