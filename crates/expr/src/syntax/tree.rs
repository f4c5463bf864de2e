//! The syntax tree.
//!
//! Runs of operators, calls and `else if` are flat lists, so the tree is only as deep as the text is nested.

use std::sync::Arc;

use super::Roots;
use crate::{
    Text, Value,
    library::{Class, Function},
    number::Arithmetic,
};

pub(crate) struct Program {
    pub body: Block,
    pub methods: Vec<(Text, Arc<Routine>)>,
    pub roots: Roots,
}

pub(crate) type Block = Vec<Statement>;

pub(crate) enum Statement {
    Expression(Expr),
    Declare(Vec<Declaration>),
    /// `def (a, b) = list`
    Unpack(Vec<Declaration>, Expr),
    Block(Block),
    /// The first arm whose condition holds, else the last block.
    If(Vec<(Expr, Block)>, Block),
    Loop(Box<Loop>),
    ForEach(Box<ForEach>),
    Switch(Expr, Vec<Case>),
    Try(Box<Try>),
    Throw(Expr),
    Return(Expr),
    Break,
    Continue,
}

/// A local variable or a parameter.
pub(crate) struct Declaration {
    pub name: Text,
    pub class: Option<&'static Class>,
    pub initial: Option<Expr>,
}

/// `while`, `do` and the three-part `for`.
pub(crate) struct Loop {
    pub test: Test,
    pub condition: Expr,
    pub body: Block,
    pub update: Vec<Expr>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Test {
    BeforeBody,
    AfterBody,
}

pub(crate) struct ForEach {
    pub variable: Declaration,
    pub items: Expr,
    pub body: Block,
}

pub(crate) struct Case {
    /// `None` for `default`.
    pub label: Option<Expr>,
    pub body: Block,
}

pub(crate) struct Try {
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Block,
}

pub(crate) struct Catch {
    /// Empty to catch every exception.
    pub classes: Vec<&'static Class>,
    pub name: Text,
    pub body: Block,
}

/// A closure, a lambda or a script's own method.
pub(crate) struct Routine {
    pub parameters: Vec<Declaration>,
    pub body: Block,
}

pub(crate) enum Expr {
    Constant(Value),
    Name(Text),
    /// `#name`: never a bean, and null if it is not set.
    Variable(Text),
    /// `name != void`
    IsDefined(Text),
    Class(&'static Class),
    /// The parts, joined as text.
    Template(Vec<Expr>),
    List(Vec<Expr>),
    Map(Vec<(Expr, Expr)>),
    Unary(Unary, Box<Expr>),
    /// Applied from left to right, each to the result so far.
    Operations(Box<Expr>, Vec<(Operator, Expr)>),
    /// `a ? b : c ? d : e`
    Choice(Vec<(Expr, Expr)>, Box<Expr>),
    Chain(Box<Expr>, Vec<Link>),
    Function(Function, Vec<Expr>),
    /// A call of a script's own method, or of a closure held under this name.
    Invoke(Text, Vec<Expr>),
    New(&'static Class, Vec<Expr>),
    Closure(Arc<Routine>),
    Assign(Box<Assignment>),
}

pub(crate) struct Link {
    pub navigation: Navigation,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Navigation {
    Plain,
    /// Null gives null.
    Safe,
    /// Applied to each item.
    Spread,
}

pub(crate) enum Access {
    /// `a.b` and `a[b]`
    Member(Expr),
    Call(Text, Vec<Expr>),
}

pub(crate) struct Assignment {
    pub target: Expr,
    /// The operator of `+=` and its kin.
    pub operator: Option<Operator>,
    pub value: Expr,
    pub yields: Yields,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Yields {
    NewValue,
    OldValue,
}

#[derive(Clone, Copy)]
pub(crate) enum Unary {
    Negate,
    Not,
    Empty,
    /// The complement of an integer, or a regular expression from a string.
    Tilde,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operator {
    And,
    Or,
    Elvis,
    Equal,
    NotEqual,
    Order(Order),
    Compare,
    Arithmetic(Arithmetic),
    /// An operator that is another spelling of this method, as `<<` is of `leftShift`.
    Method(&'static str),
    In,
    NotIn,
    Range,
    RangeExclusive,
    Find,
    Match,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Order {
    pub fn holds(self, ordering: std::cmp::Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }
}

impl Expr {
    pub fn constant(value: impl Into<Value>) -> Self {
        Self::Constant(value.into())
    }

    pub fn operations(first: Self, rest: Vec<(Operator, Self)>) -> Self {
        if rest.is_empty() { first } else { Self::Operations(Box::new(first), rest) }
    }

    pub fn choice(arms: Vec<(Self, Self)>, otherwise: Self) -> Self {
        if arms.is_empty() { otherwise } else { Self::Choice(arms, Box::new(otherwise)) }
    }

    pub fn chain(base: Self, links: Vec<Link>) -> Self {
        if links.is_empty() { base } else { Self::Chain(Box::new(base), links) }
    }

    pub fn is_assignable(&self) -> bool {
        match self {
            Self::Name(_) => true,
            Self::Chain(_, links) => {
                matches!(links.last(), Some(Link { access: Access::Member(_), navigation }) if *navigation != Navigation::Spread)
            }
            _ => false,
        }
    }
}

impl Declaration {
    pub fn untyped(name: impl Into<Text>) -> Self {
        Self { name: name.into(), class: None, initial: None }
    }
}
