//! A family that ran elsewhere, in words that belong to no vendor.

use agendum_expr::{Text, Value, Variables};
use agendum_model::{FlowIx, NodeIx};

use crate::{DefinitionId, Enclosure, Ending, Link, Moment, Task};

/// All the stays of a family, past and present, in the order in which they began. The first is its root instance.
#[derive(Clone, Debug, Default)]
pub struct Story {
    pub stays: Vec<Stay>,
}

/// An instance, or one token's time at one node.
#[derive(Clone, Debug, Default)]
pub struct Stay {
    /// The earlier stay that it lies in: an instance, a subprocess, the whole of a repeated activity or a call.
    pub parent: Option<usize>,
    pub node: NodeIx,
    pub part: Part,
    pub began: Moment,
    pub standing: Standing,
    /// The ids by which its instance or token was known.
    pub former_ids: Vec<Text>,
    /// Only an instance has more than variables.
    pub papers: Papers,
    pub tasks: Vec<Assignment>,
    pub subscriptions: Vec<Listening>,
    pub jobs: Vec<Chore>,
    /// What has been done inside it and can still be undone, oldest first.
    pub deeds: Vec<Done>,
    /// Of the whole of a repeated activity: what its finished rounds have added to its aggregations.
    pub shares: Vec<Share>,
}

/// What a stay is to the one around it.
#[derive(Clone, Debug, Default)]
pub enum Part {
    /// At a repeated activity, this is the whole.
    #[default]
    Flow,
    Round(u32),
    /// A compensation handler at work.
    Undoing,
    Instance(Box<Run>),
}

/// What only an instance has.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub definition: DefinitionId,
    pub start_node: Option<NodeIx>,
    pub end_node: Option<NodeIx>,
    pub starter: Option<Text>,
    pub business_key: Option<Text>,
    pub name: Option<Text>,
    pub tenant: Option<Text>,
    pub suspended: bool,
}

/// How far a stay has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Standing {
    /// A job is to enter the node.
    Before,
    #[default]
    Inside,
    /// The visit is complete, and a job is to go on.
    Left(Moment),
    Over(Moment, Ending),
}

/// What is kept with a token, an instance or a task.
#[derive(Clone, Debug, Default)]
pub struct Papers {
    pub variables: Variables,
    pub links: Vec<Link>,
    /// Oldest first.
    pub remarks: Vec<Remark>,
}

/// Something that a person has added.
#[derive(Clone, Debug)]
pub struct Remark {
    pub at: Moment,
    pub by: Option<Text>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Comment { text: Text, kind: Option<Text> },
    File(Enclosure),
}

/// A task, open or ended.
#[derive(Clone, Debug, Default)]
pub struct Assignment {
    pub former_id: Text,
    /// Its instance, token, node and visit are filled in.
    pub task: Task,
    pub end: Option<(Moment, Ending)>,
    pub ended_by: Option<Text>,
    pub papers: Papers,
}

/// A wait for the message or signal of this name, as the node has it.
#[derive(Clone, Debug)]
pub struct Listening {
    pub node: NodeIx,
    pub name: Text,
}

/// A job.
#[derive(Clone, Debug)]
pub struct Chore {
    pub former_id: Text,
    /// For a timer or a delivery, the event.
    pub node: NodeIx,
    pub work: Toil,
    pub due: Moment,
    pub priority: i64,
    pub attempts_left: Option<u32>,
    /// Of the last failure.
    pub error: Option<Text>,
    /// The worker that has leased it until it is due.
    pub holder: Option<Text>,
}

/// What a job is to do. A cycle is a cron pattern, or an ISO 8601 series whose first firing is the job's.
#[derive(Clone, Debug, PartialEq)]
pub enum Toil {
    Enter,
    /// By these flows, if they have been chosen.
    Leave(Option<Vec<FlowIx>>),
    Timer {
        cycle: Option<Text>,
    },
    /// Run a timeout listener of the stay's open task.
    Timeout {
        listener: u32,
        cycle: Option<Text>,
    },
    Worker(Text),
    /// Hand over the signal that the node waits for.
    Deliver,
}

/// A completed activity that can still be undone.
#[derive(Clone, Debug)]
pub struct Done {
    pub node: NodeIx,
    pub locals: Variables,
    pub inner: Vec<Done>,
}

/// One round's part of an aggregate.
#[derive(Clone, Debug)]
pub struct Share {
    /// Which of the activity's aggregations it is.
    pub aggregation: usize,
    pub round: u32,
    pub value: Value,
}

impl Stay {
    /// When it ended, if it has.
    pub fn ended(&self) -> Option<Moment> {
        if let Standing::Over(at, _) = self.standing { Some(at) } else { None }
    }
}
