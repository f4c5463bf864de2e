//! SpEL, and expressions with no marks at all: what they add to JUEL's grammar, and what they must not use.

use super::{Grammar, Parser};
use crate::{
    SyntaxError, Text, Value,
    semantics::Division,
    syntax::{
        Expr, Navigation, Roots,
        cursor::{Cursor, Parsed},
    },
};

/// Only a text that is marked as SpEL divides whole numbers as Java does.
pub(crate) fn parse_spel(source: &str) -> Result<(Expr, Roots, Division), SyntaxError> {
    let mut parser = Parser::new(Cursor::new(source).map_err(|error| *error)?, Grammar::Spel);
    let tree = parser.whole_text().map_err(|error| *error)?;
    Ok((tree, parser.roots, if parser.has_sigil { Division::Whole } else { Division::Exact }))
}

impl Parser<'_> {
    fn whole_text(&mut self) -> Parsed<Expr> {
        let is_wrapped = self.eat("#{");
        let tree = self.expression()?;
        if is_wrapped {
            self.expect("}")?;
        }
        self.cursor.skip_space();
        match self.cursor.peek() {
            None => Ok(tree),
            Some('=') => self.cursor.fail("an expression cannot assign; compare with `==`"),
            Some(_) => self.cursor.expected("an operator or the end of the expression"),
        }
    }

    /// Reads the `?` of a `?.` that comes next.
    pub(super) fn navigation(&mut self) -> Navigation {
        self.cursor.skip_space();
        let mut ahead = self.cursor;
        let is_safe = |ahead: &mut Cursor<'_>| ahead.eat("?.") && ahead.word().is_some();
        match self.grammar {
            Grammar::Juel => Navigation::Safe,
            Grammar::Spel if is_safe(&mut ahead) && self.cursor.eat("?") => Navigation::Safe,
            Grammar::Spel => Navigation::Plain,
        }
    }

    /// `None` if what comes next is read as in JUEL.
    pub(super) fn spel_operand(&mut self) -> Parsed<Option<Expr>> {
        let start = self.cursor;
        let refuse = |what: &str| start.fail(format!("{what} is not available to expressions; use a handler"));
        match self.cursor.peek() {
            Some('#') => self.variable().map(Some),
            Some('\'' | '"') => self.doubled_quotes().map(Some),
            Some('@' | '&') => refuse("a bean reference"),
            _ if self.cursor.eat("T") && self.eat("(") => refuse("`T(...)`"),
            _ => {
                self.cursor = start;
                let literals = [("true", Value::Bool(true)), ("false", Value::Bool(false)), ("null", Value::Null)];
                match literals.into_iter().find(|(word, _)| self.eat(word)) {
                    None if self.eat("new") => refuse("`new`"),
                    literal => Ok(literal.map(|(_, value)| Expr::Constant(value))),
                }
            }
        }
    }

    fn variable(&mut self) -> Parsed<Expr> {
        self.cursor.bump();
        let Some(name) = self.cursor.word().map(Text::new) else { return self.cursor.expected("a variable's name") };
        self.has_sigil = true;
        self.roots.note_name(&name);
        Ok(Expr::Variable(name))
    }

    /// Reads a string, in which a quote is written twice and a backslash is only itself.
    fn doubled_quotes(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        let quote = self.cursor.bump();
        let mut text = String::new();
        loop {
            match self.cursor.bump() {
                None => return start.fail("this string has no closing quote"),
                next if next == quote && self.cursor.peek() == quote => text.extend(self.cursor.bump()),
                next if next == quote => return Ok(Expr::constant(text)),
                next => text.extend(next),
            }
        }
    }

    pub(super) fn eat_in_any_case(&mut self, word: &str) -> bool {
        let mut ahead = self.cursor;
        let found = ahead.word().is_some_and(|next| next.eq_ignore_ascii_case(word));
        if found {
            self.cursor = ahead;
        }
        found
    }
}
