//! How each flow gets from its source to the row that it runs along, and from there to its target.

use std::collections::BTreeMap;

use agendum_model::picture::Symbol;
use foldhash::{HashMap, HashSet};

use super::skyline::Skyline;
use super::{Grid, Link, Row};

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// From the side, since the figure is on that row.
    Level,
    /// Straight up or down from the figure, this far to the right of its middle.
    Upright { shift: f32 },
    /// From the side, and up or down a track of the channel. Channel `n` is before column `n`.
    Channel { channel: usize, track: i32 },
}

/// Which end of a link.
const SOURCE: usize = 0;
const TARGET: usize = 1;

/// Between the lines that leave a task and those that reach it on the same side.
const SHIFT: f32 = 28.0;

/// By link, those at its source and its target.
pub fn choose(grid: &Grid) -> Vec<[End; 2]> {
    let cells = grid.items.iter().enumerate().filter_map(|(at, item)| Some(((item.column, item.place()?), at)));
    let mut uprights = Uprights { grid, cells: cells.collect(), claims: HashMap::default() };
    let mut ends = vec![[End::Level; 2]; grid.links.len()];
    let mut bundles = BTreeMap::<usize, BTreeMap<_, Bundle>>::new();
    let mut links: Vec<_> = grid.links.iter().enumerate().filter(|(_, link)| link.connection.is_direct).collect();
    links.sort_by_key(|(_, link)| link.is_back);
    for (at, link) in links {
        for (end, item) in [(TARGET, link.to), (SOURCE, link.from)] {
            let Some((home, run)) = grid.items[item].place().zip(link.run) else { continue };
            let boundary = link.connection.boundary.filter(|_| end == SOURCE);
            if home == run.row && boundary.is_none() {
                continue;
            }
            if run.corners[end]
                && let Some(upright) = uprights.claim(link, end, run.row)
            {
                ends[at][end] = upright;
                continue;
            }
            let channel = grid.items[item].column + usize::from(end == SOURCE);
            let bundle = bundles.entry(channel).or_default().entry((end, item, boundary));
            let bundle = bundle.or_insert_with(|| Bundle { end, home, runs: Vec::new() });
            bundle.runs.push((at, run.row));
        }
    }
    for (channel, bundles) in bundles {
        assign_tracks(channel, bundles.into_values().collect(), &mut ends);
    }
    ends
}

struct Uprights<'a> {
    grid: &'a Grid,
    /// The items by column and row.
    cells: BTreeMap<(usize, Row), usize>,
    /// By item and whether it is the bottom: which end of links has the middle, and the furthest row that one reaches.
    claims: HashMap<(usize, bool), (usize, Row)>,
}

impl Uprights<'_> {
    /// Takes the way from the top or the bottom of a link's end to a row, if it is free.
    fn claim(&mut self, link: &Link, end: usize, row: Row) -> Option<End> {
        let at = [link.from, link.to][end];
        let (item, is_boundary) = (&self.grid.items[at], end == SOURCE && link.connection.boundary.is_some());
        let home = item.place()?;
        let is_down = row > home;
        let neighbour = match is_down {
            true => self.cells.range((item.column, home)..).nth(1),
            false => self.cells.range(..(item.column, home)).next_back(),
        };
        let neighbour = neighbour.filter(|((column, _), _)| *column == item.column);
        let limit =
            neighbour.map(|(&(_, row), &other)| self.claims.get(&(other, !is_down)).map_or(row, |claim| claim.1));
        let (first, reach) = self.claims.get(&(at, is_down)).copied().unwrap_or((end, row));
        let is_free = limit.is_none_or(|limit| if is_down { row < limit } else { row > limit })
            && (first == end || matches!(item.symbol, Symbol::Activity(_)))
            && is_boundary == (is_down && item.has_boundaries);
        is_free.then(|| {
            self.claims.insert((at, is_down), (first, if is_down { reach.max(row) } else { reach.min(row) }));
            let comes_from_left = self.grid.items[[link.to, link.from][end]].column < item.column;
            End::Upright {
                shift: if first == end {
                    0.0
                } else if comes_from_left {
                    -SHIFT
                } else {
                    SHIFT
                },
            }
        })
    }
}

/// The links that leave one figure, or reach it, through a channel. They share a track.
struct Bundle {
    end: usize,
    home: Row,
    runs: Vec<(usize, Row)>,
}

impl Bundle {
    /// The rows at which it has a line to the left of its track (`SOURCE`) or to the right.
    fn rows(&self, side: usize) -> Vec<Row> {
        if side == self.end { vec![self.home] } else { self.runs.iter().map(|&(_, row)| row).collect() }
    }
}

fn assign_tracks(channel: usize, mut bundles: Vec<Bundle>, ends: &mut [[End; 2]]) {
    let mut rows: Vec<_> =
        bundles.iter().flat_map(|bundle| [bundle.rows(SOURCE), bundle.rows(TARGET)].concat()).collect();
    rows.sort_unstable();
    let number = |row: &Row| rows.partition_point(|other| other < row);
    let continued: HashSet<_> = bundles.iter().flat_map(|bundle| bundle.rows(TARGET)).collect();
    // A line that leaves a row must turn off before another turns into that row, or the two would look like one.
    bundles.sort_by_cached_key(|bundle| {
        let (left, right) = (bundle.rows(SOURCE), bundle.rows(TARGET));
        let start = number(&left[0]) as isize;
        (!left.iter().any(|row| continued.contains(row)), if right[0] > left[0] { -start } else { start })
    });
    let mut tracks = Skyline::default();
    for bundle in &bundles {
        let reached = bundle.runs.iter().map(|(_, row)| number(row));
        let (top, bottom) =
            (reached.clone().fold(number(&bundle.home), usize::min), reached.fold(number(&bundle.home), usize::max));
        let track = tracks.take(top..bottom + 1, 0);
        bundle.runs.iter().for_each(|&(link, _)| ends[link][bundle.end] = End::Channel { channel, track });
    }
}
