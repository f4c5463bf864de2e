//! Writing a layout into a file, as BPMN's diagram interchange.

use std::fmt::Write;

use agendum_model::picture::{Activity, Bounds, Figure, Gateway, Inside, Line, Picture, Sheet, Symbol};
use foldhash::{HashMap, HashSet};

use super::splice::{Edit, append_to, splice};
use super::{planes, read};
use crate::xml::Element;

/// Declared on what is added, so that the root stays as it is.
const NAMESPACES: &str = concat!(
    r#" xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI""#,
    r#" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC""#,
    r#" xmlns:di="http://www.omg.org/spec/DD/20100524/DI""#,
);

/// `bytes` are those that `root` was read from. A shape or an edge is written only if `lay_out` gave it a new place.
pub fn add_layout(root: Element, bytes: &[u8], lay_out: impl FnOnce(&mut Picture)) -> Option<Vec<u8>> {
    let before = read(root)?;
    let mut after = before.clone();
    lay_out(&mut after);
    let mut writer = Writer { ids: root.descendants().filter_map(Element::id).collect(), made: 0 };
    let (planes, mut edits, mut diagrams) = (planes(root), Vec::new(), String::new());
    for (at, (before, after)) in before.sheets.iter().zip(&after.sheets).enumerate() {
        match planes.get(at) {
            Some(&plane) => edits.extend(amend(plane, writer.changes(before, after, NAMESPACES))),
            None => diagrams += &writer.diagram(before, after),
        }
    }
    if !diagrams.is_empty() {
        // The schema wants diagrams before relationships.
        edits.push(match root.child("relationship") {
            Some(next) => Edit { range: next.place().1.start..next.place().1.start, text: diagrams },
            None => append_to(root, diagrams),
        });
    }
    Some(splice(bytes, root.place().0, edits))
}

/// The new markup of each element, by id and in order. It is empty for one that is no longer shown.
type Changes<'s> = Vec<(&'s str, String)>;

fn amend(plane: Element, changes: Changes) -> Vec<Edit> {
    let changed: HashMap<_, _> = changes.iter().map(|(id, markup)| (*id, markup)).collect();
    let is_outdated =
        |old: &Element| old.attribute("bpmnElement").is_some_and(|id| id.resolve(|id| changed.get(id)).is_some());
    let removals = plane.children().filter(is_outdated).map(|old| Edit { range: old.place().1, text: String::new() });
    let added: String = changes.iter().map(|(_, markup)| markup.as_str()).collect();
    removals.chain((!added.is_empty()).then(|| append_to(plane, added))).collect()
}

struct Writer<'a> {
    ids: HashSet<&'a str>,
    made: usize,
}

impl Writer<'_> {
    fn diagram(&mut self, before: &Sheet, after: &Sheet) -> String {
        let drawings: String = self.changes(before, after, "").into_iter().map(|(_, markup)| markup).collect();
        let (diagram, plane, subject) = (self.id("BPMNDiagram"), self.id("BPMNPlane"), escaped(&after.subject));
        format!(
            "  <bpmndi:BPMNDiagram{NAMESPACES} id=\"{diagram}\">\n    \
             <bpmndi:BPMNPlane id=\"{plane}\" bpmnElement=\"{subject}\">\n\
             {drawings}    </bpmndi:BPMNPlane>\n  </bpmndi:BPMNDiagram>\n"
        )
    }

    /// Elements that have no id cannot be referred to.
    fn changes<'s>(&mut self, before: &Sheet, after: &'s Sheet, namespaces: &str) -> Changes<'s> {
        let mut changes = Vec::new();
        for (old, new) in before.figures.iter().zip(&after.figures) {
            if old.bounds != new.bounds && self.ids.contains(new.id.as_str()) {
                changes.push((new.id.as_str(), self.shape(new, namespaces).unwrap_or_default()));
            }
        }
        for (old, new) in before.lines.iter().zip(&after.lines) {
            if old.points != new.points && self.ids.contains(new.id.as_str()) {
                changes.push((new.id.as_str(), self.edge(new, namespaces).unwrap_or_default()));
            }
        }
        changes
    }

    fn shape(&mut self, figure: &Figure, namespaces: &str) -> Option<String> {
        let flag = match figure.symbol {
            Symbol::Pool(_) | Symbol::Lane(_) => r#" isHorizontal="true""#,
            Symbol::Activity(Activity { inside: Inside::Shown, .. }) => r#" isExpanded="true""#,
            Symbol::Gateway(Gateway::Exclusive) => r#" isMarkerVisible="true""#,
            _ => "",
        };
        let content = bounds(figure.bounds?) + &label(figure.label_bounds);
        Some(self.drawing("BPMNShape", &figure.id, &format!("{flag}{namespaces}"), &content))
    }

    fn edge(&mut self, line: &Line, namespaces: &str) -> Option<String> {
        let waypoints = line.points.iter().map(|point| format!(r#"<di:waypoint x="{}" y="{}"/>"#, point.x, point.y));
        let content = waypoints.collect::<String>() + &label(line.label_bounds);
        (!line.points.is_empty()).then(|| self.drawing("BPMNEdge", &line.id, namespaces, &content))
    }

    fn drawing(&mut self, tag: &str, subject: &str, attributes: &str, content: &str) -> String {
        let (id, subject) = (self.id(tag), escaped(subject));
        format!("      <bpmndi:{tag} id=\"{id}\" bpmnElement=\"{subject}\"{attributes}>{content}</bpmndi:{tag}>\n")
    }

    fn id(&mut self, stem: &str) -> String {
        loop {
            self.made += 1;
            let id = format!("{stem}_{}", self.made);
            if !self.ids.contains(id.as_str()) {
                return id;
            }
        }
    }
}

fn bounds(Bounds { x, y, width, height }: Bounds) -> String {
    format!(r#"<dc:Bounds x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}"/>"#)
}

fn label(place: Option<Bounds>) -> String {
    place.map(|place| format!("<bpmndi:BPMNLabel>{}</bpmndi:BPMNLabel>", bounds(place))).unwrap_or_default()
}

/// In ASCII, which every encoding has.
fn escaped(id: &str) -> String {
    id.chars().fold(String::new(), |mut text, letter| {
        _ = if letter.is_ascii_graphic() && !"<>&\"".contains(letter) {
            text.write_char(letter)
        } else {
            write!(text, "&#{};", u32::from(letter))
        };
        text
    })
}
