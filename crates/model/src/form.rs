//! Forms on start events and user tasks.

use agendum_expr::{DatePattern, Expression, Text};
use schemars::JsonSchema;

#[derive(Clone, Debug, Default)]
pub struct Form {
    pub key: Option<Expression>,
    pub fields: Vec<FormField>,
}

/// A form property of Activiti and Flowable, or a form field of Camunda 7.
#[derive(Clone, Debug)]
pub struct FormField {
    pub id: Text,
    pub label: Option<Text>,
    pub kind: FieldKind,
    pub readable: bool,
    pub writable: bool,
    pub required: bool,
    /// Where the value lives, if not under the field's id.
    pub variable: Option<Text>,
    /// Read and assigned when there is no `variable`.
    pub expression: Option<Expression>,
    pub default: Option<Expression>,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug, Default)]
pub enum FieldKind {
    #[default]
    String,
    Long,
    Double,
    Boolean,
    Date {
        pattern: DatePattern,
        /// The pattern as the file gives it, to show to people.
        written: Text,
    },
    Enum(Vec<Choice>),
    /// A type that the host must have registered.
    Custom(Text),
}

impl FieldKind {
    pub fn name(&self) -> &str {
        match self {
            Self::String => "string",
            Self::Long => "long",
            Self::Double => "double",
            Self::Boolean => "boolean",
            Self::Date { .. } => "date",
            Self::Enum(_) => "enum",
            Self::Custom(name) => name,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, JsonSchema)]
pub struct Choice {
    pub id: Text,
    pub label: Option<Text>,
}

/// A bound on a submitted value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constraint {
    AtLeast(f64),
    Below(f64),
    MinLength(usize),
    MaxLength(usize),
}
