//! What leaves a node other than by its flows: errors, escalations, cancellations and boundary events.

use std::collections::BTreeSet;

use agendum_model::{Definition, Node, NodeIx, NodeKind, ScopeKind, Termination, Throw, Trigger};

use super::{End, Exits, Graph, Way};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Escape {
    /// To a boundary event, or the start of an event subprocess.
    To(NodeIx),
    /// Out of the process.
    Out,
}

#[derive(Clone, Copy)]
pub enum Thrown<'t> {
    Error(&'t str),
    Escalation(Option<&'t str>),
    Cancel,
}

impl Thrown<'_> {
    /// A catcher that names the code comes before one that takes all.
    fn rank(self, trigger: &Trigger) -> Option<bool> {
        let (thrown, caught) = match (self, trigger) {
            (Self::Error(code), Trigger::Error(catcher)) => (Some(code), catcher.code.as_deref()),
            (Self::Escalation(code), Trigger::Escalation(catcher)) => (code, catcher.code.as_deref()),
            (Self::Cancel, Trigger::Cancel) => (None, None),
            _ => return None,
        };
        (caught.is_none() || caught == thrown).then_some(caught.is_none())
    }
}

/// The event of this process that catches what is thrown at a node.
pub fn catcher(definition: &Definition, thrower: NodeIx, thrown: Thrown<'_>) -> Option<NodeIx> {
    definition.outward(thrower).find_map(|node| catcher_around(definition, node, thrown))
}

/// On the node's boundary, or else among the event subprocesses beside it.
fn catcher_around(definition: &Definition, node: NodeIx, thrown: Thrown<'_>) -> Option<NodeIx> {
    let rank = |&event: &NodeIx| Some((thrown.rank(definition[event].trigger()?)?, event));
    let on_boundary = definition[node].boundaries.iter().filter_map(rank).min_by_key(|(rank, _)| *rank);
    let beside = || {
        let starts = definition[definition[node].parent?].scope()?.event_starts.iter();
        starts.filter(|&&start| definition[start].parent != Some(node)).filter_map(rank).min_by_key(|(rank, _)| *rank)
    };
    on_boundary.or_else(beside).map(|(_, event)| event)
}

impl Graph<'_> {
    /// What a node throws, and whether it can also complete.
    pub(super) fn endings(&self, index: NodeIx) -> (BTreeSet<Escape>, bool) {
        let definition = self.definition;
        let caught = |thrown| catcher(definition, index, thrown).map(Escape::To);
        let escape = match &definition[index].kind {
            NodeKind::Scope(_) => return self.endings_of_scope(index),
            NodeKind::Throw(Throw::Error { code, .. }) => {
                caught(Thrown::Error(code)).or((!definition.rules.uncaught_error_ends_token).then_some(Escape::Out))
            }
            NodeKind::Throw(Throw::Escalation { code }) => caught(Thrown::Escalation(code.as_deref())),
            NodeKind::Throw(Throw::Cancel) => caught(Thrown::Cancel).or(Some(Escape::Out)),
            NodeKind::Throw(Throw::Terminate(Termination::Family)) => Some(Escape::Out),
            _ => None,
        };
        (escape.into_iter().collect(), !escape.is_some_and(|escape| escape.interrupts(definition)))
    }

    fn endings_of_scope(&self, scope: NodeIx) -> (BTreeSet<Escape>, bool) {
        let (node, inside) = (&self.definition[scope], self.inside(scope));
        let own_starts = node.scope().map_or(&[][..], |scope| &scope.event_starts);
        let leaves = |escape: &Escape| !matches!(escape, Escape::To(event) if own_starts.contains(event));
        let escapes: BTreeSet<_> =
            inside.iter().flat_map(|it| &self.exits(it).escapes).copied().filter(leaves).collect();
        let completes = |way: &Way| way.to.is_empty() && way.optional.is_empty() && way.end != Some(End::Abort);
        // One that has no ending at all is reported for that, and not for all that follows it.
        let can_complete = inside.iter().any(|it| self.exits(it).ways.iter().any(completes))
            || escapes.is_empty() && node.boundaries.is_empty()
            || inside.len() == 0
            || node.skip.is_some()
            || node.repeat.is_some()
            || matches!(node.scope().map(|scope| &scope.kind), Some(ScopeKind::AdHoc(_)));
        (escapes, can_complete)
    }

    /// Whether an event can end a scope from outside, whatever its own tokens do.
    pub fn can_be_interrupted(&self, scope: NodeIx) -> bool {
        self.definition.outward(scope).any(|index| {
            let node = &self.definition[index];
            let starts = node.scope().into_iter().flat_map(|scope| &scope.event_starts);
            let is_stopped_beside = node.parent.is_some_and(|parent| {
                let siblings = self.inside(parent);
                siblings.iter().any(|it| it != index && self.exits(it).ways.iter().any(|way| way.end.is_some()))
            });
            is_stopped_beside
                || node.boundaries.iter().chain(starts).any(|&event| Escape::To(event).interrupts(self.definition))
        })
    }
}

impl Escape {
    fn interrupts(self, definition: &Definition) -> bool {
        let Self::To(event) = self else { return true };
        match &definition[event].kind {
            NodeKind::Boundary(boundary) => boundary.interrupting,
            NodeKind::Start(start) => start.interrupting,
            _ => true,
        }
    }
}

impl Exits {
    /// A boundary event may be declared further out than its activity, and then goes on from there.
    pub(super) fn add(&mut self, definition: &Definition, node: &Node, escape: Escape) {
        let is_beside = |event: &Node| matches!(event.kind, NodeKind::Boundary(_)) && event.parent == node.parent;
        match (escape, escape.interrupts(definition)) {
            (Escape::To(event), true) if is_beside(&definition[event]) => self.ways.push(Way::to(event)),
            (Escape::To(event), false) if is_beside(&definition[event]) => self.sides.push(event),
            (_, interrupts) => {
                self.escapes.insert(escape);
                self.ways.extend(interrupts.then(|| Way::ending(End::Abort)));
            }
        }
    }
}
