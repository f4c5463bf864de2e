//! Which sheet shows what. A plane shows what it has shapes for, and what has no shape joins its neighbours.

use std::collections::BTreeMap;

use agendum_expr::Text;
use agendum_model::Point;
use agendum_model::picture::{Bounds, Figure, Inside, Line, Orientation, Sheet, Symbol};
use foldhash::{HashMap, HashSet};

use super::inventory::{Inventory, name};
use crate::xml::Element;

/// A sheet in the making. Its figures and lines are by their places in the inventory, each with its shape or edge.
#[derive(Default)]
struct Draft<'a> {
    subject: Text,
    title: Text,
    figures: BTreeMap<usize, Option<Element<'a>>>,
    lines: BTreeMap<usize, Option<Element<'a>>>,
    processes: Vec<Text>,
    has_node_shapes: bool,
}

struct Dealer<'a, 'i> {
    inventory: &'i Inventory<'a>,
    drafts: Vec<Draft<'a>>,
    by_subject: HashMap<Text, usize>,
    /// By figure, the first sheet that shows it.
    homes: Vec<Option<usize>>,
    drawn_lines: HashSet<usize>,
}

pub fn deal<'a>(inventory: &Inventory<'a>, planes: &[Element<'a>]) -> Vec<Sheet> {
    let homes = vec![None; inventory.figures.len()];
    let mut dealer = Dealer {
        inventory,
        drafts: Vec::new(),
        by_subject: HashMap::default(),
        homes,
        drawn_lines: HashSet::default(),
    };
    let line_ids = inventory.lines.iter().enumerate().rev().map(|(place, line)| (line.id.as_str(), place)).collect();
    planes.iter().for_each(|&plane| dealer.read_plane(plane, &line_ids));
    dealer.house_figures();
    dealer.house_lines();
    dealer.drafts.into_iter().map(|draft| draft.finish(inventory)).collect()
}

impl<'a> Dealer<'a, '_> {
    fn read_plane(&mut self, plane: Element<'a>, line_ids: &HashMap<&str, usize>) {
        let subject = plane.attribute("bpmnElement").map(|id| Text::new(id.rsplit(':').next().unwrap_or_default()));
        let (sheet, subject) = (self.drafts.len(), subject.unwrap_or_default());
        self.by_subject.entry(subject.clone()).or_insert(sheet);
        let mut draft = Draft { subject, title: plane.parent().map(name).unwrap_or_default(), ..Draft::default() };
        for drawing in plane.children() {
            let Some(id) = drawing.attribute("bpmnElement") else { continue };
            if let Some(&line) = id.resolve(|id| line_ids.get(id)) {
                draft.lines.entry(line).or_insert(Some(drawing));
                self.drawn_lines.insert(line);
            } else if let Some(&figure) = id.resolve(|id| self.inventory.figure_ids.get(id)) {
                draft.figures.entry(figure).or_insert(Some(drawing));
                draft.has_node_shapes |= self.inventory.figures[figure].symbol.is_node();
                self.homes[figure].get_or_insert(sheet);
            }
        }
        self.drafts.push(draft);
    }

    fn house_figures(&mut self) {
        let Inventory { containers, figures, owners, .. } = self.inventory;
        let mut members = vec![Vec::new(); containers.len()];
        for (figure, owner) in owners.iter().enumerate() {
            owner.iter().for_each(|&owner| members[owner].push(figure));
        }
        for (container, members) in containers.iter().zip(members) {
            let is_typical = |&&figure: &&usize| container.process.is_none() || figures[figure].symbol.is_node();
            let shown = members.iter().filter(is_typical).find_map(|&figure| self.homes[figure]);
            let sheet = match shown.or_else(|| self.sheet_around(container.figure?)) {
                Some(sheet) => sheet,
                None if container.process.is_none() && self.drafts.iter().any(|draft| draft.has_node_shapes) => {
                    continue;
                }
                None if members.is_empty() && (container.figure.is_some() || container.process.is_none()) => continue,
                None => self.sheet_of(container.element),
            };
            let draft = &mut self.drafts[sheet];
            draft.processes.extend(container.process.clone());
            if container.element.id() == Some(&draft.subject) {
                let titles = [name(container.element), draft.title.clone(), draft.subject.clone()];
                draft.title = titles.into_iter().find(|title| !title.is_empty()).unwrap_or_default();
            }
            for figure in members {
                if self.homes[figure].is_none() {
                    self.homes[figure] = Some(sheet);
                    draft.figures.insert(figure, None);
                }
            }
        }
    }

    /// The sheet of a pool or a subprocess whose nodes have no shapes, unless the file means it to be closed.
    fn sheet_around(&self, figure: usize) -> Option<usize> {
        let sheet = self.homes[figure]?;
        let draft = &self.drafts[sheet];
        let is_open = match self.inventory.figures[figure].symbol {
            Symbol::Pool(_) => !draft.has_node_shapes,
            _ => draft.figures[&figure].is_none_or(|shape| shape.flag("isExpanded") == Some(true)),
        };
        is_open.then_some(sheet)
    }

    fn sheet_of(&mut self, container: Element) -> usize {
        let subject = Text::new(container.id().unwrap_or_default());
        *self.by_subject.entry(subject.clone()).or_insert_with(|| {
            self.drafts.push(Draft { subject, ..Draft::default() });
            self.drafts.len() - 1
        })
    }

    fn house_lines(&mut self) {
        for (place, line) in self.inventory.lines.iter().enumerate() {
            let [source, target] = [line.source, line.target].map(|end| self.homes[end?]);
            if let Some(sheet) = source.filter(|_| source == target && !self.drawn_lines.contains(&place)) {
                self.drafts[sheet].lines.insert(place, None);
            }
        }
    }
}

impl Draft<'_> {
    fn finish(mut self, inventory: &Inventory) -> Sheet {
        let places: HashMap<_, _> = self.figures.keys().copied().zip(0..).collect();
        let here = |figure: Option<usize>| places.get(&figure?).copied();
        let figures = self.figures.iter().map(|(&place, &shape)| {
            let figure = &inventory.figures[place];
            let mut around = std::iter::successors(figure.parent, |&parent| inventory.figures[parent].parent);
            let bounds = shape.and_then(|shape| shape.part("Bounds")?.bounds());
            Figure {
                symbol: shape
                    .zip(bounds)
                    .map_or(figure.symbol, |(shape, bounds)| as_drawn(figure.symbol, shape, bounds)),
                parent: around.find_map(|parent| here(Some(parent))),
                host: here(figure.host),
                bounds,
                label_bounds: shape.and_then(label_bounds),
                ..figure.clone()
            }
        });
        let mut figures: Vec<_> = figures.collect();
        // Several modellers leave out `isExpanded`, or get it wrong.
        for at in 0..figures.len() {
            if let Some(Symbol::Activity(activity)) = figures[at].parent.map(|parent| &mut figures[parent].symbol) {
                activity.inside = Inside::Shown;
            }
        }
        let lines = self.lines.iter().map(|(&place, &edge)| {
            let line = &inventory.lines[place];
            let waypoints = edge.into_iter().flat_map(|edge| edge.parts("waypoint"));
            let points = waypoints.filter_map(|point| Some(Point { x: point.number("x")?, y: point.number("y")? }));
            let (source, target) = (here(line.source), here(line.target));
            Line { source, target, points: points.collect(), label_bounds: edge.and_then(label_bounds), ..line.clone() }
        });
        self.processes.dedup();
        Sheet { subject: self.subject, title: self.title, processes: self.processes, figures, lines: lines.collect() }
    }
}

fn as_drawn(mut symbol: Symbol, shape: Element, bounds: Bounds) -> Symbol {
    match &mut symbol {
        Symbol::Pool(way) | Symbol::Lane(way)
            if shape.flag("isHorizontal") != Some(true) && bounds.height > bounds.width =>
        {
            *way = Orientation::Vertical;
        }
        Symbol::Activity(activity) if activity.inside == Inside::Hidden && shape.flag("isExpanded") == Some(true) => {
            activity.inside = Inside::Shown;
        }
        _ => {}
    }
    symbol
}

fn label_bounds(drawing: Element) -> Option<Bounds> {
    drawing.part("BPMNLabel")?.part("Bounds")?.bounds()
}
