//! Colours.

use agendum_model::picture::{EventRole, Symbol};

use crate::{Mark, Marks, Stage};

pub const INK: &str = "#1f2937";
pub const MUTED: &str = "#566175";
pub const FRAME: &str = "#a9b3c4";
pub const HEADER: &str = "#eef1f6";

pub const LIVE: Paint = Paint { fill: "#dbeafe", stroke: "#2563eb" };
pub const FAILED: Paint = Paint { fill: "#fee2e2", stroke: "#dc2626" };
const FINISHED: Paint = Paint { fill: "#e7f8ee", stroke: "#1f9254" };
const INTERRUPTED: Paint = Paint { fill: "#e5e7eb", stroke: "#4b5563" };
const UNMARKED: Paint = Paint { fill: "#fff", stroke: "#9aa4b5" };

/// From cold to hot. Labels can be read on all of them.
pub const HEAT: [Paint; 6] = [
    Paint { fill: "#fffbe6", stroke: "#c2a94e" },
    Paint { fill: "#fff0b8", stroke: "#cfa02c" },
    Paint { fill: "#ffdf94", stroke: "#d68f1e" },
    Paint { fill: "#ffc57d", stroke: "#d9761a" },
    Paint { fill: "#ffa86e", stroke: "#cf5a1b" },
    Paint { fill: "#fb8a68", stroke: "#b93d1c" },
];

#[derive(Clone, Copy)]
pub struct Paint {
    pub fill: &'static str,
    pub stroke: &'static str,
}

/// What colour stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    Kinds,
    Marks,
}

impl Palette {
    pub fn of(marks: &Marks) -> Self {
        if *marks == Marks::default() { Self::Kinds } else { Self::Marks }
    }

    pub fn figure(self, symbol: Symbol, mark: Option<&Mark>) -> Paint {
        let paint = mark.and_then(marked).unwrap_or(match symbol {
            _ if self == Self::Marks => UNMARKED,
            Symbol::Event(event) if event.role == EventRole::Start => Paint { fill: "#ecfaf1", stroke: "#2b9a5f" },
            Symbol::Event(event) if event.role == EventRole::End => Paint { fill: "#fff1f0", stroke: "#c9504a" },
            Symbol::Event(_) => Paint { fill: "#fff", stroke: "#56688f" },
            Symbol::Gateway(_) => Paint { fill: "#fff8e5", stroke: "#c48a12" },
            Symbol::Activity(_) if symbol.is_expanded() => Paint { fill: "#fff", stroke: "#7d90b8" },
            Symbol::Activity(_) => Paint { fill: "#f2f6ff", stroke: "#4a6fbd" },
            _ => Paint { fill: "#fff", stroke: "#7b869a" },
        });
        if symbol.is_expanded() { Paint { fill: "#fcfdff", ..paint } } else { paint }
    }

    pub fn line(self, mark: Option<&Mark>) -> &'static str {
        mark.and_then(marked).map_or(if self == Self::Marks { FRAME } else { MUTED }, |paint| paint.stroke)
    }
}

/// The class that tells a mark's stage, after a space.
pub fn class_of(mark: Option<&Mark>) -> &'static str {
    match mark.and_then(|mark| mark.stage) {
        None => "",
        Some(Stage::Live) => " live",
        Some(Stage::Failed) => " failed",
        Some(Stage::Finished) => " finished",
        Some(Stage::Interrupted) => " interrupted",
    }
}

fn marked(mark: &Mark) -> Option<Paint> {
    let heat = mark.heat.as_ref().map(|heat| HEAT[((heat.share * HEAT.len() as f32) as usize).min(HEAT.len() - 1)]);
    heat.or(mark.stage.map(|stage| match stage {
        Stage::Live => LIVE,
        Stage::Failed => FAILED,
        Stage::Finished => FINISHED,
        Stage::Interrupted => INTERRUPTED,
    }))
}
