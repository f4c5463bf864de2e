//! The history of variables.

use std::collections::HashMap;

use agendum_core::{Held, LocalId};
use agendum_expr::{Text, Value};
use agendum_model::HistoryLevel;

use super::fold::Fold;
use super::{Variable, VariableScope, VariableWrite};
use crate::Result;

/// Each variable's latest value. A large one is loaded only once it is known to be the last.
#[derive(Default)]
pub(super) struct Latest {
    /// In the order in which they were made; a removed one leaves a gap.
    all: Vec<Option<(Variable, Held)>>,
    places: HashMap<(LocalId, Text), usize>,
}

impl Latest {
    /// Keeps these as they are. If their owner sets the same names again, those are new variables.
    pub fn retire<'a>(&mut self, owner: LocalId, locals: impl Iterator<Item = (&'a Text, &'a Held)>) {
        for (name, _) in locals {
            self.places.remove(&(owner, name.clone()));
        }
    }

    fn set(&mut self, owner: LocalId, variable: Variable, held: Held) {
        let place = *self.places.entry((owner, variable.name.clone())).or_insert(self.all.len());
        match self.all.get_mut(place) {
            Some(Some((known, value))) => (known.updated, *value) = (variable.updated, held),
            _ => self.all.push(Some((variable, held))),
        }
    }

    fn remove(&mut self, owner: LocalId, name: Text) {
        if let Some(place) = self.places.remove(&(owner, name)) {
            self.all[place] = None;
        }
    }
}

impl Fold<'_> {
    /// Without a value, the variable is removed.
    pub fn write_variable(&mut self, owner: LocalId, name: &Text, held: Option<&Held>) -> Result<()> {
        let (instance, task) = self.place(owner)?;
        if !self.keeps(instance.local, HistoryLevel::Activity) {
            return Ok(());
        }
        let run = self.run(instance.local)?;
        let scope = match task {
            Some(task) => VariableScope::Task(task),
            None if owner == instance.local => VariableScope::Process,
            None => {
                let node = run.model.node(self.token(owner)?.node)?.id.clone();
                VariableScope::Local { token: self.id(owner), node }
            }
        };
        let (name, at) = (name.clone(), self.now);
        if run.model.level >= HistoryLevel::Full {
            let (value, visit) = (held.map(|held| self.value(held)).transpose()?, run.latest_visit);
            let (scope, name, by) = (scope.clone(), name.clone(), self.actor.clone());
            self.history.variable_writes.push(VariableWrite { instance, scope, name, value, visit, at, by });
        }
        match held {
            Some(held) => {
                let variable = Variable { instance, scope, name, value: Value::Null, created: at, updated: at };
                self.variables.set(owner, variable, held.clone());
            }
            None => self.variables.remove(owner, name),
        }
        Ok(())
    }

    pub fn finish_variables(&mut self) -> Result<()> {
        for (variable, held) in std::mem::take(&mut self.variables.all).into_iter().flatten() {
            let value = self.value(&held)?;
            self.history.variables.push(Variable { value, ..variable });
        }
        Ok(())
    }

    pub fn value(&self, held: &Held) -> Result<Value> {
        match held {
            Held::Here(value) => Ok(value.clone()),
            Held::Apart(id) => (self.large_value)(*id),
        }
    }
}
