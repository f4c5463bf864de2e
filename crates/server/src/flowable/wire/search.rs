//! From a request's filters to a query.

use agendum::store::{Comparable, InFamily, Reaches};
use agendum::{DefinitionId, Field, Is, Query, Test, Text};

use super::{Argument, Arguments, ValueFilter};
use crate::web::{Like, Problem, Result};

/// The most filters on variables in one list of them.
const MAX_VALUE_FILTERS: usize = 50;

/// Each method applies a filter if the request gives it. A filter may have several names, with spaces between them.
#[must_use]
pub(in crate::flowable) struct Search<'a, Q> {
    arguments: &'a Arguments,
    query: Result<Q>,
}

impl<'a, Q> Search<'a, Q> {
    pub fn new(arguments: &'a Arguments, query: Q) -> Self {
        Self { arguments, query: Ok(query) }
    }

    pub fn finish(self) -> Result<Q> {
        self.query
    }

    pub fn try_with<T: Argument>(self, names: &str, apply: impl FnOnce(Q, T) -> Result<Q>) -> Self {
        let narrow = |query| match self.arguments.get(names)? {
            Some(value) => apply(query, value),
            None => Ok(query),
        };
        Self { query: self.query.and_then(narrow), arguments: self.arguments }
    }

    pub fn with<T: Argument>(self, names: &str, apply: impl FnOnce(Q, T) -> Q) -> Self {
        self.try_with(names, |query, value| Ok(apply(query, value)))
    }

    pub fn definition(self, names: &str, apply: impl FnOnce(Q, DefinitionId) -> Q) -> Self {
        let arguments = self.arguments;
        self.try_with(names, |query, id: Text| Ok(apply(query, arguments.definition(&id)?)))
    }

    /// One that does nothing when it is false.
    pub fn flag(self, names: &str, apply: impl FnOnce(Q) -> Q) -> Self {
        self.either(names, apply, |query| query)
    }

    pub fn either(self, names: &str, if_true: impl FnOnce(Q) -> Q, if_false: impl FnOnce(Q) -> Q) -> Self {
        self.with(names, |query, truth| if truth { if_true(query) } else { if_false(query) })
    }

    /// See [`Arguments::refuse`].
    pub fn refuse(self, names: &str) -> Self {
        Self { query: self.arguments.refuse(names).and(self.query), arguments: self.arguments }
    }

    fn each_value_filter(self, names: &str, apply: impl Fn(Q, Text, Is) -> Q) -> Self {
        self.try_with(names, |query, filters: Vec<ValueFilter>| match filters.len() {
            ..=MAX_VALUE_FILTERS => Ok(filters.into_iter().fold(query, |query, it| apply(query, it.name, it.test))),
            _ => Err(Problem::invalid(format_args!("`{names}` may hold {MAX_VALUE_FILTERS} filters"))),
        })
    }
}

/// For a list that is in memory.
impl<T> Search<'_, Vec<T>> {
    pub fn keep<A: Argument>(self, names: &str, is_kept: impl Fn(&T, &A) -> bool) -> Self {
        self.with(names, |all, wanted| all.into_iter().filter(|it| is_kept(it, &wanted)).collect())
    }

    /// With the form that ends in `Like`.
    pub fn keep_text(self, name: &str, part: fn(&T) -> Option<&Text>) -> Self {
        let fits = |it: &T, pattern: &Like| part(it).is_some_and(|text| pattern.fits(text));
        self.keep(name, |it, text| part(it) == Some(text)).keep(&format!("{name}Like"), fits)
    }
}

impl<R> Search<'_, Query<R>> {
    pub fn test<O, T: Comparable, A: Argument>(self, names: &str, field: Field<O, T>, test: fn(A) -> Test<T>) -> Self
    where
        R: Reaches<O>,
    {
        self.with(names, |query, value| query.filter(field, test(value)))
    }

    pub fn definitions<O>(self, names: &str, field: Field<O, DefinitionId>) -> Self
    where
        R: Reaches<O>,
    {
        let arguments = self.arguments;
        self.try_with(names, |query, ids: Vec<Text>| {
            Ok(query.filter(field, Test::In(ids.iter().map(|id| arguments.definition(id)).collect::<Result<_>>()?)))
        })
    }

    pub fn unset<O, T: Comparable>(self, names: &str, field: Field<O, T>) -> Self
    where
        R: Reaches<O>,
    {
        self.flag(names, |query| query.filter(field, Test::Unset))
    }

    /// With the forms that end in `Like` and `LikeIgnoreCase`.
    pub fn text<O>(self, names: &str, field: Field<O, Text>) -> Self
    where
        R: Reaches<O>,
    {
        let ending_in = |suffix: &str| names.replace(' ', &format!("{suffix} ")) + suffix;
        self.test(names, field, Test::Equal).test(&ending_in("Like"), field, Test::Like).test(
            &ending_in("LikeIgnoreCase"),
            field,
            Test::LikeIgnoringCase,
        )
    }

    pub fn tenant<O>(self, field: Field<O, Text>) -> Self
    where
        R: Reaches<O>,
    {
        self.text("tenantId", field)
            .test("tenantIdIn", field, Test::In)
            .flag("withoutTenantId", |query| query.filter(field, Test::Equal(Text::default())))
    }
}

impl<R: InFamily> Search<'_, Query<R>> {
    pub fn process_variables(self, names: &str) -> Self {
        self.each_value_filter(names, Query::variable)
    }
}

impl Search<'_, agendum::TaskQuery> {
    pub fn task_variables(self, names: &str) -> Self {
        self.each_value_filter(names, Query::local_variable)
    }
}
