//! Nodes that run code: service, send, rule and script tasks, and events that send a message.

use agendum_expr::{Expression, Text};
use agendum_model::{
    Action, Code, Field, Handler, HandlerKind, NodeKind, Placement, ResultVariable, ServiceTask, Source, WorkerTask,
};

use super::action::field_text;
use super::code::failing;
use super::problems::*;
use super::site::Site;
use crate::NeedKind;
use crate::xml::{Element, Written};

/// The task types that a handler runs, each with the fields it must have: one out of each group.
const TYPES: &[(&str, &[&[&str]])] = &[
    ("http", &[&["requestMethod"], &["requestUrl"]]),
    ("mail", &[&["to", "cc", "bcc"], &["text", "html", "textVar", "htmlVar"]]),
    ("shell", &[&["command"]]),
    ("dmn", &[&["decisionTableReferenceKey", "decisionServiceReferenceKey"]]),
    ("camel", &[]),
    ("mule", &[]),
    ("case", &[]),
    ("send-event", &[]),
];

/// Vendor attributes that a typed task's handler receives as fields.
const SETTINGS: &str = "decisionRef decisionRefBinding decisionRefVersion decisionRefVersionTag decisionRefTenantId \
    mapDecisionResult rules ruleVariablesInput exclude caseDefinitionKey caseInstanceName caseRef caseBinding \
    caseVersion caseTenantId businessKey inheritBusinessKey sameDeployment fallbackToDefaultTenant idVariableName \
    resultVariable resultVariableName";

impl<'a> Site<'a> {
    /// A service, send or business rule task.
    pub fn service_task(&self) -> NodeKind {
        let task = self.element;
        self.implementation(task).or_else(|| self.standard_implementation()).unwrap_or_else(|| {
            task.report(MISSING_IMPLEMENTATION, format_args!("{task} names nothing to run"));
            self.service(failing("the task has no implementation").into())
        })
    }

    pub fn script_task(&self) -> NodeKind {
        let task = self.element;
        let source = task.child("script").and_then(Element::text);
        self.service(Action::Code {
            code: self.required_script(task, task.attribute("scriptFormat"), source, task.vendor("resource")),
            result: result_variable(task),
            stores_assignments: task.vendor_flag("autoStoreVariables"),
        })
    }

    /// What the vendor extensions of `holder`, a task or a message's event definition, say should run.
    pub fn implementation(&self, holder: Element<'a>) -> Option<NodeKind> {
        if let Some(name) = holder.vendor("type") {
            return Some(self.typed_task(holder, &name));
        }
        if let Some(handler) = self.named_handler(holder.vendor("class"), holder.vendor("delegateExpression")) {
            if let Some(result) = result_name(holder).filter(|_| !holder.is("businessRuleTask")) {
                result.report(UNUSED_RESULT, format_args!("a handler has no result to store in {result}"));
            }
            let fields = self.fields(holder.extensions("field"), None);
            return Some(self.service(Action::Handler(Box::new(Handler { fields, ..handler }))));
        }
        if let Some(expression) = self.vendor_expression(holder, "expression") {
            let (code, result) = (Code::Expression(expression), result_variable(holder));
            return Some(self.service(Action::Code { code, result, stores_assignments: false }));
        }
        holder.extension("connector").map(|connector| self.connector(holder, connector))
    }

    fn standard_implementation(&self) -> Option<NodeKind> {
        let task = self.element;
        if task.is("businessRuleTask") {
            let name = if task.vendor("decisionRef").is_some() { "dmn" } else { "rules" };
            return Some(self.hand_off(name, task, Vec::new()));
        }
        if let Some(operation) = task.attribute("operationRef") {
            operation.resolve_to("declared operation", |id| self.declarations().operations.get(id));
            return Some(self.hand_off("webservice", task, vec![fixed_field("operationRef", &operation)]));
        }
        let name = task.attribute("implementation").filter(|name| !name.starts_with("##") && !name.contains("://"));
        if let Some(name) = name {
            return Some(self.hand_off(&name, task, Vec::new()));
        }
        self.habits().accepts_sketches.then(|| {
            task.report(UNNAMED_SERVICE, format_args!("{task} names nothing to run, so it needs a handler"));
            self.hand_off("webservice", task, Vec::new())
        })
    }

    fn typed_task(&self, task: Element<'a>, written: &Written) -> NodeKind {
        let name = written.to_ascii_lowercase();
        if matches!(name.as_str(), "external" | "external-worker") {
            return NodeKind::Worker(Box::new(self.worker(task)));
        }
        match TYPES.iter().find(|(known, _)| *known == name) {
            Some((_, groups)) => groups.iter().for_each(|group| require_field(task, group)),
            None => written.report(UNKNOWN_TYPE, format_args!("there is no task type {written}")),
        }
        let event_type = task.extension("eventType").and_then(Element::text);
        self.hand_off(&name, task, event_type.map(|name| fixed_field("eventType", &name)).into_iter().collect())
    }

    fn connector(&self, holder: Element<'a>, connector: Element<'a>) -> NodeKind {
        let id = connector.part("connectorId").and_then(Element::text);
        let id = id.or_else(|| connector.lacks("connectorId", MISSING_SETTING));
        let inputs = self.parameters(connector.parts("inputOutput"), "inputParameter");
        let inputs = inputs.into_iter().map(|input| Field { name: input.name, value: input.value });
        self.hand_off("connector", holder, id.iter().map(|id| fixed_field("connectorId", id)).chain(inputs).collect())
    }

    /// A task for the handler of a type, with `fields` and all else that `holder` says.
    pub fn hand_off(&self, type_name: &str, holder: Element<'a>, mut fields: Vec<Field>) -> NodeKind {
        fields.extend(self.fields(holder.extensions("field"), Some(type_name)));
        fields.extend(SETTINGS.split_whitespace().filter_map(|name| {
            let value = Source::Code(Code::Expression(self.vendor_expression(holder, name)?));
            Some(Field { name: name.into(), value })
        }));
        let name = Text::new(type_name);
        self.need(name.clone(), NeedKind::Type, holder.span());
        self.service(Action::Handler(Box::new(Handler { name, kind: HandlerKind::Type, fields, ..Handler::default() })))
    }

    fn worker(&self, task: Element<'a>) -> WorkerTask {
        let topic = self.vendor_expression(task, "topic").or_else(|| task.lacks("topic", MISSING_SETTING));
        let error = |definition: Element<'a>| {
            let (code, _) = self.thrown_error(definition);
            let test = definition.attribute("expression").or_else(|| definition.ignore("it has no expression"))?;
            Some((self.expression(test), code))
        };
        let inputs = self.copyings(task.extensions("externalWorkerInParameter"));
        let is_selective = task.vendor_flag("doNotIncludeVariables") || !inputs.is_empty();
        WorkerTask {
            topic: topic.unwrap_or_else(|| Expression::failing("", "the task has no topic")),
            priority: self.vendor_expression(task, "taskPriority").or_else(|| self.process.task_priority.clone()),
            errors: task.extensions("errorEventDefinition").filter_map(error).collect(),
            inputs: is_selective.then_some(inputs),
            outputs: self.copyings(task.extensions("externalWorkerOutParameter")),
        }
    }

    fn service(&self, action: Action) -> NodeKind {
        NodeKind::Service(Box::new(ServiceTask { action, triggerable: self.element.vendor_flag("triggerable") }))
    }
}

fn require_field(task: Element, alternatives: &[&str]) {
    let is_given = |field: Element| {
        field.attribute("name").is_some_and(|name| alternatives.contains(&&*name)) && field_text(field).is_some()
    };
    if !task.extensions("field").any(is_given) {
        task.report_missing(&format!("field {}", alternatives.join(" or ")), MISSING_SETTING);
    }
}

fn fixed_field(name: &str, text: &str) -> Field {
    Field { name: name.into(), value: Source::Code(Code::Expression(Expression::constant(text))) }
}

fn result_name(task: Element<'_>) -> Option<Written<'_>> {
    task.vendor("resultVariableName").or(task.vendor("resultVariable"))
}

fn result_variable(task: Element) -> Option<ResultVariable> {
    let transient = task.vendor_flag("storeResultVariableAsTransient");
    let placement = match task.vendor_flag("useLocalScopeForResultVariable") {
        _ if transient => Placement::Transient,
        true => Placement::Local,
        false => Placement::Nearest,
    };
    Some(ResultVariable { name: result_name(task)?.into(), placement })
}
