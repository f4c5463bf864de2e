//! The layout that jBPM's designer keeps in `gpd.xml`.

use agendum_model::Point;
use agendum_model::picture::{Bounds, Sheet, Symbol};
use foldhash::HashMap;

use super::verbatim;
use crate::xml::Element;

/// The designer shows every node as a box. Events and gateways take the middle of theirs.
const EVENT: f32 = 36.0;
const GATEWAY: f32 = 44.0;

/// Gives the sheet of a jPDL process the places that the file has for it.
pub fn apply(root: Element, sheet: &mut Sheet) {
    let mut boxes = HashMap::default();
    gather(root, "", Point { x: 0.0, y: 0.0 }, &mut boxes);
    for figure in &mut sheet.figures {
        figure.bounds = boxes.get(figure.id.as_str()).map(|&(bounds, _)| match figure.symbol {
            Symbol::Event(_) => Bounds::around(bounds.centre(), EVENT, EVENT),
            Symbol::Gateway(_) => Bounds::around(bounds.centre(), GATEWAY, GATEWAY),
            _ => bounds,
        });
    }
    // A node's edges are in the order of its transitions.
    let is_edge = |child: &Element| matches!(child.name(), "edge" | "transition");
    let mut edges: HashMap<_, _> =
        boxes.iter().map(|(id, (_, node))| (id.as_str(), node.children().filter(is_edge))).collect();
    for line in &mut sheet.lines {
        let ends =
            line.source.zip(line.target).map(|(source, target)| (&sheet.figures[source], &sheet.figures[target]));
        let Some((source, target)) = ends else { continue };
        let edge = edges.get_mut(source.id.as_str()).and_then(Iterator::next);
        let Some((from, to)) = source.bounds.map(Bounds::centre).zip(target.bounds.map(Bounds::centre)) else {
            continue;
        };
        let bends = edge
            .into_iter()
            .flat_map(|edge| edge.parts("bendpoint"))
            .filter_map(|bend| Some(Point { x: from.x + bend.number("w1")?, y: from.y + bend.number("h1")? }));
        line.points = [from].into_iter().chain(bends).chain([to]).collect();
        line.is_movable = line.points.len() == 2;
    }
}

/// The nodes of a super-state are placed from its corner.
fn gather<'a>(container: Element<'a>, prefix: &str, corner: Point, boxes: &mut HashMap<String, (Bounds, Element<'a>)>) {
    for node in container.children() {
        let Some((name, bounds)) = verbatim(node, "name").zip(node.bounds()) else { continue };
        let (id, bounds) = (format!("{prefix}{name}"), bounds.moved(corner));
        gather(node, &format!("{id}/"), Point { x: bounds.x, y: bounds.y }, boxes);
        boxes.insert(id, (bounds, node));
    }
}
