//! Values, expressions and scripts.

mod context;
mod error;
mod text;
mod value;
mod variables;

pub use bigdecimal::{BigDecimal, num_bigint::BigInt};
pub use context::{Context, Detached};
pub use error::{Error, SyntaxError};
pub use text::Text;
pub use value::{MAX_VALUE_DEPTH, Object, Opaque, Value};
pub use variables::Variables;
