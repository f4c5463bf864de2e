//! Tasks, calls and repetition.

use agendum_expr::{Expression, Text};

use crate::{Action, Actors, Asynchrony, Code, Deadline, Form, Handler, Timer};

/// A step that waits for a person.
#[derive(Clone, Debug, Default)]
pub struct UserTask {
    /// Completions that are really another operation. The first that fits counts.
    pub coded_answers: Vec<CodedAnswer>,
    pub name: Option<Expression>,
    pub description: Option<Expression>,
    pub category: Option<Expression>,
    pub due: Option<Expression>,
    pub follow_up: Option<Expression>,
    pub priority: Option<Expression>,
    pub assignee: Option<Expression>,
    pub owner: Option<Expression>,
    /// Candidates and custom links.
    pub links: Vec<LinkRule>,
    pub form: Form,
    /// In file order; a listener for all events stands once for each.
    pub hooks: Vec<(TaskEvent, Action)>,
    /// Listeners that run while the task stays open.
    pub timeouts: Vec<(Timer, Action)>,
    pub id_variable: Option<Expression>,
    pub completer_variable: Option<Expression>,
    /// A lone user becomes the assignee, and several become candidates.
    pub actors: Option<Actors>,
    pub deadline: Option<Box<Deadline>>,
    /// Nothing waits for it: it is closed when its process [concludes](crate::Throw::Conclusion).
    pub advisory: bool,
}

/// A completion that gives a variable this value rejects or returns.
#[derive(Clone, Debug)]
pub struct CodedAnswer {
    pub variable: Text,
    pub value: Text,
    pub meaning: Meaning,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Reject,
    /// Yields `previous`, `starter` or a node's id.
    Return(Expression),
}

/// Yields people or groups: a collection, or text with commas.
#[derive(Clone, Debug)]
pub struct LinkRule {
    /// `candidate`, or a custom type.
    pub role: Text,
    pub party: PartyKind,
    pub names: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartyKind {
    User,
    Group,
}

/// A moment in a task's life at which listeners run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskEvent {
    Create,
    Assignment,
    Update,
    Complete,
    Delete,
}

impl TaskEvent {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Assignment => "assignment",
            Self::Update => "update",
            Self::Complete => "complete",
            Self::Delete => "delete",
        }
    }
}

#[derive(Clone, Debug)]
pub struct ServiceTask {
    pub action: Action,
    /// Whether the token then waits to be triggered.
    pub triggerable: bool,
}

/// A step that a worker outside the engine does.
#[derive(Clone, Debug)]
pub struct WorkerTask {
    pub topic: Expression,
    pub priority: Option<Expression>,
    /// Business errors that are raised when their expression holds as the worker reports back.
    pub errors: Vec<(Expression, Text)>,
    /// What the worker is shown, if not all variables.
    pub inputs: Option<Vec<Copying>>,
    /// Which of the worker's results become variables; empty for all.
    pub outputs: Vec<Copying>,
}

/// A step that runs another process and waits for its end.
#[derive(Clone, Debug)]
pub struct Call {
    /// Yields a key or, for [`Binding::Id`], an id.
    pub target: Expression,
    pub binding: Binding,
    pub tenant: Option<Expression>,
    pub falls_back_to_default_tenant: bool,
    pub business_key: Option<Expression>,
    pub inherits_business_key: bool,
    pub instance_name: Option<Expression>,
    pub id_variable: Option<Expression>,
    pub inputs: Vec<Mapping>,
    pub outputs: Vec<Mapping>,
    pub outputs_are_local: bool,
    /// Host code that maps variables in and out.
    pub mapper: Option<Handler>,
}

/// Which version a call starts.
#[derive(Clone, Debug, Default)]
pub enum Binding {
    #[default]
    Latest,
    /// The one in the caller's deployment, if there is one.
    Deployment,
    /// The latest that there was when the caller was deployed.
    Early,
    Version(Expression),
    VersionTag(Expression),
    Id,
}

/// Carries variables into or out of a called process, or along with a signal.
#[derive(Clone, Debug)]
pub struct Mapping {
    pub copy: Copying,
    /// Whether only the local variables of the source are seen.
    pub reads_local: bool,
}

#[derive(Clone, Debug)]
pub enum Copying {
    All,
    /// A missing source gives null.
    Variable {
        source: Text,
        target: Expression,
        transient: bool,
    },
    Computed {
        source: Expression,
        target: Expression,
        transient: bool,
    },
}

/// Runs an activity several times.
#[derive(Clone, Debug)]
pub struct Repeat {
    pub kind: RepeatKind,
    /// Around each round.
    pub asynchrony: Asynchrony,
}

#[derive(Clone, Debug)]
pub enum RepeatKind {
    Each(Box<MultiInstance>),
    While(StandardLoop),
}

#[derive(Clone, Debug, Default)]
pub struct MultiInstance {
    pub sequential: bool,
    pub cardinality: Option<Expression>,
    /// Yields a collection, or the name of a variable that holds one.
    pub collection: Option<Expression>,
    /// Found once, and kept in the variable that `collection` names: a round for each, or one if there is nobody.
    pub actors: Option<Actors>,
    pub element_variable: Option<Text>,
    pub index_variable: Option<Text>,
    pub completion: Option<Code>,
    pub aggregations: Vec<Aggregation>,
}

/// Gathers variables of each round into a JSON array of objects.
#[derive(Clone, Debug)]
pub struct Aggregation {
    pub target: Expression,
    pub transient: bool,
    /// Only [`Copying::Variable`] and [`Copying::Computed`].
    pub members: Vec<Copying>,
}

#[derive(Clone, Debug, Default)]
pub struct StandardLoop {
    pub condition: Option<Code>,
    pub tests_before: bool,
    pub maximum: Option<u32>,
}
