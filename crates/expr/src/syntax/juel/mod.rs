//! The JUEL front end: text with `${...}` or `#{...}` in it.

mod operand;
mod operator;
mod spel;

pub(crate) use spel::parse_spel;

use super::{
    Expr, Roots,
    cursor::{Cursor, Parsed},
};
use crate::{SyntaxError, Text};

pub(crate) enum Template {
    Literal(Text),
    Computed(Expr),
}

/// Reads `source` from the byte `start` to its end.
pub(crate) fn parse(source: &str, start: usize) -> Result<(Template, Roots), SyntaxError> {
    let mut cursor = Cursor::new(source).map_err(|error| *error)?;
    cursor.eat(&source[..start]);
    let mut parser = Parser::new(cursor, Grammar::Juel);
    let template = parser.template().map_err(|error| *error)?;
    Ok((template, parser.roots))
}

/// SpEL has JUEL's operators, and a few forms of its own.
#[derive(Clone, Copy, PartialEq)]
enum Grammar {
    Juel,
    Spel,
}

struct Parser<'s> {
    grammar: Grammar,
    /// Whether a `#name` has been read.
    has_sigil: bool,
    cursor: Cursor<'s>,
    roots: Roots,
    /// The parameters of the lambdas being read.
    parameters: Vec<Text>,
    /// How many `?` are waiting for their `:`.
    open_choices: usize,
}

impl<'s> Parser<'s> {
    fn new(cursor: Cursor<'s>, grammar: Grammar) -> Self {
        Self { grammar, has_sigil: false, cursor, roots: Roots::default(), parameters: Vec::new(), open_choices: 0 }
    }

    fn template(&mut self) -> Parsed<Template> {
        let mut parts = Vec::new();
        loop {
            let literal = self.literal();
            let finished = self.cursor.rest().is_empty();
            if finished && parts.is_empty() {
                return Ok(Template::Literal(literal.into()));
            }
            if !literal.is_empty() {
                parts.push(Expr::constant(literal));
            }
            if finished {
                let tree = if parts.len() == 1 { parts.remove(0) } else { Expr::Template(parts) };
                return Ok(Template::Computed(tree));
            }
            self.cursor.bump();
            self.cursor.bump();
            parts.push(self.expression()?);
            self.expect("}")?;
        }
    }

    /// Reads up to the next `${` or `#{` that no backslash escapes.
    fn literal(&mut self) -> String {
        let mut text = String::new();
        while !self.cursor.at("${") && !self.cursor.at("#{") {
            if self.cursor.at("\\${") || self.cursor.at("\\#{") {
                self.cursor.bump();
            }
            let Some(next) = self.cursor.bump() else { break };
            text.push(next);
        }
        text
    }

    fn eat(&mut self, token: &str) -> bool {
        self.cursor.skip_space();
        self.cursor.eat(token) || self.grammar == Grammar::Spel && self.eat_in_any_case(token)
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        self.cursor.skip_space();
        self.cursor.expect(token)
    }
}
