//! The nodes and flows of a process, found and numbered before any is compiled.

use agendum_expr::Text;
use agendum_model::{FlowIx, IdTable, NodeIx};
use foldhash::{HashMap, HashSet};

use super::problems::*;
use crate::xml::{Element, Quoted};

/// How long an id may be, in characters.
const MAX_ID_LENGTH: usize = 255;

/// A node or a flow.
pub struct Entry<'a, Ix> {
    pub index: Ix,
    pub id: Text,
    pub element: Element<'a>,
}

pub struct Outline<'a> {
    /// In file order, which need not be the order of their indexes. The process is the first.
    pub nodes: Vec<Entry<'a, NodeIx>>,
    /// In file order.
    pub flows: Vec<Entry<'a, FlowIx>>,
    pub associations: Vec<Element<'a>>,
    /// By node index.
    pub parents: Vec<Option<NodeIx>>,
    /// The place of each node in `nodes`.
    places: HashMap<Text, usize>,
}

impl<'a> Outline<'a> {
    pub fn survey(process: Element<'a>, numbering: &[IdTable]) -> Option<Self> {
        process.id().or_else(|| process.lacks("id", MISSING_ID))?;
        let mut survey = Survey::default();
        survey.node(process, None);
        let key = &survey.nodes.first()?.0;
        let fresh = IdTable::default();
        let table = numbering.iter().find(|table| table.nodes.first() == Some(key)).unwrap_or(&fresh);
        let nodes = number(survey.nodes, &table.nodes, NodeIx, process)?;
        let flows = number(survey.flows, &table.flows, FlowIx, process)?;

        let mut parents = vec![None; nodes.len()];
        for (node, parent) in nodes.iter().zip(survey.parents) {
            parents[node.index.0 as usize] = parent.map(|place| nodes[place].index);
        }
        let places = nodes.iter().enumerate().map(|(place, node)| (node.id.clone(), place)).collect();
        Some(Self { nodes, flows, associations: survey.associations, parents, places })
    }

    pub fn key(&self) -> &Text {
        &self.nodes[0].id
    }

    /// Any node but the process.
    pub fn find(&self, id: &str) -> Option<&Entry<'a, NodeIx>> {
        self.places.get(id).filter(|&&place| place != 0).map(|&place| &self.nodes[place])
    }

    pub fn find_activity(&self, id: &str) -> Option<&Entry<'a, NodeIx>> {
        self.find(id).filter(|node| node.element.is_a("activity"))
    }

    /// The scopes around a node, from the inside out.
    pub fn scopes_around(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> {
        std::iter::successors(self.parent(node), |&scope| self.parent(scope))
    }

    pub fn parent(&self, node: NodeIx) -> Option<NodeIx> {
        self.parents[node.0 as usize]
    }
}

#[derive(Default)]
struct Survey<'a> {
    nodes: Vec<(Text, Element<'a>)>,
    /// For each node, the place of its scope.
    parents: Vec<Option<usize>>,
    flows: Vec<(Text, Element<'a>)>,
    associations: Vec<Element<'a>>,
    ids: HashSet<Text>,
    /// How many ids were made from each stem.
    anonymous: HashMap<String, u32>,
}

impl<'a> Survey<'a> {
    fn node(&mut self, element: Element<'a>, parent: Option<usize>) {
        let Some(id) = self.identify(element, || format!("({})", element.name())) else { return };
        let place = self.nodes.len();
        self.nodes.push((id, element));
        self.parents.push(parent);
        if parent.is_some() && !element.is_a("subProcess") {
            return;
        }
        for child in element.children() {
            if child.is("sequenceFlow") {
                self.flow(child);
            } else if child.is("association") {
                self.associations.push(child);
            } else if child.is_a("flowNode") {
                self.node(child, Some(place));
            }
        }
    }

    fn flow(&mut self, element: Element<'a>) {
        let end = |name| element.find_attribute(name).map_or("", |attribute| attribute.value().trim());
        let ends = || format!("{:.MAX_ID_LENGTH$}->{:.MAX_ID_LENGTH$}", end("sourceRef"), end("targetRef"));
        let id = self.identify(element, ends);
        self.flows.extend(id.map(|id| (id, element)));
    }

    /// The element's id, or else one made from `stem`, which must be no valid id.
    fn identify(&mut self, element: Element<'a>, stem: impl FnOnce() -> String) -> Option<Text> {
        let id: Text = match element.id() {
            Some(id) if id.chars().nth(MAX_ID_LENGTH).is_some() => {
                element.report(LONG_ID, format_args!("the id of {element} is longer than {MAX_ID_LENGTH} characters"));
                return None;
            }
            Some(id) => id.into(),
            None => self.invent_id(stem()),
        };
        if !self.ids.insert(id.clone()) {
            element.report_taken_id(DUPLICATE_ID);
            return None;
        }
        Some(id)
    }

    fn invent_id(&mut self, stem: String) -> Text {
        let count = self.anonymous.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { stem.into() } else { format!("{stem}#{count}").into() }
    }
}

/// Gives the ids in `stored` their stored indexes, and the others those that follow.
fn number<'a, Ix>(
    found: Vec<(Text, Element<'a>)>,
    stored: &[Text],
    index: fn(u32) -> Ix,
    process: Element,
) -> Option<Vec<Entry<'a, Ix>>> {
    let mut unclaimed: HashMap<&Text, u32> = stored.iter().zip(0..).collect();
    if unclaimed.len() < stored.len() {
        process.report(STALE_NUMBERING, "the stored id table has an id twice");
        return None;
    }
    let mut fresh = stored.len() as u32..;
    let mut entries = Vec::with_capacity(found.len());
    for (id, element) in found {
        let number = unclaimed.remove(&id).or_else(|| fresh.next())?;
        entries.push(Entry { index: index(number), id, element });
    }
    if let Some(lost) = unclaimed.keys().min() {
        process
            .report(STALE_NUMBERING, format_args!("the stored id table has {}, which {process} lacks", Quoted(lost)));
        return None;
    }
    Some(entries)
}
