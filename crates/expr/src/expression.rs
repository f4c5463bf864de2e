//! JUEL expressions, as models write them in attributes and conditions.

use std::{fmt, sync::Arc};

use crate::{
    Context, Error, SyntaxError, Text, Value,
    eval::{self, Machine},
    semantics::Semantics,
    syntax::{Expr, Roots, juel},
};

/// A parsed JUEL template: literal text, one `${...}` or `#{...}`, or a mix of them.
#[derive(Clone)]
pub struct Expression(Arc<Parsed>);

struct Parsed {
    source: Text,
    form: Form,
    roots: Roots,
}

enum Form {
    Constant(Value),
    Computed(Semantics, Expr),
    Failing(Text),
}

impl Expression {
    /// Parses `text`, ignoring white space around it.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let (template, roots) = juel::parse(text)?;
        let form = match template {
            juel::Template::Literal(literal) => Form::Constant(literal.into()),
            juel::Template::Computed(tree) => Form::Computed(Semantics::Juel, tree),
        };
        Ok(Self(Arc::new(Parsed { source: text.trim().into(), form, roots })))
    }

    /// An expression that always gives `value`, even if that is text containing `${`.
    pub fn constant(value: impl Into<Value>) -> Self {
        let value = value.into();
        let source = value.to_string().into();
        Self(Arc::new(Parsed { source, form: Form::Constant(value), roots: Roots::default() }))
    }

    /// Stands for text that did not parse, in a model that deploys all the same: evaluating it fails with `message`.
    pub fn failing(source: impl Into<Text>, message: impl Into<Text>) -> Self {
        Self(Arc::new(Parsed { source: source.into(), form: Form::Failing(message.into()), roots: Roots::default() }))
    }

    /// The text that was parsed, trimmed.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The value, if the text has no `${...}` in it.
    pub fn as_constant(&self) -> Option<&Value> {
        match &self.0.form {
            Form::Constant(value) => Some(value),
            Form::Computed(..) | Form::Failing(_) => None,
        }
    }

    /// The name, if this is a lone identifier such as `${approver}`.
    pub fn as_name(&self) -> Option<&str> {
        match &self.0.form {
            Form::Computed(_, Expr::Name(name)) => Some(name),
            _ => None,
        }
    }

    /// Computes the value. A lone `${...}` keeps its type; anything else is a string.
    pub fn evaluate(&self, context: &mut dyn Context) -> Result<Value, Error> {
        match &self.0.form {
            Form::Constant(value) => Ok(value.clone()),
            Form::Failing(message) => Err(Error::Failed(message.clone())),
            Form::Computed(_, Expr::Name(name)) => eval::look_up(context, name),
            Form::Computed(semantics, tree) => Machine::new(context, *semantics).run(|machine| {
                let item = machine.evaluate(tree)?;
                machine.export(&item)
            }),
        }
    }

    /// Writes `value` to the variable, property or item that this expression names.
    pub fn assign(&self, context: &mut dyn Context, value: Value) -> Result<(), Error> {
        match &self.0.form {
            Form::Computed(_, Expr::Name(name)) => context.set_variable(name, value),
            Form::Computed(semantics, tree) if tree.is_assignable() => {
                Machine::new(context, *semantics).run(|machine| {
                    let place = machine.place(tree)?;
                    let item = machine.import(value)?;
                    machine.store(place, item).map(drop)
                })
            }
            _ => Err(Error::failed(format_args!("`{}` cannot be assigned to", self.source()))),
        }
    }

    /// The root identifiers that are read, each once, in order. Names given to `vars:` functions count too.
    pub fn names(&self) -> Vec<Text> {
        self.0.roots.names()
    }

    /// The root identifiers that have a method called on them, which may be beans.
    pub fn receivers(&self) -> Vec<Text> {
        self.0.roots.receivers()
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Expression").field(&self.source()).finish()
    }
}
