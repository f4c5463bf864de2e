//! Each node's row, and the row along which each flow runs.
//!
//! The main path goes straight, and each branch goes under all that is there. Later branches come first, so those that
//! lie inside one another do not cross.

use std::cmp::Reverse;
use std::ops::Range;

use agendum_model::picture::Symbol;

use super::columns::beginnings;
use super::skyline::Skyline;
use super::{Grid, Row, Run};

struct Rows<'a> {
    grid: &'a mut Grid,
    /// By band: from row 0 downwards, and from row -1 upwards.
    below: Vec<Skyline>,
    above: Vec<Skyline>,
    /// Links whose sources have rows.
    pending: Vec<usize>,
}

pub fn assign(grid: &mut Grid, bands: usize) {
    let skylines = vec![Skyline::default(); bands];
    let mut rows = Rows { grid, below: skylines.clone(), above: skylines, pending: Vec::new() };
    for partner in rows.grid.items.iter().filter_map(|item| item.partner).collect::<Vec<_>>() {
        rows.grid.items[partner].is_connected = true;
    }
    for first in beginnings(rows.grid) {
        if rows.grid.items[first].is_connected && rows.grid.items[first].row.is_none() {
            rows.follow(first, None);
        }
        while let Some(link) = rows.pending.pop() {
            rows.settle(link);
        }
    }
    (0..rows.grid.items.len()).for_each(|item| rows.place_artifact(item));
    let mut loops: Vec<_> = (0..rows.grid.links.len()).filter(|&link| rows.grid.links[link].run.is_none()).collect();
    loops.sort_by_key(|&link| rows.span(link, [true, true]).len());
    // Filling the nearest rows first keeps a chain of overlapping loops from rising like a staircase.
    for height in [0, 1, 2, 3, i32::MAX] {
        loops.retain(|&link| {
            let band = rows.grid.items[rows.grid.links[link].from].band;
            let fits = rows.above[band].height(rows.span(link, [true, true])) <= height;
            fits.then(|| rows.run_back(link)).is_none()
        });
    }
}

impl Rows<'_> {
    fn settle(&mut self, at: usize) {
        let link = &self.grid.links[at];
        match (link.is_back, self.grid.items[link.to].row) {
            _ if link.run.is_some() => {}
            (false, None) => self.follow(link.to, Some(at)),
            (false, Some(_)) => self.run_forward(at),
            (true, Some(_)) if !self.goes_above(at) => self.run_back(at),
            (true, _) => {}
        }
    }

    /// Places a path, in one stretch for each band that it passes through.
    fn follow(&mut self, first: usize, entry: Option<usize>) {
        let mut next = Some((first, entry));
        while let Some((first, entry)) = next.take() {
            let (band, mut stretch, mut links) = (self.grid.items[first].band, vec![first], Vec::from_iter(entry));
            let (start, least) = entry.map_or((self.grid.items[first].column, 0), |entry| {
                let link = &self.grid.links[entry];
                let source = &self.grid.items[link.from];
                (
                    self.span(entry, [self.grid.turns_out(link), false]).start,
                    source.row.filter(|_| source.band == band).unwrap_or(0),
                )
            });
            let mut end = self.grid.items[first].column + 1;
            while let Some(at) = self.main_link(stretch[stretch.len() - 1]) {
                let (link, target) = (&self.grid.links[at], &self.grid.items[self.grid.links[at].to]);
                if target.row.is_some() {
                    end = target.column + usize::from(self.grid.turns_in(link));
                    links.push(at);
                    break;
                } else if target.band != band {
                    next = Some((link.to, Some(at)));
                    break;
                }
                end = target.column + 1;
                links.push(at);
                stretch.push(link.to);
            }
            let row = self.below[band].take(start..end, least);
            links.into_iter().for_each(|link| self.set_run(link, (band, row), &(start..end)));
            for item in stretch {
                self.grid.items[item].row = Some(row);
                let mut outgoing = self.grid.items[item].outgoing.clone();
                // The first boundary event is the rightmost, so it must get the nearest row.
                outgoing.sort_by_key(|&link| self.grid.links[link].connection.boundary.unwrap_or(usize::MAX));
                self.pending.extend(outgoing.into_iter().rev());
            }
        }
    }

    /// The link by which a path goes on.
    fn main_link(&self, item: usize) -> Option<usize> {
        let links = self.grid.items[item].outgoing.iter().map(|&at| (at, &self.grid.links[at]));
        let forward = links.filter(|(_, link)| !link.is_back && link.connection.boundary.is_none());
        let targets = forward.map(|(at, link)| (at, &self.grid.items[link.to]));
        targets.min_by_key(|(_, target)| (target.row.is_some(), Reverse(target.promise))).map(|(at, _)| at)
    }

    /// Along the row of one of its ends if that is free, or else along one of its own.
    fn run_forward(&mut self, at: usize) {
        let link = &self.grid.links[at];
        let [Some(from), Some(to)] = [link.from, link.to].map(|end| self.grid.items[end].place()) else { return };
        let (turns_out, turns_in) = (self.grid.turns_out(link), self.grid.turns_in(link));
        let mut tries = vec![(to, [turns_out, false]), (from, [false, turns_in]), (to, [false; 2]), (from, [false; 2])];
        tries.retain(|&(row, _)| from != to && (row != from || link.connection.boundary.is_none()));
        if turns_in && !turns_out && from != to && link.connection.boundary.is_none() {
            tries.swap(0, 1);
        }
        let is_free = |&((band, row), corners): &(Row, _)| self.below[band].height(self.span(at, corners)) <= row;
        let ((band, least), corners) = tries.into_iter().find(is_free).unwrap_or((from, [true; 2]));
        let span = self.span(at, corners);
        let row = self.below[band].take(span.clone(), least);
        self.set_run(at, (band, row), &span);
    }

    fn goes_above(&self, link: usize) -> bool {
        let link = &self.grid.links[link];
        let (source, target) = (&self.grid.items[link.from], &self.grid.items[link.to]);
        source.row == Some(0) && target.place() <= source.place() && link.connection.boundary.is_none()
    }

    fn run_back(&mut self, link: usize) {
        let (band, span) = (self.grid.items[self.grid.links[link].from].band, self.span(link, [true, true]));
        let row = match self.goes_above(link) {
            true => -1 - self.above[band].take(span.clone(), 0),
            false => self.below[band].take(span.clone(), 0),
        };
        self.set_run(link, (band, row), &span);
    }

    /// Next to its node: an annotation above it if that is free, and data below.
    fn place_artifact(&mut self, item: usize) {
        let Some(partner) = self.grid.items[item].partner.map(|partner| &self.grid.items[partner]) else { return };
        let (band, home) = (partner.band, partner.column);
        let prefers_above =
            self.grid.items[item].symbol == Symbol::Annotation || self.below[band].height(home..home + 1) > 1;
        let is_above = partner.row == Some(0) && prefers_above;
        let skyline = if is_above { &mut self.above[band] } else { &mut self.below[band] };
        let columns = [home, (home + 1).min(self.grid.columns - 1), home.saturating_sub(1)];
        let column = columns
            .into_iter()
            .min_by_key(|&column| skyline.height(column..column + 1).max(i32::from(!is_above)))
            .unwrap_or(home);
        let row = skyline.take(column..column + 1, i32::from(!is_above));
        let item = &mut self.grid.items[item];
        (item.band, item.column, item.row) = (band, column, Some(if is_above { -1 - row } else { row }));
    }

    /// The columns between a link's ends, with those of the ends at which it has a corner.
    fn span(&self, link: usize, corners: [bool; 2]) -> Range<usize> {
        let [from, to] = self.columns(link);
        from.min(to) + usize::from(!corners[0])..from.max(to) + usize::from(corners[1])
    }

    fn columns(&self, link: usize) -> [usize; 2] {
        let link = &self.grid.links[link];
        [link.from, link.to].map(|end| self.grid.items[end].column)
    }

    fn set_run(&mut self, link: usize, row: Row, kept: &Range<usize>) {
        self.grid.links[link].run = Some(Run { row, corners: self.columns(link).map(|column| kept.contains(&column)) });
    }
}
