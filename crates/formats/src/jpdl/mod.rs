//! The reader of jPDL 3.
//!
//! A file in a known namespace is checked against the [`schema`]. Its nodes are then listed in an [`outline`], so that
//! transitions can find their targets, and compiled to stations. Actions and tasks gather in the chart on the way.

mod action;
mod code;
mod delegation;
pub mod gpd;
mod mail;
mod node;
mod outline;
mod problems;
mod schema;
mod task;
mod transition;

use agendum_expr::Text;
use agendum_model::chart::{Chart, Mention};
use agendum_model::{Definition, Diagram, Dialect, Flow, Node, NodeIx, NodeKind, Scope, ScopeKind};

pub use self::mail::read_mail_templates;
use self::outline::Outline;
use self::problems::*;
use crate::xml::{Element, Written};
use crate::{Check, Options};

/// One process while it is being compiled.
struct Reader<'a> {
    key: Text,
    options: &'a Options,
    outline: &'a Outline<'a>,
    nodes: Vec<Node>,
    flows: Vec<Flow>,
    chart: Chart,
    /// The actions that stand for another, each with the name that it gives.
    references: Vec<(Mention, Written<'a>)>,
    /// `start-state@swimlane`, or the swimlane of the start task.
    starter_lane: Option<Text>,
}

pub fn read(root: Element, options: &Options) -> Vec<Definition> {
    if root.name() != "process-definition" {
        root.report(NOT_JPDL, format_args!("the root is {root}"));
        return Vec::new();
    }
    if options.validation.schema == Check::On {
        schema::check(root, options);
    }
    let Some(key) = key_of(root) else { return Vec::new() };
    let outline = Outline::survey(root, &key, options);
    let mut reader = Reader {
        key,
        options,
        outline: &outline,
        nodes: Vec::new(),
        flows: Vec::new(),
        chart: Chart { mail_templates: mail::usual_templates(), ..Chart::default() },
        references: Vec::new(),
        starter_lane: None,
    };
    reader.compile(root);
    vec![reader.finish(root)]
}

/// A process without a name goes by that of its file, unless that is the name which all archives use.
fn key_of(root: Element) -> Option<Text> {
    if let Some(name) = root.attribute("name") {
        return Some(name.into());
    }
    let file = root.file.report.file.rsplit(['/', '\\']).next();
    let stem = file.and_then(|file| file.split('.').next()).filter(|stem| !matches!(*stem, "" | "processdefinition"));
    match stem {
        Some(stem) => root.report(NAMED_BY_FILE, format_args!("the process has no name, so it is called `{stem}`")),
        None => root.report(MISSING_NAME, "the process has no name"),
    }
    stem.map(Text::from)
}

impl<'a> Reader<'a> {
    fn compile(&mut self, root: Element<'a>) {
        self.lanes(root);
        self.routines_in(root);
        for index in self.outline.indexes() {
            self.node(index);
        }
        for task in root.parts("task") {
            self.task(task, NodeIx::PROCESS);
        }
        for index in self.outline.indexes().skip(1) {
            self.transitions(index);
        }
        self.resolve_references();
        self.check_lanes(root);
    }

    fn finish(mut self, root: Element<'a>) -> Definition {
        let initial = self.initial(root);
        let kind = ScopeKind::Chart(Box::new(self.chart));
        self.nodes[0].kind = NodeKind::Scope(Box::new(Scope { kind, initial, ..Scope::default() }));
        let definition = Definition {
            policy: Default::default(),
            nodes: self.nodes,
            flows: self.flows,
            dialect: Dialect::Jpdl,
            rules: Dialect::Jpdl.rules(),
            resource: root.file.report.file.clone(),
            category: None,
            version_tag: None,
            history_level: None,
            history_days: None,
            starter_users: Vec::new(),
            starter_groups: Vec::new(),
            event_listeners: Vec::new(),
            diagram: Diagram::default(),
        };
        // Nodes and flows are numbered in file order, so a stored table can only be confirmed.
        if self.outline.stored.is_some_and(|stored| *stored != definition.id_table()) {
            root.report(STALE_NUMBERING, "the stored id table does not fit the file");
        }
        definition
    }

    fn initial(&self, root: Element<'a>) -> Option<NodeIx> {
        let mut starts = self.outline.indexes().filter(|&index| self.outline[index].element.name() == "start-state");
        let start = starts.next();
        for another in starts {
            self.outline[another].element.report(SECOND_START, "the process already has a start-state");
        }
        let Some(path) = root.attribute("initial") else {
            if start.is_none() {
                root.report(NO_START, "the process has no start-state, so it cannot be started");
            }
            return start;
        };
        let initial = self.outline.find(NodeIx::PROCESS, &path);
        if initial.is_none() {
            path.report(BAD_INITIAL, format_args!("there is no node {path}"));
        }
        initial
    }
}

/// An attribute's value as it is, even if it is blank.
fn verbatim<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    Some(element.find_attribute(name)?.value())
}

/// Text that is no boolean counts as absent.
fn flag(element: Element, name: &str) -> Option<bool> {
    match element.attribute(name)?.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Jobs of one instance never overlap, so `exclusive` adds nothing.
fn is_asynchronous(element: Element) -> bool {
    flag(element, "async").unwrap_or_else(|| verbatim(element, "async") == Some("exclusive"))
}

/// What may be given as an attribute or as a child element.
fn property<'a>(element: Element<'a>, name: &'a str) -> Option<Written<'a>> {
    element.attribute(name).or_else(|| element.part(name)?.text())
}

/// The `nth` thing that an element is compiled to. Its tag is longer than their number, so no two are the same.
fn mention(element: Element, nth: u32) -> Mention {
    Mention(element.span().start + nth)
}
