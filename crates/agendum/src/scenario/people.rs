//! Expectations about approvals, and about what each person sees of them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::Difference;
use super::expect::{exactly, in_any_order, in_order};
use super::observe::final_variables;
use crate::approval::OperationKind;
use crate::{CopyQuery, Engine, Id, InstanceQuery, Page, Phase, Result, Task, TaskQuery, Text, TimelineEntry};

/// What is expected of one user's lists, offers and sight.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct ExpectedUser {
    to_do: Option<Vec<Text>>,
    done: Option<Vec<Text>>,
    started: Option<Vec<Text>>,
    copied: Option<Vec<Text>>,
    unread: Option<Vec<Text>>,
    offers: Option<BTreeSet<OperationKind>>,
    targets: Option<BTreeSet<Text>>,
    sees: Option<Vec<Text>>,
}

/// An entry of the timeline. Only the fields given are checked.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExpectedEntry {
    what: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Text>,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    on_behalf_of: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    people: Option<Vec<Text>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    targets: Option<Vec<Text>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    manner: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attachments: Option<Vec<Text>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    superseded: Option<bool>,
}

pub(super) fn timeline(engine: &Engine, first: Option<Id>, expected: &[ExpectedEntry]) -> Result<Option<Difference>> {
    let entries = first.map(|first| engine.timeline(first)).transpose()?.unwrap_or_default();
    Ok(in_order("timeline", expected, entries.iter().map(as_written).collect()))
}

fn as_written(entry: &TimelineEntry) -> Json {
    let attachments: Vec<_> = entry.attachments.iter().map(|file| &file.name).collect();
    json!({
        "what": entry.what.name(), "node": entry.node, "by": entry.by, "for": entry.on_behalf_of, "rule": entry.rule,
        "comment": entry.comment, "people": entry.people, "targets": entry.targets, "manner": entry.manner,
        "attachments": attachments, "superseded": entry.superseded,
    })
}

pub(super) fn users(
    engine: &Engine,
    first: Option<Id>,
    users: &BTreeMap<Text, ExpectedUser>,
) -> Result<Vec<Difference>> {
    let mut differences = Vec::new();
    for (user, expected) in users {
        let (engine, key) = (engine.as_user(user), |key: &str| format!("users.{user}.{key}"));
        let nodes = |tasks: Page<Task>| tasks.into_iter().map(|task| task.node).collect::<Vec<_>>();
        let copies = |query| -> Result<Vec<_>> {
            Ok(engine.copied_to_me(query)?.into_iter().map(|copy| copy.instance.process).collect())
        };
        let started = engine.started_by_me(InstanceQuery::new().phase(Phase::Any))?;
        let started: Vec<_> = started.into_iter().map(|instance| instance.process).collect();
        let offers = first.map(|first| engine.offers(first)).transpose()?.unwrap_or_default();
        let found = [
            in_any_order(&key("toDo"), &expected.to_do, &nodes(engine.to_do(TaskQuery::new())?)),
            in_any_order(&key("done"), &expected.done, &nodes(engine.done(TaskQuery::new())?)),
            in_any_order(&key("started"), &expected.started, &started),
            in_any_order(&key("copied"), &expected.copied, &copies(CopyQuery::new())?),
            in_any_order(&key("unread"), &expected.unread, &copies(CopyQuery::new().unread())?),
            exactly(&key("offers"), &expected.offers, &offers.iter().map(|offer| offer.operation).collect()),
            exactly(&key("targets"), &expected.targets, &offers.into_iter().flat_map(|offer| offer.targets).collect()),
            in_any_order(&key("sees"), &expected.sees, &seen_names(&engine, first)?),
        ];
        differences.extend(found.into_iter().flatten());
    }
    Ok(differences)
}

fn seen_names(engine: &Engine, first: Option<Id>) -> Result<Vec<Text>> {
    let variables = first.map(|first| final_variables(engine, first)).transpose()?.unwrap_or_default();
    Ok(variables.keys().cloned().collect())
}
