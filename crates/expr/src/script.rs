//! Scripts in the Java-like subset.

use std::{fmt, sync::Arc};

use crate::{
    Context, Error, SyntaxError, Text, Value, Variables,
    eval::Machine,
    semantics::Semantics,
    syntax::{Program, groovy},
};

/// A parsed script in the subset of Groovy or BeanShell that process models use.
#[derive(Clone)]
pub struct Script(Arc<Parsed>);

struct Parsed {
    source: Text,
    semantics: Semantics,
    program: Program,
}

/// What a script left behind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// What it returned, or the value of its last statement. A closure or a like tool of the script gives null.
    pub value: Value,
    /// The names that it assigned without declaring them, where a variable could hold the value. None has been set.
    pub assigned: Variables,
}

impl Script {
    /// Parses `text`. A class, function or construct that the subset lacks is an error that names it.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_as(text, groovy::Grammar::Groovy, Semantics::Groovy)
    }

    /// Parses `text` as BeanShell: Java in which types may be left out, and `x != void` asks whether `x` is defined.
    /// Its outermost typed locals count as [assigned](Outcome::assigned).
    pub fn parse_java(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_as(text, groovy::Grammar::Java, Semantics::Java)
    }

    fn parse_as(text: &str, grammar: groovy::Grammar, semantics: Semantics) -> Result<Self, SyntaxError> {
        let program = groovy::parse(text, grammar)?;
        Ok(Self(Arc::new(Parsed { source: text.into(), semantics, program })))
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The undeclared names that may be beans: a method is called on them, and not one of a collection or string.
    pub fn receivers(&self) -> Vec<Text> {
        self.0.program.roots.receivers()
    }

    /// Runs the script to its end, or to one of the [limits](crate::limits).
    pub fn run(&self, context: &mut dyn Context) -> Result<Outcome, Error> {
        Machine::new(context, self.0.semantics).run(|machine| machine.run_program(&self.0.program))
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.source()).finish()
    }
}
