//! Snaker's XML, in which each node holds the transitions that leave it.

use agendum_expr::Text;
use agendum_model::{Extension, Point};

use super::diagram::usual_size;
use super::problems::*;
use super::sketch::{Frame, Line, Part, Route, Setting, Sketch, Syntax};
use crate::xml::Element;

pub fn sketch(root: Element<'_>) -> Option<Sketch<'_>> {
    if root.name() != "process" {
        root.report(NOT_SNAKER, format_args!("the root is {root}"));
        return None;
    }
    let mut sketch = Sketch { syntax: Syntax::Xml, process: part(root), nodes: Vec::new(), lines: Vec::new() };
    for element in root.children() {
        let mut node = part(element);
        for child in element.children() {
            match child.name() {
                "transition" => sketch.lines.push(line(child, &node.id)),
                "field" => node.children.push(extension(child)),
                _ => {
                    child.report(IGNORED, format_args!("{child} has no effect on {node}"));
                    node.children.push(extension(child));
                }
            }
        }
        let frame = frame(&mut node);
        sketch.nodes.push((node, frame));
    }
    Some(sketch)
}

fn part(element: Element<'_>) -> Part<'_> {
    let own = element.attributes().filter(|attribute| attribute.namespace().is_empty());
    let settings = own.filter_map(|attribute| {
        attribute.read().map(|value| Setting { name: attribute.name().into(), span: value.span(), value: value.into() })
    });
    let mut part = Part {
        kind: element.name().into(),
        id: Text::default(),
        name: None,
        span: element.span(),
        settings: settings.collect(),
        children: Vec::new(),
        report: &element.file.report,
    };
    (part.id, part.name) = (part.text("name").unwrap_or_default(), part.text("displayName"));
    part
}

fn line<'a>(element: Element<'a>, from: &Text) -> Line<'a> {
    let mut part = part(element);
    let bends = part.take("g").and_then(|setting| {
        let points = setting.value.split(';').filter(|point| !point.trim().is_empty());
        let bends: Option<_> = points.map(|point| numbers(point).map(|[x, y]| Point { x, y })).collect();
        bends.or_else(|| unreadable(&part, &setting))
    });
    let to = part.text("to").unwrap_or_default();
    Line { part, from: from.clone(), to, route: Route::Bends(bends.unwrap_or_default()) }
}

/// A size of -1 is the designer's usual one.
fn frame(node: &mut Part<'_>) -> Option<Frame> {
    let layout = node.take("layout")?;
    let [x, y, width, height] = numbers(&layout.value).or_else(|| unreadable(node, &layout))?;
    let (usual_width, usual_height) = usual_size(&node.kind);
    let or = |given: f32, usual| if given > 0.0 { given } else { usual };
    Some(Frame { top_left: Point { x, y }, width: or(width, usual_width), height: or(height, usual_height) })
}

fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok().filter(|n: &f32| n.is_finite()));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn unreadable<T>(part: &Part<'_>, setting: &Setting) -> Option<T> {
    part.report.add(BAD_DIAGRAM, setting.span, format_args!("{setting} cannot be drawn"));
    None
}

fn extension(element: Element<'_>) -> Extension {
    Extension {
        namespace: element.namespace().into(),
        name: element.name().into(),
        text: element.text().map(Text::from).unwrap_or_default(),
        attributes: element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect(),
        children: element.children().map(extension).collect(),
    }
}
