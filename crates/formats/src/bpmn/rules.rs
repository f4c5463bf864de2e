//! The rules of a model that take more than one element to check.

use agendum_model::{Flow, Node, NodeIx, NodeKind, Scope, ScopeKind, Throw, Trigger};
use foldhash::HashSet;

use super::problems::*;
use super::scope::is_event_subprocess;
use super::wiring::Graph;
use crate::report::Problem;
use crate::xml::Quoted;

impl Graph<'_> {
    pub fn check(&self) {
        for (index, node) in (0..).map(NodeIx).zip(&self.nodes) {
            match &node.kind {
                NodeKind::Scope(scope) => self.check_starts(index, scope),
                NodeKind::Exclusive => self.check_exclusive(index, node),
                NodeKind::Race => self.check_race(index, node),
                NodeKind::Throw(Throw::Cancel) if !node.parent.is_some_and(|scope| self.is_transaction(scope)) => {
                    self.blame(index, BAD_CANCEL, "cancels, but is not in a transaction");
                }
                _ => {}
            }
            self.check_boundaries(index, node);
        }
        self.flows.iter().for_each(|flow| self.check_flow(flow));
    }

    fn check_starts(&self, index: NodeIx, scope: &Scope) {
        let mut has_plain_start = false;
        for &start in scope.starts.iter().filter(|&&start| matches!(self[start].kind, NodeKind::Start(_))) {
            match (&scope.kind, self[start].trigger()) {
                (ScopeKind::Event, Some(_)) => {}
                (ScopeKind::Event, None) => {
                    self.blame(
                        start,
                        NO_START.advising("add an event definition"),
                        "has no trigger, so it never starts",
                    );
                }
                (_, None) if has_plain_start => self.blame(start, BAD_START, "is a second start without a trigger"),
                (_, None) => has_plain_start = true,
                (_, Some(_)) if index != NodeIx::PROCESS => {
                    let problem = BAD_START.advising("remove the trigger, or set triggeredByEvent on the subprocess");
                    self.blame(start, problem, "has a trigger, but its subprocess is entered by a flow");
                }
                (_, Some(Trigger::Error(_) | Trigger::Escalation(_) | Trigger::Compensation)) => {
                    let problem = BAD_START.advising("move it into an event subprocess");
                    self.blame(start, problem, "has a trigger that cannot start a process");
                }
                (_, Some(_)) => {}
            }
        }
    }

    fn check_exclusive(&self, index: NodeIx, gateway: &Node) {
        let needless = BAD_GATEWAY.advising("remove the condition");
        if gateway.outgoing.is_empty() {
            self.blame(index, BAD_GATEWAY, "has no outgoing flow");
        }
        for &flow in &gateway.outgoing {
            let (is_only, is_default) = (gateway.outgoing.len() == 1, gateway.default_flow == Some(flow));
            let flow = &self[flow];
            match flow.condition {
                Some(_) if is_default => self.blame_flow(flow, needless, "is the default, but has a condition"),
                Some(_) if is_only => self.blame_flow(flow, needless, "is its gateway's only one, but has a condition"),
                None if !is_default && !is_only && flow.skip.is_none() => {
                    self.blame_flow(
                        flow,
                        UNCONDITIONAL_FLOW,
                        "has no condition, so it is always taken unless an earlier flow is",
                    );
                }
                _ => {}
            }
        }
    }

    fn check_race(&self, index: NodeIx, gateway: &Node) {
        if gateway.outgoing.is_empty() {
            self.blame(index, BAD_GATEWAY, "has no outgoing flow");
        }
        for flow in gateway.outgoing.iter().map(|&flow| &self[flow]).filter(|flow| flow.target != NodeIx::PROCESS) {
            let waits = match &self[flow.target].kind {
                NodeKind::Catch(Trigger::Link) => false,
                NodeKind::Receive(message) => message.is_some(),
                _ => self[flow.target].element == "intermediateCatchEvent",
            };
            if !waits {
                let problem = BAD_GATEWAY.advising("put an intermediate catch event first");
                self.blame_flow(flow, problem, "leaves an event gateway, but leads to no event");
            }
        }
    }

    fn check_boundaries(&self, index: NodeIx, activity: &Node) {
        let (mut messages, mut has_cancel) = (HashSet::default(), false);
        for &boundary in &activity.boundaries {
            match self[boundary].trigger() {
                Some(Trigger::Cancel) if !self.is_transaction(index) => {
                    self.blame(boundary, BAD_CANCEL, "waits for a cancellation, but is not on a transaction");
                }
                Some(Trigger::Cancel) if has_cancel => self.blame(boundary, BAD_BOUNDARY, "is a second cancel event"),
                Some(Trigger::Cancel) => has_cancel = true,
                Some(Trigger::Message(name)) if !messages.insert(name.source()) => {
                    self.blame(boundary, BAD_BOUNDARY, "waits for the same message as another on its activity");
                }
                _ => {}
            }
        }
    }

    fn check_flow(&self, flow: &Flow) {
        let (source, target) = (&self[flow.source], &self[flow.target]);
        if is_event_subprocess(source) || is_event_subprocess(target) {
            self.blame_flow(flow, BAD_FLOW, "touches an event subprocess, which only its event can start");
        } else if matches!(target.kind, NodeKind::Boundary(_)) {
            self.blame_flow(flow, BAD_FLOW, "leads to a boundary event");
        }
    }

    fn is_transaction(&self, node: NodeIx) -> bool {
        matches!(self[node].scope(), Some(Scope { kind: ScopeKind::Transaction, .. }))
    }

    fn blame(&self, node: NodeIx, problem: Problem, fault: &str) {
        let element = self.element(node);
        element.report(problem, format_args!("{element} {fault}"));
    }

    fn blame_flow(&self, flow: &Flow, problem: Problem, fault: &str) {
        let report = &self.process.model.root.file.report;
        report.add(problem, flow.span, format_args!("sequenceFlow {} {fault}", Quoted(&flow.id)));
    }
}
