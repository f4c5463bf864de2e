//! Local variables, and names assigned without a declaration.

use std::{cell::RefCell, rc::Rc};

use super::{Item, Machine, Table};
use crate::{Error, Text, library::Class, syntax::Declaration};

/// The locals of one block. A closure keeps the scope it was made in.
pub(super) struct Scope {
    locals: RefCell<Table<Local>>,
    parent: Option<Rc<Scope>>,
}

struct Local {
    item: Item,
    class: Option<&'static Class>,
}

impl Scope {
    pub fn len(&self) -> usize {
        self.locals.borrow().len()
    }
}

impl Machine<'_> {
    /// Does `work` in a new scope inside `parent`.
    pub(super) fn within<T>(&mut self, parent: Option<Rc<Scope>>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.replace(Rc::new(Scope { locals: RefCell::default(), parent }));
        let result = work(self);
        self.scope = outer;
        result
    }

    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(self.scope.clone(), work)
    }

    pub(super) fn declare(&mut self, declaration: &Declaration, item: Item) -> Result<Item, Error> {
        let item = self.conform(item, declaration.class)?;
        self.define(&declaration.name, item.clone(), declaration.class);
        Ok(item)
    }

    pub(super) fn define(&mut self, name: &Text, item: Item, class: Option<&'static Class>) {
        if let Some(scope) = &self.scope {
            scope.locals.borrow_mut().insert(name.clone(), Local { item, class });
        }
    }

    pub(super) fn read(&mut self, name: &Text) -> Result<Item, Error> {
        let own = self.with_local(name, |local| local.item.clone()).or_else(|| self.assigned.get(name).cloned());
        own.map_or_else(|| self.read_from_context(name), Ok)
    }

    pub(super) fn is_defined(&mut self, name: &Text) -> Result<bool, Error> {
        match self.read(name) {
            Err(Error::UnknownName(_)) => Ok(false),
            found => found.map(|_| true),
        }
    }

    /// Counts the locals of the current scope among the names that were assigned.
    pub(super) fn publish_locals(&mut self) {
        if let Some(scope) = &self.scope {
            self.assigned.extend(scope.locals.borrow().iter().map(|(name, local)| (name.clone(), local.item.clone())));
        }
    }

    /// Returns the item as it was stored, converted to the declared type.
    pub(super) fn assign(&mut self, name: Text, item: Item) -> Result<Item, Error> {
        let Some(class) = self.with_local(&name, |local| local.class) else {
            self.assigned.insert(name, item.clone());
            return Ok(item);
        };
        let item = self.conform(item, class)?;
        self.with_local(&name, |local| local.item = item.clone());
        Ok(item)
    }

    fn conform(&mut self, item: Item, class: Option<&'static Class>) -> Result<Item, Error> {
        match class {
            Some(class) => self.convert(&item, class),
            None => Ok(item),
        }
    }

    fn with_local<T>(&self, name: &str, mut visit: impl FnMut(&mut Local) -> T) -> Option<T> {
        self.scopes().find_map(|scope| scope.locals.borrow_mut().get_mut(name).map(&mut visit))
    }

    /// The current scope, then those around it.
    fn scopes(&self) -> impl Iterator<Item = &Scope> {
        std::iter::successors(self.scope.as_deref(), |scope| scope.parent.as_deref())
    }
}
