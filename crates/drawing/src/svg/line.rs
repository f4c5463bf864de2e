//! Flows and associations. Arrowheads are plain paths, since markers need ids that would clash in a page.

use agendum_model::Point;
use agendum_model::picture::{Bounds, Line, LineKind};

use super::canvas::{Canvas, Escaped, Short, put};
use super::captions;
use super::palette::{MUTED, Palette, class_of};
use crate::Mark;
use crate::geometry::{distance, segments, towards};

const CORNER: f32 = 6.0;

pub fn draw(canvas: &mut Canvas, line: &Line, mark: Option<&Mark>, palette: Palette) {
    let (&[first, second, ..], &[.., before, last]) = (&line.points[..], &line.points[..]) else { return };
    let (class, dashes) = match line.kind {
        LineKind::Message => ("messageFlow", r#" stroke-dasharray="7 6""#),
        LineKind::Association | LineKind::Directed => ("association", r#" stroke-dasharray="0.5 4.5""#),
        _ => ("flow", ""),
    };
    let colour = palette.line(mark);
    let weight = Short(mark.map_or(1.3, |mark| mark.heat.as_ref().map_or(2.0, |heat| 1.3 + 2.2 * heat.share)));
    put!(canvas, r#"<g data-id="{}" class="line {class}{}">"#, Escaped(&line.id), class_of(mark));
    put!(canvas, r#"<g fill="none" stroke="{colour}" stroke-width="{weight}"><path class="shape" d="M{}"#, at(first));
    for corner in line.points.windows(3) {
        let radius = CORNER.min(distance(corner[0], corner[1]) / 2.0).min(distance(corner[1], corner[2]) / 2.0);
        let [start, end] = [corner[0], corner[2]].map(|other| at(towards(corner[1], other, radius)));
        put!(canvas, "L{start}Q{} {end}", at(corner[1]));
    }
    put!(canvas, r#"L{}"{dashes}/>"#, at(towards(last, before, 1.5)));

    // Each is drawn from its end of the line, along the x axis.
    let tail = match line.kind {
        LineKind::Default => Some(("M7 4.5L13-4.5", "none")),
        LineKind::Conditional => Some(("M0 0L7-4.5 14 0 7 4.5z", "#fff")),
        LineKind::Message => Some(("M0 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z", "#fff")),
        _ => None,
    };
    let head = match line.kind {
        LineKind::Association => None,
        LineKind::Directed => Some(("M8-4L1 0 8 4", "none")),
        LineKind::Message => Some(("M10-4L1 0 10 4z", "#fff")),
        _ => Some(("M9-3.5L1.5 0 9 3.5z", colour)),
    };
    for (sign, end, next) in [(tail, first, second), (head, last, before)] {
        let Some((path, fill)) = sign else { continue };
        let angle = Short((next.y - end.y).atan2(next.x - end.x).to_degrees());
        put!(canvas, r#"<path d="{path}" fill="{fill}" transform="translate({}) rotate({angle})"/>"#, at(end));
    }
    put!(canvas, "</g>");
    captions::outside(canvas, &line.label, line.label_bounds, MUTED);
    put!(canvas, "</g>\n");
    segments(&line.points).for_each(|(from, to)| canvas.cover(Bounds::between(from, to)));
}

fn at(point: Point) -> String {
    format!("{} {}", Short(point.x), Short(point.y))
}
