//! What a drawing shows, in the symbols of BPMN whatever the format.
//!
//! A picture holds more than a [`Definition`](crate::Definition), such as pools and annotations, and can be had of a
//! file that does not run. Any part of its layout may be missing.

mod bounds;
mod of_definition;
mod symbol;

use agendum_expr::Text;

pub use self::bounds::Bounds;
pub use self::symbol::*;
use crate::Point;

/// All the diagrams of a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub sheets: Vec<Sheet>,
}

impl Picture {
    /// Leaves out the sheets that show nothing of a process.
    pub fn keep_process(&mut self, key: &str) {
        self.sheets.retain(|sheet| sheet.processes.iter().any(|process| process == key));
    }
}

/// One diagram, with coordinates of its own: a collaboration, a process, or the inside of a collapsed subprocess.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// The id of what it shows.
    pub subject: Text,
    pub title: Text,
    /// The keys of the processes whose nodes it shows.
    pub processes: Vec<Text>,
    pub figures: Vec<Figure>,
    pub lines: Vec<Line>,
}

impl Sheet {
    /// Drops all that the file says about places.
    pub fn forget_layout(&mut self) {
        self.figures.iter_mut().for_each(|figure| (figure.bounds, figure.label_bounds) = (None, None));
        self.lines.iter_mut().for_each(|line| (line.points, line.label_bounds) = (Vec::new(), None));
    }
}

/// A node, a pool, a lane or an artifact. It refers to others by their places in [`Sheet::figures`].
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub id: Text,
    pub label: Text,
    /// What the file calls this kind of thing, such as `userTask`.
    pub element: Text,
    pub symbol: Symbol,
    /// The lane, pool or subprocess directly around it.
    pub parent: Option<usize>,
    /// The activity on whose border it sits.
    pub host: Option<usize>,
    pub bounds: Option<Bounds>,
    pub label_bounds: Option<Bounds>,
}

impl Figure {
    /// A figure that has no place yet.
    pub fn new(id: impl Into<Text>, label: impl Into<Text>, element: impl Into<Text>, symbol: Symbol) -> Self {
        let (id, label, element) = (id.into(), label.into(), element.into());
        Self { id, label, element, symbol, parent: None, host: None, bounds: None, label_bounds: None }
    }
}

/// A flow or an association.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub id: Text,
    pub label: Text,
    pub kind: LineKind,
    /// Absent if that end is no figure of the sheet.
    pub source: Option<usize>,
    pub target: Option<usize>,
    /// Empty if it has no course yet.
    pub points: Vec<Point>,
    /// Nobody chose its course, so it may take another where something is in the way.
    pub is_movable: bool,
    pub label_bounds: Option<Bounds>,
}
