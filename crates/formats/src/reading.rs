//! What a reader is told, and what it hands back.

use agendum_expr::Text;
use agendum_model::{Definition, Diagnostic, Dialect, IdTable, Span};

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Without one, it is guessed from the vendor namespace that the file uses.
    pub dialect: Option<Dialect>,
    /// Stored id tables. A process whose key is the first node of one gets exactly those indexes.
    pub numbering: Vec<IdTable>,
    pub validation: Validation,
    /// The host's language for the decisions of light flows that name none.
    pub decision_language: Option<Text>,
    pub strictness: Strictness,
    /// The elements that the host has added to jPDL, as nodes and as actions.
    pub node_elements: Vec<Text>,
    pub action_elements: Vec<Text>,
}

/// What becomes of a model that one release of its engine accepted and another refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    /// It deploys, with a warning.
    #[default]
    Lenient,
    /// It is refused.
    Strict,
}

/// The name to which the code for one of the host's own elements is bound.
pub fn element_binding(element: &str) -> Text {
    format!("element:{element}").into()
}

/// Which checks run. What would leave the graph unusable is an error regardless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Validation {
    /// What the format's XML schema demands.
    pub schema: Check,
    /// What a model must be like to make sense.
    pub rules: Check,
}

impl Validation {
    /// For a source that was accepted once, and must stay readable whatever checks were added since.
    pub const OFF: Self = Self { schema: Check::Off, rules: Check::Off };
}

/// Whether a group of checks runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Check {
    #[default]
    On,
    Off,
}

/// What came of reading a file.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Empty if there are errors.
    pub definitions: Vec<Definition>,
    /// Errors and warnings, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// In file order.
    pub needs: Vec<Need>,
}

impl Reading {
    /// Whether the file is refused.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub(crate) fn refused(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], ..Self::default() }
    }
}

/// A place in a file that names code of the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// The name to bind.
    pub name: Text,
    pub kind: NeedKind,
    /// The key of the process.
    pub process: Text,
    /// For an inline script, this begins where its source does.
    pub span: Span,
}

/// How a file names host code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NeedKind {
    /// A Java class.
    Class,
    /// A delegate expression, with its `${}`.
    Delegate,
    /// A task type such as `mail`.
    Type,
    /// A name whose method an expression calls. It may also turn out to be a variable.
    Bean,
    /// A script that the built-in interpreter does not run, under its binding name.
    Script {
        /// In lower case, with all names for JavaScript turned into `javascript`.
        language: Text,
        /// Empty if the script is in a resource of its own.
        source: Text,
        /// Why the interpreter refused it, if it is in a language that the interpreter knows.
        reason: Option<String>,
    },
}
