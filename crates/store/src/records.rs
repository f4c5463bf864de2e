//! What queries return.

use agendum_core::approval::Verdict;
use agendum_core::{DefinitionId, Delegation, Ending, Hold, Id, LocalId};
use agendum_expr::{Text, Time};
use agendum_model::Dialect;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Availability, DeploymentId};

/// A set of resources that were deployed together.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Deployment {
    pub id: DeploymentId,
    pub name: Option<Text>,
    pub category: Option<Text>,
    pub tenant: Option<Text>,
    #[schemars(with = "Time")]
    pub deployed: Timestamp,
}

/// One version of a process.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ProcessDefinition {
    pub id: DefinitionId,
    pub key: Text,
    /// Counts from 1 for each key and tenant.
    pub version: u32,
    pub name: Option<Text>,
    pub description: Option<Text>,
    pub category: Option<Text>,
    pub version_tag: Option<Text>,
    pub tenant: Option<Text>,
    pub dialect: Dialect,
    pub deployment: DeploymentId,
    /// The name of the resource that it was read from.
    pub resource: Text,
    pub availability: Availability,
}

/// A run of a process.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Instance {
    pub id: Id,
    pub definition: DefinitionId,
    /// The definition's key.
    pub process: Text,
    pub name: Option<Text>,
    pub business_key: Option<Text>,
    pub tenant: Option<Text>,
    /// The instance that called it.
    pub parent: Option<Id>,
    pub starter: Option<Text>,
    #[schemars(with = "Time")]
    pub started: Timestamp,
    pub start_node: Text,
    pub suspended: bool,
    #[schemars(with = "Option<Time>")]
    pub ended: Option<Timestamp>,
    #[serde(flatten)]
    pub ending: Option<Ending>,
    /// Where its last token ended.
    pub end_node: Option<Text>,
    pub outcome: Option<Outcome>,
    /// A root instance has one if its policy has a pattern for it.
    pub serial: Option<Text>,
}

/// What an ended instance came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Approved = 0,
    Rejected = 1,
    /// On request, or because its caller no longer needed it.
    Cancelled = 2,
    /// By a terminate event or a business error.
    Terminated = 3,
    /// It reached its end, and nobody's verdict stands.
    Completed = 4,
}

impl Outcome {
    /// From how an instance ended, and the verdict of the step that was last decided.
    pub(crate) fn of(ending: &Ending, verdict: Option<Verdict>) -> Self {
        match (ending, verdict) {
            (Ending::Rejected, _) | (Ending::Completed | Ending::Terminated, Some(Verdict::Rejected)) => Self::Rejected,
            (Ending::Completed, Some(Verdict::Approved)) => Self::Approved,
            (Ending::Completed, _) => Self::Completed,
            (Ending::Terminated | Ending::Failed(_), _) => Self::Terminated,
            (Ending::Cancelled(_) | Ending::Interrupted | Ending::Unneeded | Ending::Returned, _) => Self::Cancelled,
        }
    }

    /// The word for it, such as `approved`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Approved => "approved",
            Self::Rejected => "rejected",
            Self::Cancelled => "cancelled",
            Self::Terminated => "terminated",
            Self::Completed => "completed",
        }
    }
}

/// Work for a person.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Task {
    pub id: Id,
    pub instance: Id,
    /// The token that waits for it.
    pub token: Id,
    pub definition: DefinitionId,
    /// The definition's key.
    pub process: Text,
    /// Of its instance.
    pub business_key: Option<Text>,
    pub tenant: Option<Text>,
    /// Whether it is open and its instance is suspended.
    pub suspended: bool,
    /// The id that the file gives its node.
    pub node: Text,
    #[schemars(with = "Time")]
    pub created: Timestamp,
    pub name: Option<Text>,
    pub description: Option<Text>,
    pub category: Option<Text>,
    pub form_key: Option<Text>,
    pub priority: i32,
    pub assignee: Option<Text>,
    pub owner: Option<Text>,
    pub delegation: Option<Delegation>,
    #[schemars(with = "Option<Time>")]
    pub claimed: Option<Timestamp>,
    #[schemars(with = "Option<Time>")]
    pub due: Option<Timestamp>,
    #[schemars(with = "Option<Time>")]
    pub follow_up: Option<Timestamp>,
    #[schemars(with = "Option<Time>")]
    pub ended: Option<Timestamp>,
    #[serde(flatten)]
    pub ending: Option<Ending>,
    pub ended_by: Option<Text>,
    /// Why it is open and yet cannot be answered.
    pub hold: Option<Hold>,
    /// Only a seat that was answered has one.
    pub verdict: Option<Verdict>,
}

/// Work for the engine or for a worker.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Job {
    pub id: Id,
    pub instance: Id,
    /// The token that waits for it.
    pub token: Id,
    pub definition: DefinitionId,
    /// The definition's key.
    pub process: Text,
    pub tenant: Option<Text>,
    /// Whether its instance is suspended.
    pub suspended: bool,
    /// The id that the file gives its node.
    pub node: Text,
    pub kind: JobKind,
    /// Of a worker's job.
    pub topic: Option<Text>,
    #[schemars(with = "Time")]
    pub created: Timestamp,
    #[schemars(with = "Time")]
    pub due: Timestamp,
    pub priority: i64,
    pub attempts_left: u32,
    pub failures: u32,
    /// The code of the last failure, such as `handler-failed` or `no-approver`.
    pub cause: Option<Text>,
    /// Of the last failure.
    pub error: Option<Text>,
    /// The worker that last leased it.
    pub worker: Option<Text>,
    /// The user that the worker acted as.
    pub account: Option<Text>,
    /// Whether `attempts_left` has been set, and is no longer just the usual number.
    #[serde(skip)]
    pub has_own_attempts: bool,
    /// Where the details of the last failure are stored.
    #[serde(skip)]
    pub details: Option<LocalId>,
    /// The visit of its token, if that has entered its node.
    pub visit: Option<Id>,
    /// When it was last leased, failed or was changed by an operator.
    #[schemars(with = "Time")]
    pub changed: Timestamp,
    /// Of its instance.
    pub business_key: Option<Text>,
}

impl Job {
    /// When its worker's lease ends, or ended.
    pub fn leased_until(&self) -> Option<Timestamp> {
        self.worker.as_ref().map(|_| self.due)
    }

    /// Whether it has used up its attempts and waits for an operator.
    pub fn is_incident(&self) -> bool {
        self.attempts_left == 0
    }
}

/// What a job is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum JobKind {
    /// An asynchronous step.
    Async = 0,
    /// A timer event, or a task's timeout.
    Timer = 1,
    /// Work for a program outside the engine.
    Worker = 2,
    /// Handing over a signal.
    Signal = 3,
}

/// An instance's wait for a message, a signal or a condition.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Subscription {
    pub id: Id,
    pub instance: Id,
    /// The token that waits.
    pub token: Id,
    pub definition: DefinitionId,
    /// The definition's key.
    pub process: Text,
    pub business_key: Option<Text>,
    pub tenant: Option<Text>,
    /// Whether its instance is suspended.
    pub suspended: bool,
    /// The id that the file gives the catching node.
    pub node: Text,
    pub kind: SubscriptionKind,
    /// Of the message or signal.
    pub name: Option<Text>,
    #[schemars(with = "Time")]
    pub created: Timestamp,
}

/// What a subscription waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SubscriptionKind {
    Message = 0,
    Signal = 1,
    /// A signal from its own instance.
    InstanceSignal = 2,
    Condition = 3,
}
