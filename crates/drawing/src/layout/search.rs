//! The cheapest orthogonal way between two figures: A* on the lines that pass close by the figures around them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use agendum_model::Point;
use agendum_model::picture::Bounds;
use foldhash::HashMap;

use super::space::Space;
use crate::geometry::{point, simplified};

/// How far a line goes straight out of a figure, and how far it keeps from others.
const STUB: f32 = 14.0;
const BEND: f32 = 40.0;
const CROSSING: f32 = 12.0;
/// For each pixel on top of another line.
const OVERLAP: f32 = 8.0;

/// One try at finding a way.
struct Effort {
    /// How far beyond the ends it looks.
    margin: f32,
    /// How much it overrates what is left, which gives up quality for speed.
    haste: f32,
    steps: usize,
}

const EFFORTS: [Effort; 4] = [
    Effort { margin: 90.0, haste: 1.3, steps: 5_000 },
    Effort { margin: 200.0, haste: 3.0, steps: 5_000 },
    Effort { margin: 600.0, haste: 30.0, steps: 30_000 },
    Effort { margin: 6000.0, haste: 30.0, steps: 60_000 },
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    Up,
    Down,
    Left,
    Right,
}

impl Heading {
    const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    fn step(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A place on a figure's outline, and the way out from it.
#[derive(Clone, Copy)]
pub struct Port {
    pub at: Point,
    pub heading: Heading,
    pub cost: f32,
}

impl Port {
    fn outside(self, length: f32) -> Point {
        let (x, y) = self.heading.step();
        point(self.at.x + x as f32 * length, self.at.y + y as f32 * length)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum State {
    /// At this entry.
    Arrived(usize),
    /// At a crossing of the lattice, having come this way.
    At((usize, usize), Heading),
    /// At this exit.
    Leaving(usize),
}

pub struct Search<'a> {
    pub space: &'a Space,
    pub ends: [Bounds; 2],
}

impl Search<'_> {
    /// Looks close by first, and then further afield.
    pub fn find(&self, exits: &[Port], entries: &[Port], budget: &mut usize) -> Option<Vec<Point>> {
        let area = |ports: &[Port]| ports.iter().map(|port| Bounds::around(port.at, 0.0, 0.0)).reduce(Bounds::union);
        let area = area(exits)?.union(area(entries)?);
        EFFORTS.iter().find_map(|effort| self.attempt(effort, area, [exits, entries], budget))
    }

    /// The figures in an area but for the subprocesses around an end.
    pub fn obstacles(&self, area: Bounds) -> impl Iterator<Item = Bounds> {
        let is_around_end = |bounds: Bounds| self.ends.iter().any(|&end| end != bounds && bounds.encloses(end));
        self.space.solids(area).map(|solid| solid.bounds).filter(move |&bounds| !is_around_end(bounds))
    }

    fn attempt(
        &self,
        effort: &Effort,
        area: Bounds,
        [exits, entries]: [&[Port]; 2],
        budget: &mut usize,
    ) -> Option<Vec<Point>> {
        *budget = budget.checked_sub(1)?;
        let lattice = self.lattice(area.grown(effort.margin), exits.iter().chain(entries));
        *budget = budget.saturating_sub((lattice.xs.len() + lattice.ys.len()) / 8);
        let usable = |port: &Port| {
            Some((lattice.crossing(port.outside(STUB)), port.cost + self.cost(port.outside(4.0), port.outside(STUB))?))
        };
        let goals: Vec<_> = entries.iter().enumerate().filter_map(|(at, port)| Some((at, usable(port)?))).collect();
        let estimate = |from: Point| {
            let gaps =
                goals.iter().map(|&(at, _)| (entries[at].at.x - from.x).abs() + (entries[at].at.y - from.y).abs());
            effort.haste * (gaps.fold(f32::MAX, f32::min) - STUB).max(0.0)
        };

        let mut frontier = Frontier::default();
        for (at, port) in exits.iter().enumerate().filter(|_| !goals.is_empty()) {
            let Some((crossing, cost)) = usable(port) else { continue };
            frontier.offer(State::At(crossing, port.heading), State::Leaving(at), cost, estimate(port.outside(STUB)));
        }
        for _ in 0..effort.steps {
            *budget = budget.checked_sub(1)?;
            let (state, spent) = frontier.take()?;
            let State::At(crossing, heading) = state else {
                return Some(simplified(frontier.way_to(state).into_iter().map(|state| match state {
                    State::Leaving(at) => exits[at].at,
                    State::At(crossing, _) => lattice.point(crossing),
                    State::Arrived(at) => entries[at].at,
                })));
            };
            let turn = |next: Heading| (next != heading.opposite()).then_some(if next == heading { 0.0 } else { BEND });
            for &(at, (_, cost)) in goals.iter().filter(|(_, (goal, _))| *goal == crossing) {
                let Some(turn) = turn(entries[at].heading.opposite()) else { continue };
                frontier.offer(State::Arrived(at), state, spent + turn + cost, 0.0);
            }
            for next in Heading::ALL {
                let Some((turn, beyond)) = turn(next).zip(lattice.next(crossing, next)) else { continue };
                let Some(cost) = self.cost(lattice.point(crossing), lattice.point(beyond)) else { continue };
                frontier.offer(State::At(beyond, next), state, spent + turn + cost, estimate(lattice.point(beyond)));
            }
        }
        None
    }

    fn lattice<'p>(&self, window: Bounds, ports: impl Iterator<Item = &'p Port>) -> Lattice {
        let rims =
            self.obstacles(window).flat_map(|bounds| [bounds.grown(STUB), bounds.grown(STUB + 12.0)]).chain([window]);
        let corners = rims.flat_map(|rim| [point(rim.x, rim.y), point(rim.right(), rim.bottom())]);
        let points = corners.filter(|&corner| window.contains(corner)).chain(ports.map(|port| port.outside(STUB)));
        let halfway = Bounds::between(self.ends[0].centre(), self.ends[1].centre()).centre();
        let (mut xs, mut ys): (Vec<_>, Vec<_>) = points.chain([halfway]).map(|point| (point.x, point.y)).unzip();
        for axis in [&mut xs, &mut ys] {
            axis.sort_by(f32::total_cmp);
            axis.dedup();
        }
        Lattice { xs, ys }
    }

    /// `None` if a figure is in the way.
    fn cost(&self, from: Point, to: Point) -> Option<f32> {
        let piece = Bounds::between(from, to);
        if self.obstacles(piece.grown(3.0)).next().is_some() {
            return None;
        }
        let length = piece.width + piece.height;
        let strokes = self.space.strokes(piece.grown(3.0)).map(|(a, b)| Bounds::between(a, b));
        let is_alongside = |stroke: Bounds| if piece.width > 0.0 { stroke.height < 1.0 } else { stroke.width < 1.0 };
        Some(length + strokes.map(|stroke| if is_alongside(stroke) { OVERLAP * length } else { CROSSING }).sum::<f32>())
    }
}

struct Lattice {
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl Lattice {
    fn crossing(&self, at: Point) -> (usize, usize) {
        (self.xs.partition_point(|&x| x < at.x), self.ys.partition_point(|&y| y < at.y))
    }

    fn point(&self, (column, row): (usize, usize)) -> Point {
        point(self.xs[column], self.ys[row])
    }

    fn next(&self, (column, row): (usize, usize), heading: Heading) -> Option<(usize, usize)> {
        let next = (column.checked_add_signed(heading.step().0)?, row.checked_add_signed(heading.step().1)?);
        (next.0 < self.xs.len() && next.1 < self.ys.len()).then_some(next)
    }
}

#[derive(Default)]
struct Frontier {
    /// With what was spent and the state before.
    open: BinaryHeap<Reverse<(u64, State, u64, State)>>,
    before: HashMap<State, State>,
}

impl Frontier {
    fn offer(&mut self, state: State, before: State, spent: f32, estimate: f32) {
        if !self.before.contains_key(&state) {
            self.open.push(Reverse(((spent + estimate) as u64, state, spent.round() as u64, before)));
        }
    }

    /// The most promising state that has not been taken yet.
    fn take(&mut self) -> Option<(State, f32)> {
        let mut cheapest = std::iter::from_fn(|| self.open.pop());
        let Reverse((_, state, spent, before)) = cheapest.find(|Reverse(next)| !self.before.contains_key(&next.1))?;
        self.before.insert(state, before);
        Some((state, spent as f32))
    }

    fn way_to(&self, last: State) -> Vec<State> {
        let mut way: Vec<_> = std::iter::successors(Some(last), |state| self.before.get(state).copied()).collect();
        way.reverse();
        way
    }
}
