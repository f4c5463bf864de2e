//! What an operator can ask for, and what history keeps of it. Batches store these: never reuse a number.

use agendum_expr::{Text, Variables};
use minicbor::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::migration::Migration;
use crate::{Id, LocalId};

/// One intervention in a running instance.
#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[must_use]
pub struct Repair {
    #[n(0)]
    #[serde(flatten)]
    pub remedy: Remedy,
    /// Set first, each in the nearest scope that has it, or else on the instance.
    #[n(1)]
    #[serde(default)]
    pub variables: Variables,
    #[n(2)]
    #[serde(default)]
    pub reason: Option<Text>,
    /// The number of the batch that it is part of, which the engine fills in.
    #[n(3)]
    #[serde(skip)]
    pub batch: Option<u64>,
}

/// What a [`Repair`] does. Each is addressed to an instance, or to any token, task or job in it.
#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(flat)]
#[serde(tag = "action", rename_all = "kebab-case", deny_unknown_fields)]
#[rustfmt::skip]
pub enum Remedy {
    /// Gives a failed job, or else every incident of the instance, more attempts. The first is due at once.
    #[n(0)] Retry { #[n(0)] #[serde(default = "once")] attempts: u32 },
    /// Only changes variables. With `local`, those of the token or task itself.
    #[n(1)] SetVariables { #[n(0)] #[serde(default)] remove: Vec<Text>, #[n(1)] #[serde(default)] local: bool },
    /// Gives a task to someone else, or seats people at a step that found nobody. With `from`, it hands over that
    /// user's seats: open, queued, lent and borrowed.
    #[n(2)] Reassign { #[n(0)] #[serde(default)] from: Option<Text>, #[n(1)] to: Vec<Text> },
    #[n(3)] Move(#[n(0)] Move),
    #[n(4)] Suspend {},
    #[n(5)] Resume {},
    #[n(6)] Cancel {},
    #[n(7)] Migrate(#[n(0)] Migration),
}

fn once() -> u32 {
    1
}

/// Tokens to take away, and nodes to put tokens at. Either side may be empty.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[must_use]
#[rustfmt::skip]
pub struct Move {
    /// Closes all that stands at the nodes with these ids.
    #[n(0)] pub from: Vec<Text>,
    /// Closes these tokens, or those of these tasks and jobs. They may be in a called instance.
    #[n(1)] pub tokens: Vec<Id>,
    /// Enters the nodes with these ids.
    #[n(2)] pub to: Vec<Text>,
    /// The token of the subprocess or round to start in, where several run and nothing that closes tells which.
    #[n(3)] pub within: Option<Id>,
    /// Runs no end listeners and maps no outputs for what closes.
    #[n(4)] pub silent: bool,
}

impl Move {
    /// Closes what stands at these nodes.
    pub fn nodes(ids: impl IntoIterator<Item: Into<Text>>) -> Self {
        Self { from: texts(ids), ..Self::default() }
    }

    /// Closes one token.
    pub fn token(id: Id) -> Self {
        Self { tokens: vec![id], ..Self::default() }
    }

    /// Enters these nodes.
    pub fn to(self, ids: impl IntoIterator<Item: Into<Text>>) -> Self {
        Self { to: texts(ids), ..self }
    }
}

pub(crate) fn texts(items: impl IntoIterator<Item: Into<Text>>) -> Vec<Text> {
    items.into_iter().map(Into::into).collect()
}

impl Repair {
    /// One more attempt.
    pub fn retry() -> Self {
        Remedy::Retry { attempts: once() }.into()
    }

    /// Only sets these variables.
    pub fn set(variables: Variables) -> Self {
        Self::from(Remedy::SetVariables { remove: Vec::new(), local: false }).variables(variables)
    }

    /// Gives a task to one user, or a step that found nobody to several.
    pub fn assign(users: impl IntoIterator<Item: Into<Text>>) -> Self {
        Remedy::Reassign { from: None, to: texts(users) }.into()
    }

    /// Gives one user's seats to another.
    pub fn hand_over(from: impl Into<Text>, to: impl Into<Text>) -> Self {
        Remedy::Reassign { from: Some(from.into()), to: vec![to.into()] }.into()
    }

    pub fn suspend() -> Self {
        Remedy::Suspend {}.into()
    }

    pub fn resume() -> Self {
        Remedy::Resume {}.into()
    }

    pub fn cancel() -> Self {
        Remedy::Cancel {}.into()
    }

    /// Sets these variables first.
    pub fn variables(self, variables: Variables) -> Self {
        Self { variables, ..self }
    }

    /// Says why, for the record.
    pub fn because(self, reason: impl Into<Text>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }
}

impl From<Remedy> for Repair {
    fn from(remedy: Remedy) -> Self {
        Self { remedy, variables: Variables::new(), reason: None, batch: None }
    }
}

impl From<Move> for Repair {
    fn from(tokens: Move) -> Self {
        Remedy::Move(tokens).into()
    }
}

/// The kind of a [`Remedy`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(index_only)]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum RepairKind {
    #[n(0)] Retry,
    #[n(1)] SetVariables,
    #[n(2)] Reassign,
    #[n(3)] Move,
    #[n(4)] Suspend,
    #[n(5)] Resume,
    #[n(6)] Cancel,
    #[n(7)] Migrate,
}

impl Remedy {
    pub fn kind(&self) -> RepairKind {
        match self {
            Self::Retry { .. } => RepairKind::Retry,
            Self::SetVariables { .. } => RepairKind::SetVariables,
            Self::Reassign { .. } => RepairKind::Reassign,
            Self::Move(_) => RepairKind::Move,
            Self::Suspend {} => RepairKind::Suspend,
            Self::Resume {} => RepairKind::Resume,
            Self::Cancel {} => RepairKind::Cancel,
            Self::Migrate(_) => RepairKind::Migrate,
        }
    }
}

impl RepairKind {
    /// A stable word in the past tense.
    pub fn done(self) -> &'static str {
        match self {
            Self::Retry => "retried",
            Self::SetVariables => "corrected",
            Self::Reassign => "reassigned",
            Self::Move => "moved",
            Self::Suspend => "suspended",
            Self::Resume => "resumed",
            Self::Cancel => "cancelled",
            Self::Migrate => "migrated",
        }
    }
}

/// A repair in history. The entry that holds it has the actor and the time, and its later events what came of it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Repaired {
    #[n(0)] pub kind: RepairKind,
    #[n(1)] pub instance: LocalId,
    /// The id of the node of the token, task or job that it was addressed to.
    #[n(2)] pub node: Option<Text>,
    #[n(3)] pub task: Option<LocalId>,
    #[n(4)] pub reason: Option<Text>,
    /// For a move, the ids of nodes; for a reassignment, users; for a migration, definitions.
    #[n(5)] pub from: Vec<Text>,
    #[n(6)] pub to: Vec<Text>,
    #[n(7)] pub batch: Option<u64>,
}
