//! From transitions to flows.

use agendum_expr::Text;
use agendum_model::chart::{Passage, Reactions, events};
use agendum_model::{Code, Flow, FlowIx, NodeIx};
use foldhash::{HashMap, HashSet};

use super::problems::*;
use super::{Reader, verbatim};
use crate::Strictness;
use crate::xml::{Element, Quoted};

impl<'a> Reader<'a> {
    pub(super) fn transitions(&mut self, source: NodeIx) {
        let element = self.outline[source].element;
        let (mut names, mut labels) = (HashSet::default(), HashMap::<_, u32>::default());
        for transition in element.parts("transition") {
            let name = verbatim(transition, "name");
            if !names.insert(name) && element.name() == "fork" {
                transition.report(SAME_BRANCH, "the fork takes only the first of the transitions with this name");
            }
            let label = name.filter(|name| !name.is_empty()).or(verbatim(transition, "to")).unwrap_or_default();
            let id = match *labels.entry(label).and_modify(|count| *count += 1).or_insert(1) {
                1 => format!("{}>{label}", self.outline[source].id),
                nth => format!("{}>{label}>{nth}", self.outline[source].id),
            };
            self.transition(transition, source, id.into());
        }
        let outgoing = &self.nodes[source.0 as usize].outgoing;
        let unguarded = outgoing.iter().find(|flow| self.flows[flow.0 as usize].condition.is_none());
        self.nodes[source.0 as usize].default_flow = unguarded.or(outgoing.first()).copied();
    }

    fn transition(&mut self, element: Element<'a>, source: NodeIx, id: Text) {
        let found = self.target(element, source);
        let (index, target) = (FlowIx(self.flows.len() as u32), found.unwrap_or(source));
        let routines = self.routines_in(element).into_iter();
        let listeners = routines.map(|routine| (events::TRANSITION.into(), routine)).collect();
        let reactions = Reactions { listeners, rescues: self.rescues(element) };
        let missing_target = found.is_none().then(|| verbatim(element, "to").unwrap_or_default().into());
        self.chart.flows.push(Passage {
            reactions,
            container: self.outline.around_both(source, target),
            missing_target,
        });
        let (name, condition) = (verbatim(element, "name").map(Text::from), self.condition(element, source));
        self.flows.push(Flow { id, name, span: element.span(), source, target, condition, ..Flow::default() });
        self.nodes[source.0 as usize].outgoing.push(index);
        self.nodes[target.0 as usize].incoming.extend(found.map(|_| index));
    }

    fn target(&self, transition: Element<'a>, source: NodeIx) -> Option<NodeIx> {
        if self.outline[source].element.name() == "end-state" {
            transition.report(BAD_ENDPOINT, "the transition leaves an end-state");
        }
        let Some(path) = verbatim(transition, "to") else {
            transition.report(DANGLING, "the transition does not say where it leads, and fails when it is taken");
            return None;
        };
        let target = self.outline.find(self.outline[source].parent?, path);
        match target.map(|target| self.outline[target].element.name()) {
            None => transition.report(DANGLING, format_args!("there is no node {} to lead to", Quoted(path))),
            // A name that is empty is no way to mean the start-state.
            Some("start-state") if path.is_empty() => {
                transition.report(DANGLING, "the transition's target is empty");
                return None;
            }
            Some("start-state") => transition.report(BAD_ENDPOINT, "the transition leads to the start-state"),
            Some(_) => {}
        }
        target
    }

    fn condition(&self, transition: Element<'a>, source: NodeIx) -> Option<Code> {
        let written = super::code::condition_of(transition)?;
        if self.outline[source].element.name() != "decision" {
            let problem = if self.options.strictness == Strictness::Strict { FORBIDDEN_GUARD } else { GUARD };
            written.report(problem, "the transition has a condition, but does not leave a decision");
        }
        Some(Code::Expression(self.expression(&written)))
    }
}
