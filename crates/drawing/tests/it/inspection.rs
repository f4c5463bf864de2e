//! What must hold of every drawing that we laid out.

use std::collections::HashMap;

use agendum_drawing::Drawing;
use agendum_drawing::picture::{Bounds, Figure, Sheet, Symbol};
use agendum_model::Point;
use roxmltree::{Document, Node};

/// Says what is wrong, if anything is.
pub fn faults(drawing: &Drawing) -> Vec<String> {
    let svg = drawing.svg();
    let svg = Document::parse(&svg).unwrap();
    let groups = svg.descendants().filter_map(|node| Some((node.attribute("data-id")?, node))).collect();
    let sheets = drawing.picture().sheets.iter();
    sheets.flat_map(|sheet| [overlaps(sheet), crossings(sheet), cut_labels(sheet, &groups)].concat()).collect()
}

fn is_within(sheet: &Sheet, figure: usize, container: usize) -> bool {
    std::iter::successors(sheet.figures[figure].parent, |&at| sheet.figures[at].parent).any(|at| at == container)
}

fn solids(sheet: &Sheet) -> impl Iterator<Item = (usize, &Figure, Bounds)> {
    let figures = sheet.figures.iter().enumerate().filter(|(_, figure)| figure.symbol.is_solid());
    figures.map(|(at, figure)| (at, figure, figure.bounds.unwrap()))
}

fn overlaps(sheet: &Sheet) -> Vec<String> {
    let mut faults = Vec::new();
    for (at, figure, bounds) in solids(sheet) {
        let parent = figure.parent.map(|parent| &sheet.figures[parent]);
        if parent.is_some_and(|parent| !parent.bounds.unwrap().encloses(bounds)) {
            faults.push(format!("{} is outside its lane or subprocess", figure.id));
        }
        for (other, _, others) in solids(sheet).take_while(|&(other, ..)| other < at) {
            let belongs = |a: usize, b| sheet.figures[a].host == Some(b) || is_within(sheet, a, b);
            if bounds.overlaps(others) && !belongs(at, other) && !belongs(other, at) {
                faults.push(format!("{} covers {}", figure.id, sheet.figures[other].id));
            }
        }
    }
    faults
}

fn crossings(sheet: &Sheet) -> Vec<String> {
    let mut faults = Vec::new();
    for line in &sheet.lines {
        let ends = [line.source.unwrap(), line.target.unwrap()];
        for (end, point) in ends.into_iter().zip([line.points.first(), line.points.last()]) {
            if !point.is_some_and(|&point| sheet.figures[end].bounds.unwrap().grown(1.0).contains(point)) {
                faults.push(format!("{} does not reach {}", line.id, sheet.figures[end].id));
            }
        }
        for piece in line.points.windows(2).map(|piece| Bounds::between(piece[0], piece[1])) {
            if piece.width.min(piece.height) > 0.1 {
                faults.push(format!("{} is slanted", line.id));
            }
            let crossed = solids(sheet).filter(|(_, _, bounds)| piece.overlaps(bounds.grown(-1.0)));
            let crossed = crossed.filter(|&(at, ..)| !ends.iter().any(|&end| is_within(sheet, end, at)));
            faults.extend(crossed.map(|(_, figure, _)| format!("{} crosses {}", line.id, figure.id)));
        }
    }
    faults
}

fn cut_labels(sheet: &Sheet, groups: &HashMap<&str, Node>) -> Vec<String> {
    let boxed =
        |figure: &Figure| matches!(figure.symbol, Symbol::Activity(_) | Symbol::Annotation).then_some(figure.bounds?);
    let figures = sheet.figures.iter().map(|figure| (&figure.id, &figure.label, boxed(figure)));
    let labels = figures.chain(sheet.lines.iter().map(|line| (&line.id, &line.label, None)));
    let mut faults = Vec::new();
    for (id, label, frame) in labels {
        let lines: Vec<_> = groups[id.as_str()].descendants().filter(|node| node.has_tag_name("tspan")).collect();
        let shown: String = lines.iter().filter_map(Node::text).collect();
        if shown.split_whitespace().collect::<String>() != label.split_whitespace().collect::<String>() {
            faults.push(format!("{id} says {shown:?} for {label:?}"));
        }
        for line in lines.iter().filter(|line| line.parent().unwrap().attribute("transform").is_none()) {
            let (extent, page) = extent(*line);
            if !page.encloses(extent) || frame.is_some_and(|frame| !frame.encloses(extent)) {
                faults.push(format!("the label of {id} is cut off"));
            }
        }
    }
    faults
}

/// The bounds of a line of text and of the page, on its sheet. Generated labels have only characters of these widths.
fn extent(line: Node) -> (Bounds, Bounds) {
    let number = |name| line.ancestors().find_map(|node| node.attribute(name)).unwrap().parse::<f32>().unwrap();
    let advance = |letter: char| match letter {
        ' ' | 'i' | 'l' => 0.222,
        'W' => 0.944,
        '\0'..='~' => 0.5,
        _ => 1.0,
    };
    let size = number("font-size");
    let width = line.text().unwrap().chars().map(advance).sum::<f32>() * size;
    let is_centred = line.parent().unwrap().attribute("text-anchor") == Some("middle");
    let x = number("x") - if is_centred { width / 2.0 } else { 0.0 };
    let shift =
        line.ancestors().find_map(|node| node.attribute("transform")?.strip_prefix("translate(")?.strip_suffix(')'));
    let [right, down] = <[&str; 2]>::from(shift.unwrap().split_once(' ').unwrap()).map(|by| by.parse::<f32>().unwrap());
    let page = Bounds { x: 0.0, y: 0.0, width: number("width"), height: number("height") };
    (Bounds { x, y: number("y") - size * 0.9, width, height: size * 1.1 }, page.moved(Point { x: -right, y: -down }))
}
