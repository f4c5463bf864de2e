//! What is where on a sheet, for quick look-ups by area.

use agendum_model::Point;
use agendum_model::picture::{Bounds, Orientation, Sheet, Symbol};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::BAND_HEADER;
use crate::geometry::{point, segments};

/// No choice gets better from seeing more of a crowd than this.
const CROWD: usize = 12;

type Entry<T> = GeomWithData<Rectangle<[f32; 2]>, T>;

pub type Segment = (Point, Point);

/// A figure that lines go around.
#[derive(Clone, Copy)]
pub struct Solid {
    pub bounds: Bounds,
    pub is_expanded: bool,
}

pub struct Space {
    solids: RTree<Entry<Solid>>,
    /// The pieces of lines, and the borders of what has other figures inside.
    strokes: RTree<Entry<Segment>>,
    labels: RTree<Entry<()>>,
}

impl Space {
    pub fn of(sheet: &Sheet) -> Self {
        let (mut solids, mut strokes) = (Vec::new(), Vec::new());
        for (symbol, bounds) in sheet.figures.iter().filter_map(|figure| Some((figure.symbol, figure.bounds?))) {
            if symbol.is_solid() {
                solids.push(entry(bounds, Solid { bounds, is_expanded: symbol.is_expanded() }));
            }
            if symbol.is_expanded() || !symbol.is_solid() {
                let (left, top, right, bottom) = (bounds.x, bounds.y, bounds.right(), bounds.bottom());
                let border = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
                strokes.extend(segments(&border.map(|(x, y)| point(x, y))).map(stroke));
            }
            if let Symbol::Pool(Orientation::Horizontal) | Symbol::Lane(Orientation::Horizontal) = symbol {
                let x = bounds.x + BAND_HEADER - 4.0;
                strokes.push(stroke((point(x, bounds.y), point(x, bounds.bottom()))));
            }
        }
        let fixed = sheet.lines.iter().filter(|line| !line.is_movable);
        strokes.extend(fixed.flat_map(|line| segments(&line.points)).map(stroke));
        Self { solids: RTree::bulk_load(solids), strokes: RTree::bulk_load(strokes), labels: RTree::new() }
    }

    pub fn add_solid(&mut self, bounds: Bounds) {
        self.solids.insert(entry(bounds, Solid { bounds, is_expanded: false }));
    }

    pub fn add_line(&mut self, points: &[Point]) {
        segments(points).for_each(|segment| self.strokes.insert(stroke(segment)));
    }

    pub fn add_label(&mut self, bounds: Bounds) {
        self.labels.insert(entry(bounds, ()));
    }

    pub fn solids(&self, area: Bounds) -> impl Iterator<Item = Solid> {
        self.solids.locate_in_envelope_intersecting(envelope(area)).map(|entry| entry.data)
    }

    /// Some of the strokes whose bounds reach into an area.
    pub fn strokes(&self, area: Bounds) -> impl Iterator<Item = Segment> {
        self.strokes.locate_in_envelope_intersecting(envelope(area)).map(|entry| entry.data).take(CROWD)
    }

    pub fn count_labels(&self, area: Bounds) -> usize {
        self.labels.locate_in_envelope_intersecting(envelope(area)).take(CROWD).count()
    }

    /// How many figures something in this area would cover. It may lie inside a subprocess.
    pub fn count_covered(&self, area: Bounds) -> usize {
        self.solids(area).filter(|solid| !(solid.is_expanded && solid.bounds.encloses(area))).take(CROWD).count()
    }
}

fn stroke(segment: Segment) -> Entry<Segment> {
    entry(Bounds::between(segment.0, segment.1), segment)
}

fn entry<T>(bounds: Bounds, data: T) -> Entry<T> {
    GeomWithData::new(Rectangle::from_aabb(envelope(bounds)), data)
}

fn envelope(bounds: Bounds) -> AABB<[f32; 2]> {
    AABB::from_corners([bounds.x, bounds.y], [bounds.right(), bounds.bottom()])
}
