//! Code that a file holds or names.

use agendum_expr::{Expression, Script, Text};

/// Code that the file holds.
#[derive(Clone, Debug)]
pub enum Code {
    Expression(Expression),
    /// In the Java-like subset.
    Script(Script),
    Foreign(Box<ForeignScript>),
}

impl Code {
    /// The text, unless it is in a resource of its own.
    pub fn source(&self) -> Option<&str> {
        match self {
            Self::Expression(expression) => Some(expression.source()),
            Self::Script(script) => Some(script.source()),
            Self::Foreign(script) => match &script.source {
                ScriptSource::Inline(source) => Some(source),
                ScriptSource::Resource(_) => None,
            },
        }
    }
}

/// A script that only the host can run: JavaScript, a language we lack, or Groovy beyond the subset.
#[derive(Clone, Debug)]
pub struct ForeignScript {
    /// In lower case, with all names for JavaScript turned into `javascript`.
    pub language: Text,
    pub source: ScriptSource,
    /// The name under which a handler can be bound to stand in for it: `script:PROCESS/ELEMENT`.
    pub binding: Text,
    /// The line of the file on which the source begins.
    pub line: u32,
}

#[derive(Clone, Debug)]
pub enum ScriptSource {
    Inline(Text),
    /// Yields the name of a resource in the same deployment.
    Resource(Expression),
}

/// Something to do, in a task or a listener.
#[derive(Clone, Debug)]
pub enum Action {
    Handler(Box<Handler>),
    Code {
        code: Code,
        /// Receives the code's value.
        result: Option<ResultVariable>,
        /// Whether a script's bare assignments become variables.
        stores_assignments: bool,
    },
}

impl From<Code> for Action {
    fn from(code: Code) -> Self {
        Self::Code { code, result: None, stores_assignments: false }
    }
}

/// Host code, by name.
#[derive(Clone, Debug, Default)]
pub struct Handler {
    /// As the file gives it: a class, a delegate expression with its `${}`, or a task type such as `mail`.
    pub name: Text,
    pub kind: HandlerKind,
    pub fields: Vec<Field>,
    pub timing: Timing,
    pub configuration: Option<Box<Configuration>>,
    /// Where its result goes, unless that is null.
    pub result: Option<Receiver>,
}

#[derive(Clone, Debug)]
pub enum Receiver {
    Variable(Text),
    /// Of an instance that has none.
    BusinessKey,
}

/// What the element that names a handler holds, for the handler to make sense of.
#[derive(Clone, Debug, Default)]
pub struct Configuration {
    /// How the file means it to be read, such as `field` or `constructor`.
    pub style: Text,
    /// The content as it is written.
    pub xml: Text,
    /// The element itself, with its attributes and all inside it.
    pub tree: crate::Extension,
}

#[derive(Clone, Debug, Default)]
pub enum HandlerKind {
    #[default]
    Class,
    /// The expression yields a bean.
    Delegate(Expression),
    /// A typed task: `http`, `mail`, `shell`, `dmn`, `camel`, `case`, `connector`, `webservice` and the like.
    Type,
    /// A name that the host may bind; if it does not, nothing happens.
    Optional,
}

/// When a listener's handler runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    #[default]
    Now,
    BeforeCommit,
    Committed,
    RolledBack,
}

/// A named argument of a handler, evaluated when the handler reads it.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Text,
    pub value: Source,
}

#[derive(Clone, Debug)]
pub struct ResultVariable {
    pub name: Text,
    pub placement: Placement,
}

/// Where a variable is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    /// In the nearest scope that has the name, else on the instance.
    #[default]
    Nearest,
    /// On the task or token itself.
    Local,
    /// Nowhere: it is seen only until the command ends.
    Transient,
}

/// An input or output of a node.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Text,
    pub value: Source,
}

/// A recipe for a value.
#[derive(Clone, Debug)]
pub enum Source {
    Code(Code),
    List(Vec<Source>),
    Map(Vec<(Expression, Source)>),
}

/// A definition's listener for engine events.
#[derive(Clone, Debug)]
pub struct EventListener {
    /// Names such as `TASK_CREATED`; empty for all.
    pub events: Vec<Text>,
    /// `task`, `job`, `execution`, `process-instance` and the like.
    pub entity: Option<Text>,
    pub reaction: Reaction,
}

#[derive(Clone, Debug)]
pub enum Reaction {
    Handler(Handler),
    /// A signal to this instance.
    Signal(Text),
    GlobalSignal(Text),
    Message(Text),
    Error(Text),
}
