//! What the schemas of jPDL 3.0 to 3.3 reject. A file in any other namespace, or in none, is not checked.

use super::action::ACTIONS;
use super::problems::SCHEMA;
use super::task::PRIORITIES;
use crate::Options;
use crate::xml::{Attribute, Element, Quoted};

const SCHEMA_INSTANCE: &str = "http://www.w3.org/2001/XMLSchema-instance";

/// By minor version.
const NAMESPACES: [(&str, u8); 5] = [
    ("http://jbpm.org/3/jpdl", 0),
    ("urn:jbpm.org:jpdl-3.0", 0),
    ("urn:jbpm.org:jpdl-3.1", 1),
    ("urn:jbpm.org:jpdl-3.2", 2),
    ("urn:jbpm.org:jpdl-3.3", 3),
];

/// Each element with its attributes and its children.
///
/// `!` marks a required attribute, `+N` what version 3.N added, and `-N` what it took away. Words in capitals stand for
/// [`GROUPS`], `ANY` for any content and `TEXT` for text alone.
#[rustfmt::skip]
const SHAPES: &[(&str, &str, &str)] = &[
    ("process-definition", "name", "description+2 swimlane start-state NODES ACTIONS event exception-handler task"),
    ("swimlane", "name!", "assignment"),
    ("start-state", "name swimlane-1", "description+2 task transition event exception-handler"),
    ("end-state", "name! end-complete-process+2", "description+2 event exception-handler"),
    ("state", "NAMED", "COMMON"),
    ("node", "NAMED", "ACTIONS COMMON"),
    ("decision", "NAMED expression+1", "description+2 handler event exception-handler transition"),
    ("fork", "NAMED", "script COMMON"),
    ("join", "NAMED lock+3", "COMMON"),
    ("super-state", "NAMED", "NODES COMMON"),
    ("process-state", "NAMED", "sub-process variable COMMON"),
    ("sub-process", "name! version binding+2", ""),
    ("task-node", "NAMED signal create-tasks end-tasks", "task COMMON"),
    ("mail-node", "NAMED MAIL", "subject text COMMON"),
    ("transition", "to! name condition+2", "description+2 condition ACTIONS exception-handler"),
    ("condition", "expression", "ANY"),
    ("event", "type!", "ACTIONS"),
    ("action", "name DELEGATION ref-name expression+1 accept-propagated-events async+1", "ANY"),
    ("script", "name accept-propagated-events async+1", "ANY"),
    ("mail", "name accept-propagated-events async MAIL", "subject text"),
    ("timer", "duedate! name repeat transition cancel-event", "ACTIONS"),
    ("create-timer", "duedate! name repeat transition", "action script"),
    ("cancel-timer", "name!", ""),
    ("exception-handler", "exception-class", "action script"),
    ("task", "name description swimlane blocking signalling duedate priority notify+2",
        "description+2 assignment controller event timer reminder+2"),
    ("reminder", "duedate! repeat", ""),
    ("assignment", "DELEGATION expression actor-id+1 pooled-actors+1", "ANY"),
    ("controller", "DELEGATION", "ANY"),
    ("handler", "DELEGATION", "ANY"),
    ("variable", "name! access mapped-name", "ANY"),
    ("description", "", "TEXT"),
    ("subject", "", "TEXT"),
    ("text", "", "TEXT"),
];

const GROUPS: [(&str, &str); 6] = [
    ("NAMED", "name! async+1"),
    ("DELEGATION", "class config-type"),
    ("MAIL", "template to actors cc cc-actors bcc bcc-actors subject text"),
    ("COMMON", "description+2 timer event exception-handler transition"),
    ("ACTIONS", "action script create-timer cancel-timer mail+2"),
    ("NODES", "node state task-node super-state process-state fork join decision end-state mail-node+2"),
];

const BOOLEANS: [&str; 6] = ["true", "false", "yes", "no", "on", "off"];
const SIGNALS: [&str; 6] = ["last", "last-wait", "first", "first-wait", "never", "unsynchronized"];

/// Whether some schema has an element of this name.
pub fn knows(name: &str) -> bool {
    SHAPES.iter().any(|(own, ..)| *own == name)
}

pub fn check(root: Element, options: &Options) {
    if let Some(&(namespace, version)) = NAMESPACES.iter().find(|(namespace, _)| *namespace == root.namespace()) {
        Schema { namespace, version, options }.check(root);
    }
}

struct Schema<'o> {
    namespace: &'static str,
    version: u8,
    options: &'o Options,
}

impl Schema<'_> {
    fn check(&self, element: Element) {
        let Some((_, attributes, children)) = SHAPES.iter().find(|(name, ..)| *name == element.name()) else { return };
        self.check_attributes(element, attributes);
        if *children == "ANY" {
            return;
        }
        if let Some(text) = element.text().filter(|_| *children != "TEXT") {
            text.report(SCHEMA, format_args!("{element} cannot hold text"));
        }
        for child in element.children().filter(|&child| !self.is_registered(child)) {
            match child.namespace() == self.namespace && self.words(children).any(|word| word == child.name()) {
                true => self.check(child),
                false => child.report(SCHEMA, format_args!("jPDL 3.{} has no {child} in {element}", self.version)),
            }
        }
        check_counts(element);
    }

    fn is_registered(&self, element: Element) -> bool {
        self.options.node_elements.iter().chain(&self.options.action_elements).any(|name| *name == element.name())
    }

    fn check_attributes(&self, element: Element, allowed: &'static str) {
        for attribute in element.attributes().filter(|attribute| attribute.namespace() != SCHEMA_INSTANCE) {
            let (name, version) = (attribute.name(), self.version);
            match attribute.namespace().is_empty() && self.words(allowed).any(|word| word.trim_end_matches('!') == name)
            {
                true => check_value(attribute),
                false => {
                    attribute.report(SCHEMA, format_args!("in jPDL 3.{version}, {element} has no attribute `{name}`"))
                }
            }
        }
        let required = self.words(allowed).filter_map(|word| word.strip_suffix('!'));
        for name in required.filter(|name| element.find_attribute(name).is_none()) {
            element.report(SCHEMA, format_args!("{element} needs the attribute `{name}`"));
        }
    }

    /// The words of a list that this version has, with groups spelled out.
    fn words(&self, list: &'static str) -> impl Iterator<Item = &'static str> {
        let spelled_out =
            |word: &'static str| GROUPS.iter().find(|(group, _)| *group == word).map_or(word, |(_, words)| words);
        list.split(' ').map(spelled_out).flat_map(|words| words.split(' ')).filter_map(|word| match word.as_bytes() {
            [.., b'+', since @ b'0'..=b'9'] => (self.version >= since - b'0').then(|| &word[..word.len() - 2]),
            [.., b'-', until @ b'0'..=b'9'] => (self.version < until - b'0').then(|| &word[..word.len() - 2]),
            _ => Some(word),
        })
    }
}

fn check_value(attribute: Attribute) {
    let value = attribute.value();
    let is_number = || value.trim().parse::<i32>().is_ok();
    let is_valid = match attribute.name() {
        "blocking"
        | "signalling"
        | "notify"
        | "create-tasks"
        | "end-tasks"
        | "end-complete-process"
        | "accept-propagated-events" => BOOLEANS.contains(&value),
        "async" => BOOLEANS.contains(&value) || value == "exclusive",
        "signal" => SIGNALS.contains(&value),
        "binding" => matches!(value, "early" | "late"),
        "priority" => PRIORITIES.contains(&value) || is_number(),
        "version" => is_number(),
        _ => true,
    };
    if !is_valid {
        attribute.report(SCHEMA, format_args!("`{}` cannot be {}", attribute.name(), Quoted(value)));
    }
}

fn check_counts(element: Element) {
    let later = || element.children().skip(1);
    let (excess, rule) = match element.name() {
        "node" => (later().find(|child| ACTIONS.contains(&child.name())), "a node has one action, before all else"),
        "timer" | "create-timer" => (later().next(), "a timer has one action"),
        "swimlane" => (later().next(), "a swimlane has one assignment"),
        "exception-handler" => {
            (element.children().next().is_none().then_some(element), "an exception-handler needs an action or a script")
        }
        _ => return,
    };
    excess.iter().for_each(|excess| excess.report(SCHEMA, rule));
}
