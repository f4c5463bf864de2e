//! What events wait for and what they throw.

use agendum_expr::{Expression, Text};

use crate::time::TimerKind;
use crate::{Code, Form, Mapping, NodeIx};

#[derive(Clone, Debug, Default)]
pub struct StartEvent {
    pub trigger: Option<Trigger>,
    /// Whether it cancels the rest of the scope; only an event subprocess asks.
    pub interrupting: bool,
    /// The variable that receives the starting user.
    pub initiator: Option<Text>,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub struct Boundary {
    pub activity: NodeIx,
    pub trigger: Trigger,
    pub interrupting: bool,
}

/// What a catching event waits for.
#[derive(Clone, Debug)]
pub enum Trigger {
    Timer(Box<Timer>),
    Message(Expression),
    Signal(Signal),
    Error(Catcher),
    Escalation(Catcher),
    Condition(Box<Condition>),
    Cancel,
    Compensation,
    /// The target of a [`Throw::Link`]; it never waits.
    Link,
}

#[derive(Clone, Debug)]
pub struct Timer {
    pub kind: TimerKind,
    pub value: Expression,
    pub end: Option<Expression>,
    /// Yields the name of one of the host's calendars.
    pub calendar: Option<Expression>,
}

#[derive(Clone, Debug)]
pub struct Signal {
    pub name: Expression,
    pub reach: Reach,
}

/// Who hears a signal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    Tenant,
    Instance,
}

/// Catches an error or an escalation.
#[derive(Clone, Debug, Default)]
pub struct Catcher {
    /// Without one it catches all.
    pub code: Option<Text>,
    pub code_variable: Option<Text>,
    pub message_variable: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Condition {
    /// Without one, any watched change fires it.
    pub test: Option<Code>,
    /// Only changes of this variable count.
    pub variable: Option<Text>,
    /// Only these changes count; empty for all.
    pub changes: Vec<VariableChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableChange {
    Create,
    Update,
    Delete,
}

/// What an end event or a throw event does.
#[derive(Clone, Debug, Default)]
pub enum Throw {
    #[default]
    Nothing,
    /// The event has a definition, such as a message with no implementation, that throws nothing.
    Inert,
    Signal(Box<SignalThrow>),
    Error {
        code: Text,
        message: Option<Expression>,
    },
    Escalation {
        code: Option<Text>,
    },
    /// Of one activity, or of the whole scope.
    Compensation(Option<NodeIx>),
    Link(NodeIx),
    Terminate(Termination),
    Cancel,
    /// Completes the scope and closes its advisory tasks. Any other work that is still open is a fault.
    Conclusion,
}

#[derive(Clone, Debug)]
pub struct SignalThrow {
    pub signal: Signal,
    /// Whether receivers hear it in a later command.
    pub asynchronous: bool,
    pub payload: Vec<Mapping>,
    /// For the instances that it starts.
    pub business_key: Option<Expression>,
}

/// How far a terminate event reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Termination {
    #[default]
    Scope,
    /// All rounds of the nearest multi-instance activity.
    AllRounds,
    /// The root instance and all that it called.
    Family,
}
