//! Blocks and simple statements.

use super::{Parser, Surroundings};
use crate::{
    Value,
    library::{Class, Function, exception},
    syntax::{
        Access, Block, Expr, Statement, Unary,
        cursor::{Cursor, Parsed, starts_word},
    },
};

impl<'s> Parser<'s> {
    /// Reads up to a closing brace, the next case or the end of the text.
    pub(super) fn statements(&mut self) -> Parsed<Block> {
        let mut block = Vec::new();
        loop {
            while self.eat("\n") || self.eat(";") {}
            if self.at_end_of_statement() {
                return Ok(block);
            }
            block.extend(self.statement()?);
            if !self.at_end_of_statement() && !self.cursor.follows('}') {
                return self.cursor.expected("the end of the statement");
            }
        }
    }

    pub(super) fn at_end_of_statement(&mut self) -> bool {
        ["\n", ";", "}", "case", "default"].into_iter().any(|token| self.at(token)) || self.cursor.rest().is_empty()
    }

    pub(super) fn braced(&mut self) -> Parsed<Block> {
        self.skip_lines();
        self.expect("{")?;
        self.rest_of_block()
    }

    /// Reads from after the opening brace.
    pub(super) fn rest_of_block(&mut self) -> Parsed<Block> {
        let block = self.surrounded(Surroundings { in_brackets: false, ..self.surroundings }, Self::statements)?;
        self.expect("}").map(|()| block)
    }

    /// What an `if` or a loop governs: a block, or one statement.
    pub(super) fn governed(&mut self) -> Parsed<Block> {
        self.skip_lines();
        match self.cursor.peek() {
            Some('{') => self.braced(),
            Some(';') => Ok(Vec::new()),
            _ => self.statement().map(Vec::from_iter),
        }
    }

    /// `None` for an import or a method, which do nothing where they stand.
    fn statement(&mut self) -> Parsed<Option<Statement>> {
        self.cursor.enter()?;
        // A label does nothing, but `out:println "..."` is a common idiom.
        self.attempt(|parser| parser.identifier().filter(|_| parser.eat(":")).map(|_| parser.skip_lines()));
        let start = self.cursor;
        let statement = match self.cursor.word() {
            Some("if") => self.conditional(),
            Some("while") => self.while_loop(),
            Some("do") => self.do_loop(),
            Some("for") => self.for_loop(),
            Some("switch") => self.switch(),
            Some("try") => self.try_catch(),
            Some("throw") => self.expression().map(Statement::Throw),
            Some("assert") => self.assertion(),
            Some("import") => self.import().map(|()| Statement::Declare(Vec::new())),
            Some(keyword @ ("return" | "break" | "continue")) => self.jump(keyword, start),
            _ => {
                self.cursor = start;
                self.simple_statement()
            }
        }?;
        self.cursor.leave();
        Ok(Some(statement).filter(|statement| !matches!(statement, Statement::Declare(none) if none.is_empty())))
    }

    fn jump(&mut self, keyword: &str, start: Cursor<'_>) -> Parsed<Statement> {
        let is_bare = self.at_end_of_statement() || self.at("else");
        match keyword {
            "return" if is_bare => Ok(Statement::Return(Expr::Constant(Value::Null))),
            "return" => self.expression().map(Statement::Return),
            _ if !is_bare => start.fail(format!("`{keyword}` with a label is not available to scripts")),
            "break" if self.surroundings.may_break => Ok(Statement::Break),
            "continue" if self.surroundings.may_continue => Ok(Statement::Continue),
            _ => start.fail(format!("`{keyword}` is outside a loop")),
        }
    }

    fn assertion(&mut self) -> Parsed<Statement> {
        let start = self.cursor;
        let fails = Expr::Unary(Unary::Not, Box::new(self.expression()?));
        let source = self.cursor.since(start).trim();
        let message = if self.eat(":") || self.eat(",") { self.expression()? } else { Expr::constant(source) };
        let error = Class::named(exception::ASSERTION).map(|class| Expr::New(class, vec![message]));
        Ok(Statement::If(vec![(fails, Vec::from_iter(error.map(Statement::Throw)))], Vec::new()))
    }

    pub(super) fn simple_statement(&mut self) -> Parsed<Statement> {
        if let Some(class) = self.declared_type() {
            return self.declaration(class);
        }
        let start = self.cursor;
        let expr = self.expression()?;
        self.command(expr, start).map(Statement::Expression)
    }

    /// Makes a call of `callee` if arguments follow it without brackets, as in `println "done"`.
    fn command(&mut self, mut callee: Expr, start: Cursor<'s>) -> Parsed<Expr> {
        if self.is_java() || self.at_end_of_statement() || self.at("else") {
            return Ok(match &callee {
                Expr::Name(name) if let Some(println @ Function::Println) = Function::in_script(name) => {
                    Expr::Function(println, Vec::new())
                }
                _ => callee,
            });
        }
        if !self.cursor.peek().is_some_and(|next| starts_word(next) || next.is_ascii_digit() || "\"'!".contains(next)) {
            return Ok(callee);
        }
        match &mut callee {
            Expr::Name(name) => {
                let arguments = self.bare_arguments()?;
                return self.invocation(name.clone(), arguments, start);
            }
            Expr::Chain(base, links) => {
                if let Some(last) = links.last_mut()
                    && let Access::Member(Expr::Constant(Value::Text(name))) = &last.access
                {
                    last.access = Access::Call(name.clone(), self.bare_arguments()?);
                    self.roots.note_chain(base, links, |name| self.own_names.contains(name));
                }
            }
            _ => {}
        }
        Ok(callee)
    }
}
