//! Places for the labels that stand outside figures and beside lines.

use agendum_model::Point;
use agendum_model::picture::{Bounds, Figure, Sheet, Symbol};

use super::sizes;
use super::space::Space;
use crate::geometry::{distance, meets, point, segments, towards};
use crate::text::Block;

const GAP: f32 = 4.0;
/// A label further than this from its subject was not meant to be there: some modellers write offsets.
const NEAR: f32 = 70.0;

/// A label that wants a place.
struct Label<'a> {
    text: &'a str,
    subject: Subject<'a>,
    place: &'a mut Option<Bounds>,
}

enum Subject<'a> {
    Figure(Side, Bounds),
    Line(&'a [Point]),
}

/// Where a figure would rather have its label.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Above,
    Below,
    /// Above a boundary event is its activity.
    WellBelow,
}

impl Side {
    fn of(figure: &Figure) -> Self {
        match figure.symbol {
            Symbol::Gateway(_) => Self::Above,
            _ if figure.host.is_some() => Self::WellBelow,
            _ => Self::Below,
        }
    }
}

/// A label stays where the file has it, unless something is in its way there and less is elsewhere. Afterwards its
/// bounds are as large as its text.
pub fn place(sheet: &mut Sheet, space: &mut Space) {
    let of_lines = sheet.lines.iter_mut().map(|line| Label {
        text: &line.label,
        subject: Subject::Line(&line.points),
        place: &mut line.label_bounds,
    });
    let of_figures = sheet.figures.iter_mut().filter(|figure| figure.symbol.has_label_outside()).filter_map(|figure| {
        Some(Label {
            text: &figure.label,
            subject: Subject::Figure(Side::of(figure), figure.bounds?),
            place: &mut figure.label_bounds,
        })
    });
    let mut unsettled = Vec::new();
    for label in of_figures.chain(of_lines).filter(|label| !label.text.trim().is_empty()) {
        *label.place = label.own_place();
        match label.place.filter(|&own| trouble(own, space) == 0) {
            Some(own) => space.add_label(own),
            None => unsettled.push(label),
        }
    }
    for label in unsettled {
        *label.place = label.best_place(space).inspect(|&place| space.add_label(place));
    }
}

impl Label<'_> {
    /// The file's font may have been narrower than ours.
    fn own_place(&self) -> Option<Bounds> {
        let own = self.place.filter(|own| match self.subject {
            Subject::Figure(_, bounds) => own.grown(NEAR).overlaps(bounds),
            Subject::Line(points) => segments(points).any(|segment| meets(segment, own.grown(NEAR))),
        })?;
        let text = Block::loose(self.text, (own.width * 1.1 + GAP).max(48.0));
        let place = Bounds::around(own.centre(), text.width.ceil(), text.height());
        Some(Bounds { y: place.y.max(own.y), ..place })
    }

    /// The first of those with the least trouble. In a tight spot the text is wrapped narrower.
    fn best_place(&self, space: &Space) -> Option<Bounds> {
        let usual = sizes::label(self.text);
        let narrow = Block::loose(self.text, (usual.width * 0.6).max(40.0));
        let others = [usual, narrow].into_iter().flat_map(|text| {
            let (width, height) = (text.width.ceil(), text.height());
            let centres = match self.subject {
                Subject::Figure(side, bounds) => around(side, bounds, width, height),
                Subject::Line(points) => along(points, width, height),
            };
            centres.into_iter().map(move |centre| Bounds::around(centre, width, height))
        });
        let mut best: Option<(usize, Bounds)> = None;
        for place in self.place.iter().copied().chain(others) {
            let trouble = trouble(place, space);
            best = best.filter(|&(least, _)| least <= trouble).or(Some((trouble, place)));
            if trouble == 0 {
                break;
            }
        }
        best.map(|(_, place)| place)
    }
}

/// A line behind a label is bad, and a figure or another label far worse.
fn trouble(place: Bounds, space: &Space) -> usize {
    let place = place.grown(1.0);
    let struck = space.strokes(place).filter(|&stroke| meets(stroke, place)).count();
    20 * (space.count_covered(place) + space.count_labels(place)) + struck
}

fn around(side: Side, bounds: Bounds, width: f32, height: f32) -> Vec<Point> {
    let centre = bounds.centre();
    let (across, down) = ((bounds.width + width) / 2.0 + GAP, (bounds.height + height) / 2.0 + GAP);
    let aside = width / 2.0 + 2.0 * GAP;
    let mut offsets = vec![(0.0, down), (0.0, -down), (-aside, down), (aside, down), (-aside, -down), (aside, -down)];
    offsets.extend([(across, 0.0), (-across, 0.0), (across, down), (-across, down), (across, -down), (-across, -down)]);
    // On a border or among lines, a little further out there may be room.
    offsets.extend([(-across, down - 12.0), (across, down - 12.0), (0.0, down + 14.0), (0.0, -down - 14.0)]);
    offsets.sort_by_key(|&(_, y)| side == Side::WellBelow && y < 0.0);
    offsets.into_iter().map(|(x, y)| point(centre.x + x, centre.y + if side == Side::Above { -y } else { y })).collect()
}

/// Level pieces come first, and the first piece last: flows from one gateway often share it.
fn along(points: &[Point], width: f32, height: f32) -> Vec<Point> {
    let mut pieces: Vec<_> = segments(points).take(8).enumerate().collect();
    let is_level = |(a, b): (Point, Point)| (a.y - b.y).abs() < (a.x - b.x).abs();
    pieces.sort_by_key(|&(nth, piece)| (!(is_level(piece) && distance(piece.0, piece.1) > width), nth == 0));
    let mut centres = Vec::new();
    for (_, (a, b)) in pieces.into_iter().filter(|(_, (a, b))| a != b) {
        let (length, way) = (distance(a, b), towards(point(0.0, 0.0), point(b.x - a.x, b.y - a.y), 1.0));
        let lead = (way.x.abs() * width + way.y.abs() * height) / 2.0 + 10.0;
        let clearance = (way.y.abs() * width + way.x.abs() * height) / 2.0 + GAP;
        let upwards = if way.x < 0.0 { -clearance } else { clearance };
        let first = if points.len() == 2 && length < 2.0 * lead + 100.0 { length / 2.0 } else { lead };
        let stops = [first, lead, lead + 30.0, length / 2.0, length - lead, length / 4.0, length * 0.75];
        for side in [upwards, -upwards] {
            let on_line =
                stops.into_iter().filter(|&stop| stop == length / 2.0 || (lead..=length - lead).contains(&stop));
            centres.extend(
                on_line.map(|stop| towards(a, b, stop)).map(|at| point(at.x + way.y * side, at.y - way.x * side)),
            );
        }
    }
    centres
}
