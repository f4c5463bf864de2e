//! What only history knows.

use agendum_core::{Ending, FormValues, Id, Link, LocalId};
use agendum_expr::{Text, Time, Value};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

/// One entry into a node. Each round of a repeated activity is one.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Visit {
    pub id: Id,
    pub instance: Id,
    pub token: Id,
    /// The version of the process under which it began.
    pub version: Option<u32>,
    /// The id that the file gives the node.
    pub node: Text,
    pub name: Option<Text>,
    /// What the file calls this kind of node, such as `userTask`.
    pub element: Text,
    /// The task that it made.
    pub task: Option<Id>,
    /// The instance that it called.
    pub called: Option<Id>,
    #[schemars(with = "Time")]
    pub started: Timestamp,
    #[schemars(with = "Option<Time>")]
    pub ended: Option<Timestamp>,
    #[serde(flatten)]
    pub ending: Option<Ending>,
    /// How many of the family's visits ended before it, which times alone cannot tell.
    #[serde(skip)]
    pub end_order: Option<u32>,
}

/// A token went along a flow.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FlowTaken {
    pub instance: Id,
    /// The id that the file gives the flow.
    pub flow: Text,
    /// The token that took it.
    pub token: Id,
    /// The visits with this id or a higher one began after it, which times alone cannot tell.
    #[serde(skip)]
    pub before: LocalId,
    #[schemars(with = "Time")]
    pub at: Timestamp,
}

/// Where a variable lives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum VariableScope {
    Process,
    Task(Id),
    /// On a token, which stood at this node when the variable was made.
    Local {
        token: Id,
        node: Text,
    },
}

/// A variable with its latest value.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Variable {
    pub instance: Id,
    pub scope: VariableScope,
    pub name: Text,
    pub value: Value,
    #[schemars(with = "Time")]
    pub created: Timestamp,
    #[schemars(with = "Time")]
    pub updated: Timestamp,
}

/// One change of a variable.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct VariableWrite {
    pub instance: Id,
    pub scope: VariableScope,
    pub name: Text,
    /// Absent when the variable was removed.
    pub value: Option<Value>,
    /// The visit that had begun last in its instance.
    pub visit: Option<Id>,
    #[schemars(with = "Time")]
    pub at: Timestamp,
    pub by: Option<Text>,
}

/// A form as it was typed, for a task or for the start of an instance.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct SubmittedForm {
    pub instance: Id,
    pub task: Option<Id>,
    pub values: FormValues,
    #[schemars(with = "Time")]
    pub at: Timestamp,
    pub by: Option<Text>,
}

/// A user's or a group's tie to a task or an instance.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct IdentityLink {
    pub instance: Id,
    pub task: Option<Id>,
    #[serde(flatten)]
    pub link: Link,
    #[schemars(with = "Time")]
    pub at: Timestamp,
}

/// A remark on a task or an instance.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Comment {
    pub id: Id,
    pub instance: Id,
    pub task: Option<Id>,
    pub text: Text,
    pub kind: Option<Text>,
    #[schemars(with = "Time")]
    pub at: Timestamp,
    pub by: Option<Text>,
}

/// A file or a link that was added to a task or an instance. A file's bytes are fetched by its id.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Enclosed {
    pub id: Id,
    pub instance: Id,
    pub task: Option<Id>,
    pub name: Text,
    pub description: Option<Text>,
    pub media_type: Option<Text>,
    /// Where it is, if it is kept elsewhere.
    pub url: Option<Text>,
    /// In bytes, if it is kept here.
    pub size: Option<u64>,
    #[schemars(with = "Time")]
    pub at: Timestamp,
    pub by: Option<Text>,
}
