//! Where the languages disagree about the same tree: truth, equality, order and arithmetic.

mod groovy;
mod java;
mod juel;
mod spel;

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
    /// JUEL's coercions, but an unknown name is null and a property may be a method.
    Jsp,
    /// Java's types and operators.
    Java,
    /// Fractions are exact, and null is neither less nor greater than anything.
    Spel(Division),
}

/// What dividing one whole number by another gives.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Division {
    Whole,
    Exact,
}

impl Semantics {
    /// Whether null is left out of a template, and gives null as a key.
    pub fn overlooks_null(self) -> bool {
        matches!(self, Self::Juel | Self::Jsp)
    }
}

impl Machine<'_> {
    pub fn truth(&mut self, item: &Item) -> Result<bool, Error> {
        match self.semantics {
            Semantics::Juel | Semantics::Jsp | Semantics::Spel(_) => juel::truth(item),
            Semantics::Java => java::truth(item),
            Semantics::Groovy => groovy::truth(self, item),
        }
    }

    /// Whether `?:` keeps its left side.
    pub fn is_present(&mut self, item: &Item) -> Result<bool, Error> {
        match self.semantics {
            Semantics::Spel(_) => Ok(!item.is_null() && item.as_str() != Some("")),
            _ => self.truth(item),
        }
    }

    /// The `==` operator.
    pub fn operands_equal(&mut self, a: &Item, b: &Item) -> Result<bool, Error> {
        match self.semantics {
            Semantics::Juel | Semantics::Jsp => juel::equal(self, a, b),
            Semantics::Spel(_) => spel::equal(self, a, b),
            Semantics::Groovy | Semantics::Java => self.equal(a, b),
        }
    }

    /// The operators `<`, `<=`, `>` and `>=`.
    pub fn operands_ordered(&mut self, order: Order, a: &Item, b: &Item) -> Result<bool, Error> {
        let ordering = match self.semantics {
            Semantics::Juel | Semantics::Jsp => juel::compare(self, a, b)?,
            Semantics::Spel(_) => spel::compare(self, a, b)?,
            Semantics::Java => Some(java::compare(self, a, b)?),
            Semantics::Groovy => Some(self.compare(a, b)?),
        };
        Ok(ordering.is_some_and(|ordering| order.holds(ordering)))
    }

    pub fn arithmetic(&mut self, operator: Arithmetic, a: &Item, b: &Item) -> Result<Item, Error> {
        match self.semantics {
            Semantics::Juel | Semantics::Jsp => {
                self.budget.scan(a.length() + b.length())?;
                self.number(juel::arithmetic(operator, a.scalar()?, b.scalar()?)?)
            }
            Semantics::Groovy => self.java_arithmetic(operator, a, b),
            Semantics::Java => java::arithmetic(self, operator, a, b),
            Semantics::Spel(division) => spel::arithmetic(self, division, operator, a, b),
        }
    }

    pub fn negate(&mut self, item: &Item) -> Result<Item, Error> {
        self.number(match self.semantics {
            Semantics::Juel | Semantics::Jsp => juel::negate(item.scalar()?)?,
            Semantics::Groovy | Semantics::Java | Semantics::Spel(_) => number::negate(item.scalar()?)?,
        })
    }
}
