//! JUEL's literals, names, functions, properties and method calls.

use super::{Grammar, Parser, operator::is_operator};
use crate::{
    Text, Value,
    library::Function,
    number::Width,
    syntax::{
        Access, Expr, Link,
        cursor::{Cursor, Parsed},
    },
};

impl Parser<'_> {
    pub(super) fn chain(&mut self) -> Parsed<Expr> {
        let base = self.operand()?;
        let mut links = Vec::new();
        while let (navigation, Some(access)) = (self.navigation(), self.access()?) {
            links.push(Link { navigation, access });
        }
        self.roots.note_chain(&base, &links, |name| self.parameters.contains(name));
        Ok(Expr::chain(base, links))
    }

    fn access(&mut self) -> Parsed<Option<Access>> {
        let key = if self.eat(".") {
            self.cursor.skip_space();
            let Some(name) = self.cursor.word() else { return self.cursor.expected("a property or method name") };
            Expr::constant(name)
        } else if self.eat("[") {
            let key = self.expression()?;
            self.expect("]")?;
            key
        } else {
            return Ok(None);
        };
        Ok(Some(match key {
            Expr::Constant(Value::Text(name)) if self.eat("(") => Access::Call(name, self.arguments()?),
            key => Access::Member(key),
        }))
    }

    /// Reads from after the opening bracket.
    fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return self.cursor.expected("`,` or `)`");
            }
            arguments.push(self.expression()?);
        }
        Ok(arguments)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.grammar == Grammar::Spel
            && let Some(operand) = self.spel_operand()?
        {
            return Ok(operand);
        }
        match self.cursor.peek() {
            Some('\'' | '"') => self.string(),
            Some('0'..='9' | '.') => self.number(),
            _ => self.named(),
        }
    }

    fn named(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        let name: Text = match self.cursor.word() {
            Some("true") => return Ok(Expr::constant(true)),
            Some("false") => return Ok(Expr::constant(false)),
            Some("null") => return Ok(Expr::Constant(Value::Null)),
            Some(word) if !is_operator(word) => word.into(),
            _ => return start.expected("a value"),
        };
        if let Some(local_name) = self.after_prefix(&name) {
            return self.function(start, &name, &local_name);
        }
        let is_parameter = self.parameters.contains(&name);
        if self.eat("(") {
            return if is_parameter {
                Ok(Expr::Invoke(name, self.arguments()?))
            } else {
                self.function(start, "", &name)
            };
        }
        if !is_parameter {
            self.roots.note_name(&name);
        }
        Ok(Expr::Name(name))
    }

    /// Reads the `:name(` of a prefixed function. In `a ? b : c(d)`, the colon belongs to the `?` instead.
    fn after_prefix(&mut self, prefix: &str) -> Option<Text> {
        let start = self.cursor;
        if self.eat(":") {
            self.cursor.skip_space();
            if let Some(name) = self.cursor.word()
                && self.eat("(")
                && (self.open_choices == 0 || Function::in_expression(prefix, name).is_some())
            {
                return Some(name.into());
            }
        }
        self.cursor = start;
        None
    }

    fn function(&mut self, start: Cursor<'_>, prefix: &str, name: &str) -> Parsed<Expr> {
        let spelling = self.cursor.since(start).trim_end_matches(['(', ' ']);
        let Some(function) = Function::in_expression(prefix, name) else {
            return start.fail(format!("unknown function `{spelling}`"));
        };
        let mut arguments = self.arguments()?;
        if !function.takes(arguments.len()) {
            return start.fail(format!("`{spelling}` cannot take {} arguments", arguments.len()));
        }
        if let (Function::Variable(_), Some(first)) = (function, arguments.first_mut())
            && let Expr::Name(variable) | Expr::Constant(Value::Text(variable)) = first
            && !self.parameters.contains(variable)
        {
            self.roots.note_name(variable);
            *first = Expr::constant(&*variable);
        }
        Ok(Expr::Function(function, arguments))
    }

    fn number(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        self.cursor.take_while(|c| c.is_ascii_digit());
        if self.cursor.eat(".") {
            self.cursor.take_while(|c| c.is_ascii_digit());
        }
        self.cursor.exponent();
        let digits = self.cursor.since(start);
        let is_fraction = digits.contains(['.', 'e', 'E']);
        let number = if is_fraction && self.grammar == Grammar::Spel {
            Width::Decimal.parse(digits).ok()
        } else if is_fraction {
            digits.parse().ok().map(Value::Double)
        } else {
            digits.parse().ok().map(Value::Long)
        };
        number.map_or_else(|| start.fail(format!("`{digits}` is not a long or a double")), |n| Ok(Expr::Constant(n)))
    }

    fn string(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        let quote = self.cursor.bump();
        let mut text = String::new();
        loop {
            match self.cursor.bump() {
                None => return start.fail("this string has no closing quote"),
                next if next == quote => return Ok(Expr::constant(text)),
                Some('\\') if matches!(self.cursor.peek(), Some('\\' | '\'' | '"')) => text.extend(self.cursor.bump()),
                Some(next) => text.push(next),
            }
        }
    }
}
