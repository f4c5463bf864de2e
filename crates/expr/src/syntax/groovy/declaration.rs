//! Local variables, methods, closures and their parameters.

use std::sync::Arc;

use super::{Parser, Surroundings, types::TypeName};
use crate::{
    library::Class,
    syntax::{Block, Declaration, Expr, Routine, Statement, cursor::Parsed},
};

const MODIFIERS: [&str; 8] = ["def", "var", "final", "static", "private", "protected", "public", "void"];

impl<'s> Parser<'s> {
    /// Reads the modifiers and the type before a declared name. `None` if there are neither.
    pub(super) fn declared_type(&mut self) -> Option<Option<TypeName<'s>>> {
        let mut has_modifier = false;
        while self.attempt(Self::modifier).is_some() {
            has_modifier = true;
        }
        let class = self.attempt(|parser| parser.type_name().filter(|_| parser.is_before_name()));
        (has_modifier || class.is_some()).then_some(class)
    }

    /// All but `def` are also good names for variables.
    fn modifier(&mut self) -> Option<()> {
        let word = MODIFIERS.into_iter().find(|word| self.eat(word))?;
        (word == "def" || self.at("def") || self.at("final") || self.is_before_name()).then_some(())
    }

    fn is_before_name(&mut self) -> bool {
        let start = self.cursor;
        let found = self.identifier().is_some();
        self.cursor = start;
        found
    }

    /// Reads from after the type. A method is kept aside, so that it can be called before it is declared.
    pub(super) fn declaration(&mut self, class: Option<TypeName<'_>>) -> Parsed<Statement> {
        let class = class.map(TypeName::resolve).transpose()?;
        if self.eat("(") {
            return self.unpacking();
        }
        let start = self.cursor;
        let name = self.new_name()?;
        if self.eat("(") {
            let method = self.method()?;
            self.methods.push((name, method));
            return Ok(Statement::Declare(Vec::new()));
        }
        self.cursor = start;
        self.separated(|parser| parser.variable(class)).map(Statement::Declare)
    }

    fn unpacking(&mut self) -> Parsed<Statement> {
        let names = self.bracketed(")", |parser| parser.separated(Self::parameter))?;
        self.expect("=")?;
        self.skip_lines();
        Ok(Statement::Unpack(names, self.expression()?))
    }

    fn variable(&mut self, class: Option<&'static Class>) -> Parsed<Declaration> {
        let name = self.new_name()?;
        let initial = self.eat("=").then(|| {
            self.skip_lines();
            self.expression()
        });
        Ok(Declaration { name, class, initial: initial.transpose()? })
    }

    pub(super) fn parameter(&mut self) -> Parsed<Declaration> {
        let class = self.declared_type().flatten().map(TypeName::resolve).transpose()?;
        self.variable(class)
    }

    fn parameters(&mut self, close: &str) -> Parsed<Vec<Declaration>> {
        self.bracketed(close, |parser| parser.unless_at(close, Self::parameter))
    }

    fn method(&mut self) -> Parsed<Arc<Routine>> {
        let parameters = self.parameters(")")?;
        if self.eat("throws") {
            self.separated(Self::class)?;
        }
        self.routine(parameters, Self::braced)
    }

    fn routine(&mut self, parameters: Vec<Declaration>, body: fn(&mut Self) -> Parsed<Block>) -> Parsed<Arc<Routine>> {
        Ok(Arc::new(Routine { parameters, body: self.surrounded(Surroundings::default(), body)? }))
    }

    /// Reads from after the opening brace.
    pub(super) fn closure(&mut self) -> Parsed<Expr> {
        self.skip_lines();
        let parameters =
            if self.has_parameters(&["->"]) { self.parameters("->")? } else { vec![Declaration::untyped("it")] };
        self.own_names.insert("it".into());
        self.routine(parameters, Self::rest_of_block).map(Expr::Closure)
    }

    /// Reads `x -> ...` or `(x, y) -> ...`, if that is what comes next.
    pub(super) fn lambda(&mut self) -> Parsed<Option<Expr>> {
        let start = self.cursor;
        let parameters = if self.identifier().is_some() && self.at("->") {
            self.cursor = start;
            self.parameters("->")?
        } else {
            self.cursor = start;
            if !(self.eat("(") && self.has_parameters(&[")", "->"])) {
                self.cursor = start;
                return Ok(None);
            }
            self.parameters(")").and_then(|parameters| self.expect("->").map(|()| parameters))?
        };
        self.skip_lines();
        let body: fn(&mut Self) -> _ =
            if self.at("{") { Self::braced } else { |parser| Ok(vec![Statement::Expression(parser.expression()?)]) };
        self.routine(parameters, body).map(|routine| Some(Expr::Closure(routine)))
    }

    /// Looks ahead for names with commas between them, followed by `ending`.
    fn has_parameters(&mut self, ending: &[&str]) -> bool {
        let start = self.cursor;
        loop {
            self.declared_type();
            if self.identifier().is_none() || !self.eat(",") {
                break;
            }
        }
        let found = ending.iter().all(|token| self.eat(token));
        self.cursor = start;
        found
    }
}
