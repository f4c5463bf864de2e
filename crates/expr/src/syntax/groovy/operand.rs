//! Names, calls, properties, lists and maps.

use super::{Parser, is_keyword};
use crate::{
    Text, Value,
    library::{Function, Kind},
    syntax::{
        Access, Expr, Link, Navigation, Unary,
        cursor::{Cursor, Parsed},
    },
};

/// The contents of brackets, which may be values, `key: value` pairs, or in a call both.
#[derive(Default)]
struct Elements {
    values: Vec<Expr>,
    pairs: Vec<(Expr, Expr)>,
}

impl Elements {
    /// Named arguments are passed as a map before the others.
    fn into_arguments(mut self) -> Vec<Expr> {
        if !self.pairs.is_empty() {
            self.values.insert(0, Expr::Map(self.pairs));
        }
        self.values
    }
}

impl<'s> Parser<'s> {
    pub(super) fn chain(&mut self) -> Parsed<Expr> {
        let base = self.operand()?;
        let mut links = Vec::new();
        while let Some(link) = self.link()? {
            links.push(link);
        }
        self.roots.note_chain(&base, &links, |name| self.own_names.contains(name));
        Ok(Expr::chain(base, links))
    }

    fn link(&mut self) -> Parsed<Option<Link>> {
        if self.at("..") {
            return Ok(None);
        }
        let dots = [("?.", Navigation::Safe), ("*.", Navigation::Spread), (".", Navigation::Plain)];
        let (navigation, access) = match dots.into_iter().find(|(dot, _)| self.eat_across_lines(dot)) {
            Some((_, navigation)) => (navigation, self.member()),
            None if self.eat("[") => (Navigation::Plain, self.bracketed("]", Self::expression).map(Access::Member)),
            None if self.at("(") => (Navigation::Plain, self.arguments().map(|all| Access::Call("call".into(), all))),
            None => return Ok(None),
        };
        Ok(Some(Link { navigation, access: access? }))
    }

    /// Reads from after the dot.
    fn member(&mut self) -> Parsed<Access> {
        self.skip_lines();
        let name = match self.cursor.word() {
            Some(name) => name,
            None if self.at("'") || self.at("\"") => return self.string().map(Access::Member),
            None => return self.cursor.expected("a property or method name"),
        };
        if self.at("(") || self.at("{") {
            return Ok(Access::Call(name.into(), self.arguments()?));
        }
        Ok(Access::Member(Expr::constant(name)))
    }

    /// Reads arguments in brackets, a closure, or one after the other.
    fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut arguments = if self.eat("(") { self.elements(")")?.into_arguments() } else { Vec::new() };
        if self.is_java() && self.at("{") {
            return self.cursor.expected("`;`");
        }
        if self.eat("{") {
            arguments.push(self.closure()?);
        }
        Ok(arguments)
    }

    pub(super) fn bare_arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut elements = Elements::default();
        self.separated(|parser| parser.element(&mut elements))?;
        Ok(elements.into_arguments())
    }

    fn elements(&mut self, close: &str) -> Parsed<Elements> {
        self.bracketed(close, |parser| {
            let mut elements = Elements::default();
            while !parser.at(close) {
                parser.element(&mut elements)?;
                if !parser.eat(",") {
                    break;
                }
            }
            Ok(elements)
        })
    }

    fn element(&mut self, elements: &mut Elements) -> Parsed<()> {
        self.skip();
        let bare_key = self.attempt(|parser| parser.cursor.word().filter(|_| parser.at(":")));
        let first = bare_key.map_or_else(|| self.expression(), |key| Ok(Expr::constant(key)))?;
        if self.eat(":") {
            elements.pairs.push((first, self.expression()?));
        } else {
            elements.values.push(first);
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed<Expr> {
        match self.cursor.peek() {
            Some('/' | '[') if self.is_java() => self.cursor.expected("a value"),
            Some('{') if self.is_java() && self.eat("{") => Ok(Expr::List(self.elements("}")?.values)),
            Some('\'' | '"' | '/') => self.string(),
            Some('0'..='9') => self.number(),
            _ if self.eat("(") => self.bracketed(")", Self::expression),
            _ if self.eat("[") => self.list_or_map(),
            _ if self.eat("{") => self.closure(),
            _ if self.eat("new") => self.construction(),
            _ => self.class_operand().transpose().unwrap_or_else(|| self.named()),
        }
    }

    fn list_or_map(&mut self) -> Parsed<Expr> {
        if self.eat(":") {
            return self.expect("]").map(|()| Expr::Map(Vec::new()));
        }
        let start = self.cursor;
        match self.elements("]")? {
            Elements { values, pairs } if pairs.is_empty() => Ok(Expr::List(values)),
            Elements { values, pairs } if values.is_empty() => Ok(Expr::Map(pairs)),
            _ => start.fail("these brackets hold both list items and map entries"),
        }
    }

    fn construction(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        let class = self.class()?;
        if class.kind == Kind::List && self.eat("{") {
            return Ok(Expr::List(self.elements("}")?.values));
        }
        if !class.kind.has_constructor() || !self.eat("(") {
            return start.fail(format!("this use of `new {}` is not available to scripts", class.simple_name()));
        }
        Ok(Expr::New(class, self.elements(")")?.into_arguments()))
    }

    fn named(&mut self) -> Parsed<Expr> {
        let start = self.cursor;
        let name: Text = match self.cursor.word() {
            Some("true") => return Ok(Expr::constant(true)),
            Some("false") => return Ok(Expr::constant(false)),
            Some("null") => return Ok(Expr::Constant(Value::Null)),
            Some(word @ ("class" | "enum" | "interface" | "trait" | "package" | "this" | "super" | "synchronized")) => {
                return start.fail(format!("`{word}` is not available to scripts"));
            }
            Some(word) if !is_keyword(word) => word.into(),
            _ => return start.expected("a value"),
        };
        if !self.at("(") && !self.at("{") {
            return Ok(self.name_or_void_test(name));
        }
        let arguments = self.arguments()?;
        self.invocation(name, arguments, start)
    }

    /// BeanShell asks whether a name is defined by comparing it with `void`.
    fn name_or_void_test(&mut self, name: Text) -> Expr {
        let mut compares =
            |operator| self.attempt(|it| (it.is_java() && it.eat(operator) && it.eat("void")).then_some(())).is_some();
        if compares("!=") {
            Expr::IsDefined(name)
        } else if compares("==") {
            Expr::Unary(Unary::Not, Box::new(Expr::IsDefined(name)))
        } else {
            Expr::Name(name)
        }
    }

    pub(super) fn invocation(&mut self, name: Text, arguments: Vec<Expr>, start: Cursor<'s>) -> Parsed<Expr> {
        match Function::in_script(&name).filter(|_| !self.own_names.contains(&name)) {
            Some(function) if function.takes(arguments.len()) => Ok(Expr::Function(function, arguments)),
            Some(_) => start.fail(format!("`{name}` cannot take {} arguments", arguments.len())),
            None => {
                self.invoked.push((name.clone(), start));
                Ok(Expr::Invoke(name, arguments))
            }
        }
    }
}
