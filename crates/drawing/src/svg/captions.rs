//! Fitting a figure's label into it. A label is made smaller if it must be, and is never shortened.

use agendum_model::picture::{Activity, Bounds, Orientation, Symbol};

use super::canvas::{Anchor, Canvas, put};
use super::icons;
use super::palette::{INK, MUTED};
use super::placed::Placed;
use crate::layout::{BAND_HEADER, ICON_ROOM};
use crate::text::{Block, SIZE};

const SIZES: [f32; 6] = [SIZE, 11.0, 10.0, 9.0, 8.0, 7.0];

pub fn write(canvas: &mut Canvas, placed: &Placed) {
    let &Placed { figure, bounds, covered, .. } = placed;
    let label = figure.label.as_str();
    match figure.symbol {
        symbol if symbol.has_label_outside() => outside(canvas, label, figure.label_bounds, INK),
        symbol if symbol.is_expanded() || symbol == Symbol::Group => {
            let text = Block::wrap(label, (bounds.width - 24.0).max(SIZE), SIZE);
            let area = Bounds { x: bounds.x + 12.0, y: bounds.y + 7.0, width: text.width, height: text.height() };
            canvas.text(&text, area, Anchor::Start, MUTED);
        }
        Symbol::Activity(activity) => {
            let (text, area) = fit(label, &areas(activity, bounds, covered));
            canvas.text(&text.balanced(label), area, Anchor::Middle, INK);
        }
        Symbol::Annotation => {
            let (text, area) = fit(label, &[inset(bounds, [7.0, 1.0, 3.0, 1.0])]);
            canvas.text(&text, area, Anchor::Start, MUTED);
        }
        _ => {
            let header = header(placed);
            let is_turned = header.width < bounds.width;
            let area = if is_turned { Bounds { width: header.height, height: header.width, ..header } } else { header };
            let (text, _) = fit(label, &[inset(area, [4.0, 0.0, 4.0, 0.0])]);
            canvas.text(&text, header, if is_turned { Anchor::Turned } else { Anchor::Middle }, INK);
        }
    }
}

/// A label whose place the layout has measured.
pub fn outside(canvas: &mut Canvas, label: &str, place: Option<Bounds>, colour: &str) {
    if let Some(place) = place {
        // The halo keeps it legible where a line passes behind.
        put!(canvas, r##"<g stroke="#fff" stroke-width="3" paint-order="stroke">"##);
        canvas.text(&Block::wrap(label, place.width + 0.1, SIZE), place, Anchor::Middle, colour);
        put!(canvas, "</g>");
    }
}

/// The part of a pool or a lane that holds its name. A pool with nothing inside is all name.
pub fn header(&Placed { figure, bounds, holds_others, .. }: &Placed) -> Bounds {
    match figure.symbol {
        Symbol::Pool(_) if !holds_others && bounds.width.min(bounds.height) < 6.0 * BAND_HEADER => bounds,
        Symbol::Pool(Orientation::Vertical) | Symbol::Lane(Orientation::Vertical) => {
            Bounds { height: BAND_HEADER, ..bounds }
        }
        _ => Bounds { width: BAND_HEADER, ..bounds },
    }
}

/// Where a label keeps clear of the icon, the markers and boundary events, best first.
fn areas(activity: Activity, bounds: Bounds, covered: f32) -> [Bounds; 4] {
    let icon = if activity.sign.is_some() { ICON_ROOM - 2.0 } else { 2.0 };
    let foot = covered.max(if icons::markers(activity).is_empty() { 2.0 } else { ICON_ROOM - 4.0 });
    let (both, beside) = (icon.max(foot), icon + 3.0);
    [[5.0, both, 5.0, both], [beside, 2.0, beside, foot], [4.0, icon, 4.0, foot], [beside, 2.0, 3.0, foot]]
        .map(|margins| inset(bounds, margins))
}

/// The largest text that fits one of the areas, with its words whole if that can be. If none fits, it overflows.
fn fit(label: &str, areas: &[Bounds]) -> (Block, Bounds) {
    let best = |size: f32, may_split: bool| {
        let tries = areas.iter().map(|&area| (Block::wrap(label, area.width, size), area));
        let fitting = tries.filter(|(text, area)| text.height() <= area.height && (may_split || !text.splits_word));
        fitting.min_by_key(|(text, _)| text.lines.len())
    };
    let found = SIZES[..5].iter().find_map(|&size| best(size, false));
    let found = found.or_else(|| SIZES[2..].iter().find_map(|&size| best(size, true)));
    found.unwrap_or_else(|| (Block::wrap(label, areas[0].width.max(60.0), SIZES[5]), areas[0]))
}

fn inset(bounds: Bounds, [left, top, right, bottom]: [f32; 4]) -> Bounds {
    Bounds {
        x: bounds.x + left,
        y: bounds.y + top,
        width: bounds.width - left - right,
        height: bounds.height - top - bottom,
    }
}
