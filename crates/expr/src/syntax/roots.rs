//! The names that a text takes from outside itself.

use indexmap::IndexSet;

use super::{Access, Expr, Link};
use crate::Text;

/// Methods of collections and strings. Those that beans often have too, such as `get` and `add`, are left out.
const VALUE_METHODS: &str = "any charAt collect collectEntries contains containsAll containsKey containsValue each \
    eachWithIndex endsWith entrySet equals equalsIgnoreCase every first flatten forEach getOrDefault groupBy indexOf \
    inject isBlank isEmpty join keySet last lastIndexOf length matches max min replace replaceAll reverse size sort \
    split startsWith stream subList substring sum toInteger toList toLowerCase toSet toString toUpperCase tokenize \
    trim unique values";

#[derive(Clone, Default)]
pub(crate) struct Roots {
    names: IndexSet<Text, foldhash::fast::RandomState>,
    receivers: IndexSet<Text, foldhash::fast::RandomState>,
}

impl Roots {
    pub fn note_name(&mut self, name: &Text) {
        self.names.insert(name.clone());
    }

    /// Notes `base` if it is a name that is not `local`, and if `links` begin by calling a bean's method on it.
    pub fn note_chain(&mut self, base: &Expr, links: &[Link], local: impl Fn(&Text) -> bool) {
        if let (Expr::Name(name), Some(Link { access: Access::Call(method, arguments), .. })) = (base, links.first())
            && !local(name)
            && !is_value_method(method, arguments)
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

fn is_value_method(method: &str, arguments: &[Expr]) -> bool {
    matches!((method, arguments), ("find" | "findAll" | "count", [Expr::Closure(_)]))
        || VALUE_METHODS.split(' ').any(|known| known == method)
}
