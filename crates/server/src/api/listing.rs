//! Pages, and the filters that all lists of instances' records have.

use agendum::{Cursor, Is, Page, Phase, Query, StorageError, Text, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shapes::Given;
use crate::web::{MAX_PAGE, Problem, Result};

const USUAL_PAGE: u32 = 50;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Paging {
    /// The most items on the page: 50 by default, and never more than 10,000.
    limit: Option<u32>,
    /// The `next` of the page before, which had the same filters and order.
    pub after: Option<String>,
    /// Reverses the order, which is oldest first unless it is sorted otherwise.
    descending: Option<bool>,
    /// Also counts the items on all pages, which takes time in proportion to their number.
    total: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{R}List")]
pub(super) struct Listing<R> {
    pub items: Vec<R>,
    /// Gives the following page as `after`. Null on the last.
    pub next: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
}

impl Paging {
    pub const NAMES: [&str; 4] = ["limit", "after", "descending", "total"];

    pub fn limit(&self) -> u32 {
        self.limit.unwrap_or(USUAL_PAGE).min(MAX_PAGE as u32)
    }

    pub fn run<R>(self, query: Query<R>, run: impl FnOnce(Query<R>) -> agendum::Result<Page<R>>) -> Result<Listing<R>> {
        let (limit, after) = (self.limit() as usize, self.after.as_deref().map(str::parse::<Cursor>).transpose()?);
        let query = query.when(self.descending, Query::descending).when(self.total, Query::counted);
        // One more shows whether another page follows.
        let Page { mut items, total, cursors } = run(query.after(after).limit(limit as u64 + 1))?;
        let next = cursors.get(..limit).filter(|_| items.len() > limit).and_then(<[_]>::last);
        items.truncate(limit);
        Ok(Listing { items, next: next.map(Cursor::to_string), total })
    }

    /// For records that are read by their numbers, in one order and with no total.
    pub fn numbered<R>(
        self,
        read: impl FnOnce(Option<u64>, usize) -> agendum::Result<Vec<R>>,
        number: impl Fn(&R) -> u64,
    ) -> Result<Listing<R>> {
        if self.descending == Some(true) || self.total == Some(true) {
            return Err(Problem::invalid("this list has one order and no total"));
        }
        let after = self.after.as_deref().map(str::parse).transpose().map_err(|_| StorageError::ForeignCursor)?;
        let mut items = read(after, self.limit() as usize + 1)?;
        let has_more = !items.split_off(items.len().min(self.limit() as usize)).is_empty();
        Ok(Listing { next: items.last().filter(|_| has_more).map(|last| number(last).to_string()), items, total: None })
    }

    /// For records that are in memory, in the order of their keys.
    pub fn cut<R>(self, mut all: Vec<R>, key: impl Fn(&R) -> &str) -> Listing<R> {
        let (total, is_reversed) =
            (self.total.and_then(|is_wanted| is_wanted.then_some(all.len() as u64)), self.descending == Some(true));
        let order = |left: &str, right: &str| if is_reversed { right.cmp(left) } else { left.cmp(right) };
        all.retain(|record| self.after.as_deref().is_none_or(|after| order(key(record), after).is_gt()));
        all.sort_by(|left, right| order(key(left), key(right)));
        let has_more = !all.split_off(all.len().min(self.limit() as usize)).is_empty();
        Listing { next: all.last().filter(|_| has_more).map(|last| key(last).into()), items: all, total }
    }
}

impl<R> Listing<R> {
    pub fn map<T>(self, change: impl FnMut(R) -> T) -> Listing<T> {
        Listing { items: self.items.into_iter().map(change).collect(), next: self.next, total: self.total }
    }
}

impl<R> From<Vec<R>> for Listing<R> {
    fn from(items: Vec<R>) -> Self {
        Self { items, next: None, total: None }
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub(super) enum State {
    Open,
    Ended,
    Any,
}

impl From<State> for Phase {
    fn from(state: State) -> Self {
        match state {
            State::Open => Self::Open,
            State::Ended => Self::Ended,
            State::Any => Self::Any,
        }
    }
}

/// Declares a filter that also has the fields which any record of an instance can be searched by, and its `shared`.
macro_rules! family_filter {
    ($record:ty, struct $name:ident { $($fields:tt)* }) => {
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            /// Only those with these ids.
            #[serde(default)]
            id: Vec<agendum::Id>,
            /// Of this instance, and of those that it called.
            instance: Option<agendum::Id>,
            /// Of any version of the process with this key.
            process: Option<agendum::Text>,
            /// Of one version.
            definition: Option<agendum::DefinitionId>,
            business_key: Option<agendum::Text>,
            /// `%` stands for any text, and `_` for any character.
            business_key_like: Option<agendum::Text>,
            tenant: Option<agendum::Text>,
            /// True for those of suspended instances, false for the others.
            suspended: Option<bool>,
            /// A test of a process variable, such as `amount>=100`, with `=`, `!=`, `<`, `<=`, `>`, `>=`, or `~` for a
            /// pattern. The value is JSON, or else text.
            #[serde(default)]
            variable: Vec<String>,
            $($fields)*
        }

        impl $name {
            fn shared(&self) -> $crate::web::Result<agendum::Query<$record>> {
                type Query = agendum::Query<$record>;
                use $crate::api::shapes::Given;
                let query = Query::new()
                    .when(Some(!self.id.is_empty()), |query| query.ids(&self.id))
                    .given(self.instance, Query::below)
                    .given(self.process.as_ref(), Query::process)
                    .given(self.definition, Query::definition)
                    .given(self.business_key.as_ref(), Query::business_key)
                    .given(self.business_key_like.as_ref(), Query::business_key_like)
                    .given(self.tenant.as_ref(), Query::tenant)
                    .either(self.suspended, Query::suspended, Query::active);
                let tests = $crate::api::listing::variable_tests(&self.variable)?;
                Ok(tests.into_iter().fold(query, |query, (name, test)| query.variable(name, test)))
            }
        }
    };
}
pub(super) use family_filter;

type Comparison = fn(Value) -> Is;

const MAX_TESTS: usize = 20;

pub(super) fn variable_tests(written: &[String]) -> Result<Vec<(Text, Is)>> {
    if written.len() > MAX_TESTS {
        return Err(Problem::invalid(format_args!("a list can test {MAX_TESTS} variables")));
    }
    let read = |test: &String| {
        let malformed = || Problem::invalid(format_args!("`{test}` is no test of a variable, such as `amount>=100`"));
        let (name, rest) =
            test.split_at(test.find(['=', '!', '<', '>', '~']).filter(|&at| at > 0).ok_or_else(malformed)?);
        if let Some(pattern) = rest.strip_prefix('~') {
            return Ok((name.into(), Is::Like(pattern.into())));
        }
        let signs: [(&str, Comparison); 6] = [
            ("=", Is::Equal),
            ("!=", Is::NotEqual),
            ("<=", Is::AtMost),
            (">=", Is::AtLeast),
            ("<", Is::Less),
            (">", Is::Greater),
        ];
        let (text, is) =
            signs.iter().find_map(|(sign, is)| Some((rest.strip_prefix(sign)?, is))).ok_or_else(malformed)?;
        Ok((name.into(), is(Value::as_typed(text).map_err(Problem::invalid)?)))
    };
    written.iter().map(read).collect()
}
