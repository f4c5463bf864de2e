//! Ties compiled nodes to their flows, boundary events and compensation handlers.

use std::ops::{Index, IndexMut};

use agendum_model::{Boundary, Flow, FlowIx, Node, NodeIx, NodeKind, ScopeKind, Trigger};
use foldhash::HashMap;

use super::outline::Outline;
use super::problems::*;
use super::site::{Process, Site};
use crate::xml::Element;

/// A process's nodes and flows, by index, with the elements that they came from.
pub(super) struct Graph<'a> {
    pub nodes: Vec<Node>,
    pub flows: Vec<Flow>,
    pub outline: &'a Outline<'a>,
    pub process: &'a Process<'a>,
    elements: Vec<Element<'a>>,
}

impl<'a> Graph<'a> {
    pub fn compile(process: &'a Process<'a>, root: &Site<'a>) -> Self {
        let outline = process.outline;
        let mut graph = Self {
            nodes: vec![Node::default(); outline.nodes.len()],
            flows: vec![Flow::default(); outline.flows.len()],
            outline,
            process,
            elements: vec![root.element; outline.nodes.len()],
        };
        graph[NodeIx::PROCESS] = root.node(None);
        for entry in &outline.nodes[1..] {
            graph[entry.index] = Site::new(entry, process).node(outline.parent(entry.index));
            graph.elements[entry.index.0 as usize] = entry.element;
        }
        for entry in &outline.flows {
            let flow = Site::new(entry, process).flow();
            graph[flow.source].outgoing.push(entry.index);
            graph[flow.target].incoming.push(entry.index);
            graph.flows[entry.index.0 as usize] = flow;
        }
        graph.mark_defaults();
        graph.attach_boundaries();
        graph.find_starts();
        graph.find_upstream_nodes();
        graph
    }

    pub fn element(&self, node: NodeIx) -> Element<'a> {
        self.elements[node.0 as usize]
    }

    fn mark_defaults(&mut self) {
        for entry in &self.outline.nodes {
            let Some(id) = entry.element.attribute("default") else { continue };
            let default = self[entry.index].outgoing.iter().copied().find(|&flow| *self[flow].id == *id);
            if default.is_none() {
                id.report(BAD_DEFAULT, format_args!("no flow {id} leaves {}", entry.element));
            }
            self[entry.index].default_flow = default;
        }
    }

    fn attach_boundaries(&mut self) {
        let handlers = self.associated_activities();
        for entry in &self.outline.nodes {
            let NodeKind::Boundary(Boundary { activity, trigger, .. }) = &self[entry.index].kind else { continue };
            let activity = *activity;
            if !self.outline.scopes_around(activity).any(|scope| Some(scope) == self[entry.index].parent) {
                let message = format_args!("{} is in a scope that does not hold its activity", entry.element);
                entry.element.report(MISPLACED_BOUNDARY, message);
            }
            if !matches!(trigger, Trigger::Compensation) {
                let counts = self.process.model.habits.event_subprocess_boundaries
                    || !self[activity].scope().is_some_and(|scope| matches!(scope.kind, ScopeKind::Event));
                if Site::new(entry, self.process).heeds(counts, entry.element, "events on an event subprocess") {
                    self[activity].boundaries.push(entry.index);
                }
                continue;
            }
            let counts = self.process.model.habits.subprocess_compensation || self[activity].scope().is_none();
            let handler = handlers.get(&entry.index).copied();
            let handler = handler.or_else(|| entry.element.ignore("no association leads from it to an activity"));
            if let Some(handler) = handler
                && Site::new(entry, self.process).heeds(counts, entry.element, "compensation events on subprocesses")
            {
                self.set_compensation(activity, handler, entry.index);
            }
        }
    }

    /// For each node, the activity that an association joins it to; one that is marked for compensation, if any.
    fn associated_activities(&self) -> HashMap<NodeIx, NodeIx> {
        let mut activities = HashMap::default();
        for association in &self.outline.associations {
            let end = |name| association.required(name, BAD_ASSOCIATION)?.resolve(|id| self.outline.find(id));
            let (Some(source), Some(target)) = (end("sourceRef"), end("targetRef")) else { continue };
            let (node, activity) = if target.element.is_a("activity") { (source, target) } else { (target, source) };
            if activity.element.flag("isForCompensation") == Some(true) {
                activities.insert(node.index, activity.index);
            } else if activity.element.is_a("activity") {
                activities.entry(node.index).or_insert(activity.index);
            }
        }
        activities
    }

    /// `event` is the boundary or start event that makes `handler` undo `activity`.
    pub fn set_compensation(&mut self, activity: NodeIx, handler: NodeIx, event: NodeIx) {
        if *self[activity].compensation.get_or_insert(handler) != handler {
            let message = format_args!("{} already has a compensation handler", self.element(activity));
            self.element(event).report(BAD_BOUNDARY, message);
        }
    }
}

impl Index<NodeIx> for Graph<'_> {
    type Output = Node;

    fn index(&self, index: NodeIx) -> &Node {
        &self.nodes[index.0 as usize]
    }
}

impl IndexMut<NodeIx> for Graph<'_> {
    fn index_mut(&mut self, index: NodeIx) -> &mut Node {
        &mut self.nodes[index.0 as usize]
    }
}

impl Index<FlowIx> for Graph<'_> {
    type Output = Flow;

    fn index(&self, index: FlowIx) -> &Flow {
        &self.flows[index.0 as usize]
    }
}
