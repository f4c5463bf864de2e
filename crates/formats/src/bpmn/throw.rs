//! End events and intermediate throw events.

use agendum_expr::{Expression, Text};
use agendum_model::{NodeIx, NodeKind, SignalThrow, Termination, Throw};
use foldhash::HashMap;

use super::Model;
use super::outline::Outline;
use super::problems::*;
use super::site::Site;
use super::trigger::{event_definitions, kind_of};
use crate::xml::{Element, Quoted};

/// The link catch events of a process, by scope and name.
pub type Links = HashMap<(Option<NodeIx>, Text), NodeIx>;

pub(super) fn links<'a>(outline: &Outline<'a>, model: &Model<'a>) -> Links {
    let mut links = Links::default();
    for catch in outline.nodes.iter().filter(|node| node.element.is("intermediateCatchEvent")) {
        let definition = event_definitions(catch.element, model).next();
        let Some(link) = definition.filter(|definition| kind_of(*definition) == "link") else { continue };
        let name = link_name(link, catch.element);
        if links.insert((outline.parent(catch.index), name.clone()), catch.index).is_some() {
            link.report(BAD_LINK, format_args!("another event already catches the link {}", Quoted(&name)));
        }
    }
    links
}

/// Some modellers leave the definition's name empty and name the event instead.
fn link_name(definition: Element, event: Element) -> Text {
    definition.attribute("name").map(Text::from).or_else(|| event.attribute("name").map(Text::from)).unwrap_or_default()
}

impl<'a> Site<'a> {
    pub fn throw_event(&self, scope: Option<NodeIx>) -> Option<NodeKind> {
        let Some(definition) = self.event_definition() else { return Some(NodeKind::Throw(Throw::Nothing)) };
        let is_end = self.element.is("endEvent");
        let throws = |what| self.heeds(!is_end || self.habits().throwing_ends, definition, what);
        let throw = match kind_of(definition) {
            "message" => match self.implementation(definition) {
                Some(task) => return Some(task),
                None => definition.ignore("it has no implementation, so no message is sent").unwrap_or(Throw::Inert),
            },
            "signal" if throws("the signal of an end event") => Throw::Signal(Box::new(self.signal_throw(definition)?)),
            "compensate" if throws("the compensation of an end event") => self.compensation_throw(definition)?,
            "signal" | "compensate" => Throw::Inert,
            "escalation" => {
                Throw::Escalation { code: definition.attribute("escalationRef").and_then(|to| self.coded(to).code) }
            }
            "link" if !is_end => Throw::Link(self.link_target(definition, scope)?),
            "error" if is_end => {
                let (code, message) = self.thrown_error(definition);
                Throw::Error { code, message }
            }
            "terminate" if is_end => Throw::Terminate(termination(definition)),
            "cancel" if is_end => Throw::Cancel,
            _ => return self.refuse_definition(definition),
        };
        Some(NodeKind::Throw(throw))
    }

    /// The code and the message. An error that is declared without a code goes by its id.
    pub fn thrown_error(&self, definition: Element<'a>) -> (Text, Option<Expression>) {
        let message = self.vendor_expression(definition, "errorMessage");
        let Some(reference) = definition.vendor("errorCode").or_else(|| definition.attribute("errorRef")) else {
            definition.report(CODELESS_ERROR, "this error has no code, so only a catch-all event can catch it");
            return (Text::default(), message);
        };
        let error = self.coded(reference.clone());
        (error.code.unwrap_or_else(|| reference.into()), message.or(error.message))
    }

    fn signal_throw(&self, definition: Element<'a>) -> Option<SignalThrow> {
        Some(SignalThrow {
            asynchronous: definition.vendor_flag("async"),
            payload: [self.mappings(definition, "in"), self.mappings(self.element, "out")].concat(),
            business_key: self.mapped_business_key(definition),
            signal: self.signal(definition)?,
        })
    }

    fn compensation_throw(&self, definition: Element) -> Option<Throw> {
        let Some(reference) = definition.attribute("activityRef") else { return Some(Throw::Compensation(None)) };
        let activity = reference.resolve_to("activity of this process", |id| self.process.outline.find_activity(id))?;
        Some(Throw::Compensation(Some(activity.index)))
    }

    fn link_target(&self, definition: Element, scope: Option<NodeIx>) -> Option<NodeIx> {
        let name = link_name(definition, self.element);
        let target = self.process.links.get(&(scope, name.clone())).copied();
        if target.is_none() {
            definition.report(BAD_LINK, format_args!("no event in this scope catches the link {}", Quoted(&name)));
        }
        target
    }
}

fn termination(definition: Element) -> Termination {
    match (definition.vendor_flag("terminateAll"), definition.vendor_flag("terminateMultiInstance")) {
        (true, _) => Termination::Family,
        (false, true) => Termination::AllRounds,
        (false, false) => Termination::Scope,
    }
}
