//! What [`Engine::why`](crate::Engine::why) answers. Nodes and flows are given by their ids.

use agendum_expr::Time;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Id, Phrase, Text, Variables};

/// Why an instance stands where it does.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Why {
    /// The instance that was asked about.
    pub instance: Id,
    /// Whether it has ended.
    pub ended: bool,
    /// What lies ahead, once all that needs an operator has been seen to.
    pub forecast: Forecast,
    /// One sentence on the whole.
    pub summary: String,
    /// One for each thing that is waited for, by token, oldest first.
    pub reasons: Vec<Reason>,
}

/// Whether an instance can finish, if conditions can go either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Forecast {
    /// Whichever way it goes, it can.
    Finishes,
    /// There are too many states to tell.
    NotProven,
    /// It can, but some ways lead to where it cannot.
    MayStick,
    /// No way leads to an end.
    Stuck,
}

/// One thing that a token waits for.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Reason {
    /// The token.
    pub token: Id,
    /// The instance that it belongs to, in whose diagram the ids are.
    pub instance: Id,
    /// The node that it stands on.
    pub node: Text,
    /// That node's name.
    pub name: Option<Text>,
    /// What it waits for.
    pub kind: ReasonKind,
    /// Whether that can come.
    pub chance: Chance,
    /// All this as a sentence.
    pub text: String,
    /// The same, for saying it in another language.
    pub phrase: Phrase,
    /// What an operator can do.
    pub advice: Option<String>,
    /// The nodes and flows to mark.
    pub elements: Vec<Text>,
    /// The task, job, subscription or called instance.
    pub id: Option<Id>,
    /// The name of the message or signal, or the workers' topic.
    pub subject: Option<Text>,
    /// When the task, timer or job is due.
    #[schemars(with = "Option<Time>")]
    pub due: Option<Timestamp>,
    /// The users and groups that a task is for.
    pub people: Vec<Text>,
    /// The job's last failure, in full.
    pub error: Option<Text>,
    /// The expressions where the job failed, or that of a conditional event.
    pub readings: Vec<Reading>,
    /// The branches that have come to a join.
    pub arrived: Vec<Branch>,
    /// Those that it waits for.
    pub awaited: Vec<Branch>,
}

/// What a token waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// A person.
    Task,
    /// A person, and there is no active one.
    NoApprover,
    /// [`Engine::trigger`](crate::Engine::trigger).
    Trigger,
    /// A worker.
    Worker,
    /// A time.
    Timer,
    /// The engine, to run an asynchronous step or to try it again.
    Job,
    /// An operator, since a job has used up its attempts.
    Incident,
    /// A message.
    Message,
    /// A signal.
    Signal,
    /// A condition to become true.
    Condition,
    /// The end of an instance that it called.
    Called,
    /// Other tokens.
    Join,
    /// A request to start a step, or to finish.
    AdHoc,
    /// Its instance to be resumed.
    Suspended,
    /// Nothing: its job was dropped, or its children have all ended.
    Nothing,
    /// It is in a loop that cannot be left, or at a node that no flow leaves.
    NoWayOut,
}

/// Whether something that is waited for can come. The later, the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Chance {
    /// In the ordinary course of things.
    CanCome,
    /// Once an operator has retried, assigned or resumed something.
    NeedsOperator,
    /// Not unless tokens are moved.
    Never,
}

/// An expression, with the variables that it reads as they are now.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Reading {
    /// The node or flow that has it.
    pub element: Text,
    /// As the file has it.
    pub expression: Text,
    /// Without those that the acting user may not see.
    pub values: Variables,
    /// The names that no variable has.
    pub unset: Vec<Text>,
}

/// A way into a join.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Branch {
    /// The flow into the join, if that is known.
    pub flow: Option<Text>,
    /// The node at which the awaited token stands; without such a token, the one that the flow comes from.
    pub node: Text,
    /// The token that has come, or that can.
    pub token: Option<Id>,
    /// Whether it can come.
    pub chance: Chance,
}
