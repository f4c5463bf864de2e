//! The pools and lanes of a level, as bands that lie under one another and share the columns.

use agendum_model::picture::{Bounds, Orientation, Sheet, Symbol};

use super::sizes::{self, BAND_HEADER};
use crate::layout::nesting::Nesting;

/// Between pools, where message flows turn and have their labels.
const POOL_GAP: f32 = 50.0;

/// A pool or a lane, or else what lies outside them all.
struct Frame {
    figure: Option<usize>,
    /// Its own band, or that of its first lane.
    band: usize,
    lanes: Vec<Frame>,
}

#[derive(Default)]
pub struct Bands {
    frames: Vec<Frame>,
    count: usize,
    depth: usize,
    /// All other figures of the level in file order, each with its band.
    pub members: Vec<(usize, usize)>,
}

impl Bands {
    pub fn of(sheet: &Sheet, nesting: &Nesting, level: Option<usize>) -> Self {
        let mut bands = Self::default();
        let children = nesting.children(level);
        let has_lanes = children.iter().any(|&child| matches!(sheet.figures[child].symbol, Symbol::Lane(_)));
        let (frames, loose) = bands.divide(sheet, nesting, children, 0);
        bands.frames = frames;
        bands.members.extend(loose.into_iter().map(|figure| (figure, if has_lanes { 0 } else { bands.count })));
        bands.frames.push(Frame { figure: None, band: bands.count, lanes: Vec::new() });
        bands.count += 1;
        bands.members.sort_unstable();
        bands
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// What the names of pools and lanes take on the left.
    pub fn indent(&self) -> f32 {
        self.depth as f32 * BAND_HEADER
    }

    /// Gives pools and lanes their bounds, given the height that each band needs. Returns where the content of each
    /// band begins, and where the last ends.
    pub fn stack(&self, heights: &[f32], width: f32, sheet: &mut Sheet) -> (Vec<f32>, f32) {
        let mut stack = Stack { heights, width, tops: vec![0.0; self.count], sheet };
        let mut bottom = 0.0;
        for frame in self.frames.iter().filter(|frame| frame.figure.is_some() || heights[frame.band] > 0.0) {
            let is_lane =
                frame.figure.is_some_and(|figure| matches!(stack.sheet.figures[figure].symbol, Symbol::Lane(_)));
            let top = if bottom > 0.0 && !is_lane { bottom + POOL_GAP } else { bottom };
            bottom = stack.place(frame, 0.0, top, top);
        }
        (stack.tops, bottom)
    }

    /// The frames among some figures, and the others. Nodes that no lane lists go into the first.
    fn divide(
        &mut self,
        sheet: &Sheet,
        nesting: &Nesting,
        figures: &[usize],
        depth: usize,
    ) -> (Vec<Frame>, Vec<usize>) {
        let (frames, others): (Vec<usize>, _) =
            figures.iter().partition(|&&figure| sheet.figures[figure].symbol.is_band());
        self.depth = self.depth.max(depth);
        let frames = frames.into_iter().map(|figure| {
            let band = self.count;
            let (lanes, members) = self.divide(sheet, nesting, nesting.children(Some(figure)), depth + 1);
            self.count += usize::from(lanes.is_empty());
            self.members.extend(members.into_iter().map(|member| (member, band)));
            Frame { figure: Some(figure), band, lanes }
        });
        (frames.collect(), others)
    }
}

struct Stack<'a> {
    heights: &'a [f32],
    width: f32,
    tops: Vec<f32>,
    sheet: &'a mut Sheet,
}

impl Stack<'_> {
    /// Returns the frame's bottom, which is at `least` or further down.
    fn place(&mut self, frame: &Frame, x: f32, top: f32, least: f32) -> f32 {
        let least = least.max(top + frame.figure.map_or(0.0, |figure| sizes::band(&self.sheet.figures[figure])));
        let mut bottom = top;
        for (nth, lane) in (1..).zip(&frame.lanes) {
            bottom = self.place(lane, x + BAND_HEADER, bottom, if nth == frame.lanes.len() { least } else { bottom });
        }
        if frame.lanes.is_empty() {
            bottom = least.max(top + self.heights[frame.band]);
            self.tops[frame.band] = ((top + bottom - self.heights[frame.band]) / 2.0).round();
        }
        if let Some(figure) = frame.figure.map(|figure| &mut self.sheet.figures[figure]) {
            figure.bounds = Some(Bounds { x, y: top, width: self.width - x, height: bottom - top });
            if let Symbol::Pool(orientation) | Symbol::Lane(orientation) = &mut figure.symbol {
                *orientation = Orientation::Horizontal;
            }
        }
        bottom
    }
}
