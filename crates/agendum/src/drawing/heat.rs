//! Heat maps.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Drawing, Heat, Mark, Marks};
use crate::{DefinitionId, Engine, Figures, NodeFigures, Result};

/// What a heat map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// How often each node was entered, and each flow taken.
    Volume,
    /// How long a visit to each node took, on average.
    Waiting,
}

impl Engine {
    /// Draws a definition with a heat map of its [figures](Self::figures), and the tokens and incidents at each node.
    pub fn draw_heat(&self, definition: DefinitionId, measure: Measure) -> Result<Drawing> {
        let marks = measure.marks(&self.figures(definition)?);
        Ok(self.drawing_of(definition)?.marked(marks))
    }
}

impl Measure {
    fn marks(self, figures: &Figures) -> Marks {
        let most = figures.nodes.iter().map(|node| self.of(node)).max().unwrap_or(0);
        let heat = |value: u64| {
            (value > 0).then(|| Heat { share: value as f32 / most.max(value) as f32, caption: self.caption(value) })
        };
        let nodes = figures.nodes.iter().map(|node| {
            (
                node.node.to_string(),
                Mark { stage: None, heat: heat(self.of(node)), live: node.live, incidents: node.incidents },
            )
        });
        let flows = figures.flows.iter().filter(|flow| self == Self::Volume && flow.taken > 0).map(|flow| {
            ((flow.source.to_string(), flow.flow.to_string()), Mark { heat: heat(flow.taken), ..Mark::default() })
        });
        Marks { nodes: nodes.collect(), flows: flows.collect(), scale: Some(["0".into(), self.caption(most)]) }
    }

    fn of(self, node: &NodeFigures) -> u64 {
        match self {
            Self::Volume => node.visits,
            Self::Waiting => node.mean_wait_ms.unwrap_or(0),
        }
    }

    /// In units that need no translation.
    fn caption(self, value: u64) -> String {
        let units: &[(u64, &str)] = match self {
            Self::Volume => &[(1_000_000, "M"), (1_000, "k"), (1, "")],
            Self::Waiting => &[(86_400_000, " d"), (3_600_000, " h"), (60_000, " min"), (1_000, " s"), (1, " ms")],
        };
        let (size, unit) = units.iter().find(|(size, _)| value >= *size).unwrap_or(&(1, ""));
        let amount = value as f64 / *size as f64;
        format!("{}{unit}", if amount < 10.0 { (amount * 10.0).round() / 10.0 } else { amount.round() })
    }
}
