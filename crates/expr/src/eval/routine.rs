//! Closures, lambdas and a script's own methods.

use std::{rc::Rc, sync::Arc};

use super::{Item, Machine, scope::Scope};
use crate::{
    Error, Text,
    library::exception,
    syntax::{Declaration, Routine},
};

pub(crate) struct Closure {
    routine: Arc<Routine>,
    scope: Option<Rc<Scope>>,
}

impl Machine<'_> {
    pub(super) fn closure(&mut self, routine: &Arc<Routine>) -> Result<Item, Error> {
        // The closure keeps its scope alive until the run ends.
        self.budget.build_items(2 * self.scope.as_deref().map_or(0, Scope::len))?;
        self.allocate(Closure { routine: routine.clone(), scope: self.scope.clone() }).map(Item::Closure)
    }

    /// How many parameters `closure` has.
    pub fn arity(&self, closure: &Item) -> usize {
        match closure {
            Item::Closure(closure) => self.heap[*closure].routine.parameters.len(),
            _ => 0,
        }
    }

    /// Calls a closure. One with several parameters takes a single map entry or list apart.
    pub fn apply(&mut self, closure: &Item, arguments: &[Item]) -> Result<Item, Error> {
        let Item::Closure(id) = closure else { return Err(closure.is_not("a closure")) };
        let (routine, scope) = (self.heap[*id].routine.clone(), self.heap[*id].scope.clone());
        let wants_parts = routine.parameters.get(1).is_some_and(|second| second.initial.is_none());
        let parts = match arguments {
            [Item::Entry(entry)] if wants_parts => Some(<[Item; 2]>::from(self.heap[*entry].clone()).to_vec()),
            [list @ Item::List(_)] if wants_parts => Some(self.items(list)?),
            _ => None,
        };
        self.enter(&routine, scope, parts.as_deref().unwrap_or(arguments))
    }

    /// Calls the script's method of this name, or else the closure that the name holds.
    pub(super) fn invoke(&mut self, name: &Text, arguments: &[Item]) -> Result<Item, Error> {
        let overloads = self.methods.get(name).map(Vec::as_slice).unwrap_or_default();
        match overloads.iter().find(|method| accepts(&method.parameters, arguments.len())).or(overloads.first()) {
            Some(method) => self.enter(&method.clone(), None, arguments),
            None => self.read(name).and_then(|closure| self.apply(&closure, arguments)),
        }
    }

    fn enter(&mut self, routine: &Routine, scope: Option<Rc<Scope>>, arguments: &[Item]) -> Result<Item, Error> {
        if !accepts(&routine.parameters, arguments.len()) {
            return Err(wrong_count(routine, arguments));
        }
        self.within(scope, |machine| {
            machine.bind(&routine.parameters, arguments)?;
            machine.body(&routine.body)
        })
    }

    fn bind(&mut self, parameters: &[Declaration], arguments: &[Item]) -> Result<(), Error> {
        for (position, parameter) in parameters.iter().enumerate() {
            match arguments.get(position) {
                Some(argument) => self.declare(parameter, argument.clone())?,
                None => self.initialize(parameter)?,
            };
        }
        Ok(())
    }
}

/// A lone parameter may always be left out, as `it` is.
fn accepts(parameters: &[Declaration], count: usize) -> bool {
    let left_out = parameters.get(count..);
    left_out.is_some_and(|left_out| parameters.len() == 1 || left_out.iter().all(|omitted| omitted.initial.is_some()))
}

fn wrong_count(routine: &Routine, arguments: &[Item]) -> Error {
    let (expected, found) = (routine.parameters.len(), arguments.len());
    Error::thrown(exception::MISSING_METHOD, format_args!("expected {expected} arguments, found {found}"))
}
