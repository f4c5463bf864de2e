//! What comes with an approval operation.

use std::sync::Arc;

use agendum_expr::{Text, Variables};

use crate::Input;
use crate::approval::{Attachment, Operation, Request};

/// A comment, files and fields. `()` is an empty note, a text is a comment, and variables are fields.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Note {
    comment: Option<Text>,
    attachments: Vec<Attachment>,
    input: Input,
}

impl Note {
    /// An empty note.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says why.
    pub fn comment(self, text: impl Into<Text>) -> Self {
        Self { comment: Some(text.into()), ..self }
    }

    /// Sets fields, as far as the step permits.
    pub fn variables(mut self, variables: Variables) -> Self {
        self.input.variables = variables;
        self
    }

    /// Submits the step's form: its fields by id, as typed.
    pub fn form(mut self, values: impl IntoIterator<Item = (impl Into<Text>, impl Into<Text>)>) -> Self {
        self.input.form = Some(super::forms::typed(values));
        self
    }

    /// Adds a file.
    pub fn attach(mut self, name: impl Into<Text>, media_type: Option<&str>, bytes: impl AsRef<[u8]>) -> Self {
        let (media_type, bytes) = (media_type.map(Text::from), Arc::from(bytes.as_ref()));
        self.attachments.push(Attachment { name: name.into(), media_type, bytes });
        self
    }

    /// The request for an operation that comes with this note.
    pub fn with(self, operation: Operation) -> Request {
        Request { operation, comment: self.comment, attachments: self.attachments, input: self.input }
    }
}

impl From<()> for Note {
    fn from((): ()) -> Self {
        Self::new()
    }
}

impl From<&str> for Note {
    fn from(comment: &str) -> Self {
        Self::new().comment(comment)
    }
}

impl From<Variables> for Note {
    fn from(variables: Variables) -> Self {
        Self::new().variables(variables)
    }
}

impl From<Input> for Note {
    fn from(input: Input) -> Self {
        Self { input, ..Self::new() }
    }
}
