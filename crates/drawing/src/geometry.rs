//! Lines and outlines.

use agendum_model::Point;
use agendum_model::picture::{Bounds, Figure, Sheet, Symbol};

pub fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

pub fn distance(a: Point, b: Point) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

/// The point that lies `length` from `from` in the direction of `to`.
pub fn towards(from: Point, to: Point, length: f32) -> Point {
    let share = length / distance(from, to).max(f32::EPSILON);
    point(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
}

pub fn segments(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points.windows(2).map(|pair| (pair[0], pair[1]))
}

/// Whether some of the segment lies in the rectangle.
pub fn meets((a, b): (Point, Point), bounds: Bounds) -> bool {
    let corners = [bounds.x, bounds.right()].into_iter().flat_map(|x| [point(x, bounds.y), point(x, bounds.bottom())]);
    let sides = corners.map(|corner| (b.x - a.x) * (corner.y - a.y) - (b.y - a.y) * (corner.x - a.x));
    Bounds::between(a, b).overlaps(bounds)
        && sides.clone().any(|side| side > 0.0)
        && sides.clone().any(|side| side < 0.0)
}

/// Leaves out the points of an orthogonal line at which it does not turn.
pub fn simplified(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for next in points {
        while let [.., a, b] = kept[..]
            && ((a.x == b.x && b.x == next.x) || (a.y == b.y && b.y == next.y))
        {
            kept.pop();
        }
        if kept.last() != Some(&next) {
            kept.push(next);
        }
    }
    kept
}

/// Makes lines end on the outlines of nodes. Files end them there, on the box around a circle, or in the middle.
pub fn dock_lines(sheet: &mut Sheet) {
    for line in &mut sheet.lines {
        line.points.dedup();
        for end in [line.source, line.target] {
            if let Some(figure) = end.map(|end| &sheet.figures[end]).filter(|figure| figure.symbol.is_node()) {
                dock(&mut line.points, figure);
            }
            line.points.reverse();
        }
    }
}

fn dock(points: &mut [Point], figure: &Figure) {
    let ([end, next, ..], Some(bounds)) = (points, figure.bounds) else { return };
    // 0 in the middle, and 1 on the outline.
    let remoteness = |at: Point| {
        let centre = bounds.centre();
        let (x, y) = ((at.x - centre.x).abs() * 2.0 / bounds.width, (at.y - centre.y).abs() * 2.0 / bounds.height);
        match figure.symbol {
            Symbol::Event(_) => x.hypot(y),
            Symbol::Gateway(_) => x + y,
            _ => x.max(y),
        }
    };
    if remoteness(*next) <= 1.0 || (remoteness(*end) - 1.0).abs() < 0.01 {
        return;
    }
    let mut ahead = (0..10).map(|step| towards(*end, *next, step as f32 * -3.0));
    let (mut inside, mut outside) = (ahead.find(|&at| remoteness(at) <= 1.0).unwrap_or(bounds.centre()), *next);
    for _ in 0..20 {
        let middle = Bounds::between(inside, outside).centre();
        *(if remoteness(middle) <= 1.0 { &mut inside } else { &mut outside }) = middle;
    }
    *end = outside;
}
