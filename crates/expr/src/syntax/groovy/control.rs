//! `if`, loops, `switch` and `try`. Each is read from after its keyword.

use super::{Parser, Surroundings};
use crate::syntax::{Block, Case, Catch, Expr, ForEach, Loop, Statement, Test, Try, cursor::Parsed};

impl Parser<'_> {
    fn condition(&mut self) -> Parsed<Expr> {
        self.expect("(")?;
        self.bracketed(")", Self::expression)
    }

    /// Reads a keyword that goes on with a statement after the block before it.
    fn continues_with(&mut self, keyword: &str) -> bool {
        let found = self.attempt(|parser| {
            parser.eat(";");
            parser.eat_across_lines(keyword).then_some(())
        });
        found.is_some()
    }

    pub(super) fn conditional(&mut self) -> Parsed<Statement> {
        let mut arms = Vec::new();
        loop {
            arms.push((self.condition()?, self.governed()?));
            if !self.continues_with("else") {
                return Ok(Statement::If(arms, Vec::new()));
            }
            if !self.eat_across_lines("if") {
                return Ok(Statement::If(arms, self.governed()?));
            }
        }
    }

    fn loop_body(&mut self) -> Parsed<Block> {
        self.surrounded(Surroundings { may_break: true, may_continue: true, ..self.surroundings }, Self::governed)
    }

    pub(super) fn while_loop(&mut self) -> Parsed<Statement> {
        let (condition, body) = (self.condition()?, self.loop_body()?);
        Ok(Statement::Loop(Box::new(Loop { test: Test::BeforeBody, condition, body, update: Vec::new() })))
    }

    pub(super) fn do_loop(&mut self) -> Parsed<Statement> {
        let body = self.loop_body()?;
        if !self.continues_with("while") {
            return self.cursor.expected("`while`");
        }
        Ok(Statement::Loop(Box::new(Loop {
            test: Test::AfterBody,
            condition: self.condition()?,
            body,
            update: Vec::new(),
        })))
    }

    pub(super) fn for_loop(&mut self) -> Parsed<Statement> {
        self.expect("(")?;
        let start = self.cursor;
        self.declared_type();
        let is_for_each = self.identifier().is_some() && (self.at("in") || self.at(":"));
        self.cursor = start;
        if is_for_each { self.for_each() } else { self.counting_loop() }
    }

    fn for_each(&mut self) -> Parsed<Statement> {
        let variable = self.parameter()?;
        let _separator = self.eat("in") || self.eat(":");
        let items = self.bracketed(")", Self::expression)?;
        Ok(Statement::ForEach(Box::new(ForEach { variable, items, body: self.loop_body()? })))
    }

    fn counting_loop(&mut self) -> Parsed<Statement> {
        let mut block = self.bracketed(";", |parser| parser.unless_at(";", Self::simple_statement))?;
        let condition =
            self.bracketed(";", |parser| if parser.at(";") { Ok(Expr::constant(true)) } else { parser.expression() })?;
        let update = self.bracketed(")", |parser| parser.unless_at(")", Self::expression))?;
        block.push(Statement::Loop(Box::new(Loop {
            test: Test::BeforeBody,
            condition,
            body: self.loop_body()?,
            update,
        })));
        Ok(Statement::Block(block))
    }

    pub(super) fn switch(&mut self) -> Parsed<Statement> {
        let subject = self.condition()?;
        self.skip_lines();
        self.expect("{")?;
        let cases = self.surrounded(Surroundings { may_break: true, ..self.surroundings }, Self::cases)?;
        Ok(Statement::Switch(subject, cases))
    }

    fn cases(&mut self) -> Parsed<Vec<Case>> {
        let mut cases = Vec::new();
        while !self.eat_across_lines("}") {
            let label = if self.eat_across_lines("default") {
                None
            } else {
                self.skip_lines();
                self.expect("case")?;
                Some(self.expression()?)
            };
            self.expect(":")?;
            let mut body = if self.eat_across_lines("{") { self.rest_of_block()? } else { Vec::new() };
            body.extend(self.statements()?);
            cases.push(Case { label, body });
        }
        Ok(cases)
    }

    pub(super) fn try_catch(&mut self) -> Parsed<Statement> {
        let body = self.braced()?;
        let mut catches = Vec::new();
        while self.eat_across_lines("catch") {
            catches.push(self.catch()?);
        }
        let finally = if self.eat_across_lines("finally") { self.braced()? } else { Vec::new() };
        Ok(Statement::Try(Box::new(Try { body, catches, finally })))
    }

    fn catch(&mut self) -> Parsed<Catch> {
        self.expect("(")?;
        let _modifier = self.eat("final") || self.eat("def");
        let mut classes = Vec::new();
        while let Some(class) = self.attempt(|parser| parser.type_name().filter(|_| !parser.at(")"))) {
            classes.push(class.resolve()?);
            self.eat("|");
        }
        let name = self.bracketed(")", Self::new_name)?;
        Ok(Catch { classes, name, body: self.braced()? })
    }
}
