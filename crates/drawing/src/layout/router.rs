//! Courses for the lines that have none: message flows, associations, and flows into or out of a subprocess.

use agendum_model::Point;
use agendum_model::picture::{Bounds, Figure, LineKind, Sheet, Symbol};
use foldhash::HashSet;

use super::search::{Heading, Port, Search};
use super::space::Space;
use crate::geometry::{meets, point};

/// How many steps of searching a sheet may take, and how many more for each line. After that, lines go straight.
const BUDGET: usize = 400_000;
const BUDGET_A_LINE: usize = 400;

pub fn connect(sheet: &mut Sheet, space: &mut Space) {
    let mut budget = BUDGET + BUDGET_A_LINE * sheet.lines.len();
    let mut straight = HashSet::default();
    for line in sheet.lines.iter_mut().filter(|line| line.points.is_empty() || line.is_movable) {
        let Some((source, target)) = line.source.zip(line.target) else { continue };
        let ends = [source, target].map(|end| &sheet.figures[end]);
        let [Some(from), Some(to)] = ends.map(|end| end.bounds) else { continue };
        let search = Search { space, ends: [from, to] };
        let is_kept = !line.points.is_empty()
            && source != target
            && search.is_clear((line.points[0], line.points[1]))
            && straight.insert((source.min(target), source.max(target)));
        if !is_kept {
            let [exits, entries] =
                [(ends[0], from, to), (ends[1], to, from)].map(|(end, own, other)| ports(end, own, other, line.kind));
            let found = search.find(&exits, &entries, &mut budget);
            line.points = found.unwrap_or_else(|| vec![from.centre(), to.centre()]);
        }
        space.add_line(&line.points);
    }
}

impl Search<'_> {
    fn is_clear(&self, segment: (Point, Point)) -> bool {
        let mut others =
            self.obstacles(Bounds::between(segment.0, segment.1)).filter(|bounds| !self.ends.contains(bounds));
        !others.any(|bounds| meets(segment, bounds.grown(2.0)))
    }
}

/// Where a line to or from `other` may meet a figure.
fn ports(figure: &Figure, own: Bounds, other: Bounds, kind: LineKind) -> Vec<Port> {
    let (centre, aim) = (own.centre(), other.centre());
    // Offsets from the middle of a side, each with its cost.
    let offsets = |length: f32, facing: f32| {
        let offsets = match figure.symbol {
            Symbol::Pool(_) | Symbol::Lane(_) => [0.0, -24.0, 24.0].map(|shift| (facing + shift, 0.0)).to_vec(),
            Symbol::Activity(_) => vec![(0.0, 0.0), (facing, 12.0), (-24.0, 16.0), (24.0, 16.0)],
            _ => vec![(0.0, 0.0)],
        };
        let limit = (length / 2.0 - 12.0).max(0.0);
        offsets.into_iter().map(move |(offset, cost)| (offset.clamp(-limit, limit), cost))
    };
    // The left and the right are for sequence flows.
    let sideways = if kind == LineKind::Message { 80.0 } else { 0.0 };
    let mut ports = Vec::new();
    for (heading, y) in [(Heading::Up, own.y), (Heading::Down, own.bottom())] {
        let port = |(offset, cost)| Port { at: point(centre.x + offset, y), heading, cost };
        ports.extend(offsets(own.width, aim.x - centre.x).map(port));
    }
    for (heading, x) in [(Heading::Left, own.x), (Heading::Right, own.right())] {
        let port = |(offset, cost)| Port { at: point(x, centre.y + offset), heading, cost: cost + sideways };
        ports.extend(offsets(own.height, aim.y - centre.y).map(port));
    }
    ports
}
