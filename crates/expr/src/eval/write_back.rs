//! Saving lists, maps and JSON variables that were changed in place.
//!
//! They are saved at the end of the run, and before a call that could read them. Saving after each change
//! would copy a list once for every item appended.

use std::mem;

use super::{Item, Machine};
use crate::{Error, Object, Text, Value};

/// The variable that a container came from or was put in.
#[derive(Clone)]
pub(super) struct Origin {
    owner: Owner,
    /// The value as the context has it.
    stored: Value,
    item: Item,
}

/// Through whom a variable is read and set.
#[derive(Clone, PartialEq)]
pub(super) enum Owner {
    Context,
    Object(Object),
    Local(Object),
}

impl Machine<'_> {
    /// Gives the same item each time, for as long as the variable keeps its value.
    pub(super) fn import_variable(&mut self, owner: Owner, name: &Text, value: Value) -> Result<Item, Error> {
        let mut origins = self.origins.get(name).into_iter().flatten();
        if let Some(origin) =
            origins.find(|origin| origin.stored.is_shared_with(&value) || origin.is_copy(&owner, &value))
        {
            return Ok(origin.item.clone());
        }
        let item = self.import(value.clone())?;
        self.track(owner, name, value, &item);
        Ok(item)
    }

    pub(super) fn track(&mut self, owner: Owner, name: &Text, stored: Value, item: &Item) {
        if matches!(item, Item::List(_) | Item::Map(_) | Item::Set(_)) {
            let origins = self.origins.entry(name.clone()).or_default();
            origins.retain(|origin| origin.owner != owner);
            origins.push(Origin { owner, stored, item: item.clone() });
        }
    }

    /// The variable is being replaced, so changes to its old value no longer matter.
    pub(super) fn forget(&mut self, name: &str) {
        if let Some(origins) = self.origins.get_mut(name) {
            origins.clear();
        }
    }

    pub(super) fn write_back(&mut self) -> Result<(), Error> {
        if self.heap.changed {
            self.budget.spend(self.origins.len())?;
            for name in self.origins.keys().cloned().collect::<Vec<_>>() {
                self.write_back_variable(&name)?;
            }
            self.heap.changed = false;
        }
        Ok(())
    }

    pub(super) fn write_back_variable(&mut self, name: &Text) -> Result<(), Error> {
        let Some(mut origins) = self.origins.get_mut(name).map(mem::take) else { return Ok(()) };
        for origin in &mut origins {
            let value = self.export(&origin.item)?;
            // A handler may have replaced the variable meanwhile, and its value stands.
            if !is_same(&value, &origin.stored) && is_same(&self.fetch(&origin.owner, name)?, &origin.stored) {
                self.save(&origin.owner, name, value.clone())?;
                origin.stored = value;
            }
        }
        self.origins.insert(name.clone(), origins);
        Ok(())
    }

    fn fetch(&mut self, owner: &Owner, name: &Text) -> Result<Value, Error> {
        match owner {
            Owner::Context => self.context.variable(name).map(Option::unwrap_or_default),
            Owner::Object(object) => self.context.call(object, "getVariable", &[name.into()]),
            Owner::Local(object) => self.context.call(object, "getVariableLocal", &[name.into()]),
        }
    }

    fn save(&mut self, owner: &Owner, name: &Text, value: Value) -> Result<(), Error> {
        match owner {
            Owner::Context => self.context.set_variable(name, value),
            Owner::Object(object) => self.context.call(object, "setVariable", &[name.into(), value]).map(drop),
            Owner::Local(object) => self.context.call(object, "setVariableLocal", &[name.into(), value]).map(drop),
        }
    }
}

impl Origin {
    /// A context may decode a large variable afresh each time it is read.
    fn is_copy(&self, owner: &Owner, value: &Value) -> bool {
        self.owner == *owner && self.stored == *value
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    a.is_shared_with(b) || a == b
}
