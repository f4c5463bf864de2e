//! Groovy's operators and their precedence.

use super::Parser;
use crate::{
    number::Arithmetic,
    syntax::{
        Assignment, Expr, Operator, Order, Unary, Yields,
        cursor::{Cursor, Parsed},
    },
};

const ADD: Operator = Operator::Arithmetic(Arithmetic::Add);
const SUBTRACT: Operator = Operator::Arithmetic(Arithmetic::Subtract);

/// Only `**` binds tighter than a sign.
const SIGN_PRECEDENCE: u8 = 10;

/// Spellings, each before any that it begins with, and how tightly each binds.
const BINARY: &[(&str, Operator, u8)] = &[
    ("||", Operator::Or, 1),
    ("&&", Operator::And, 2),
    ("|", Operator::Method("or"), 3),
    ("^", Operator::Method("xor"), 4),
    ("&", Operator::Method("and"), 5),
    ("==~", Operator::Match, 6),
    ("=~", Operator::Find, 6),
    ("==", Operator::Equal, 6),
    ("!=", Operator::NotEqual, 6),
    ("<=>", Operator::Compare, 6),
    ("<<", Operator::Method("leftShift"), 8),
    (">>", Operator::Method("rightShift"), 8),
    ("..<", Operator::RangeExclusive, 8),
    ("..", Operator::Range, 8),
    ("<=", Operator::Order(Order::AtMost), 7),
    (">=", Operator::Order(Order::AtLeast), 7),
    ("<", Operator::Order(Order::Less), 7),
    (">", Operator::Order(Order::Greater), 7),
    ("in", Operator::In, 7),
    ("!in", Operator::NotIn, 7),
    ("instanceof", Operator::In, 7),
    ("!instanceof", Operator::NotIn, 7),
    ("as", Operator::Method("asType"), 7),
    ("+", ADD, 9),
    ("-", SUBTRACT, 9),
    ("**", Operator::Method("power"), 11),
    ("*", Operator::Arithmetic(Arithmetic::Multiply), 10),
    ("/", Operator::Arithmetic(Arithmetic::Divide), 10),
    ("%", Operator::Arithmetic(Arithmetic::Remainder), 10),
];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.cursor.enter()?;
        self.skip();
        let start = self.cursor;
        let expr = match self.lambda()? {
            Some(lambda) => lambda,
            None => self.choice().and_then(|target| self.assignment(target, start))?,
        };
        self.cursor.leave();
        Ok(expr)
    }

    /// Reads `= value`, `+= value` and the like after `target`, if they are there.
    fn assignment(&mut self, target: Expr, start: Cursor<'_>) -> Parsed<Expr> {
        let compound = self.attempt(|parser| {
            let operator = if parser.eat("?") { Operator::Elvis } else { parser.operator()?.1 };
            parser.cursor.eat("=").then_some(operator)
        });
        if compound.is_none() && !self.eat("=") {
            return Ok(target);
        }
        if let (Expr::Name(name), None) = (&target, compound) {
            self.own_names.insert(name.clone());
        }
        self.skip_lines();
        assign(start, Assignment { target, operator: compound, value: self.expression()?, yields: Yields::NewValue })
    }

    fn choice(&mut self) -> Parsed<Expr> {
        let mut arms = Vec::new();
        loop {
            let expr = self.binary(0)?;
            if self.eat_across_lines("?:") {
                self.skip_lines();
                let fallback = vec![(Operator::Elvis, self.expression()?)];
                return Ok(Expr::choice(arms, Expr::operations(expr, fallback)));
            }
            if self.at("?=") || !self.eat_across_lines("?") {
                return Ok(Expr::choice(arms, expr));
            }
            self.skip_lines();
            arms.push((expr, self.expression()?));
            self.skip_lines();
            self.expect(":")?;
            self.skip_lines();
        }
    }

    /// Reads operands joined by operators that bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<Expr> {
        self.cursor.enter()?;
        let first = self.unary()?;
        let mut rest = Vec::new();
        let binds =
            |parser: &mut Self| parser.operator().filter(|(.., binding)| *binding > floor && !parser.cursor.at("="));
        while let Some((spelling, operator, precedence)) = self.attempt(binds) {
            self.skip_lines();
            let takes_class = spelling == "as" || spelling.ends_with("instanceof");
            rest.push((operator, if takes_class { self.class().map(Expr::Class) } else { self.binary(precedence) }?));
        }
        self.cursor.leave();
        Ok(Expr::operations(first, rest))
    }

    /// Only `||` and `&&` may begin a line.
    fn operator(&mut self) -> Option<(&'static str, Operator, u8)> {
        BINARY.iter().copied().find(|(spelling, operator, _)| match operator {
            Operator::Or | Operator::And => self.eat_across_lines(spelling),
            _ => self.eat(spelling),
        })
    }

    fn unary(&mut self) -> Parsed<Expr> {
        self.skip();
        let start = self.cursor;
        if let Some(step) = self.step() {
            return increment(start, self.binary(SIGN_PRECEDENCE)?, step, Yields::NewValue);
        }
        if let Some(class) = self.attempt(Self::cast) {
            let conversion = vec![(Operator::Method("asType"), Expr::Class(class.resolve()?))];
            return Ok(Expr::operations(self.binary(SIGN_PRECEDENCE)?, conversion));
        }
        let operator = match self.cursor.bump() {
            Some('+') => return self.binary(SIGN_PRECEDENCE),
            Some('-') => Unary::Negate,
            Some('!') => Unary::Not,
            Some('~') => Unary::Tilde,
            _ => {
                self.cursor = start;
                return self.chain().and_then(|operand| self.postfix(operand, start));
            }
        };
        Ok(Expr::Unary(operator, Box::new(self.binary(SIGN_PRECEDENCE)?)))
    }

    fn postfix(&mut self, operand: Expr, start: Cursor<'_>) -> Parsed<Expr> {
        match self.step() {
            Some(step) => increment(start, operand, step, Yields::OldValue),
            None => Ok(operand),
        }
    }

    fn step(&mut self) -> Option<Operator> {
        [("++", ADD), ("--", SUBTRACT)].into_iter().find(|(spelling, _)| self.eat(spelling)).map(|(_, step)| step)
    }
}

fn increment(start: Cursor<'_>, target: Expr, step: Operator, yields: Yields) -> Parsed<Expr> {
    assign(start, Assignment { target, operator: Some(step), value: Expr::constant(1), yields })
}

fn assign(start: Cursor<'_>, assignment: Assignment) -> Parsed<Expr> {
    if !assignment.target.is_assignable() {
        return start.fail("only a name, a property or an item can be assigned to");
    }
    Ok(Expr::Assign(Box::new(assignment)))
}
