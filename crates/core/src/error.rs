//! The ways in which a command can fail. Whichever it is, the command changes nothing.

use std::fmt;

use agendum_expr::Text;
use agendum_model::{Phrase, Span, phrase};
use schemars::JsonSchema;

use crate::{Id, Mismatch};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Fault(Box<Fault>),
    #[error(transparent)]
    Damaged(#[from] Mismatch),
    /// The host could not answer, for a reason that it keeps itself. No model can catch this.
    #[error("the host gave up the command")]
    Aborted,
}

/// The request does not fit the state of the family.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("there is no {what} {id}; it may have ended")]
    NotFound { what: &'static str, id: Id },
    #[error("there is no {what} {id}; that is the id of {actual}")]
    WrongKind { what: &'static str, id: Id, actual: &'static str },
    #[error("instance {0} is suspended")]
    Suspended(Id),
    #[error("task {task} is held by {holder}")]
    AlreadyClaimed { task: Id, holder: Text },
    #[error("task {task} is not for {user}")]
    NotAnActor { task: Id, user: Text },
    #[error("task {0} is delegated; resolve it before completing it")]
    Delegated(Id),
    #[error("{id} {reason}")]
    WrongState { id: Id, reason: &'static str },
    #[error("job {job} is not leased to {worker}")]
    LeaseLost { job: Id, worker: Text },
    #[error("no flow called `{flow}` leaves `{node}`")]
    NoSuchFlow { node: Text, flow: Text },
    /// The acting user is not the one who may do this.
    #[error("{}", .0.text)]
    Forbidden(Box<Phrase>),
    /// The approval operation does not fit the step's policy or state.
    #[error("{}", .0.text)]
    NotNow(Box<Phrase>),
    /// The repair or migration does not fit the instance.
    #[error("{}", .0.text)]
    Repair(Box<Phrase>),
    /// The ids of the nodes at which an instance waits, and that a migration has no place for.
    #[error("the new version has no place for the work at `{}`; map it", .0.join("`, `"))]
    Unmapped(Vec<Text>),
    #[error("field `{field}` {}", .problem.text)]
    Field { field: Text, problem: Box<Phrase> },
    #[error("form field `{field}` {}", .problem.text)]
    Form { field: Text, problem: Box<Phrase> },
    #[error("variable `{name}` cannot be stored: {problem}")]
    Variable { name: Text, problem: String },
}

impl Refusal {
    /// Stable, for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound { .. } | Self::WrongKind { .. } => "not-found",
            Self::Suspended(_) => "suspended",
            Self::AlreadyClaimed { .. } => "already-claimed",
            Self::NotAnActor { .. } => "not-an-actor",
            Self::Delegated(_) => "delegated",
            Self::WrongState { .. } => "wrong-state",
            Self::LeaseLost { .. } => "lease-lost",
            Self::NoSuchFlow { .. } => "no-such-flow",
            Self::Forbidden(_) => "forbidden",
            Self::NotNow(_) => "not-allowed",
            Self::Repair(_) => "invalid-repair",
            Self::Unmapped(_) => "unmapped",
            Self::Field { .. } => "field-forbidden",
            Self::Form { .. } => "invalid-form",
            Self::Variable { .. } => "invalid-variable",
        }
    }

    /// What the message says beyond its code, for saying it in another language.
    pub fn phrase(&self) -> Option<Phrase> {
        let message = self;
        Some(match self {
            Self::Forbidden(phrase) | Self::NotNow(phrase) | Self::Repair(phrase) => (**phrase).clone(),
            Self::AlreadyClaimed { holder, .. } => phrase!("held-by", "{message}", user = holder),
            Self::Unmapped(nodes) => phrase!("no-place-for", "{message}", nodes = nodes.join(", ")),
            Self::Field { field, problem } | Self::Form { field, problem } => {
                phrase!("field", "{message}", field, problem)
            }
            _ => return None,
        })
    }
}

/// A running model cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub cause: Cause,
    /// The innermost place, once it is known.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, JsonSchema)]
pub struct Place {
    pub file: Text,
    #[serde(flatten)]
    pub span: Span,
    /// The id of the node or flow.
    pub element: Text,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// `tried` says why each flow was passed over.
    #[error("\"{node}\" has no flow to take")]
    NoFlowMatched { node: Text, tried: Vec<String> },
    /// `value` is the decision's answer, as JSON, and `flows` describes those that there are.
    #[error("decision \"{node}\" has no flow for the value {value}")]
    NoFlowNamed { node: Text, value: String, flows: Vec<String> },
    #[error("{code}: {problem}")]
    Expression { code: Text, problem: String },
    #[error("{code}: there is no variable or bean `{name}`")]
    UnknownName { code: Text, name: Text },
    /// On its way to a catcher, or past the last.
    #[error("nothing catches the error `{code}`{}", message.as_ref().map(|text| format!(": {text}")).unwrap_or_default())]
    BusinessError { code: Text, message: Option<Text> },
    /// A handler or a script failed. Error mappings match on `classes`: its own first, then its supertypes.
    #[error("{message}")]
    Failed { classes: Vec<Text>, message: Text },
    #[error("nothing is bound to `{0}`")]
    Unbound(Text),
    #[error("the directory cannot answer: {0}")]
    Directory(String),
    #[error("the called process {0}")]
    Callee(String),
    #[error("the process took {steps} steps without waiting, in the loop {}", nodes.join(" -> "))]
    StepBudget { steps: u32, nodes: Vec<String> },
    #[error("{0}")]
    Limit(String),
    /// The model asks for something that cannot be.
    #[error("{0}")]
    Model(String),
}

impl Cause {
    /// Stable, for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoFlowMatched { .. } | Self::NoFlowNamed { .. } => "no-flow-matched",
            Self::Expression { .. } => "expression-failed",
            Self::UnknownName { .. } => "unknown-name",
            Self::BusinessError { .. } => "uncaught-error",
            Self::Failed { .. } => "handler-failed",
            Self::Unbound(_) => "unbound",
            Self::Directory(_) => "directory-failed",
            Self::Callee(_) => "callee-unavailable",
            Self::StepBudget { .. } => "step-budget",
            Self::Limit(_) => "limit-exceeded",
            Self::Model(_) => "invalid-model",
        }
    }

    pub fn advice(&self) -> Option<&'static str> {
        Some(match self {
            Self::NoFlowMatched { .. } => "cover this case in a condition, or mark one flow as the default",
            Self::NoFlowNamed { .. } => "make the decision yield the name of a flow, or add a flow for this case",
            Self::UnknownName { .. } => "set the variable first, or read it with execution.getVariable('name')",
            Self::BusinessError { .. } => "add an error boundary event or an error event subprocess for this code",
            Self::Unbound(_) => "bind this name to a handler or a worker topic when the engine is built",
            Self::Callee(_) => "deploy or activate that process in the same tenant",
            Self::StepBudget { .. } => "give the loop an exit, or make one of its steps asynchronous",
            Self::Directory(_) | Self::Expression { .. } | Self::Failed { .. } | Self::Limit(_) | Self::Model(_) => {
                return None;
            }
        })
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self::Fault(Box::new(Fault { cause, place: None }))
    }
}

impl Fault {
    /// The id of the node or flow that the text of a fault points to, as a job keeps it.
    pub fn element_in(text: &str) -> Option<&str> {
        let place = text.lines().rev().find_map(|line| line.strip_prefix("  --> "))?.strip_suffix(')')?;
        let is_after_column = |&(at, _): &(usize, &str)| place[..at].ends_with(|last: char| last.is_ascii_digit());
        place.rmatch_indices(" (").find(is_after_column).map(|(at, opening)| &place[at + opening.len()..])
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.cause)?;
        if let Some(Place { file, span, element }) = &self.place {
            write!(formatter, "\n  --> {file}:{}:{} ({element})", span.line, span.column)?;
        }
        if let Cause::NoFlowMatched { tried, .. } | Cause::NoFlowNamed { flows: tried, .. } = &self.cause {
            tried.iter().try_for_each(|line| write!(formatter, "\n   = {line}"))?;
        }
        self.cause.advice().map_or(Ok(()), |advice| write!(formatter, "\n   = help: {advice}"))
    }
}

impl std::error::Error for Fault {}

pub type Result<T, E = Error> = std::result::Result<T, E>;
