//! Fitting a few nodes into a layout that lacks them.

use agendum_model::Point;
use agendum_model::picture::{Bounds, Sheet};

use super::sizes;
use super::space::Space;
use crate::geometry::{distance, meets, point};

/// How far from its neighbour a node may land, in steps of [`STEP`] each way.
const REACH: i8 = 8;
const STEP: f32 = 40.0;

/// Gives each node that has no shape a free place near a neighbour. `None` if too much is missing, or room is.
pub fn complete(sheet: &mut Sheet) -> Option<()> {
    let nodes = (0..sheet.figures.len()).filter(|&at| sheet.figures[at].symbol.is_node());
    let (placed, mut missing): (Vec<_>, Vec<_>) = nodes.partition(|&at| sheet.figures[at].bounds.is_some());
    if missing.is_empty() {
        return sheet.figures.iter().any(|figure| figure.bounds.is_some()).then_some(());
    }
    if missing.len() * 2 > placed.len() || missing.iter().any(|&at| sheet.figures[at].symbol.is_expanded()) {
        return None;
    }
    let mut neighbours = vec![Vec::new(); sheet.figures.len()];
    for line in &mut sheet.lines {
        let Some((source, target)) = line.source.zip(line.target) else { continue };
        neighbours[target].insert(0, (source, 1.0));
        neighbours[source].push((target, -1.0));
        if sheet.figures[source].bounds.and(sheet.figures[target].bounds).is_none() {
            line.points.clear();
        }
    }
    let mut space = Space::of(sheet);
    missing.sort_by_key(|&at| sheet.figures[at].host.is_some());
    for at in missing {
        let bounds = match sheet.figures[at].host {
            Some(host) => on_border(sheet.figures[host].bounds?, &space)?,
            None => {
                let known = |&(other, way): &(usize, f32)| Some((sheet.figures[other].bounds?, way));
                let (neighbour, way) = neighbours[at].iter().find_map(known)?;
                let centre = neighbour.centre();
                nearby(sheet, at, point(centre.x + way * (neighbour.width / 2.0 + 110.0), centre.y), &space)?
            }
        };
        space.add_solid(bounds);
        sheet.figures[at].bounds = Some(bounds);
    }
    Some(())
}

fn on_border(host: Bounds, space: &Space) -> Option<Bounds> {
    let slots = (0..(host.width / STEP).min(50.0) as u8).map(|nth| host.right() - (f32::from(nth) + 0.5) * STEP);
    let centres = [host.bottom(), host.y].into_iter().flat_map(|y| slots.clone().map(move |x| point(x, y)));
    let is_free = |place: &Bounds| space.solids(*place).all(|solid| solid.is_expanded || solid.bounds == host);
    centres.map(|centre| Bounds::around(centre, sizes::EVENT, sizes::EVENT)).find(is_free)
}

fn nearby(sheet: &Sheet, figure: usize, wish: Point, space: &Space) -> Option<Bounds> {
    let (width, height) = sizes::of(&sheet.figures[figure]);
    let around = sheet.figures[figure].parent.and_then(|parent| sheet.figures[parent].bounds);
    let steps = || (-REACH..=REACH).rev().map(|step| f32::from(step) * STEP);
    let mut centres: Vec<_> = steps().flat_map(|y| steps().map(move |x| point(wish.x + x, wish.y + y))).collect();
    centres.sort_by_key(|&centre| distance(centre, wish) as u32);
    centres.into_iter().map(|centre| Bounds::around(centre, width, height)).find(|place| {
        let room = place.grown(26.0);
        let is_inside = |solid: Bounds| around.is_some_and(|around| solid.encloses(around));
        around.is_none_or(|around| around.encloses(room))
            && space.solids(room).all(|solid| is_inside(solid.bounds))
            && !space.strokes(room).any(|stroke| meets(stroke, room))
    })
}
