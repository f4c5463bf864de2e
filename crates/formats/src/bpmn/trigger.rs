//! What catching events wait for.

use agendum_expr::{Expression, Text};
use agendum_model::{Boundary, Catcher, Condition, NodeKind, Signal, StartEvent, Trigger, VariableChange};

use super::Model;
use super::declarations::Coded;
use super::problems::*;
use super::site::Site;
use crate::xml::{Element, Written};

/// The event definitions of an event, be they inside it or shared.
pub(super) fn event_definitions<'a>(event: Element<'a>, model: &Model<'a>) -> impl Iterator<Item = Element<'a>> {
    event.children().filter_map(|child| match child.is("eventDefinitionRef") {
        true => child
            .text()?
            .resolve_to("declared event definition", |id| model.declarations.event_definitions.get(id).copied()),
        false => child.is_a("eventDefinition").then_some(child),
    })
}

impl<'a> Site<'a> {
    /// The one event definition that counts.
    pub fn event_definition(&self) -> Option<Element<'a>> {
        let mut definitions = event_definitions(self.element, self.process.model);
        let first = definitions.next().or_else(|| self.element.extension("variableListenerEventDefinition"));
        definitions.for_each(|other| other.report_ignored("only an event's first definition counts"));
        first
    }

    pub fn start_event(&self) -> Option<NodeKind> {
        self.refuse_event_registry()?;
        let trigger = match self.event_definition() {
            Some(definition) => Some(self.trigger(definition, &["cancel", "link"])?),
            None => None,
        };
        let runs_beside = !self.interrupts(trigger.as_ref(), "isInterrupting")
            && self.starts_event_subprocess()
            && self.heeds(self.habits().concurrent_event_subprocesses, self.element, "isInterrupting=\"false\"");
        Some(NodeKind::Start(Box::new(StartEvent {
            interrupting: !runs_beside,
            trigger,
            initiator: self.element.vendor_text("initiator"),
            form: self.form(),
        })))
    }

    pub fn catch_event(&self) -> Option<NodeKind> {
        self.required_trigger(&["error", "escalation", "cancel", "compensate"]).map(NodeKind::Catch)
    }

    pub fn boundary_event(&self) -> Option<NodeKind> {
        let trigger = self.required_trigger(&["link"]);
        let reference = self.element.required("attachedToRef", MISSING_REFERENCE)?;
        let activity =
            reference.resolve_to("activity of this process", |id| self.process.outline.find_activity(id))?.index;
        let interrupting = self.interrupts(trigger.as_ref(), "cancelActivity");
        Some(NodeKind::Boundary(Boundary { activity, trigger: trigger?, interrupting }))
    }

    pub fn receive_task(&self) -> Option<NodeKind> {
        self.refuse_event_registry()?;
        let task = self.element;
        let has_message = task.attribute("messageRef").is_some()
            && self.heeds(
                self.habits().receives_messages,
                task,
                "the message of a receive task: it waits for a trigger",
            );
        Some(NodeKind::Receive(has_message.then(|| self.message(task).map(Trigger::Message)).flatten()))
    }

    fn refuse_event_registry(&self) -> Option<()> {
        let Some(event_type) = self.element.extensions("eventType").find_map(Element::text) else { return Some(()) };
        let message =
            format_args!("{} waits for {event_type} of the event registry, which is not supported", self.element);
        self.element.report(EVENT_REGISTRY, message);
        None
    }

    fn interrupts(&self, trigger: Option<&Trigger>, attribute: &str) -> bool {
        matches!(trigger, Some(Trigger::Error(_) | Trigger::Cancel)) || self.element.flag(attribute).unwrap_or(true)
    }

    fn required_trigger(&self, barred: &[&str]) -> Option<Trigger> {
        self.refuse_event_registry()?;
        self.trigger(
            self.event_definition().or_else(|| self.element.lacks("event definition", MISSING_TRIGGER))?,
            barred,
        )
    }

    /// `barred` are the kinds of definition that this sort of event cannot have.
    fn trigger(&self, definition: Element<'a>, barred: &[&str]) -> Option<Trigger> {
        Some(match kind_of(definition) {
            kind if barred.contains(&kind) => return self.refuse_definition(definition),
            "timer" => Trigger::Timer(Box::new(self.timer(definition)?)),
            "message" => Trigger::Message(self.message(definition)?),
            "signal" => Trigger::Signal(self.signal(definition)?),
            "error" => Trigger::Error(self.catcher(definition, "errorRef")),
            "escalation" => Trigger::Escalation(self.catcher(definition, "escalationRef")),
            "conditional" => Trigger::Condition(Box::new(self.conditional(definition)?)),
            "variableListener" => Trigger::Condition(Box::new(variable_listener(definition)?)),
            "cancel" => Trigger::Cancel,
            "compensate" => Trigger::Compensation,
            "link" => Trigger::Link,
            _ => return self.refuse_definition(definition),
        })
    }

    pub fn refuse_definition<T>(&self, definition: Element) -> Option<T> {
        definition.report(UNSUPPORTED_EVENT, format_args!("{} cannot have <{}>", self.element, definition.name()));
        None
    }

    fn message(&self, holder: Element<'a>) -> Option<Expression> {
        if let Some(name) = self.vendor_expression(holder, "messageExpression") {
            return Some(name);
        }
        let reference = holder.required("messageRef", MISSING_REFERENCE)?;
        reference.resolve_to("declared message", |id| self.declarations().messages.get(id).cloned())
    }

    pub fn signal(&self, definition: Element<'a>) -> Option<Signal> {
        let find = |id: &str| self.declarations().signals.get(id).cloned();
        let Some(name) = self.vendor_expression(definition, "signalExpression") else {
            return definition.required("signalRef", MISSING_REFERENCE)?.resolve_to("declared signal", find);
        };
        let declared = definition.attribute("signalRef").and_then(|reference| reference.resolve(find));
        Some(Signal { name, reach: declared.map(|signal| signal.reach).unwrap_or_default() })
    }

    /// The error or escalation that `reference` names. An undeclared one is its own code.
    pub fn coded(&self, reference: Written) -> Coded {
        let declared = reference.resolve(|id| self.declarations().codes.get(id).cloned());
        declared.unwrap_or_else(|| Coded { code: Some(reference.into()), message: None })
    }

    fn catcher(&self, definition: Element<'a>, attribute: &str) -> Catcher {
        let variables = ["errorCodeVariable", "errorVariableName", "escalationCodeVariable"];
        Catcher {
            code: definition.attribute(attribute).and_then(|reference| self.coded(reference).code),
            code_variable: variables.into_iter().find_map(|name| definition.vendor_text(name)),
            message_variable: definition.vendor_text("errorMessageVariable"),
        }
    }

    fn conditional(&self, definition: Element<'a>) -> Option<Condition> {
        let test = definition.child("condition").and_then(|condition| self.condition(condition));
        let kinds = [
            ("create", VariableChange::Create),
            ("update", VariableChange::Update),
            ("delete", VariableChange::Delete),
        ];
        let changes = definition
            .vendor("variableEvents")
            .map(|events| events.items().filter_map(|event| events.piece(event)?.choose(&kinds)).collect());
        Some(Condition {
            test: test.or_else(|| definition.lacks("condition", MISSING_SETTING)),
            variable: definition.vendor_text("variableName"),
            changes: changes.unwrap_or_default(),
        })
    }
}

/// `timer` for a `timerEventDefinition`, and so on.
pub fn kind_of(definition: Element<'_>) -> &str {
    definition.name().trim_end_matches("EventDefinition")
}

fn variable_listener(definition: Element) -> Option<Condition> {
    use VariableChange::*;
    let variable = Text::from(definition.required("variableName", MISSING_REFERENCE)?);
    let kinds: [(_, &[_]); 4] =
        [("all", &[]), ("create", &[Create]), ("update", &[Update]), ("createupdate", &[Create, Update])];
    let changes = definition.attribute("variableChangeType").and_then(|kind| kind.choose(&kinds));
    Some(Condition { test: None, variable: Some(variable), changes: changes.unwrap_or_default().to_vec() })
}
