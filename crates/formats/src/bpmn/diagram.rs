//! The layout of nodes and flows.

use agendum_model::{Diagram, Edge, Point, Shape};
use foldhash::{HashMap, HashSet};

use super::outline::Outline;
use super::problems::*;
use crate::xml::Element;

/// The shapes and edges of a file, by the id of what they show.
pub struct Drawings<'a>(HashMap<&'a str, Element<'a>>);

impl<'a> Drawings<'a> {
    pub fn read(root: Element<'a>) -> Self {
        let ids: HashSet<_> = root.descendants().filter_map(Element::id).collect();
        let planes = root.parts("BPMNDiagram").flat_map(|diagram| diagram.parts("BPMNPlane"));
        let mut drawings = HashMap::default();
        for drawing in planes.flat_map(Element::children) {
            let Some(subject) = drawing.attribute("bpmnElement") else { continue };
            match subject.resolve(|id| ids.get(id)) {
                Some(id) => {
                    drawings.entry(*id).or_insert(drawing);
                }
                None => subject.report(BAD_DIAGRAM, format_args!("the diagram shows {subject}, which does not exist")),
            }
        }
        Self(drawings)
    }

    pub fn of(&self, outline: &Outline) -> Diagram {
        let shapes = outline.nodes[1..].iter().filter_map(|node| {
            let shape = self.0.get(node.id.as_str())?;
            let bounds = shape.part("Bounds").or_else(|| shape.lacks("Bounds", BAD_DIAGRAM))?;
            let (width, height) = (number(bounds, "width")?, number(bounds, "height")?);
            Some(Shape { node: node.index, top_left: point(bounds)?, width, height })
        });
        let edges = outline.flows.iter().filter_map(|flow| {
            let points = self.0.get(flow.id.as_str())?.parts("waypoint").map(point).collect::<Option<_>>()?;
            Some(Edge { flow: flow.index, points })
        });
        Diagram { shapes: shapes.collect(), edges: edges.collect() }
    }
}

fn point(element: Element) -> Option<Point> {
    Some(Point { x: number(element, "x")?, y: number(element, "y")? })
}

fn number(element: Element, name: &str) -> Option<f32> {
    element.number(name).or_else(|| element.lacks(&format!("number for {name}"), BAD_DIAGRAM))
}
