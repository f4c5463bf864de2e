//! The things that a family is made of. Their field numbers are stored: never reuse one.

use agendum_expr::{Text, Value, Variables};
use agendum_model::time::Recurrence;
use agendum_model::{FlowIx, NodeIx};
use minicbor::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::approval::Verdict;
use crate::{Conclusion, DefinitionId, Errand, LocalId, Moment};

/// A run of a process. Its id is also that of its root token, which holds the process variables.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Instance {
    #[n(0)]
    pub definition: DefinitionId,
    #[n(1)]
    pub started: Moment,
    #[n(2)]
    pub start_node: NodeIx,
    #[n(3)]
    pub suspended: bool,
    #[n(4)]
    pub starter: Option<Text>,
    #[n(5)]
    pub business_key: Option<Text>,
    #[n(6)]
    pub name: Option<Text>,
    #[n(7)]
    pub tenant: Option<Text>,
    #[n(8)]
    pub caller: Option<Caller>,
    /// The caller, once it has gone on.
    #[n(9)]
    pub former_caller: Option<Caller>,
    /// Present if it has ended, and is kept only for the work that it left open.
    #[n(10)]
    pub conclusion: Option<Conclusion>,
    #[n(11)]
    pub serial: Option<Text>,
    /// The one that the starter acts for.
    #[n(12)]
    pub department: Option<Text>,
    /// That of the step last decided, while it stands. A completed instance has it as its outcome.
    #[n(13)]
    pub verdict: Option<Verdict>,
    #[n(14)]
    pub urged: Option<Moment>,
    /// Tasks with a lower id were opened before a material variable last changed.
    #[n(15)]
    pub material_change: Option<LocalId>,
    /// Something has been done that no return may pass.
    #[n(16)]
    #[cbor(default)]
    pub is_irreversible: bool,
}

/// The call activity that started an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Caller {
    #[n(0)]
    pub instance: LocalId,
    #[n(1)]
    pub token: LocalId,
}

/// A thread of control. A token on a subprocess or a repeated activity is the parent of those inside.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Token {
    #[n(0)]
    pub instance: LocalId,
    /// Only an instance's root token has none.
    #[n(1)]
    pub parent: Option<LocalId>,
    #[n(2)]
    pub node: NodeIx,
    #[n(3)]
    pub purpose: Purpose,
    /// The flow by which it came to its node.
    #[n(4)]
    pub via: Option<FlowIx>,
    /// Absent before it has entered its node, and after it has left.
    #[n(5)]
    pub visit: Option<LocalId>,
    #[n(6)]
    pub wait: Option<Wait>,
    /// The latest [`Waypoint`](super::Waypoint) that led here.
    #[n(7)]
    pub trail: Option<LocalId>,
    /// While it has tokens inside: a name for that stay, which a return can bring back under another token.
    #[n(8)]
    pub frame: Option<LocalId>,
    /// Where the trails of those that have ended inside it meet.
    #[n(9)]
    pub gathered: Option<LocalId>,
}

/// Why a token exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Purpose {
    /// To follow flows.
    #[n(0)]
    Flow,
    /// To do one round, counted from 0, of its parent's repeated activity.
    #[n(1)]
    Round(#[n(0)] u32),
    /// To run a compensation handler.
    #[n(2)]
    Compensate,
    /// To stand in for a completed subprocess, with its variables, while what it did is compensated.
    #[n(3)]
    Revisit,
    /// To answer a return at its target, while the other work is paused.
    #[n(10)]
    Detour,
}

/// What a token waits for, where no task, job, subscription or child says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Wait {
    #[n(0)]
    Trigger,
    #[n(1)]
    Join,
    /// The rounds of its repeated activity.
    #[n(2)]
    Rounds,
    /// The compensation handlers that it started.
    #[n(3)]
    Compensation,
    /// Nothing: it has ended, and stays only while something belongs to it.
    #[n(4)]
    Over,
}

/// One person's or one pool's seat at a human step.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Task {
    #[n(0)]
    pub instance: LocalId,
    #[n(1)]
    pub token: LocalId,
    #[n(2)]
    pub node: NodeIx,
    /// The step: all rounds of a repeated task share one.
    #[n(3)]
    pub visit: LocalId,
    #[n(4)]
    pub created: Moment,
    #[n(5)]
    pub priority: i32,
    #[n(6)]
    pub name: Option<Text>,
    #[n(7)]
    pub assignee: Option<Text>,
    #[n(8)]
    pub form_key: Option<Text>,
    #[n(9)]
    pub description: Option<Text>,
    #[n(10)]
    pub due: Option<Moment>,
    #[n(11)]
    pub owner: Option<Text>,
    #[n(12)]
    pub category: Option<Text>,
    #[n(13)]
    pub follow_up: Option<Moment>,
    #[n(14)]
    pub claimed: Option<Moment>,
    #[n(15)]
    pub delegation: Option<Delegation>,
    #[n(16)]
    pub hold: Option<Hold>,
    #[n(17)]
    pub seat: Option<LocalId>,
}

/// Why an open task cannot be answered now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Serialize, JsonSchema)]
#[cbor(index_only)]
#[serde(rename_all = "lowercase")]
pub enum Hold {
    /// Its holder has added people before.
    #[n(0)]
    Waiting,
    /// The request has been returned, and will continue here.
    #[n(1)]
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Serialize, JsonSchema)]
#[cbor(index_only)]
#[serde(rename_all = "lowercase")]
pub enum Delegation {
    #[n(0)]
    Pending,
    #[n(1)]
    Resolved,
}

/// Ties a user or a group to a task or an instance.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Serialize, Deserialize, JsonSchema)]
pub struct Link {
    #[n(0)]
    pub role: Role,
    #[n(1)]
    #[serde(flatten)]
    pub party: Party,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(flat)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[n(0)]
    Candidate,
    #[n(1)]
    Starter,
    #[n(2)]
    Participant,
    #[n(3)]
    #[serde(untagged)]
    Custom(#[n(0)] Text),
}

impl Role {
    pub fn named(name: &str) -> Self {
        [Self::Candidate, Self::Starter, Self::Participant]
            .into_iter()
            .find(|role| role.name() == name)
            .unwrap_or_else(|| Self::Custom(name.into()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Candidate => "candidate",
            Self::Starter => "starter",
            Self::Participant => "participant",
            Self::Custom(name) => name,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(flat)]
#[serde(rename_all = "lowercase")]
pub enum Party {
    #[n(0)]
    User(#[n(0)] Text),
    #[n(1)]
    Group(#[n(0)] Text),
}

/// Work that a later command does.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Job {
    #[n(0)]
    pub instance: LocalId,
    #[n(1)]
    pub token: LocalId,
    /// For a timer, the event; it need not be the token's node.
    #[n(2)]
    pub node: NodeIx,
    #[n(3)]
    pub work: Work,
    /// When it may next be run or, for a worker's job, leased.
    #[n(4)]
    pub due: Moment,
    #[n(5)]
    pub priority: i64,
    #[n(6)]
    pub attempts_left: u32,
    #[n(7)]
    pub failures: u32,
    /// Of the last failure.
    #[n(8)]
    pub error: Option<Text>,
    /// The worker that last leased it. The lease ends when the job is due again.
    #[n(9)]
    pub holder: Option<Text>,
    /// The user that the holder acted as.
    #[n(10)]
    pub account: Option<Text>,
    /// Where the details of the last failure are stored.
    #[n(11)]
    pub details: Option<LocalId>,
    /// Whether `attempts_left` has been set, and is no longer just the usual number.
    #[n(12)]
    #[cbor(default)]
    pub has_own_attempts: bool,
    /// The code of the last failure.
    #[n(13)]
    pub cause: Option<Text>,
}

impl Job {
    pub(super) fn owners(&self) -> impl Iterator<Item = LocalId> {
        [self.token].into_iter().chain(self.work.task())
    }

    /// Anyone can claim a worker's name, so the user counts too. The host, which acts as no user, is trusted.
    pub fn is_held_by(&self, worker: &Text, actor: Option<&Text>) -> bool {
        self.holder.as_ref() == Some(worker) && (actor.is_none() || self.account.as_ref() == actor)
    }

    /// Whether it has used up its attempts and waits for an operator.
    pub fn is_incident(&self) -> bool {
        self.attempts_left == 0
    }
}

/// Why a task's deadline rings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Alarm {
    #[n(0)]
    Reminder,
    #[n(1)]
    Expiry,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
pub enum Work {
    /// Enter the token's node.
    #[n(0)]
    Enter,
    /// Go on from the token's node, by these flows if they have been chosen.
    #[n(1)]
    Leave(#[n(0)] Option<Vec<FlowIx>>),
    #[n(2)]
    Timer(#[n(0)] Option<Recurrence>),
    /// Run one of a task's timeout listeners.
    #[n(3)]
    Timeout {
        #[n(0)]
        task: LocalId,
        #[n(1)]
        listener: u32,
        #[n(2)]
        recurrence: Option<Recurrence>,
    },
    /// Act on the deadline of this task.
    #[n(50)]
    Alarm(#[n(0)] LocalId, #[n(1)] Alarm),
    /// Apply one of the policy's timeouts to a task, for the `turn`th time.
    #[n(60)]
    Deadline {
        #[n(0)]
        task: LocalId,
        #[n(1)]
        rule: u32,
        #[n(2)]
        turn: u32,
    },
    /// Look again for the approvers of a step that found none.
    #[n(61)]
    Seat,
    /// For a worker outside the engine, on this topic.
    #[n(4)]
    Worker(#[n(0)] Text),
    /// Hand a signal to a subscription.
    #[n(5)]
    Deliver(#[n(0)] LocalId, #[n(1)] Variables),
    #[n(30)]
    Errand(#[n(0)] Box<Errand>),
}

impl Work {
    /// The task with which the job ends.
    pub(crate) fn task(&self) -> Option<LocalId> {
        match *self {
            Self::Timeout { task, .. } | Self::Alarm(task, ..) | Self::Deadline { task, .. } => Some(task),
            _ => None,
        }
    }
}

/// A wait for something that comes from outside the token.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Subscription {
    #[n(0)]
    pub instance: LocalId,
    #[n(1)]
    pub token: LocalId,
    /// The catching node; it need not be the token's.
    #[n(2)]
    pub node: NodeIx,
    #[n(3)]
    pub topic: Topic,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(flat)]
pub enum Topic {
    #[n(0)]
    Message(#[n(0)] Text),
    /// Hears the whole tenant.
    #[n(1)]
    Signal(#[n(0)] Text),
    /// Hears its own instance only.
    #[n(2)]
    InstanceSignal(#[n(0)] Text),
    #[n(3)]
    Condition,
}

/// A completed activity that can still be undone.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Deed {
    /// The token of the scope in which it was done or, once that has completed, the scope's own deed.
    #[n(0)]
    pub owner: LocalId,
    #[n(1)]
    pub node: NodeIx,
    /// The activity's local variables as they were.
    #[n(2)]
    pub locals: Vec<(Text, Held)>,
    /// That of the token that did it.
    #[n(3)]
    pub trail: Option<LocalId>,
}

/// A variable's value.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
pub enum Held {
    #[n(0)]
    Here(#[n(0)] Value),
    /// Too large to travel with the state: stored once under this id, and loaded when read.
    #[n(1)]
    Apart(#[n(0)] LocalId),
}
