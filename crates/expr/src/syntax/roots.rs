//! The names that a text takes from outside itself.

use indexmap::IndexSet;

use super::{Access, Expr, Link};
use crate::Text;

#[derive(Clone, Default)]
pub(crate) struct Roots {
    names: IndexSet<Text, foldhash::fast::RandomState>,
    receivers: IndexSet<Text, foldhash::fast::RandomState>,
}

impl Roots {
    pub fn note_name(&mut self, name: &Text) {
        self.names.insert(name.clone());
    }

    /// Notes `base` if it is a name that is not `local`, and whether `links` begin by calling a method on it.
    pub fn note_chain(&mut self, base: &Expr, links: &[Link], local: impl Fn(&Text) -> bool) {
        if let (Expr::Name(name), Some(Link { access: Access::Call(..), .. })) = (base, links.first())
            && !local(name)
        {
            self.receivers.insert(name.clone());
        }
    }

    pub fn names(&self) -> Vec<Text> {
        self.names.iter().cloned().collect()
    }

    pub fn receivers(&self) -> Vec<Text> {
        self.receivers.iter().cloned().collect()
    }
}
