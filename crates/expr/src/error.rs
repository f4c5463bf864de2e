//! What can go wrong while reading or evaluating.

use crate::Text;

/// Why an expression or a script gave no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A name is neither an implicit object, a variable nor a bean.
    #[error("unknown name `{0}`: no variable or bean is called that")]
    UnknownName(Text),
    /// A `BpmnError` was thrown, for the model's error events to catch.
    #[error("BPMN error `{code}`{}", after_colon(message.as_deref()))]
    Bpmn {
        /// The error code.
        code: Text,
        /// The message, if one was given.
        message: Option<Text>,
    },
    /// An exception was thrown and not caught.
    #[error("{class}{}", after_colon(Some(message)))]
    Thrown {
        /// The Java class, with its package.
        class: Text,
        /// The exception's message, or nothing.
        message: Text,
    },
    /// Any other failure, such as a value of the wrong type.
    #[error("{0}")]
    Failed(Text),
    /// A limit on steps, memory or nesting was reached. Scripts cannot catch this.
    #[error("{0}")]
    Limit(Text),
    /// The [`Context`](crate::Context) failed, and keeps the reason itself. Scripts cannot catch this.
    #[error("evaluation was aborted")]
    Aborted,
}

impl Error {
    /// An [`Error::Failed`] with this message.
    pub fn failed(message: impl ToString) -> Self {
        Self::Failed(message.to_string().into())
    }

    pub(crate) fn thrown(class: &'static str, message: impl ToString) -> Self {
        Self::Thrown { class: Text::from_static(class), message: message.to_string().into() }
    }

    pub(crate) fn limit(message: impl ToString) -> Self {
        Self::Limit(message.to_string().into())
    }

    /// Whether a script's `catch` and `finally` may run after this.
    pub(crate) fn is_catchable(&self) -> bool {
        !matches!(self, Self::Limit(_) | Self::Aborted)
    }
}

fn after_colon(message: Option<&str>) -> String {
    message.filter(|message| !message.is_empty()).map(|message| format!(": {message}")).unwrap_or_default()
}

/// Why a text is not an expression or a script that can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// What is wrong.
    pub message: String,
    /// Where, in bytes from the start of the text.
    pub offset: usize,
    /// The line of the text, counted from 1.
    pub line: usize,
}
