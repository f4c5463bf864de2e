//! Expressions, as models write them in attributes and conditions.

use std::{fmt, slice, sync::Arc};

use crate::{
    Context, Error, Logic, Markup, SyntaxError, Text, Value,
    escape::Piece,
    eval::{self, Machine},
    semantics::{Division, Semantics},
    syntax::{Expr, Operator, Roots, juel},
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
    Marked(Markup, Expression),
    Failing(Text),
}

impl Expression {
    /// Parses `text`, ignoring white space around it.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_trimmed(text, Semantics::Juel)
    }

    /// Parses the EL of JSP 2.0, as jPDL has it: an unknown name is null, and `a.b` may call the method `b`.
    pub fn parse_jsp(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_trimmed(text, Semantics::Jsp)
    }

    /// Parses an expression of an approval flow: SpEL (`#day > 2`), a bare one (`day > 2`) or JUEL (`${day > 2}`).
    pub fn parse_spel(text: &str) -> Result<Self, SyntaxError> {
        if text.trim_start().starts_with("${") {
            return Self::parse(text);
        }
        let (tree, roots, division) = juel::parse_spel(text)?;
        let form = Form::Computed(Semantics::Spel(division), tree);
        Ok(Self(Arc::new(Parsed { source: text.trim().into(), form, roots })))
    }

    /// Gives the variable called `name`, whatever characters that has, or null if it is not set.
    pub fn variable(name: impl Into<Text>) -> Self {
        let (source, mut roots) = (name.into(), Roots::default());
        roots.note_name(&source);
        let form = Form::Computed(Semantics::Juel, Expr::Variable(source.clone()));
        Self(Arc::new(Parsed { source, form, roots }))
    }

    /// Gives the variable called `name` or, if that is null or empty, the name itself.
    pub fn variable_or_name(name: impl Into<Text>) -> Self {
        let source: Text = name.into();
        let tree = Expr::operations(Expr::Variable(source.clone()), vec![(Operator::Elvis, Expr::constant(&source))]);
        let form = Form::Computed(Semantics::Spel(Division::Exact), tree);
        Self(Arc::new(Parsed { source, form, roots: Roots::default() }))
    }

    fn parse_trimmed(text: &str, semantics: Semantics) -> Result<Self, SyntaxError> {
        Self::parse_from(text.trim_end(), text.trim_end().len() - text.trim().len(), semantics)
    }

    /// Parses `text` as a document to [render](Self::render), keeping the white space around it.
    pub fn template(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_from(text, 0, Semantics::Juel)
    }

    /// Errors count their place from the beginning of `text`, not from `start`.
    fn parse_from(text: &str, start: usize, semantics: Semantics) -> Result<Self, SyntaxError> {
        let (template, roots) = juel::parse(text, start)?;
        let form = match template {
            juel::Template::Literal(literal) => Form::Constant(literal.into()),
            juel::Template::Computed(tree) => Form::Computed(semantics, tree),
        };
        Ok(Self(Arc::new(Parsed { source: text[start..].into(), form, roots })))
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

    /// This template, with its values escaped for `markup` whenever it is evaluated. A lone `${...}` is the whole
    /// document, and stays as it is.
    pub fn written_in(self, markup: Markup) -> Self {
        let Form::Computed(_, Expr::Template(_)) = self.0.form else { return self };
        let (source, roots) = (self.0.source.clone(), self.0.roots.clone());
        Self(Arc::new(Parsed { source, form: Form::Marked(markup, self), roots }))
    }

    /// The text that was parsed.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The value, if the text has no `${...}` in it.
    pub fn as_constant(&self) -> Option<&Value> {
        match &self.0.form {
            Form::Constant(value) => Some(value),
            Form::Computed(..) | Form::Marked(..) | Form::Failing(_) => None,
        }
    }

    /// The name, if this is a lone identifier such as `${approver}`.
    pub fn as_name(&self) -> Option<&str> {
        match &self.0.form {
            Form::Computed(_, Expr::Name(name)) => Some(name),
            _ => None,
        }
    }

    /// What this asks, if it is used as a condition.
    pub fn logic(&self) -> Logic {
        match &self.0.form {
            Form::Constant(value) => Logic::of_constant(value),
            Form::Computed(_, tree) => Logic::of(tree),
            Form::Marked(..) | Form::Failing(_) => Logic::Unknown,
        }
    }

    /// Computes the value. A lone `${...}` keeps its type; anything else is a string.
    pub fn evaluate(&self, context: &mut dyn Context) -> Result<Value, Error> {
        match &self.0.form {
            Form::Constant(value) => Ok(value.clone()),
            Form::Failing(message) => Err(Error::Failed(message.clone())),
            Form::Marked(markup, template) => {
                let mut pieces = Vec::new();
                template.each_piece(context, |piece| pieces.push(piece))?;
                markup.join(&pieces).map(Value::from)
            }
            Form::Computed(semantics, Expr::Name(name)) => eval::look_up(context, *semantics, name),
            Form::Computed(semantics, tree) => Machine::new(context, *semantics).run(|machine| {
                let item = machine.evaluate(tree)?;
                machine.export(&item)
            }),
        }
    }

    /// Computes the text, passing each computed part through `escape`. The author's own literals stay as they are.
    pub fn render(&self, context: &mut dyn Context, escape: &dyn Fn(&str) -> String) -> Result<String, Error> {
        let mut out = String::new();
        self.each_piece(context, |piece| match piece {
            Piece::Written(text) => out += &text,
            Piece::Computed(text) => out += &escape(&text),
        })?;
        Ok(out)
    }

    fn each_piece(&self, context: &mut dyn Context, mut take: impl FnMut(Piece)) -> Result<(), Error> {
        let Form::Computed(semantics, tree) = &self.0.form else {
            return self.evaluate(context).map(|whole| take(Piece::Written(whole.to_string().into())));
        };
        let parts = if let Expr::Template(parts) = tree { parts } else { slice::from_ref(tree) };
        Machine::new(context, *semantics).run(|machine| {
            let mut length = 0;
            for part in parts {
                let item = machine.evaluate(part)?;
                let text = if item.is_null() { Text::default() } else { machine.text(&item)? };
                length += text.len();
                machine.budget.check_room(length)?;
                take(if let Expr::Constant(_) = part { Piece::Written(text) } else { Piece::Computed(text) });
            }
            Ok(())
        })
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

    /// The constants that this condition holds a variable against. A test of its truth counts as `true`.
    pub fn comparands(&self, name: &str) -> Vec<Value> {
        let mut found = Vec::new();
        if let Form::Computed(_, tree) = &self.0.form {
            tree.comparands(name, true, &mut found);
        }
        found
    }

    /// The root identifiers that may be beans: a method is called on them, and not one of a collection or string.
    pub fn receivers(&self) -> Vec<Text> {
        self.0.roots.receivers()
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Expression").field(&self.source()).finish()
    }
}
