//! How much work has passed each node of a definition, and how much is there now.

mod pages;
mod projection;
mod tally;
mod tracker;

use agendum_expr::Text;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use self::projection::keep_up;
pub(crate) use self::tally::Tally;
pub(crate) use self::tracker::Tracker;
use crate::{DefinitionId, Engine, Result, Right};

/// The figures of one version of a process, over all its instances.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Figures {
    /// How many instances have not ended.
    pub running: u64,
    /// One for each node.
    pub nodes: Vec<NodeFigures>,
    /// One for each flow.
    pub flows: Vec<FlowFigures>,
}

/// The figures of one node.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NodeFigures {
    /// The id that the file gives it.
    pub node: Text,
    /// The name that the file gives it.
    pub name: Option<Text>,
    /// How often it was entered. Each round of a repeated activity counts.
    pub visits: u64,
    /// How many tokens are there now.
    pub live: u64,
    /// How many of its jobs have used up their attempts.
    pub incidents: u64,
    /// The mean length of the visits that have ended, if any have.
    pub mean_wait_ms: Option<u64>,
}

/// The figures of one flow.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FlowFigures {
    /// The id that the file gives it.
    pub flow: Text,
    /// The id of the node that it leaves.
    pub source: Text,
    /// How many tokens have gone along it.
    pub taken: u64,
}

/// Figures.
impl Engine {
    /// The figures of a definition, with every call that has returned in them. This reads the feed from where the last
    /// such call on any engine left off, and the very first reads all of it.
    pub fn figures(&self, definition: DefinitionId) -> Result<Figures> {
        self.require(Right::Drive)?;
        self.admit_to_definition(definition)?;
        let model = self.runtime.compiled(definition)?.definition.clone();
        let tally = projection::tally(&self.runtime.store, definition)?;
        let nodes = model.indexed().skip(1).map(|(index, node)| {
            let counts = tally.nodes.get(&index.0).copied().unwrap_or_default();
            NodeFigures {
                node: node.id.clone(),
                name: node.name.clone(),
                visits: counts.visits,
                live: counts.live,
                incidents: counts.incidents,
                mean_wait_ms: counts.milliseconds.checked_div(counts.ended),
            }
        });
        let flows = (0..).zip(&model.flows).map(|(index, flow)| FlowFigures {
            flow: flow.id.clone(),
            source: model[flow.source].id.clone(),
            taken: tally.flows.get(&index).copied().unwrap_or(0),
        });
        Ok(Figures { running: tally.running, nodes: nodes.collect(), flows: flows.collect() })
    }
}
