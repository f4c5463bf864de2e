//! Scenarios that begin with what a database already holds.

use std::path::Path;

use agendum_store::InFamily;
use tempfile::TempDir;

use super::Problem;
use super::act::missing;
use crate::{Engine, FamilyId, Id, InstanceQuery, Phase, Query, Result};

/// A copy of a SQLite database, which lasts as long as this does.
pub(super) struct Duplicate(TempDir);

impl Duplicate {
    pub fn of(original: &Path) -> Result<Self, Problem> {
        let failed =
            |error: &dyn std::error::Error| Problem::invalid(format_args!("cannot copy the database: {error}"));
        let duplicate = Self(TempDir::new().map_err(|error| failed(&error))?);
        agendum_sqlite::back_up(original, duplicate.path().as_ref()).map_err(|error| failed(&error))?;
        Ok(duplicate)
    }

    pub fn path(&self) -> String {
        self.0.path().join("rehearsal.db").to_string_lossy().into_owned()
    }
}

/// What a scenario sees and acts on: one family, or by default everything.
#[derive(Clone, Copy, Default)]
pub(super) struct Focus(Option<FamilyId>);

impl Focus {
    pub fn on(engine: &Engine, instance: &str) -> Result<Self> {
        let absent = || missing(format_args!("instance `{instance}`"));
        let id: Id = engine.new_id(instance)?.or(instance.parse().ok()).ok_or_else(absent)?;
        let found = engine.instances(InstanceQuery::new().id(id).phase(Phase::Any))?;
        found.first().map(|_| Self(Some(id.family))).ok_or_else(absent)
    }

    pub fn narrow<R: InFamily>(self, query: Query<R>) -> Query<R> {
        self.0.into_iter().fold(query, Query::family)
    }

    pub fn includes(self, family: FamilyId) -> bool {
        self.0.is_none_or(|own| own == family)
    }

    pub fn is_narrow(self) -> bool {
        self.0.is_some()
    }
}
