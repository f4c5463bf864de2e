//! What can be asked of a family.

use std::sync::Arc;

use agendum_expr::{Text, Value, Variables};
use agendum_model::{NodeIx, Placement};

use crate::{DefinitionId, FormValues, InstanceChange, Label, Link, LocalId, Moment, TaskChange};

#[derive(Clone, Debug)]
pub enum Command {
    /// Begins a family that has not started yet.
    Start(Box<Start>),
    Instance(LocalId, InstanceAction),
    Task(LocalId, TaskAction),
    Job(LocalId, JobAction),
    /// What the worker with this name does with a job.
    Worker(LocalId, Text, WorkerAction),
    /// Resumes a token that waits at a receive task, for a worker, or in a host's behaviour.
    Trigger(LocalId, Input),
    /// Hands a message to one subscription.
    Message(LocalId, Input),
    /// Hands a signal to those of these subscriptions that still wait.
    Signal(Vec<LocalId>, Variables),
    /// Leaves a signal for each of these subscriptions in a job, where a failure ends as an incident.
    SignalLater(Vec<LocalId>, Variables),
    /// On an instance, token or task.
    SetVariables(LocalId, Variables, Placement),
    RemoveVariables(LocalId, Vec<Text>, Placement),
    /// On an instance or task.
    Link(LocalId, Link),
    Unlink(LocalId, Link),
    /// On an instance or task.
    Comment {
        on: LocalId,
        text: Text,
        kind: Option<Text>,
    },
    /// On an instance or task.
    Attach(LocalId, Box<Enclosure>),
    /// Hides the comment or enclosure `id`, which is in the instance `on`.
    Retract {
        on: LocalId,
        id: LocalId,
    },
    /// On a task or an instance.
    Approval(LocalId, Box<crate::approval::Request>),
    /// Starts the node with this id inside the ad-hoc subprocess that the token stands on, with these locals.
    StartAdHoc(LocalId, Text, Variables),
    /// Ends the ad-hoc subprocess that the token stands on.
    CompleteAdHoc(LocalId),
    /// On a token or a task of a chart. An instance stands for its first token.
    Steer(LocalId, Steering),
    /// On an instance, or anything in it.
    Repair(LocalId, Box<crate::repair::Repair>),
}

#[derive(Clone, Debug, Default)]
pub struct Start {
    pub definition: DefinitionId,
    /// The start event whose trigger came; without one, the definition's initial event.
    pub event: Option<NodeIx>,
    pub tenant: Option<Text>,
    pub business_key: Option<Text>,
    pub name: Option<Text>,
    pub serial: Option<Text>,
    /// The one that the starter acts for, if they are in several.
    pub department: Option<Text>,
    pub input: Input,
    /// Whether the task of the start node, if it has one, is created for the acting user.
    pub with_task: bool,
}

/// A file, or only a link to one.
#[derive(Clone, Debug, Default)]
pub struct Enclosure {
    pub label: Label,
    pub bytes: Option<Arc<[u8]>>,
}

/// The data that comes with a command.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub variables: Variables,
    /// Set on the task or token itself.
    pub local: Variables,
    /// Seen only until the command ends.
    pub transient: Variables,
    /// Texts to check and convert by the form of the start event or task.
    pub form: Option<FormValues>,
    /// The id or name of the one flow to leave by, when a task is completed or a token triggered.
    pub flow: Option<Text>,
}

impl Input {
    /// No data, but the choice of the flow with this id or name.
    pub fn by(flow: impl Into<Text>) -> Self {
        Self { flow: Some(flow.into()), ..Self::default() }
    }
}

impl From<Variables> for Input {
    fn from(variables: Variables) -> Self {
        Self { variables, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub enum InstanceAction {
    Change(InstanceChange),
    /// With a reason. The caller of a called instance goes on.
    Cancel(Option<Text>),
    /// Tests the conditional events that wait, after setting these variables.
    EvaluateConditions(Variables),
}

#[derive(Clone, Debug)]
pub enum TaskAction {
    /// Refused if someone else holds the task.
    Claim(Text),
    Unclaim,
    Change(TaskChange),
    Delegate(Text),
    /// Hands a delegated task back to its owner.
    Resolve(Input),
    /// Takes the data and leaves the task open.
    Save(Input),
    Complete(Input),
    /// Raises a business error at the task.
    Raise(BusinessError),
}

/// What the engine or an operator does with a job.
#[derive(Clone, Debug)]
pub enum JobAction {
    /// Whether or not it is due.
    Run,
    /// Records that running it failed, and when to try again. `cause` is the error's code.
    Fail {
        cause: Text,
        error: Text,
    },
    /// Gives it this many attempts, the first of them now. Refused unless it has failed.
    Retry(u32),
    Reschedule(Moment),
    /// Drops it unrun. A token that has nothing else to wait for stays where it is.
    Discard,
    /// Leaves it this many attempts, whether or not it has failed. It stays due when it was.
    SetAttempts(u32),
    Prioritise(i64),
    /// Offers a worker's job again at once, whoever holds it.
    Unlock,
}

/// All but `Lease` are refused unless the worker, acting as the same user, is the job's last holder.
#[derive(Clone, Debug)]
pub enum WorkerAction {
    /// Until this time; refused unless the job is due.
    Lease(Moment),
    Renew(Moment),
    Release,
    Complete(Input),
    /// Completes it, and leaves going on from its node to a job of the engine's.
    HandIn(Input),
    /// What is not given follows the node's retry policy.
    Fail {
        error: WorkerError,
        attempts_left: Option<u32>,
        retry_at: Option<Moment>,
    },
    Raise(BusinessError),
}

/// A technical failure, as a worker reports it. A text converts into one.
#[derive(Clone, Debug, Default)]
pub struct WorkerError {
    pub message: Text,
    /// Such as a stack trace.
    pub details: Option<Text>,
    /// Is taken in before the task's own error definitions are tested.
    pub input: Box<Input>,
}

impl<T: Into<Text>> From<T> for WorkerError {
    fn from(message: T) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

/// An error that the model can catch.
#[derive(Clone, Debug, Default)]
pub struct BusinessError {
    pub code: Text,
    pub message: Option<Text>,
    pub variables: Variables,
}

/// What can be asked of a chart's tokens and tasks, beyond what all have in common.
#[derive(Clone, Debug)]
pub enum Steering {
    /// Sends the token on by the flow with this name, or the default one, without the events of a signal.
    Leave(Option<Text>),
    /// Signals the token.
    Signal(Option<Text>),
    /// Gives the token a child with these local variables, which leaves by this flow. The token waits for a join.
    Branch {
        name: Text,
        flow: Option<Text>,
        locals: Variables,
    },
    /// Ends the token and its children, and its parent if that has no others.
    End,
    /// Fires an event of this type at the task, or else at the token's node.
    Fire(Text),
    /// Creates the task that the file declares under this name, with this actor if one is given.
    CreateTask {
        name: Text,
        actor: Option<Text>,
    },
    /// Notes that work on the task has begun.
    BeginTask,
    /// Ends the task as completing it does, but as cancelled.
    CancelTask,
    /// Gives the task another actor, and leaves its swimlane as it is.
    Substitute(Option<Text>),
    /// Makes this one instance run an action at an event.
    AddAction(AddedAction),
    RemoveAction(AddedAction),
    /// Lets tokens pass the milestone of this name.
    Reach(Text),
    /// Replaces what the module of this name keeps with the instance.
    Keep(Text, Value),
}

/// An action that one instance runs after those of its definition.
#[derive(Clone, Debug)]
pub struct AddedAction {
    pub on: Element,
    /// The type of the event, such as `node-enter`.
    pub event: Text,
    /// The name of one of the definition's actions, or else a name that a handler is bound to.
    pub action: Text,
}

/// A part of a definition, as callers name it.
#[derive(Clone, Debug)]
pub enum Element {
    Process,
    /// By its id.
    Node(Text),
    /// By the id of the node that it leaves, and its own name.
    Flow(Text, Text),
    /// By its name.
    Task(Text),
}
