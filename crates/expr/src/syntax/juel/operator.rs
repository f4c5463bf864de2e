//! JUEL's operators and their precedence.

use std::sync::Arc;

use super::{Grammar, Parser};
use crate::{
    Text,
    number::Arithmetic,
    syntax::{Declaration, Expr, Operator, Order, Routine, Statement, Unary, cursor::Parsed},
};

/// Spellings, with longer ones first, and how tightly each binds.
const BINARY: &[(&[&str], Operator, u8)] = &[
    (&["||", "or"], Operator::Or, 1),
    (&["&&", "and"], Operator::And, 2),
    (&["==", "eq"], Operator::Equal, 3),
    (&["!=", "ne"], Operator::NotEqual, 3),
    (&["<=", "le"], Operator::Order(Order::AtMost), 4),
    (&[">=", "ge"], Operator::Order(Order::AtLeast), 4),
    (&["<", "lt"], Operator::Order(Order::Less), 4),
    (&[">", "gt"], Operator::Order(Order::Greater), 4),
    (&["+"], Operator::Arithmetic(Arithmetic::Add), 5),
    (&["-"], Operator::Arithmetic(Arithmetic::Subtract), 5),
    (&["*"], Operator::Arithmetic(Arithmetic::Multiply), 6),
    (&["/", "div"], Operator::Arithmetic(Arithmetic::Divide), 6),
    (&["%", "mod"], Operator::Arithmetic(Arithmetic::Remainder), 6),
];

const UNARY: &[(&str, Unary)] =
    &[("-", Unary::Negate), ("!", Unary::Not), ("not", Unary::Not), ("empty", Unary::Empty)];

pub(super) fn is_operator(word: &str) -> bool {
    BINARY.iter().any(|(spellings, ..)| spellings.contains(&word))
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.cursor.enter()?;
        let expr = match self.lambda_parameters() {
            Some(parameters) => self.lambda(parameters),
            None => self.choice(),
        }?;
        self.cursor.leave();
        Ok(expr)
    }

    /// Reads `x ->` or `(x, y) ->`, or nothing.
    fn lambda_parameters(&mut self) -> Option<Vec<Text>> {
        let start = self.cursor;
        let bracketed = self.eat("(");
        let mut names = Vec::new();
        loop {
            self.cursor.skip_space();
            names.extend(self.cursor.word().map(Text::new));
            if !(bracketed && self.eat(",")) {
                break;
            }
        }
        if (if bracketed { self.eat(")") } else { !names.is_empty() }) && self.eat("->") {
            return Some(names);
        }
        self.cursor = start;
        None
    }

    fn lambda(&mut self, names: Vec<Text>) -> Parsed<Expr> {
        let outer = self.parameters.len();
        self.parameters.extend(names);
        let body = vec![Statement::Expression(self.expression()?)];
        let parameters = self.parameters.drain(outer..).map(Declaration::untyped).collect();
        Ok(Expr::Closure(Arc::new(Routine { parameters, body })))
    }

    fn choice(&mut self) -> Parsed<Expr> {
        let mut arms = Vec::new();
        loop {
            let expr = self.binary(0)?;
            if self.grammar == Grammar::Spel && self.eat("?:") {
                let fallback = vec![(Operator::Elvis, self.expression()?)];
                return Ok(Expr::choice(arms, Expr::operations(expr, fallback)));
            }
            if !self.eat("?") {
                return Ok(Expr::choice(arms, expr));
            }
            self.open_choices += 1;
            arms.push((expr, self.expression()?));
            self.open_choices -= 1;
            self.expect(":")?;
        }
    }

    /// Reads operands joined by operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<Expr> {
        let first = self.unary()?;
        let mut rest = Vec::new();
        while let Some((operator, precedence)) = self.operator_above(floor) {
            self.cursor.enter()?;
            rest.push((operator, self.binary(precedence)?));
            self.cursor.leave();
        }
        Ok(Expr::operations(first, rest))
    }

    fn operator_above(&mut self, floor: u8) -> Option<(Operator, u8)> {
        BINARY
            .iter()
            .find(|(spellings, _, precedence)| *precedence > floor && spellings.iter().any(|token| self.eat(token)))
            .map(|(_, operator, precedence)| (*operator, *precedence))
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let Some((_, operator)) = UNARY.iter().find(|(token, _)| self.eat(token)) else {
            return self.chain();
        };
        self.cursor.enter()?;
        let operand = self.unary()?;
        self.cursor.leave();
        Ok(Expr::Unary(*operator, Box::new(operand)))
    }
}
