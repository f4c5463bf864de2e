//! What a condition asks, for reasoning about it without running it.

use std::cmp::Ordering;

use crate::{
    Text, Value,
    number::Arithmetic,
    syntax::{Access, Expr, Link, Operator, Unary},
};

/// A condition as a formula over comparisons.
#[derive(Clone, Debug)]
pub enum Logic {
    /// It is true, or false, whatever the variables are.
    Always(bool),
    /// The opposite.
    Not(Box<Logic>),
    /// All hold.
    All(Vec<Logic>),
    /// At least one holds.
    Any(Vec<Logic>),
    /// Something equals a constant. A lone `${approved}` asks whether it equals true.
    Equals(Subject, Value),
    /// Something is on this side of a constant.
    Beyond(Subject, Ordering, Value),
    /// Nothing can be said.
    Unknown,
}

/// What a comparison is about. Two that are equal have the same value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A variable, a property or a call, as one would write it.
    Term(Text),
    /// How the first of two terms compares to the second, as a number that is below, at or above zero.
    Order(Text, Text),
}

impl Logic {
    pub(crate) fn of_constant(value: &Value) -> Self {
        value.as_bool().or_else(|| value.as_str()?.parse().ok()).map_or(Self::Unknown, Self::Always)
    }

    pub(crate) fn of(tree: &Expr) -> Self {
        match tree {
            Expr::Constant(value) => Self::of_constant(value),
            Expr::Unary(Unary::Not, operand) => Self::of(operand).negated(),
            Expr::Unary(Unary::Empty, operand) => is(term(operand), Value::Null),
            Expr::Operations(first, rest) => Self::of_operations(first, rest),
            Expr::Choice(arms, otherwise) if arms.len() == 1 => {
                let (test, then) = (Self::of(&arms[0].0), Self::of(&arms[0].1));
                Self::Any(vec![
                    Self::All(vec![test.clone(), then]),
                    Self::All(vec![test.negated(), Self::of(otherwise)]),
                ])
            }
            Expr::Chain(base, links) => {
                Self::of_equals_call(base, links).unwrap_or_else(|| is(term(tree), true.into()))
            }
            _ => is(term(tree), true.into()),
        }
    }

    /// Operators apply from left to right, so the `&&` and `||` come after any comparison.
    fn of_operations(first: &Expr, rest: &[(Operator, Expr)]) -> Self {
        let is_connective = |(operator, _): &(Operator, Expr)| matches!(operator, Operator::And | Operator::Or);
        let (opening, connected) = rest.split_at(rest.iter().position(is_connective).unwrap_or(rest.len()));
        if !connected.iter().all(is_connective) {
            return Self::Unknown;
        }
        let opening = match opening.split_last() {
            None => Self::of(first),
            Some(((operator, right), [])) => Self::comparison(Side::of(first), *operator, Side::of(right)),
            Some(((operator, right), sum)) => {
                Self::comparison(arithmetic(first, sum).map(Side::Term), *operator, Side::of(right))
            }
        };
        connected.chunk_by(|a, b| a.0 == b.0).fold(opening, |so_far, run| {
            let parts = [so_far].into_iter().chain(run.iter().map(|(_, operand)| Self::of(operand))).collect();
            if run[0].0 == Operator::And { Self::All(parts) } else { Self::Any(parts) }
        })
    }

    fn of_equals_call(base: &Expr, links: &[Link]) -> Option<Self> {
        let (Link { access: Access::Call(method, arguments), .. }, path) = links.split_last()? else { return None };
        let ("equals", [right]) = (method.as_str(), &arguments[..]) else { return None };
        let left = if path.is_empty() { Side::of(base) } else { chain(base, path).map(Side::Term) };
        Some(Self::comparison(left, Operator::Equal, Side::of(right)))
    }

    fn comparison(left: Option<Side>, operator: Operator, right: Option<Side>) -> Self {
        let (subject, value, is_turned) = match (left, right) {
            (Some(Side::Term(term)), Some(Side::Constant(value))) => (Subject::Term(term.into()), value, false),
            (Some(Side::Constant(value)), Some(Side::Term(term))) => (Subject::Term(term.into()), value, true),
            (Some(Side::Term(a)), Some(Side::Term(b))) if a <= b => {
                (Subject::Order(a.into(), b.into()), 0.into(), false)
            }
            (Some(Side::Term(a)), Some(Side::Term(b))) => (Subject::Order(b.into(), a.into()), 0.into(), true),
            _ => return Self::Unknown,
        };
        match operator {
            Operator::Equal => Self::Equals(subject, value),
            Operator::NotEqual => Self::Equals(subject, value).negated(),
            Operator::Order(order) => {
                let side = if order.holds(Ordering::Less) != is_turned { Ordering::Less } else { Ordering::Greater };
                let beyond = Self::Beyond(subject.clone(), side, value.clone());
                if order.holds(Ordering::Equal) {
                    Self::Any(vec![beyond, Self::Equals(subject, value)])
                } else {
                    beyond
                }
            }
            _ => Self::Unknown,
        }
    }

    fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }
}

fn is(term: Option<String>, value: Value) -> Logic {
    term.map_or(Logic::Unknown, |term| Logic::Equals(Subject::Term(term.into()), value))
}

enum Side {
    Constant(Value),
    Term(String),
}

impl Side {
    fn of(tree: &Expr) -> Option<Self> {
        match tree {
            Expr::Constant(value) => Some(Self::Constant(value.clone())),
            Expr::Unary(Unary::Negate, operand) if matches!(**operand, Expr::Constant(_)) => {
                Some(Self::Constant((-term(operand)?.parse::<f64>().ok()?).into()))
            }
            _ => term(tree).map(Self::Term),
        }
    }
}

/// The text of a part whose value follows from the variables, in one spelling.
fn term(tree: &Expr) -> Option<String> {
    match tree {
        Expr::Constant(Value::Text(text)) => Some(format!("'{text}'")),
        Expr::Constant(value) => Some(value.to_string()),
        Expr::Name(name) | Expr::Variable(name) => Some(name.to_string()),
        Expr::Chain(base, links) => chain(base, links),
        Expr::Operations(first, rest) => arithmetic(first, rest),
        _ => None,
    }
}

fn chain(base: &Expr, links: &[Link]) -> Option<String> {
    links.iter().try_fold(term(base)?, |text, link| match &link.access {
        Access::Member(Expr::Constant(name)) => Some(text + &format!(".{name}")),
        Access::Member(index) => Some(text + &format!("[{}]", term(index)?)),
        Access::Call(method, arguments) => {
            let arguments: Vec<_> = arguments.iter().map(term).collect::<Option<_>>()?;
            Some(text + &format!(".{method}({})", arguments.join(", ")))
        }
    })
}

fn arithmetic(first: &Expr, rest: &[(Operator, Expr)]) -> Option<String> {
    let text = rest.iter().try_fold(term(first)?, |text, (operator, operand)| {
        let sign = match operator {
            Operator::Arithmetic(Arithmetic::Add) => '+',
            Operator::Arithmetic(Arithmetic::Subtract) => '-',
            Operator::Arithmetic(Arithmetic::Multiply) => '*',
            Operator::Arithmetic(Arithmetic::Divide) => '/',
            Operator::Arithmetic(Arithmetic::Remainder) => '%',
            _ => return None,
        };
        Some(text + &format!(" {sign} {}", term(operand)?))
    });
    text.map(|text| format!("({text})"))
}
