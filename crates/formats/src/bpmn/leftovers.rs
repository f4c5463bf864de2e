//! What a process says that the compiler did not act on: it is kept for the host, and the user is told.

use agendum_expr::Text;
use agendum_model::Extension;

use super::problems::*;
use super::vocabulary::{BPMN, vendor_rank};
use crate::xml::{Attribute, Element};

const SCHEMA_INSTANCE: &str = "http://www.w3.org/2001/XMLSchema-instance";

/// Vendor extensions that ask for nothing: notes for tools, and tuning that this engine has no need of.
const HARMLESS: &[&str] = &[
    "id",
    "asyncLeaveExclusive",
    "noWaitStatesAsyncLeave",
    "isEagerExecutionFetching",
    "formFieldValidation",
    "isStartableInTasklist",
    "properties",
    "modelerTemplate",
    "modelerTemplateVersion",
];

/// BPMN elements that would change what happens, but do not.
const INERT: &[&str] = &[
    "activationCondition",
    "assignment",
    "transformation",
    "complexBehaviorDefinition",
    "loopDataOutputRef",
    "resourceParameterBinding",
];

/// BPMN attributes of which only these values are honoured.
const FIXED: &[(&str, &[&str])] = &[
    ("startQuantity", &["1"]),
    ("completionQuantity", &["1"]),
    ("instantiate", &["false", "0"]),
    ("eventGatewayType", &["Exclusive"]),
    ("behavior", &["All"]),
    ("waitForCompletion", &["true", "1"]),
];

/// The extension attributes and elements of `element` itself that were not understood.
pub fn extensions(element: Element) -> Vec<Extension> {
    let is_left =
        |attribute: &Attribute| !matches!(attribute.namespace(), "" | SCHEMA_INSTANCE) && !attribute.is_understood();
    let attributes = element.attributes().filter(is_left).map(|attribute| Extension {
        namespace: attribute.namespace().into(),
        name: attribute.name().into(),
        text: attribute.value().into(),
        ..Extension::default()
    });
    attributes.chain(element.extension_elements().filter(|child| !child.is_understood()).map(keep)).collect()
}

fn keep(element: Element) -> Extension {
    Extension {
        namespace: element.namespace().into(),
        name: element.name().into(),
        text: element.text().map(Text::from).unwrap_or_default(),
        attributes: element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())).collect(),
        children: element.children().map(keep).collect(),
    }
}

/// Warns of all inside `element` that has no effect. Other tools' namespaces are their own business.
pub fn warn(element: Element) {
    let is_vendors = vendor_rank(element.namespace()).is_some();
    if !is_vendors && element.namespace() != BPMN {
        return;
    }
    if is_vendors && !element.is_understood() || !is_vendors && INERT.contains(&element.name()) {
        if !HARMLESS.contains(&element.name()) {
            element.report(IGNORED, format_args!("{element} has no effect here"));
        }
        return;
    }
    for attribute in element.attributes().filter(|attribute| is_inert(*attribute, is_vendors)) {
        attribute.report(IGNORED, format_args!("{:.100} has no effect on {element}", attribute.name()));
    }
    element.children().for_each(warn);
}

fn is_inert(attribute: Attribute, on_extension: bool) -> bool {
    let (name, value) = (attribute.name(), attribute.value().trim());
    if attribute.namespace().is_empty() && !on_extension {
        return FIXED.iter().any(|(fixed, values)| *fixed == name && !values.contains(&value));
    }
    let is_vendors = attribute.namespace().is_empty() || vendor_rank(attribute.namespace()).is_some();
    is_vendors && !attribute.is_understood() && !matches!(value, "" | "false") && !HARMLESS.contains(&name)
}
