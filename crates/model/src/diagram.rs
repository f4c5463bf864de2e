//! The layout that a file gives its nodes and flows.

use crate::{FlowIx, NodeIx};

#[derive(Clone, Debug, Default)]
pub struct Diagram {
    pub shapes: Vec<Shape>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub node: NodeIx,
    pub top_left: Point,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub flow: FlowIx,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}
