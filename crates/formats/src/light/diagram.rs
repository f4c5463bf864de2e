//! Where the nodes and lines are drawn.

use agendum_model::{Diagram, Edge, Flow, FlowIx, NodeIx, Point, Shape};

use super::sketch::{Frame, Route};

pub fn usual_size(kind: &str) -> (f32, f32) {
    match kind {
        "task" | "custom" | "subprocess" => (100.0, 50.0),
        _ => (48.0, 48.0),
    }
}

/// `frames` and `routes` are by index.
pub fn draw(frames: &[Option<Frame>], flows: &[Flow], routes: Vec<Route>) -> Diagram {
    let shapes = (0..).map(NodeIx).zip(frames).filter_map(|(node, frame)| {
        frame.map(|Frame { top_left, width, height }| Shape { node, top_left, width, height })
    });
    let edges = (0..).map(FlowIx).zip(flows.iter().zip(routes)).filter_map(|(index, (flow, route))| {
        let points = match route {
            Route::Whole(points) => points,
            Route::Bends(bends) => connect(frames[flow.source.0 as usize]?, bends, frames[flow.target.0 as usize]?),
        };
        Some(Edge { flow: index, points })
    });
    Diagram { shapes: shapes.collect(), edges: edges.collect() }
}

fn connect(from: Frame, bends: Vec<Point>, to: Frame) -> Vec<Point> {
    let start = from.border_towards(bends.first().copied().unwrap_or(to.centre()));
    let end = to.border_towards(bends.last().copied().unwrap_or(from.centre()));
    [start].into_iter().chain(bends).chain([end]).collect()
}

impl Frame {
    fn centre(self) -> Point {
        Point { x: self.top_left.x + self.width / 2.0, y: self.top_left.y + self.height / 2.0 }
    }

    /// Where the line from the centre to `aim` leaves the frame.
    fn border_towards(self, aim: Point) -> Point {
        let centre = self.centre();
        let (across, down) = (aim.x - centre.x, aim.y - centre.y);
        let share = (self.width / 2.0 / across.abs()).min(self.height / 2.0 / down.abs()).min(1.0);
        Point { x: centre.x + across * share, y: centre.y + down * share }
    }
}
