//! Refuses what the BPMN 2.0 XML schema refuses, except that children may come in any order.

mod shape;
mod table;

use foldhash::HashSet;

use self::shape::{Occurs, Shape};
use self::table::{BOOLEANS, ENUMERATIONS, INTEGERS};
use super::problems::*;
use super::vocabulary::BPMN;
use crate::xml::{Attribute, Element, Quoted};

/// Whether the element `name` is, or extends, `base`.
pub fn derives(name: &str, base: &str) -> bool {
    Shape::of(name).is_some_and(|shape| shape.lineage.iter().any(|known| known.trim_start_matches('_') == base))
}

pub fn check(root: Element) {
    let mut ids = HashSet::default();
    let mut pending: Vec<_> = Shape::of(root.name()).map(|shape| (root, shape)).into_iter().collect();
    while let Some((element, shape)) = pending.pop() {
        if element.id().is_some_and(|id| !ids.insert(id)) {
            element.report_taken_id(AMBIGUOUS_ID);
        }
        check_attributes(element, shape);
        if let Some(text) = element.text().filter(|_| !shape.is_open()) {
            element.report(STRAY_TEXT, format_args!("{element} cannot hold the text {text}"));
        }
        pending.extend(admitted_children(element, shape).into_iter().rev());
    }
}

fn check_attributes(element: Element, shape: &Shape) {
    for attribute in element.attributes().filter(|attribute| matches!(attribute.namespace(), "" | BPMN)) {
        let name = attribute.name();
        if attribute.namespace().is_empty() && shape.attributes.iter().any(|known| known.name == name) {
            check_value(attribute);
        } else {
            attribute.report(UNKNOWN_ATTRIBUTE, format_args!("{element} cannot have the attribute {}", Quoted(name)));
        }
    }
    for required in shape.attributes.iter().filter(|known| known.occurs == Occurs::Required) {
        if element.find_attribute(required.name).is_none() {
            element.report_missing(required.name, MISSING_ATTRIBUTE);
        }
    }
}

fn check_value(attribute: Attribute) {
    let (name, value) = (attribute.name(), attribute.value().trim());
    let is_among = |names: &str| names.split(' ').any(|known| known == name);
    let refuse = |expected: &str| {
        attribute.report(BAD_VALUE, format_args!("{name} must be {expected}, not {}", Quoted(value)));
    };
    match name {
        "id" if !is_xml_name(value) => attribute.report(BAD_ID, format_args!("{} is no valid id", Quoted(value))),
        "id" | "name" | "sourceRef" | "targetRef" => {}
        _ if is_among(BOOLEANS) && !matches!(value, "true" | "false" | "1" | "0") => refuse("true or false"),
        _ if is_among(INTEGERS) && value.parse::<i128>().is_err() => refuse("a whole number"),
        _ => match ENUMERATIONS.iter().find(|(known, _)| *known == name) {
            Some((_, words)) if !words.contains(&value) => refuse(&format!("one of {}", words.join(", "))),
            _ => {}
        },
    }
}

fn is_xml_name(text: &str) -> bool {
    let begins = |character: char| character.is_alphabetic() || character == '_';
    let continues = |character: char| begins(character) || character.is_numeric() || "-.·".contains(character);
    text.starts_with(begins) && text.chars().all(continues)
}

/// The BPMN children that may stand here, each with its own shape. The others are reported.
fn admitted_children<'a>(parent: Element<'a>, shape: &Shape) -> Vec<(Element<'a>, &'static Shape)> {
    let mut seen = vec![false; shape.children.len()];
    let mut admitted = Vec::new();
    for child in parent.children() {
        let own = Shape::of(child.name()).filter(|_| child.namespace() == BPMN);
        let place = own.and_then(|own| shape.children.iter().position(|member| own.lineage.contains(&member.name)));
        let Some((own, place)) = own.zip(place) else {
            check_stranger(parent, shape, child);
            continue;
        };
        if std::mem::replace(&mut seen[place], true) && shape.children[place].occurs != Occurs::Repeatedly {
            child.report(REPEATED_ELEMENT, format_args!("{parent} cannot have another <{}>", child.name()));
        }
        admitted.push((child, own));
    }
    for (member, _) in
        shape.children.iter().zip(seen).filter(|(member, seen)| member.occurs == Occurs::Required && !seen)
    {
        parent.report_missing(&format!("<{}>", member.name), MISSING_ELEMENT);
    }
    admitted
}

fn check_stranger(parent: Element, shape: &Shape, child: Element) {
    let is_foreign = !matches!(child.namespace(), "" | BPMN);
    let problem = match (parent.name(), is_foreign) {
        _ if shape.is_open() => return,
        ("extensionElements", true) => return,
        ("definitions", true) if child.name() == "BPMNDiagram" => return,
        ("extensionElements", false) => UNKNOWN_ELEMENT.advising("an extension needs its vendor's prefix"),
        (_, true) => UNKNOWN_ELEMENT.advising("put it inside <extensionElements>"),
        (_, false) => UNKNOWN_ELEMENT,
    };
    child.report(problem, format_args!("{parent} cannot hold <{:.100}>", child.name()));
}
