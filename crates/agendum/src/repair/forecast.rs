//! What the dry run of a migration tells.

use agendum_expr::Text;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{DefinitionId, Id, Phrase};

/// How many instances a [`Headcount`] names.
const MAX_EXAMPLES: usize = 100;

/// What a migration would do to the instances that were chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct MigrationPlan {
    /// How many were looked at.
    pub instances: u64,
    /// How many of them can move.
    pub movable: u64,
    /// How many run the new version already.
    pub already: u64,
    /// Why the others cannot move. The most frequent reason is first.
    pub obstacles: Vec<Obstacle>,
    /// One for each version that they run.
    pub versions: Vec<VersionPlan>,
}

/// One reason why instances cannot move.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Obstacle {
    /// Such as `unmapped` or `would-stick`.
    pub code: Text,
    /// The error of the first of them.
    pub error: String,
    /// The same, if it can be said in another language.
    pub phrase: Option<Phrase>,
    /// Those that it holds back.
    pub instances: Headcount,
}

/// A number of instances, with some of their ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Headcount {
    /// How many there are.
    pub count: u64,
    /// The first hundred.
    pub examples: Vec<Id>,
}

/// How one old version maps to the new one.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct VersionPlan {
    /// The old version.
    pub definition: DefinitionId,
    /// Its key.
    pub process: Text,
    /// Its number.
    pub version: u32,
    /// Each of its nodes, in the order of the file.
    pub steps: Vec<StepPlan>,
    /// The nodes that only the new version has.
    pub added: Vec<AddedStep>,
}

/// What becomes of the work at one old node.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct StepPlan {
    /// The id that the file gives it.
    pub node: Text,
    /// Its name.
    pub name: Option<Text>,
    /// What the file calls that kind of node, such as `userTask`.
    pub element: Text,
    /// How it maps.
    pub passage: Passage,
    /// The ids of the new nodes.
    pub to: Vec<Text>,
    /// How many instances wait at it.
    pub instances: u64,
}

/// How an old node maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Passage {
    /// To the node with the same id.
    Same,
    /// To a node with another id, where its work goes on.
    Renamed,
    /// Its work closes, and other nodes are entered.
    Restarted,
    /// To nothing. An instance that waits at it cannot move, unless it is a plain subprocess whose steps have a place.
    Unmapped,
}

/// A node that only the new version has.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct AddedStep {
    /// The id that the file gives it.
    pub node: Text,
    /// Its name.
    pub name: Option<Text>,
    /// What the file calls that kind of node.
    pub element: Text,
    /// The instances that can move and are past it, so that only a return or a loop would bring them there.
    pub passed: Headcount,
}

impl Headcount {
    pub(super) fn add(&mut self, instance: Id) {
        self.count += 1;
        self.examples.extend((self.examples.len() < MAX_EXAMPLES).then_some(instance));
    }
}
