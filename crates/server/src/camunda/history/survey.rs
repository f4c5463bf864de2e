//! Lists of what is read from journals. The store finds the instances; their records are filtered and sorted here.

use std::cmp::Ordering;

use agendum::{History, Id, Instance, InstanceQuery};
use serde_json::{Value as Json, json};

use super::instances::Instances;
use crate::camunda::filters::by_instance;
use crate::camunda::lists::List;
use crate::camunda::search::{Search, Term};
use crate::camunda::wire::Definitions;
use crate::vendors::root_of;
use crate::web::{Problem, Reply, Request, Result, Route};

/// A test of a record as it is shown.
pub(super) type Check = Box<dyn Fn(&Json) -> bool>;

/// One such list.
pub(super) trait Survey {
    const NAME: &str;
    const REFUSED: &[&str];
    /// Parameters whose ids all lead to their families.
    const LEADS: &[&str];

    /// Nothing, for a parameter that is not about the record itself.
    fn check(term: Term, search: &Search) -> Result<Option<Check>>;
    /// Narrows the instances by what a check of the record implies for them.
    fn imply(instances: InstanceQuery, _: Term) -> Result<InstanceQuery> {
        Ok(instances)
    }
    /// The field that a key sorts by, which is none for the order of events.
    fn sorted_field(key: &str) -> Option<&'static str>;
    fn count(history: &History) -> usize;
    fn show(history: &History, index: usize, search: &Search, definitions: &Definitions) -> Result<Json>;
}

pub(super) fn routes<S: Survey>(path: &'static str, count_path: &'static str) -> Vec<Route> {
    let count = |request: &Request| Ok(Reply::json(&json!({ "count": Found::of::<S>(request)?.records.len() })));
    vec![
        Route::get(path, list::<S>),
        Route::post(path, list::<S>),
        Route::get(count_path, count),
        Route::post(count_path, count),
    ]
}

/// Whether a field has the text that a parameter gives.
pub(super) fn equals(field: &'static str, term: Term) -> Result<Check> {
    let wanted: agendum::Text = term.one()?;
    Ok(Box::new(move |record| record[field] == *wanted))
}

/// Whether it has one of those that a parameter lists.
pub(super) fn among(field: &'static str, term: Term) -> Result<Check> {
    let wanted: Vec<agendum::Text> = term.many()?;
    Ok(Box::new(move |record| wanted.iter().any(|text| record[field] == **text)))
}

/// The record with this id, as its index in its family's history.
pub(super) fn only<S: Survey>(request: &Request, within: Id, id: &str) -> Result<(History, usize, Json)> {
    let (history, search) = (request.engine.history(within)?, Search::of(request, &[])?);
    let definitions = Definitions::new(request);
    for index in 0..S::count(&history) {
        let shown = S::show(&history, index, &search, &definitions)?;
        if shown["id"] == id {
            return Ok((history, index, shown));
        }
    }
    Err(Problem::not_found(format_args!("{} {id}", S::NAME)))
}

/// The fields that say which instance a record is of.
pub(super) fn of_instance<'h>(history: &'h History, id: Id, definitions: &Definitions) -> Result<(&'h Instance, Json)> {
    let instance = history.instances.iter().find(|instance| instance.id == id);
    let instance = instance.ok_or_else(|| Problem::internal(format_args!("the history of {id} lacks the instance")))?;
    let fields = json!({
        "processInstanceId": id,
        "rootProcessInstanceId": root_of(id),
        "processDefinitionId": definitions.id(instance.definition)?,
        "processDefinitionKey": instance.process,
        "tenantId": instance.tenant,
        "removalTime": null,
    });
    Ok((instance, fields))
}

/// An object with the fields of both.
pub(super) fn joined(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// Records are shown again for the page, so that only their places and sort keys are kept meanwhile.
struct Found {
    search: Search,
    histories: Vec<History>,
    /// The sort key, the history, and the index in that.
    records: Vec<(Json, usize, usize)>,
}

impl Found {
    fn of<S: Survey>(request: &Request) -> Result<Self> {
        let (search, definitions) = (Search::of(request, S::REFUSED)?, Definitions::new(request));
        let (mut instances, mut checks) = (Instances::all(), Vec::new());
        for term in search.terms() {
            instances = match S::check(term, &search)? {
                Some(check) => {
                    checks.push(check);
                    S::imply(lead::<S>(instances, term)?, term)?
                }
                None => by_instance(instances, term)?,
            };
        }
        let sorting = search.sorting()?;
        let field = sorting.as_ref().map(|by| S::sorted_field(by.key).ok_or_else(|| by.refusal())).transpose()?;
        let (histories, mut records) = (request.engine.histories(instances)?, Vec::new());
        for (place, history) in histories.iter().enumerate() {
            for index in 0..S::count(history) {
                let shown = S::show(history, index, &search, &definitions)?;
                if checks.iter().all(|check| check(&shown)) {
                    records.push((shown[field.unwrap_or_default()].clone(), place, index));
                }
            }
        }
        records.sort_by(|a, b| compare(&a.0, &b.0));
        if sorting.is_some_and(|sorting| sorting.is_descending) {
            records.reverse();
        }
        Ok(Self { search, histories, records })
    }
}

/// Ids of one family spare the look at all others.
fn lead<S: Survey>(instances: InstanceQuery, term: Term) -> Result<InstanceQuery> {
    let ids = if S::LEADS.contains(&term.name) { term.ids()? } else { Vec::new() };
    Ok(match ids.first() {
        Some(first) if ids.iter().all(|id| id.family == first.family) => instances.family(first.family),
        _ => instances,
    })
}

fn list<S: Survey>(request: &Request) -> Result<Reply> {
    let (Found { search, histories, records }, definitions) = (Found::of::<S>(request)?, Definitions::new(request));
    let page = search.page(|offset, limit| {
        Ok(records.iter().skip(offset.try_into().unwrap_or(usize::MAX)).take(limit as usize).collect())
    })?;
    let shown = page.into_iter().map(|(_, place, index)| S::show(&histories[*place], *index, &search, &definitions));
    Ok(Reply::json(&shown.collect::<Result<Json>>()?))
}

/// Dates are all in UTC, and so sort as text. Null comes last.
fn compare(a: &Json, b: &Json) -> Ordering {
    fn key(value: &Json) -> impl Ord {
        (value.is_null(), value.as_i64(), value.as_str().and_then(|text| text.parse::<Id>().ok()), value.as_str())
    }
    key(a).cmp(&key(b))
}
