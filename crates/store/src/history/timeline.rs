//! What people did to a family's instances, as history tells it.

use agendum_core::approval::Verdict;
use agendum_core::repair::RepairKind;
use agendum_core::{Ending, Id};
use agendum_expr::Time;
use agendum_expr::{Text, Value};
use agendum_model::OperationKind;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

/// One thing that a person or a rule did, with what came of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct TimelineEntry {
    pub instance: Id,
    /// The version of the process that the instance ran then. A migration is the last entry of the old one.
    pub version: Option<u32>,
    pub what: Happening,
    #[schemars(with = "Time")]
    pub at: Timestamp,
    /// Absent when the engine acted.
    pub by: Option<Text>,
    /// The account of the application that made the call for them.
    pub via: Option<Text>,
    /// The holder or starter, where a proxy, an administrator or the engine acted.
    pub on_behalf_of: Option<Text>,
    /// Why the engine acted: `timeout`, `duplicate`, `starter`, `nobody` or `policy`.
    pub rule: Option<Text>,
    /// The id that the file gives the step.
    pub node: Option<Text>,
    pub node_name: Option<Text>,
    /// The same for all that is done in one pass through a step.
    pub visit: Option<Id>,
    pub task: Option<Id>,
    /// For a repair, its reason.
    pub comment: Option<Text>,
    /// Whether it is an operator's repair.
    pub repair: bool,
    /// The batch that the repair was part of.
    pub batch: Option<u64>,
    /// Those added, removed, copied, urged or handed the seat.
    pub people: Vec<Text>,
    /// The ids of the nodes that an operator took tokens from; for a migration, the old definition.
    pub sources: Vec<Text>,
    /// The ids of the nodes returned or moved to; for a migration, the new definition.
    pub targets: Vec<Text>,
    /// Where added people stand, or how a return is resubmitted.
    pub manner: Option<Text>,
    /// Why a return that was to continue replayed.
    pub because: Option<Text>,
    pub attachments: Vec<AttachedFile>,
    pub changes: Vec<FieldChange>,
    pub opened: Vec<Seat>,
    pub closed: Vec<Seat>,
    /// This answer no longer counts, after a return or a withdrawal.
    pub superseded: bool,
}

/// The kind of a [`TimelineEntry`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Happening {
    /// The root instance began.
    Started,
    /// An approval operation.
    Act(OperationKind),
    /// An operator's repair.
    Repair(RepairKind),
    /// A task was completed with no verdict.
    Completed,
    /// Tasks opened or closed for another reason, such as a timer, a message or an operator.
    #[default]
    Progressed,
    /// Someone changed fields, and did nothing else.
    Edited,
    /// A copy was opened.
    Read,
}

impl Happening {
    /// A stable word in the past tense, such as `approved`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Started => "started",
            Self::Completed => "completed",
            Self::Progressed => "progressed",
            Self::Edited => "edited",
            Self::Read => "read",
            Self::Repair(kind) => kind.done(),
            Self::Act(OperationKind::Approve) => "approved",
            Self::Act(OperationKind::Reject) => "rejected",
            Self::Act(OperationKind::Abstain) => "abstained",
            Self::Act(OperationKind::Return) => "returned",
            Self::Act(OperationKind::Resubmit) => "resubmitted",
            Self::Act(OperationKind::Withdraw) => "withdrawn",
            Self::Act(OperationKind::Cancel) => "cancelled",
            Self::Act(OperationKind::Recall) => "recalled",
            Self::Act(OperationKind::AddSign) => "added",
            Self::Act(OperationKind::RemoveSign) => "removed",
            Self::Act(OperationKind::Transfer) => "transferred",
            Self::Act(OperationKind::Delegate) => "delegated",
            Self::Act(OperationKind::Resolve) => "resolved",
            Self::Act(OperationKind::Copy) => "copied",
            Self::Act(OperationKind::Urge) => "urged",
            Self::Act(OperationKind::Assign) => "assigned",
            Self::Act(OperationKind::Remind) => "reminded",
            Self::Act(OperationKind::Escalate) => "escalated",
            Self::Act(OperationKind::Skip) => "skipped",
        }
    }

    /// Whether it fills a seat, and so can be superseded.
    pub(super) fn is_answer(self) -> bool {
        use OperationKind::{Abstain, Approve, Reject, Resubmit, Skip};
        matches!(self, Self::Completed | Self::Act(Approve | Reject | Abstain | Resubmit | Skip))
    }
}

agendum_expr::inline_schema!(Happening, { "type": "string", "examples": ["started", "approved", "returned"] });

impl Serialize for Happening {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A file that came with an act. Its bytes are fetched by its id.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct AttachedFile {
    pub id: Id,
    pub name: Text,
    /// In bytes.
    pub size: u64,
    pub media_type: Option<Text>,
}

/// A process variable before and after. A side is absent if there was no such variable.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FieldChange {
    pub name: Text,
    pub old: Option<Value>,
    pub new: Option<Value>,
}

/// A task that opened or closed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Seat {
    pub task: Id,
    /// The id that the file gives its step.
    pub node: Text,
    /// Absent for a pooled task.
    pub user: Option<Text>,
    /// Why it closed.
    #[serde(flatten)]
    pub ending: Option<Ending>,
    /// Only a seat that was answered has one.
    pub verdict: Option<Verdict>,
}
