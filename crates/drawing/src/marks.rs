//! What is drawn on top of a picture.

use std::collections::BTreeMap;

/// Marks for some of a picture's nodes and flows. If there are any, the others are drawn pale.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// By id.
    pub nodes: BTreeMap<String, Mark>,
    /// By the id of the node that a flow leaves and its own, which in some formats is unique only there.
    pub flows: BTreeMap<(String, String), Mark>,
    /// What the coldest and the hottest colour stand for.
    pub scale: Option<[String; 2]>,
}

/// What to show at one node or flow.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    pub stage: Option<Stage>,
    pub heat: Option<Heat>,
    /// How many tokens are here.
    pub live: u64,
    pub incidents: u64,
}

/// How far an instance has got with a node or a flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Live,
    Failed,
    /// For a flow: taken.
    Finished,
    /// Entered, and ended before it was complete.
    Interrupted,
}

/// A figure on a heat map.
#[derive(Clone, Debug, PartialEq)]
pub struct Heat {
    /// From 0 to 1.
    pub share: f32,
    /// The figure in a few characters.
    pub caption: String,
}
