//! Handlers and listeners.

use agendum_expr::{Expression, Markup, Text};
use agendum_model::{
    Action, Code, EventListener, Field, Handler, HandlerKind, Hooks, Placement, Reaction, ResultVariable, Source,
    Timing,
};

use super::problems::*;
use super::site::Site;
use crate::NeedKind;
use crate::xml::{Element, Written};

impl<'a> Site<'a> {
    /// The handler that a class or else a delegate expression names, without fields.
    pub fn named_handler(&self, class: Option<Written>, delegate: Option<Written>) -> Option<Handler> {
        let (written, kind, need) = match class {
            Some(class) => (class, HandlerKind::Class, NeedKind::Class),
            None => {
                let delegate = delegate?;
                (delegate.clone(), HandlerKind::Delegate(self.expression(delegate)), NeedKind::Delegate)
            }
        };
        let name = Text::new(&*written);
        self.need(name.clone(), need, written.span());
        Some(Handler { name, kind, ..Handler::default() })
    }

    /// `task_type` is that of a typed task, some of whose fields have a syntax of their own.
    pub fn fields(&self, fields: impl Iterator<Item = Element<'a>>, task_type: Option<&str>) -> Vec<Field> {
        let source = |expression| Source::Code(Code::Expression(expression));
        let read = |field: Element<'a>| {
            let name = field.attribute("name").or_else(|| field.ignore("it has no name"))?;
            let (is_headers, markup) = match (task_type, &*name) {
                (Some("http"), "requestHeaders") | (Some("mail"), "headers") => (true, None),
                (Some("http"), "requestUrl") => (false, Some(Markup::Url)),
                (Some("mail"), "html") => (false, Some(Markup::Html)),
                _ => (false, None),
            };
            let value = match field_text(field) {
                // Each line is evaluated apart, so that a line break in a variable cannot pass for a new header.
                Some(FieldText::Computed(text)) if is_headers && !text.is_lone_expression() => {
                    let lines = text.split_outside_expressions('\n').into_iter();
                    Source::List(lines.map(|line| source(self.expression(line))).collect())
                }
                Some(FieldText::Computed(text)) => {
                    source(markup.into_iter().fold(self.expression(text), Expression::written_in))
                }
                Some(FieldText::Fixed(text)) => source(Expression::constant(&*text)),
                None => source(Expression::constant("")),
            };
            Some(Field { name: name.into(), value })
        };
        fields.filter_map(read).collect()
    }

    /// What an execution or task listener does.
    pub fn listener(&self, listener: Element<'a>) -> Option<Action> {
        if let Some(handler) = self.listener_handler(listener) {
            return Some(Action::Handler(Box::new(handler)));
        }
        if let Some(expression) = listener.attribute("expression") {
            return Some(Code::Expression(self.expression(expression)).into());
        }
        let problem = MISSING_IMPLEMENTATION.advising("set class, delegateExpression or expression, or add a script");
        let script = listener.part("script").or_else(|| listener.lacks("implementation", problem))?;
        // Flowable adds type="script", which the script itself already says.
        listener.attribute("type");
        let result = script.attribute("resultVariable");
        let result = result.map(|name| ResultVariable { name: name.into(), placement: Placement::Nearest });
        Some(Action::Code { code: self.script_element(script), result, stores_assignments: false })
    }

    fn listener_handler(&self, listener: Element<'a>) -> Option<Handler> {
        let handler = self.named_handler(listener.attribute("class"), listener.attribute("delegateExpression"))?;
        let timings = [
            ("before-commit", Timing::BeforeCommit),
            ("committed", Timing::Committed),
            ("rolled-back", Timing::RolledBack),
        ];
        let timing = listener.attribute("onTransaction").and_then(|timing| timing.choose(&timings));
        Some(Handler {
            fields: self.fields(listener.parts("field"), None),
            timing: timing.unwrap_or_default(),
            ..handler
        })
    }

    /// The execution listeners of a node.
    pub fn hooks(&self) -> Hooks {
        let mut hooks = Hooks::default();
        for listener in self.element.extensions("executionListener") {
            let Some(action) = self.listener(listener) else { continue };
            match listener.attribute("event").as_deref() {
                Some("start") => hooks.start.extend(self.runs_start_listener(listener).then_some(action)),
                Some("end") => hooks.end.extend(self.runs_end_listener(listener).then_some(action)),
                _ => listener.report_ignored("a node has only the events start and end"),
            }
        }
        hooks
    }

    fn runs_start_listener(&self, listener: Element) -> bool {
        let (element, habits) = (self.element, self.habits());
        if element.is("boundaryEvent") || self.starts_event_subprocess() {
            return self.heeds(habits.catcher_start_listeners, listener, "start listeners on this kind of event");
        }
        !element.is_event_subprocess()
            || self.heeds(habits.event_subprocess_start_listeners, listener, "start listeners on event subprocesses")
    }

    fn runs_end_listener(&self, listener: Element) -> bool {
        if self.element.is_event_subprocess() {
            let runs = self.habits().event_subprocess_end_listeners;
            return self.heeds(runs, listener, "end listeners on event subprocesses");
        }
        let is_abrupt = self.element.is("exclusiveGateway") || self.element.child("terminateEventDefinition").is_some();
        let what = "end listeners on exclusive gateways and terminate events";
        !is_abrupt || self.heeds(self.habits().abrupt_end_listeners, listener, what)
    }

    /// A process's listener for engine events.
    pub fn event_listener(&self, listener: Element<'a>) -> Option<EventListener> {
        let reaction = match listener.attribute("throwEvent") {
            Some(kind) => thrown_event(listener, &kind)?,
            None => {
                let problem = MISSING_IMPLEMENTATION.advising("set class, delegateExpression or throwEvent");
                Reaction::Handler(
                    self.listener_handler(listener).or_else(|| listener.lacks("implementation", problem))?,
                )
            }
        };
        let events = listener.attribute("events").map(|events| events.items().map(Text::new).collect());
        let entity = listener.attribute("entityType").map(Text::from);
        Some(EventListener { events: events.unwrap_or_default(), entity, reaction })
    }
}

fn thrown_event(listener: Element, kind: &Written) -> Option<Reaction> {
    let (attribute, reaction) = kind.choose(&[
        ("signal", ("signalName", Reaction::Signal as fn(Text) -> Reaction)),
        ("globalSignal", ("signalName", Reaction::GlobalSignal)),
        ("message", ("messageName", Reaction::Message)),
        ("error", ("errorCode", Reaction::Error)),
    ])?;
    Some(reaction(listener.required(attribute, MISSING_SETTING)?.into()))
}

/// The value of a `<field>`, as the file gives it.
pub enum FieldText<'a> {
    Fixed(Written<'a>),
    Computed(Written<'a>),
}

pub fn field_text(field: Element<'_>) -> Option<FieldText<'_>> {
    let either = |attribute, part| field.attribute(attribute).or(field.part(part).and_then(Element::text));
    let (fixed, computed) = (either("stringValue", "string"), either("expression", "expression"));
    computed.map(FieldText::Computed).or(fixed.map(FieldText::Fixed))
}
