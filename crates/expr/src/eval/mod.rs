//! The evaluator: one [`Machine`] for each run of an expression or a script.

mod budget;
mod collection;
mod compare;
mod exchange;
mod expression;
mod heap;
mod host;
mod item;
mod render;
mod routine;
mod scope;
mod statement;
mod write_back;

use std::{rc::Rc, sync::Arc};

use indexmap::IndexMap;

pub(crate) use heap::{Id, List, Map, Notation, Set};
pub(crate) use host::look_up;
pub(crate) use item::{Item, Range};

use crate::{Context, Error, Text, library::Regexes, semantics::Semantics, syntax::Routine};

pub(crate) type Table<T> = IndexMap<Text, T, foldhash::fast::RandomState>;

/// The state of one run. Creating it allocates nothing.
pub(crate) struct Machine<'c> {
    pub context: &'c mut dyn Context,
    pub semantics: Semantics,
    pub budget: budget::Budget,
    pub heap: heap::Heap,
    pub regexes: Regexes,
    /// What was printed since the last line break.
    pub unfinished_line: String,
    scope: Option<Rc<scope::Scope>>,
    /// Names assigned without a declaration.
    assigned: Table<Item>,
    methods: Table<Vec<Arc<Routine>>>,
    origins: Table<Vec<write_back::Origin>>,
}

impl<'c> Machine<'c> {
    pub fn new(context: &'c mut dyn Context, semantics: Semantics) -> Self {
        Self {
            context,
            semantics,
            budget: budget::Budget::default(),
            heap: heap::Heap::default(),
            regexes: Regexes::default(),
            unfinished_line: String::new(),
            scope: None,
            assigned: Table::default(),
            methods: Table::default(),
            origins: Table::default(),
        }
    }

    /// Does `work`, then saves the variables that it changed in place.
    pub fn run<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let result = work(self);
        if !self.unfinished_line.is_empty() {
            self.context.print(&self.unfinished_line);
        }
        // The model may catch what was thrown and carry on, and must then see the changes made before it.
        if result.as_ref().err().is_none_or(Error::is_catchable) {
            self.write_back()?;
        }
        result
    }
}
