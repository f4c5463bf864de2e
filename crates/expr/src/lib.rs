//! Values, expressions and scripts.
//!
//! An [`Expression`] (JUEL, JSP's EL or SpEL) or a [`Script`] (Groovy or BeanShell) is parsed once and then evaluated
//! against a [`Context`], its only way to the outside. This crate reads no clock and draws no random numbers.
//!
//! ```
//! use agendum_expr::{Detached, Expression, Value, vars};
//! use jiff::{Timestamp, tz::TimeZone};
//!
//! let condition = Expression::parse("${days > 3}")?;
//! let mut context = Detached { variables: vars! { "days": 5 }, now: Timestamp::UNIX_EPOCH, zone: TimeZone::UTC };
//! assert_eq!(condition.evaluate(&mut context)?, Value::Bool(true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each language is a front end in `syntax` that builds the same tree. `eval` walks it, asks `semantics` where
//! the languages disagree, and finds the methods of strings, lists, maps and dates in `library`.

mod context;
mod date_pattern;
mod error;
mod escape;
mod eval;
mod expression;
mod library;
pub mod limits;
mod logic;
mod number;
pub mod random;
mod schema;
mod script;
mod semantics;
mod syntax;
mod text;
mod value;
mod variables;

pub use bigdecimal::{BigDecimal, num_bigint::BigInt};
pub use context::{Context, Detached};
pub use date_pattern::DatePattern;
pub use error::{Error, SyntaxError};
pub use escape::Markup;
pub use expression::Expression;
pub use limits::MAX_VALUE_DEPTH;
pub use logic::{Logic, Subject};
pub use schema::{Time, given};
pub use script::{Outcome, Script};
pub use text::Text;
pub use value::{Facet, Object, Opaque, Value};
pub use variables::Variables;
