//! The nodes of a process in file order, and the paths that lead to them.

use std::ops::Index;

use agendum_expr::Text;
use agendum_model::{IdTable, NodeIx};
use foldhash::{HashMap, HashSet};

use super::problems::*;
use super::verbatim;
use crate::Options;
use crate::xml::{Element, Quoted};

const NODES: [&str; 15] = [
    "start-state",
    "end-state",
    "state",
    "node",
    "decision",
    "fork",
    "join",
    "super-state",
    "process-state",
    "task-node",
    "mail-node",
    "merge",
    "milestone-node",
    "interleave-start",
    "interleave-end",
];

pub struct Outline<'a> {
    entries: Vec<Entry<'a>>,
    /// By container and name.
    members: HashMap<(NodeIx, &'a str), NodeIx>,
    /// The table with which this process was stored.
    pub stored: Option<&'a IdTable>,
    stored_ids: HashSet<&'a Text>,
}

pub struct Entry<'a> {
    pub element: Element<'a>,
    /// The names of its super-states and its own, with slashes between.
    pub id: Text,
    pub parent: Option<NodeIx>,
    pub first_member: Option<NodeIx>,
}

impl<'a> Outline<'a> {
    pub fn survey(root: Element<'a>, key: &Text, options: &'a Options) -> Self {
        let stored = options.numbering.iter().find(|table| table.nodes.first() == Some(key));
        let mut outline = Self {
            entries: vec![Entry { element: root, id: key.clone(), parent: None, first_member: None }],
            members: HashMap::default(),
            stored,
            stored_ids: stored.iter().flat_map(|table| &table.nodes[1..]).collect(),
        };
        outline.add_members(NodeIx::PROCESS, "", options);
        outline
    }

    fn add_members(&mut self, container: NodeIx, prefix: &str, options: &Options) {
        for element in self[container].element.children() {
            let name = verbatim(element, "name");
            let id = Text::from(format!("{prefix}{}", name.map_or_else(|| unnamed(element), String::from)));
            if !self.is_node(element, &id, options) {
                continue;
            }
            let index = NodeIx(self.entries.len() as u32);
            self.entries.push(Entry { element: element.understood(), id, parent: Some(container), first_member: None });
            self.entries[container.0 as usize].first_member.get_or_insert(index);
            if let Some(name) = name.filter(|&name| self.members.insert((container, name), index).is_some()) {
                element.report(DUPLICATE_NODE, format_args!("another node here is also called {}", Quoted(name)));
            }
            if element.name() == "super-state" {
                self.add_members(index, &format!("{}/", self[index].id), options);
            }
        }
    }

    /// An element that a host had registered when the process was stored stays a node.
    fn is_node(&self, element: Element, id: &Text, options: &Options) -> bool {
        let is_registered = options.node_elements.iter().any(|name| *name == element.name());
        let was_node = || {
            let expected = self.stored.and_then(|table| table.nodes.get(self.entries.len()));
            expected == Some(id) && !super::schema::knows(element.name()) && element.part("transition").is_some()
        };
        NODES.contains(&element.name())
            || is_registered && self.stored.is_none_or(|_| self.stored_ids.contains(id))
            || was_node()
    }

    pub fn indexes(&self) -> impl Iterator<Item = NodeIx> + use<> {
        (0..self.entries.len() as u32).map(NodeIx)
    }

    /// Follows a path from a container, and looks nowhere else. A node's own name may have a slash in it.
    pub fn find(&self, container: NodeIx, path: &str) -> Option<NodeIx> {
        let member = |container, name| self.members.get(&(container, name)).copied();
        let (start, rest) = path.strip_prefix('/').map_or((container, path), |rest| (NodeIx::PROCESS, rest));
        let step = |at: NodeIx, name| if name == ".." { self[at].parent } else { member(at, name) };
        member(container, path)
            .or_else(|| rest.split('/').try_fold(start, step))
            .filter(|&node| node != NodeIx::PROCESS)
    }

    /// The nearest node that holds both, or is one of two different ones.
    pub fn around_both(&self, a: NodeIx, b: NodeIx) -> NodeIx {
        let (mut a, mut b) = (a, if a == b { self[a].parent.unwrap_or_default() } else { b });
        // A container comes before all that is in it.
        while a != b {
            (a, b) = (a.min(b), self[a.max(b)].parent.unwrap_or_default());
        }
        a
    }
}

/// An id for a node that has no name.
fn unnamed(element: Element) -> String {
    match element.name() {
        "start-state" => "start-state".into(),
        kind => format!("{kind}@{}", element.span().start),
    }
}

impl<'a> Index<NodeIx> for Outline<'a> {
    type Output = Entry<'a>;

    fn index(&self, index: NodeIx) -> &Entry<'a> {
        &self.entries[index.0 as usize]
    }
}
