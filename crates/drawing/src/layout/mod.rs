//! Finding places for what has none.
//!
//! A sheet keeps its own layout if it has one, and a few nodes that lack a shape are [`patch`]ed in. Otherwise each
//! level of its [`nesting`] is set on a [`grid`], which also draws the sequence flows. The [`router`] then finds a way
//! for the lines that are left, and [`labels`] go where there is room.

mod grid;
mod labels;
mod nesting;
mod patch;
mod router;
mod search;
mod sizes;
mod space;

use agendum_model::Point;
use agendum_model::picture::{Bounds, Picture, Sheet};

pub(crate) use self::sizes::{BAND_HEADER, ICON_ROOM};
use self::space::Space;

/// Beyond this a coordinate is a mistake, and no longer exact.
const FAR: f32 = 1e7;

/// Gives a place to every node, line and label that has none. Groups get none, and neither do the pools, lanes and
/// artifacts that a sheet's own layout leaves out.
pub fn lay_out(picture: &mut Picture) {
    for sheet in &mut picture.sheets {
        forget_nonsense(sheet);
        if is_heap(sheet) || patch::complete(sheet).is_none() {
            sheet.forget_layout();
            nesting::arrange(sheet);
        }
        let mut space = Space::of(sheet);
        router::connect(sheet, &mut space);
        labels::place(sheet, &mut space);
    }
}

/// Whether the file only made up coordinates: it has no course for a flow, and leaves no room for one either.
fn is_heap(sheet: &Sheet) -> bool {
    let free = sheet.lines.iter().filter(|line| line.kind.is_sequence() && (line.points.is_empty() || line.is_movable));
    free.filter(|line| line.source != line.target).any(|line| {
        let ends = [line.source, line.target].map(|end| end.map(|end| &sheet.figures[end]));
        let boxes = ends.map(|end| end.filter(|end| end.host.is_none() && !end.symbol.is_expanded())?.bounds);
        matches!(boxes, [Some(from), Some(to)] if from.grown(4.0).overlaps(to))
    })
}

fn forget_nonsense(sheet: &mut Sheet) {
    let is_near = |point: &Point| point.x.abs() < FAR && point.y.abs() < FAR;
    let is_sound = |bounds: &Bounds| {
        bounds.width.min(bounds.height) >= 1.0 && is_near(&bounds.centre()) && bounds.width + bounds.height < FAR
    };
    for figure in &mut sheet.figures {
        (figure.bounds, figure.label_bounds) = (figure.bounds.filter(is_sound), figure.label_bounds.filter(is_sound));
    }
    for line in &mut sheet.lines {
        line.label_bounds = line.label_bounds.filter(is_sound);
        if !line.points.iter().all(is_near) || line.points.iter().all(|point| *point == line.points[0]) {
            line.points.clear();
        }
    }
}
