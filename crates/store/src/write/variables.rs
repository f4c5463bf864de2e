//! The rows by which the variables of instances and tasks are searched. They outlive their owners as history.

use std::collections::BTreeMap;

use agendum_core::{Event, Held, LocalId};
use agendum_model::HistoryLevel;

use super::rows::Rows;
use crate::limits::require_short;
use crate::sql::params;
use crate::{Result, Searchable};

macro_rules! insert {
    () => {
        "INSERT INTO variables (family, owner, name, class, number, text, indexed_name)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, CASE WHEN ?3 IN (SELECT name FROM indexed_variables) THEN ?3 END)"
    };
}

const PUT: &str = concat!(
    insert!(),
    " ON CONFLICT (family, owner, name)
    DO UPDATE SET class = excluded.class, number = excluded.number, text = excluded.text"
);

const DELETE: &str = "DELETE FROM variables WHERE family = ?1 AND owner = ?2 AND name = ?3";

impl Rows<'_> {
    pub(super) fn push_variables(&mut self) -> Result<()> {
        let mut latest = BTreeMap::new();
        for event in &self.changes.entry.events {
            let (owner, name, value) = match event {
                Event::VariableSet { owner, name, value } => (*owner, name, Some(value)),
                Event::VariableRemoved { owner, name } => (*owner, name, None),
                _ => continue,
            };
            if self.is_searchable(owner) {
                latest.insert((owner, name), value);
            }
        }
        for ((owner, name), _) in self.tables.variables.removed() {
            if let Some(instance) = self.instance_of_ended(*owner)
                && !self.keeps(instance, HistoryLevel::Activity)?
            {
                latest.insert((*owner, name), None);
            }
        }
        for ((owner, name), held) in latest {
            require_short("a variable's name", Some(name))?;
            let key = params![self.family, owner, name];
            // A plain insert costs half.
            let put = if self.tables.variables.is_new(&(owner, name.clone())) { insert!() } else { PUT };
            match held.map(searchable) {
                Some(value) => self.statements.push(put, key.into_iter().chain(value.params())),
                None => self.statements.push(DELETE, key),
            }
        }
        Ok(())
    }

    fn is_searchable(&self, owner: LocalId) -> bool {
        self.tables.instances.contains(&owner)
            || self.tables.tasks.contains(&owner)
            || self.instance_of_ended(owner).is_some()
    }
}

fn searchable(held: &Held) -> Searchable {
    match held {
        Held::Here(value) => Searchable::of(value),
        Held::Apart(_) => Searchable::opaque(),
    }
}
