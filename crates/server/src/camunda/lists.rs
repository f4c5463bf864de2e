//! From the parameters of a list to a query, and from that to a page or a count.

use agendum::{Engine, Page, Query};
use serde_json::{Value as Json, json};

use super::search::{Search, Term};
use super::wire::Definitions;
use crate::web::{Problem, Reply, Request, Result, Route};

/// One of Camunda's lists.
pub(super) trait List {
    type Record;

    /// What one record is called.
    const NAME: &str;
    /// The filters that Camunda has here and we do not.
    const REFUSED: &[&str];

    /// What it holds when nothing narrows it.
    fn all() -> Query<Self::Record>;
    fn filter(query: Query<Self::Record>, term: Term, scope: &Scope) -> Result<Query<Self::Record>>;
    fn sort(query: Query<Self::Record>, key: &str) -> Option<Query<Self::Record>>;
    fn find(query: Query<Self::Record>, scope: &Scope) -> Result<Page<Self::Record>>;
    fn show(record: &Self::Record, definitions: &Definitions) -> Result<Json>;
}

/// What a filter may need besides its own parameter.
pub(super) struct Scope<'r> {
    pub engine: &'r Engine,
    pub search: &'r Search,
}

/// A list and its count, each by the URL's query.
pub(super) fn readable<L: List>(path: &'static str, count_path: &'static str) -> Vec<Route> {
    vec![Route::get(path, list::<L>), Route::get(count_path, count::<L>)]
}

/// The same, and also by a body.
pub(super) fn searchable<L: List>(path: &'static str, count_path: &'static str) -> Vec<Route> {
    let by_body = [Route::post(path, list::<L>), Route::post(count_path, count::<L>)];
    readable::<L>(path, count_path).into_iter().chain(by_body).collect()
}

/// The record of a list that a query singles out.
pub(super) fn only<L: List>(
    request: &Request,
    id: impl std::fmt::Display,
    narrow: impl FnOnce(Query<L::Record>) -> Query<L::Record>,
) -> Result<L::Record> {
    let scope = Scope { engine: &request.engine, search: &Search::among(request, Default::default(), &[]) };
    L::find(narrow(L::all()), &scope)?.items.pop().ok_or_else(|| Problem::not_found(format_args!("{} {id}", L::NAME)))
}

pub(super) fn reply<L: List>(request: &Request, record: &L::Record) -> Result<Reply> {
    Ok(Reply::json(&L::show(record, &Definitions::new(request))?))
}

fn narrowed<L: List>(scope: &Scope) -> Result<Query<L::Record>> {
    scope.search.terms().try_fold(L::all(), |query, term| L::filter(query, term, scope))
}

fn list<L: List>(request: &Request) -> Result<Reply> {
    let scope = Scope { engine: &request.engine, search: &Search::of(request, L::REFUSED)? };
    let mut query = narrowed::<L>(&scope)?;
    if let Some(sorting) = scope.search.sorting()? {
        query = L::sort(query, sorting.key).ok_or_else(|| sorting.refusal())?;
        query = if sorting.is_descending { query.descending() } else { query };
    }
    let page = scope.search.page(|offset, limit| Ok(L::find(query.offset(offset).limit(limit), &scope)?.items))?;
    let definitions = Definitions::new(request);
    Ok(Reply::json(&page.iter().map(|record| L::show(record, &definitions)).collect::<Result<Json>>()?))
}

fn count<L: List>(request: &Request) -> Result<Reply> {
    let scope = Scope { engine: &request.engine, search: &Search::of(request, L::REFUSED)? };
    Ok(Reply::json(&json!({ "count": L::find(narrowed::<L>(&scope)?.limit(0).counted(), &scope)?.total })))
}
