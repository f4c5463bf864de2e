//! Where the languages disagree about the same tree: truth, equality, order and arithmetic.

mod groovy;
mod juel;

use crate::{
    Error,
    eval::{Item, Machine},
    number::{self, Arithmetic},
    syntax::Order,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Semantics {
    /// Operands are coerced: strings to numbers, null to zero.
    Juel,
    /// Java's types, with Groovy's truth and operators.
    Groovy,
}

impl Machine<'_> {
    pub fn truth(&mut self, item: &Item) -> Result<bool, Error> {
        match self.semantics {
            Semantics::Juel => juel::truth(item),
            Semantics::Groovy => groovy::truth(self, item),
        }
    }

    /// The `==` operator.
    pub fn operands_equal(&mut self, a: &Item, b: &Item) -> Result<bool, Error> {
        match self.semantics {
            Semantics::Juel => juel::equal(self, a, b),
            Semantics::Groovy => self.equal(a, b),
        }
    }

    /// The operators `<`, `<=`, `>` and `>=`.
    pub fn operands_ordered(&mut self, order: Order, a: &Item, b: &Item) -> Result<bool, Error> {
        let ordering = match self.semantics {
            Semantics::Juel => juel::compare(self, a, b)?,
            Semantics::Groovy => Some(self.compare(a, b)?),
        };
        Ok(ordering.is_some_and(|ordering| order.holds(ordering)))
    }

    pub fn arithmetic(&mut self, operator: Arithmetic, a: &Item, b: &Item) -> Result<Item, Error> {
        match self.semantics {
            Semantics::Juel => {
                self.budget.scan(a.length() + b.length())?;
                self.number(juel::arithmetic(operator, a.scalar()?, b.scalar()?)?)
            }
            Semantics::Groovy => self.java_arithmetic(operator, a, b),
        }
    }

    pub fn negate(&mut self, item: &Item) -> Result<Item, Error> {
        self.number(match self.semantics {
            Semantics::Juel => juel::negate(item.scalar()?)?,
            Semantics::Groovy => number::negate(item.scalar()?)?,
        })
    }
}
