//! Laying out a whole sheet, from the innermost subprocess outwards.

use agendum_model::Point;
use agendum_model::picture::{Activity, Border, Bounds, Inside, Sheet, Symbol};
use foldhash::HashMap;

use super::grid::{self, Connection};
use super::sizes::{self, even};
use crate::geometry::point;
use crate::text::{Block, SIZE};

/// Between a subprocess's border and its content.
const PADDING: f32 = 8.0;
/// Above it for a line of text, and below for the markers.
const RIM: f32 = 24.0;
/// Where a sheet begins.
const CORNER: Point = Point { x: 160.0, y: 80.0 };

/// What holds what. A level is the sheet (`None`) or an expanded subprocess; pools and lanes only divide one.
pub struct Nesting {
    children: HashMap<Option<usize>, Vec<usize>>,
    /// By figure, the events on its border.
    pub boundaries: Vec<Vec<usize>>,
    levels: Vec<Option<usize>>,
    connections: HashMap<Option<usize>, Vec<Connection>>,
}

pub fn arrange(sheet: &mut Sheet) {
    let nesting = Nesting::of(sheet);
    // A file may show the called process inside a call, but that is not its child.
    for figure in &mut sheet.figures {
        if let Symbol::Activity(call @ Activity { border: Border::Call, .. }) = &mut figure.symbol {
            call.inside = Inside::Hidden;
        }
    }
    let mut measures = Measures { sizes: sheet.figures.iter().map(sizes::of).collect(), insets: HashMap::default() };
    measures.measure(sheet, &nesting, None);

    // So far each place counts from the corner of its level.
    let mut corners = HashMap::from_iter([(None, CORNER)]);
    let mut pending = nesting.children(None).to_vec();
    while let Some(figure) = pending.pop() {
        let corner = corners[&nesting.levels[figure]];
        for &one in nesting.boundaries[figure].iter().chain([&figure]) {
            sheet.figures[one].bounds = sheet.figures[one].bounds.map(|bounds| bounds.moved(corner));
        }
        if let Some((bounds, &inset)) = sheet.figures[figure].bounds.zip(measures.insets.get(&figure)) {
            corners.insert(Some(figure), point(bounds.x + inset.x, bounds.y + inset.y));
        }
        pending.extend(nesting.children(Some(figure)));
    }
    for line in &mut sheet.lines {
        let Some(corner) = line.source.and_then(|source| corners.get(&nesting.levels[source])) else { continue };
        line.points.iter_mut().for_each(|at| *at = point(at.x + corner.x, at.y + corner.y));
        line.is_movable = false;
    }
}

struct Measures {
    sizes: Vec<(f32, f32)>,
    /// By subprocess, where its content begins.
    insets: HashMap<usize, Point>,
}

impl Measures {
    /// Lays out a level, and gives its size.
    fn measure(&mut self, sheet: &mut Sheet, nesting: &Nesting, level: Option<usize>) -> (f32, f32) {
        let mut pending = nesting.children(level).to_vec();
        while let Some(figure) = pending.pop() {
            if sheet.figures[figure].symbol.is_band() {
                pending.extend(nesting.children(Some(figure)));
            } else if !nesting.children(Some(figure)).is_empty() {
                let (width, height) = self.measure(sheet, nesting, Some(figure));
                let width = (width + 2.0 * PADDING).max(self.sizes[figure].0);
                let header =
                    even(Block::wrap(&sheet.figures[figure].label, width - 24.0, SIZE).height() + PADDING).max(RIM);
                self.insets.insert(figure, point(PADDING, header));
                self.sizes[figure] = (width, header + height + RIM);
            }
        }
        grid::arrange(sheet, nesting, level, &self.sizes)
    }
}

impl Nesting {
    fn of(sheet: &Sheet) -> Self {
        let figures = &sheet.figures;
        let level_of = |figure: usize| {
            let mut around = std::iter::successors(figures[figure].parent, |&parent| figures[parent].parent);
            around.find(|&parent| !figures[parent].symbol.is_band())
        };
        let mut nesting = Self {
            children: HashMap::default(),
            boundaries: vec![Vec::new(); figures.len()],
            levels: (0..figures.len()).map(level_of).collect(),
            connections: HashMap::default(),
        };
        for (at, figure) in figures.iter().enumerate().filter(|(_, figure)| figure.symbol != Symbol::Group) {
            match figure.host {
                Some(host) => nesting.boundaries[host].push(at),
                None => nesting.children.entry(figure.parent).or_default().push(at),
            }
        }
        for (line, ends) in sheet.lines.iter().map(|line| line.source.zip(line.target)).enumerate() {
            let Some((source, target)) = ends else { continue };
            let [from, to] = [source, target].map(|end| nesting.lineage(figures[end].host.unwrap_or(end)));
            let is_direct = nesting.levels[source] == nesting.levels[target] && figures[target].host.is_none();
            // A line between levels connects the subprocesses around its ends, on the level that they share.
            let parting = from.iter().zip(&to).find(|(from, to)| from != to);
            let Some((&from, &to)) = parting.or(from.last().zip(to.last()).filter(|_| is_direct)) else { continue };
            let boundary = figures[source].host.filter(|&host| host == from).map(|_| source);
            let connection = Connection { line, from, to, boundary, is_direct };
            nesting.connections.entry(nesting.levels[from]).or_default().push(connection);
        }
        nesting
    }

    pub fn children(&self, parent: Option<usize>) -> &[usize] {
        self.children.get(&parent).map_or(&[], Vec::as_slice)
    }

    pub fn connections(&self, level: Option<usize>) -> &[Connection] {
        self.connections.get(&level).map_or(&[], Vec::as_slice)
    }

    /// The subprocesses around a figure from the outside in, and then the figure.
    fn lineage(&self, figure: usize) -> Vec<usize> {
        let mut lineage: Vec<_> = std::iter::successors(Some(figure), |&inner| self.levels[inner]).collect();
        lineage.reverse();
        lineage
    }
}

/// Puts a figure's middle at a point.
pub fn put(sheet: &mut Sheet, figure: usize, centre: Point, (width, height): (f32, f32)) {
    sheet.figures[figure].bounds = Some(Bounds::around(centre, width, height));
}
