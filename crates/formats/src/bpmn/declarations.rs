//! What a file declares outside its processes, for them to refer to.

use agendum_expr::{Expression, Text};
use agendum_model::{Reach, Signal};
use foldhash::{HashMap, HashSet};

use super::code::text_or_expression;
use super::problems::*;
use crate::xml::{Element, Quoted};

/// How large an event definition that events share may be, in bytes. It is compiled anew for each of them.
const MAX_SHARED_DEFINITION_BYTES: usize = 4096;

/// Each map is by id.
#[derive(Default)]
pub struct Declarations<'a> {
    pub messages: HashMap<&'a str, Expression>,
    pub signals: HashMap<&'a str, Signal>,
    /// Errors and escalations.
    pub codes: HashMap<&'a str, Coded>,
    /// The names of resources.
    pub resources: HashMap<&'a str, Expression>,
    pub operations: HashSet<&'a str>,
    pub event_definitions: HashMap<&'a str, Element<'a>>,
}

/// An error or an escalation.
#[derive(Clone, Default)]
pub struct Coded {
    pub code: Option<Text>,
    pub message: Option<Expression>,
}

impl<'a> Declarations<'a> {
    pub fn read(root: Element<'a>) -> Self {
        let name = |element: Element<'a>| match element.attribute("name") {
            Some(name) => Some((element.id()?, text_or_expression(&name))),
            None => element.id().map(|id| (id, Expression::constant(id))),
        };
        let errors = root.all("error").filter_map(|error| coded(error, "errorCode"));
        let escalations = root.all("escalation").filter_map(|escalation| coded(escalation, "escalationCode"));
        let operations = root.all("interface").flat_map(|interface| interface.all("operation"));
        Self {
            messages: root.all("message").filter_map(name).collect(),
            signals: signals(root),
            codes: errors.chain(escalations).collect(),
            resources: root.all("resource").filter_map(name).collect(),
            operations: operations.filter_map(Element::id).collect(),
            event_definitions: root.children().filter_map(shared_definition).collect(),
        }
    }
}

fn signals(root: Element<'_>) -> HashMap<&str, Signal> {
    let mut names = HashSet::default();
    let mut signals = HashMap::default();
    for signal in root.all("signal") {
        let Some(id) = signal.id().or_else(|| signal.lacks("id", BAD_DECLARATION)) else { continue };
        let name = signal.required("name", BAD_DECLARATION);
        if let Some(name) = name.as_ref().filter(|name| !names.insert(Text::new(&***name))) {
            name.report(BAD_DECLARATION, format_args!("there is already a signal named {}", Quoted(name)));
        }
        let reaches = [("global", Reach::Tenant), ("processInstance", Reach::Instance)];
        let reach = signal.vendor("scope").and_then(|scope| scope.choose(&reaches)).unwrap_or_default();
        let name = name.map_or_else(|| Expression::constant(id), |name| text_or_expression(&name));
        signals.insert(id, Signal { name, reach });
    }
    signals
}

fn coded<'a>(element: Element<'a>, attribute: &str) -> Option<(&'a str, Coded)> {
    let code = element.attribute(attribute).map(Text::from);
    if code.is_none() && element.is("error") && element.find_attribute(attribute).is_some() {
        let problem = BAD_DECLARATION.advising("give it a code, or remove the attribute to catch all errors");
        element.report(problem, format_args!("{element} has an empty errorCode"));
    }
    let message = element.vendor("errorMessage").map(|message| text_or_expression(&message));
    Some((element.id()?, Coded { code, message }))
}

fn shared_definition(element: Element<'_>) -> Option<(&str, Element<'_>)> {
    let id = element.id().filter(|_| element.is_a("eventDefinition"))?;
    if element.markup().len() > MAX_SHARED_DEFINITION_BYTES {
        let problem = TOO_LARGE.advising("move it into the events that use it");
        element.report(problem, format_args!("{element} is larger than {MAX_SHARED_DEFINITION_BYTES} bytes"));
        return None;
    }
    Some((id, element))
}
