//! The sums of facts about one definition.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tracker::What;

/// Nodes and flows are by index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub running: u64,
    pub nodes: BTreeMap<u32, Counts>,
    pub flows: BTreeMap<u32, u64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub visits: u64,
    pub ended: u64,
    pub completed: u64,
    /// Of the visits that have ended.
    pub milliseconds: u64,
    pub live: u64,
    pub incidents: u64,
}

impl Tally {
    pub fn add(&mut self, what: What) {
        if let What::Left { node, milliseconds, is_complete } = what {
            let counts = self.node(node);
            counts.milliseconds = counts.milliseconds.saturating_add(milliseconds);
            counts.completed += u64::from(is_complete);
        }
        *self.count(what) += 1;
    }

    /// For what is no longer so.
    pub fn take_back(&mut self, what: What) {
        let count = self.count(what);
        *count = count.saturating_sub(1);
    }

    fn count(&mut self, what: What) -> &mut u64 {
        match what {
            What::Entered { node } => &mut self.node(node).visits,
            What::Left { node, .. } => &mut self.node(node).ended,
            What::Took { flow } => self.flows.entry(flow).or_default(),
            What::Runs => &mut self.running,
            What::Token { node } => &mut self.node(node).live,
            What::Incident { node } => &mut self.node(node).incidents,
        }
    }

    fn node(&mut self, node: u32) -> &mut Counts {
        self.nodes.entry(node).or_default()
    }
}
