//! What can be asked of an approval, what is on offer, and what history keeps of it.

use agendum_expr::Text;
use agendum_model::{Mode, NodeIx, OperationKind, Resubmission};
use minicbor::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Input, LocalId};

/// An approval operation by the acting user.
#[derive(Clone, Debug)]
pub struct Request {
    pub operation: Operation,
    /// For an administrator who acts in another's place, the reason.
    pub comment: Option<Text>,
    pub attachments: Vec<Attachment>,
    /// The fields that come with an answer, a resubmission or a delegate's opinion.
    pub input: Input,
}

impl From<Operation> for Request {
    fn from(operation: Operation) -> Self {
        Self { operation, comment: None, attachments: Vec::new(), input: Input::default() }
    }
}

/// Those down to `Resolve` are addressed to a task, and the rest to an instance or any of its tasks.
#[derive(Clone, Debug)]
pub enum Operation {
    /// At the target of a return, it also resubmits.
    Approve,
    Reject,
    Abstain,
    Return {
        to: Target,
        mode: Option<Resubmission>,
    },
    Resubmit,
    /// `mode` is how people added before or after decide among themselves.
    AddSign {
        users: Vec<Text>,
        position: Position,
        mode: Mode,
    },
    Transfer(Text),
    Delegate(Text),
    /// The delegate gives the seat back.
    Resolve,

    /// The acting user's latest answer, at this node if one is named.
    Withdraw(Option<Text>),
    RemoveSign {
        node: Text,
        user: Text,
    },
    Cancel,
    /// Cancels all work and gives the request back to its starter.
    Recall,
    Copy(Vec<Text>),
    Urge,
    /// An administrator seats people at a step that found nobody.
    Assign {
        node: Text,
        users: Vec<Text>,
    },
}

impl Operation {
    pub fn kind(&self) -> OperationKind {
        match self {
            Self::Approve => OperationKind::Approve,
            Self::Reject => OperationKind::Reject,
            Self::Abstain => OperationKind::Abstain,
            Self::Return { .. } => OperationKind::Return,
            Self::Resubmit => OperationKind::Resubmit,
            Self::AddSign { .. } => OperationKind::AddSign,
            Self::Transfer(_) => OperationKind::Transfer,
            Self::Delegate(_) => OperationKind::Delegate,
            Self::Resolve => OperationKind::Resolve,
            Self::Withdraw(_) => OperationKind::Withdraw,
            Self::RemoveSign { .. } => OperationKind::RemoveSign,
            Self::Cancel => OperationKind::Cancel,
            Self::Recall => OperationKind::Recall,
            Self::Copy(_) => OperationKind::Copy,
            Self::Urge => OperationKind::Urge,
            Self::Assign { .. } => OperationKind::Assign,
        }
    }
}

/// Where a return leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The human step before, or after a join the last of each branch.
    Previous,
    Starter,
    Node(Text),
}

impl From<&str> for Target {
    fn from(name: &str) -> Self {
        match name {
            "previous" => Self::Previous,
            "starter" => Self::Starter,
            node => Self::Node(node.into()),
        }
    }
}

impl Target {
    pub fn name(&self) -> &str {
        match self {
            Self::Previous => "previous",
            Self::Starter => "starter",
            Self::Node(node) => node,
        }
    }
}

/// Where added people stand to the holder who adds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(index_only)]
#[serde(rename_all = "lowercase")]
#[rustfmt::skip]
pub enum Position {
    /// 前加签: the holder waits for them, and their rejection is the holder's.
    #[n(0)] Before,
    /// The same, but the seat comes back whatever they say.
    #[n(1)] Advice,
    /// 后加签: the holder approves now, and it counts once they do.
    #[n(2)] After,
    /// 并加签: they get equal seats.
    #[n(3)] Parallel,
}

#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: Text,
    pub media_type: Option<Text>,
    pub bytes: std::sync::Arc<[u8]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(index_only)]
#[serde(rename_all = "lowercase")]
#[rustfmt::skip]
pub enum Verdict {
    #[n(0)] Approved,
    #[n(1)] Rejected,
    #[n(2)] Abstained,
}

/// Something that the acting user may do now.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub operation: OperationKind,
    /// The task or instance to address.
    pub on: LocalId,
    pub node: Option<Text>,
    /// For a return.
    pub targets: Vec<Target>,
    /// Whose seats can be removed.
    pub people: Vec<Text>,
    pub needs_comment: bool,
}

/// One line of an instance's timeline. The entry that holds it has the actor and the time, and its other events the
/// fields that changed and the tasks that opened and closed.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Act {
    #[n(0)] pub operation: OperationKind,
    #[n(1)] pub instance: LocalId,
    #[n(2)] pub node: Option<NodeIx>,
    /// As in [`Task::visit`](crate::Task::visit).
    #[n(3)] pub visit: Option<LocalId>,
    #[n(4)] pub task: Option<LocalId>,
    /// The holder or starter, where a proxy, an administrator or the engine acted.
    #[n(5)] pub on_behalf_of: Option<Text>,
    /// If the engine acted and not the entry's actor: `timeout`, `duplicate`, `starter`, `nobody` or `policy`.
    #[n(6)] pub rule: Option<Text>,
    #[n(7)] pub comment: Option<Text>,
    /// Those added, removed, copied, urged or handed the seat.
    #[n(8)] pub people: Vec<Text>,
    /// The ids of the nodes returned to.
    #[n(9)] pub targets: Vec<Text>,
    /// A position, or a mode of resubmitting.
    #[n(10)] pub manner: Option<Text>,
    /// Why a return that was to continue replayed.
    #[n(11)] pub because: Option<Text>,
}

impl Position {
    pub fn name(self) -> &'static str {
        match self {
            Self::Before => "before",
            Self::Advice => "advice",
            Self::After => "after",
            Self::Parallel => "parallel",
        }
    }
}
