//! Sequence flows.

use agendum_expr::Text;
use agendum_model::{Action, Flow, NodeIx};

use super::problems::*;
use super::site::Site;

/// The events of a flow's listeners, in running order.
const EVENTS: [&str; 3] = ["start", TAKE, "end"];
const TAKE: &str = "take";

impl Site<'_> {
    /// A flow whose end cannot be found has [`NodeIx::PROCESS`] there, and refuses the file.
    pub fn flow(&self) -> Flow {
        let element = self.element;
        let (source, target) = (self.end("sourceRef"), self.end("targetRef"));
        if let Some((source, target)) = source.zip(target)
            && self.process.outline.parent(source) != self.process.outline.parent(target)
        {
            element.report(CROSSING_FLOW, format_args!("{element} crosses the border of a subprocess"));
        }
        Flow {
            id: self.id.clone(),
            name: element.attribute("name").map(Text::from),
            span: element.span(),
            source: source.unwrap_or(NodeIx::PROCESS),
            target: target.unwrap_or(NodeIx::PROCESS),
            condition: element.child("conditionExpression").and_then(|condition| self.condition(condition)),
            skip: self.vendor_expression(element, "skipExpression"),
            hooks: self.flow_hooks(),
        }
    }

    fn end(&self, attribute: &str) -> Option<NodeIx> {
        let reference = self.element.required(attribute, DANGLING_FLOW)?;
        let node = self.process.outline.find(&reference);
        if node.is_none() {
            reference.report(
                DANGLING_FLOW,
                format_args!("the {attribute} of {} is {reference}, which is no node of this process", self.element),
            );
        }
        node.map(|node| node.index)
    }

    fn flow_hooks(&self) -> Vec<(Text, Action)> {
        let mut hooks = Vec::new();
        let source = self.element.attribute("sourceRef").and_then(|source| self.process.outline.find(&source));
        let runs =
            self.habits().race_flow_listeners || !source.is_some_and(|node| node.element.is("eventBasedGateway"));
        for listener in self.element.extensions("executionListener") {
            if !self.heeds(runs, listener, "listeners on the flows of an event-based gateway") {
                continue;
            }
            let event = listener.attribute("event").filter(|_| self.habits().flow_listeners_by_event);
            let event = event.as_deref().unwrap_or(TAKE);
            let rank = EVENTS.iter().position(|known| *known == event);
            let rank = rank.or_else(|| listener.ignore("a flow has only the events start, take and end"));
            hooks.extend(rank.zip(self.listener(listener)));
        }
        hooks.sort_by_key(|(rank, _)| *rank);
        hooks.into_iter().map(|(rank, action)| (Text::from_static(EVENTS[rank]), action)).collect()
    }
}
