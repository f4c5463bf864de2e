//! How host code says that it did not succeed.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use agendum_core::Cause;
use agendum_expr::Text;

use crate::Error;

/// The class by which a model's `mapException` knows a failure that names none.
const DEFAULT_CLASS: &str = "java.lang.RuntimeException";

/// Why a handler failed. Any error converts to one with `?`.
///
/// A [business error](Self::business) is for the model to catch. Any other failure undoes the command, or fails
/// the job that ran it.
#[derive(Clone, Debug)]
pub struct Failure(pub(crate) agendum_core::Error);

impl Failure {
    /// A technical failure.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of_class([DEFAULT_CLASS, "java.lang.Exception"], message)
    }

    /// A technical failure that `mapException` can tell apart: its class first, then that class's supertypes.
    pub fn of_class(classes: impl IntoIterator<Item = impl Into<Text>>, message: impl fmt::Display) -> Self {
        let classes = classes.into_iter().map(Into::into).collect();
        Self(Cause::Failed { classes, message: message.to_string().into() }.into())
    }

    /// An error for the model's error events to catch.
    pub fn business(code: impl Into<Text>) -> Self {
        Self(Cause::BusinessError { code: code.into(), message: None }.into())
    }

    /// A business error with a message.
    pub fn business_with(code: impl Into<Text>, message: impl Into<Text>) -> Self {
        Self(Cause::BusinessError { code: code.into(), message: Some(message.into()) }.into())
    }

    /// Says that nothing is bound to `name`, for a fallback that handles only some names.
    pub fn unbound(name: impl Into<Text>) -> Self {
        Self(Cause::Unbound(name.into()).into())
    }
}

impl<E: std::error::Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let any: &dyn Any = &error;
        match (any.downcast_ref::<agendum_core::Error>(), any.downcast_ref::<Error>()) {
            (Some(own), _) => Self(own.clone()),
            (_, Some(Error::Fault(fault))) => Self(agendum_core::Error::Fault(fault.clone())),
            _ => Self::new(error),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Runs host code, and turns a panic into a failure that no model can map to a business error by class.
pub(crate) fn guarded<T>(code: impl FnOnce() -> Result<T, Failure>) -> Result<T, agendum_core::Error> {
    let panicked = |panic: Box<dyn Any + Send>| {
        let text = panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
        Err(Failure::of_class(["panic"], format_args!("panicked: {}", text.unwrap_or("no message"))))
    };
    catch_unwind(AssertUnwindSafe(code)).unwrap_or_else(panicked).map_err(|failure| failure.0)
}
