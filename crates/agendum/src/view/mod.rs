//! Field permissions on reads: what of a family's variables the acting user sees. Every read passes through a [`View`].

mod context;
mod parts;
mod quotes;
mod records;
mod sight;

use std::sync::Arc;

use agendum_core::{FamilyId, LocalId};
use agendum_store::{InFamily, Page, Query};
use foldhash::HashMap;

pub(crate) use self::context::Veiled;
use self::parts::Parts;
pub(crate) use self::sight::{Sight, access_at, form_of, variables_of};
use crate::catalogue::Compiled;
use crate::{Engine, Id, InstanceQuery, Phase, Result, Right, Store, TaskQuery, Text};

/// One user's view of one family.
pub(crate) enum View {
    /// The same for all of it.
    Even(Sight),
    ByInstance {
        user: Text,
        sights: HashMap<LocalId, Sight>,
        /// The instance of each token and task.
        homes: HashMap<LocalId, LocalId>,
    },
}

impl View {
    /// What is seen of the variables at an instance, a token or a task.
    pub fn at(&self, owner: LocalId) -> &Sight {
        match self {
            Self::Even(sight) => sight,
            Self::ByInstance { sights, homes, .. } => {
                homes.get(&owner).and_then(|instance| sights.get(instance)).unwrap_or(&Sight::Nothing)
            }
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Even(Sight::All))
    }
}

impl Engine {
    pub(crate) fn view(&self, family: FamilyId) -> Result<View> {
        let Some(user) = self.restricted_user() else { return Ok(View::Even(Sight::All)) };
        let instances = self.runtime.store.instances(&InstanceQuery::new().phase(Phase::Any).family(family))?;
        let compiled = instances.iter().map(|instance| self.runtime.compiled(instance.definition));
        let compiled: Vec<Arc<Compiled>> = compiled.collect::<Result<_>>()?;
        if !compiled.is_empty() && compiled.iter().all(|one| !one.has_field_permissions) {
            return Ok(View::Even(Sight::All));
        }
        let parts = self.parts(user, family)?;
        if parts.is_starter || self.staff().is_administrator(user)? {
            return Ok(View::Even(Sight::All));
        }
        if parts.is_stranger() {
            return Ok(View::Even(Sight::Nothing));
        }
        let mut models = HashMap::default();
        for &definition in parts.definitions.values() {
            models.insert(definition, self.runtime.compiled(definition)?.definition.clone());
        }
        let reader = Sight::Reader(models.values().cloned().collect());
        let sights = parts.definitions.iter().map(|(&instance, definition)| match parts.seats.get(&instance) {
            Some(nodes) => (instance, Sight::Seated(models[definition].clone(), nodes.iter().copied().collect())),
            None => (instance, reader.clone()),
        });
        Ok(View::ByInstance { user: user.clone(), sights: sights.collect(), homes: parts.homes })
    }

    /// Whether the acting user started a family, has a copy of it, or holds, held or may take one of its tasks.
    pub(crate) fn has_part_in(&self, family: FamilyId) -> Result<bool> {
        Ok(!self.parts(self.acting_user()?, family)?.is_stranger())
    }

    /// The acting user, unless that is the host or an account that sees all.
    pub(crate) fn restricted_user(&self) -> Option<&Text> {
        self.actor.as_ref().filter(|_| self.permit().is_none_or(|permit| !permit.has(Right::Drive)))
    }

    fn parts(&self, user: &Text, family: FamilyId) -> Result<Parts> {
        let mut parts = Parts::of(user, &self.runtime.store.journal(family, 0)?);
        if !parts.is_starter && self.may(Right::Participate) {
            self.to_do(TaskQuery::new().family(family))?.iter().for_each(|task| parts.may_take(task.id.local));
        }
        Ok(parts)
    }

    /// Runs a query within the caller's tenant, as if the variables and the text that the user cannot see were not there.
    pub(crate) fn search<R: Clone + InFamily>(
        &self,
        right: Right,
        query: Query<R>,
        fetch: impl Fn(&(dyn Store + 'static), &Query<R>) -> Result<Page<R>, crate::StorageError>,
        instance_of: impl Fn(&R) -> Id,
    ) -> Result<Page<R>> {
        self.require(right)?;
        let query = &self.confined(query, Query::<R>::tenant);
        let store = self.runtime.store_of(query.only_family())?;
        let fetch = |query: &Query<R>| fetch(&*store, query);
        let is_worker = right == Right::Work && self.permit().is_some();
        let (names, reads_quotes) = match self.restricted_user() {
            Some(_) => (query.variable_names(), !is_worker && query.reads_reasons_or_errors()),
            None => (Vec::new(), false),
        };
        if names.is_empty() && !reads_quotes {
            return Ok(fetch(query)?);
        }
        let mut views = Views::new(self);
        query.sift(
            |query| Ok(fetch(query)?),
            |record| {
                let instance = instance_of(record);
                let view = views.of(instance.family)?;
                if reads_quotes && !view.shows_reasons() {
                    return Ok(false);
                }
                let sight = view.at(instance.local);
                // A filter without a name tests the hidden ones too.
                Ok(names
                    .iter()
                    .all(|name| if name.is_empty() { matches!(sight, Sight::All) } else { sight.shows(name) }))
            },
        )
    }
}

/// The views of one read that spans families.
pub(crate) struct Views<'e> {
    engine: &'e Engine,
    known: HashMap<FamilyId, View>,
}

impl<'e> Views<'e> {
    pub fn new(engine: &'e Engine) -> Self {
        Self { engine, known: HashMap::default() }
    }

    pub fn of(&mut self, family: FamilyId) -> Result<&View> {
        if !self.known.contains_key(&family) {
            let view = crate::error::unless_damaged(self.engine.view(family))?;
            self.known.insert(family, view.unwrap_or(View::Even(Sight::Nothing)));
        }
        Ok(&self.known[&family])
    }
}
