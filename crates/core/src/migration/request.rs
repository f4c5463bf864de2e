//! What a migration asks for, and what it does to the state. Both are stored: never reuse a number.

use agendum_expr::Text;
use agendum_model::{FlowIx, NodeIx};
use minicbor::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::repair::{Remedy, Repair, texts};
use crate::{DefinitionId, LocalId, Work};

/// Moves an instance to another version. Nodes with equal ids and of the same kind map themselves.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[must_use]
#[rustfmt::skip]
pub struct Migration {
    /// The version to move to.
    #[n(0)] pub definition: DefinitionId,
    #[n(1)] #[serde(default)] pub mappings: Vec<Mapping>,
    /// Allows a definition with another key.
    #[n(2)] #[serde(default)] pub across_processes: bool,
    /// Moves even an instance that could then never finish.
    #[n(3)] #[serde(default)] pub force: bool,
}

/// Where the work at some nodes of the old version goes in the new one.
///
/// One node to one node of the same kind that is new is a renaming, and the work goes on as it is. In every other case
/// the work closes, and the targets are entered.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[rustfmt::skip]
pub struct Mapping {
    #[n(0)] pub from: Vec<Text>,
    #[n(1)] pub to: Vec<Text>,
    /// Closes the work and enters the target even where it could go on.
    #[n(2)] #[serde(default)] pub restart: bool,
    /// Gets the task at the target.
    #[n(3)] #[serde(default)] pub assignee: Option<Text>,
}

impl Migration {
    pub fn to(definition: DefinitionId) -> Self {
        Self { definition, ..Self::default() }
    }

    /// Maps one node to another.
    pub fn map(self, from: impl Into<Text>, to: impl Into<Text>) -> Self {
        self.map_all([from], [to])
    }

    /// Maps several nodes to one, or one to several.
    pub fn map_all(
        mut self,
        from: impl IntoIterator<Item: Into<Text>>,
        to: impl IntoIterator<Item: Into<Text>>,
    ) -> Self {
        self.mappings.push(Mapping { from: texts(from), to: texts(to), ..Mapping::default() });
        self
    }
}

impl From<Migration> for Repair {
    fn from(migration: Migration) -> Self {
        Remedy::Migrate(migration).into()
    }
}

impl From<&Migration> for Repair {
    fn from(migration: &Migration) -> Self {
        migration.clone().into()
    }
}

/// An instance's change of definition. It lists each record that is renumbered, so applying it needs neither.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Migrated {
    /// Names the instance's time under its former definition.
    #[n(0)] pub id: LocalId,
    #[n(1)] pub instance: LocalId,
    #[n(2)] pub from: DefinitionId,
    #[n(3)] pub to: DefinitionId,
    #[n(4)] pub start_node: NodeIx,
    /// The new node of each token, task, job, subscription, deed and waypoint.
    #[n(5)] pub nodes: Vec<(LocalId, NodeIx)>,
    /// The flow by which a token came, or those of a join's arrivals.
    #[n(6)] pub flows: Vec<(LocalId, Vec<Option<FlowIx>>)>,
    /// For the jobs whose work names a part of the definition.
    #[n(7)] pub work: Vec<(LocalId, Work)>,
    /// The waypoints that nobody can return to any longer.
    #[n(8)] pub bygone: Vec<LocalId>,
}
