//! Processes and subprocesses as scopes: their kind, and where tokens begin in them.

use agendum_model::{AdHoc, Node, NodeIx, NodeKind, Scope, ScopeKind, Trigger};

use super::problems::*;
use super::site::Site;
use super::wiring::Graph;

impl Site<'_> {
    /// The scope without its starts, which [`Graph::find_starts`] adds.
    pub fn scope(&self) -> Scope {
        let element = self.element;
        let kind = match element.name() {
            _ if element.is_event_subprocess() => ScopeKind::Event,
            "transaction" => ScopeKind::Transaction,
            "adHocSubProcess" => ScopeKind::AdHoc(AdHoc {
                entries: Vec::new(),
                sequential: element.attribute("ordering").is_some_and(|ordering| &*ordering == "Sequential"),
                completion: element.child("completionCondition").and_then(|condition| self.condition(condition)),
                cancels_remaining: element.flag("cancelRemainingInstances").unwrap_or(true),
            }),
            _ => ScopeKind::Plain,
        };
        Scope { kind, data: self.data_objects(), ..Scope::default() }
    }
}

impl Graph<'_> {
    pub fn find_starts(&mut self) {
        let mut members = vec![Vec::new(); self.nodes.len()];
        for entry in &self.outline.nodes {
            if let Some(parent) = self[entry.index].parent {
                members[parent.0 as usize].push(entry.index);
            }
        }
        // Backwards, so that an event subprocess knows its starts before the scope around it asks.
        for entry in self.outline.nodes.iter().rev() {
            self.fill_scope(entry.index, &members[entry.index.0 as usize]);
        }
    }

    fn fill_scope(&mut self, index: NodeIx, members: &[NodeIx]) {
        let pick =
            |test: &dyn Fn(NodeIx) -> bool| members.iter().copied().filter(|&node| test(node)).collect::<Vec<_>>();
        // By element, since a start event that could not be compiled is still no reason to miss one.
        let starts = pick(&|node| self[node].element == "startEvent");
        let entries = pick(&|node| self.is_entry(node));
        let plain_start = starts.iter().find(|&&start| self[start].trigger().is_none());
        let initial = plain_start.or(starts.first()).or(entries.first()).copied();
        let event_starts = self.event_starts(index, members);
        if starts.is_empty() {
            self.warn_of_no_start(index, initial);
        }
        let NodeKind::Scope(scope) = &mut self[index].kind else { return };
        match &mut scope.kind {
            ScopeKind::AdHoc(ad_hoc) => ad_hoc.entries = entries,
            _ => scope.initial = initial,
        }
        (scope.starts, scope.event_starts) = (starts, event_starts);
    }

    /// Whether nothing leads to a node, so that it can only be begun with.
    fn is_entry(&self, index: NodeIx) -> bool {
        let node = &self[index];
        node.incoming.is_empty()
            && !matches!(node.kind, NodeKind::Boundary(_) | NodeKind::Catch(Trigger::Link))
            && !is_event_subprocess(node)
            && self.element(index).flag("isForCompensation") != Some(true)
    }

    /// The starts to arm in a scope. A compensation event subprocess becomes the scope's compensation instead.
    fn event_starts(&mut self, scope: NodeIx, members: &[NodeIx]) -> Vec<NodeIx> {
        let mut armed = Vec::new();
        for &member in members {
            let inner = self[member].scope().filter(|_| is_event_subprocess(&self[member]));
            for start in inner.map(|inner| inner.starts.clone()).unwrap_or_default() {
                match self[start].trigger() {
                    Some(Trigger::Compensation) if scope == NodeIx::PROCESS => {
                        self.element(member).report_ignored("nothing can compensate a whole process");
                    }
                    Some(Trigger::Compensation) => self.set_compensation(scope, member, start),
                    Some(_) => armed.push(start),
                    None => {}
                }
            }
        }
        armed
    }

    fn warn_of_no_start(&self, scope: NodeIx, initial: Option<NodeIx>) {
        let element = self.element(scope);
        let outcome = match (self[scope].scope().map(|scope| &scope.kind), initial) {
            (None | Some(ScopeKind::AdHoc(_)), _) => return,
            (Some(ScopeKind::Event), _) | (_, None) => "nothing inside it runs".into(),
            (_, Some(initial)) => format!("it begins at {}", self.element(initial)),
        };
        element.report(NO_START, format_args!("{element} has no start event, so {outcome}"));
    }
}

pub fn is_event_subprocess(node: &Node) -> bool {
    matches!(node.scope(), Some(Scope { kind: ScopeKind::Event, .. }))
}
