//! What all nodes share, and which kind each element becomes.

use agendum_expr::{Expression, Text, Value};
use agendum_model::time::RetryCycle;
use agendum_model::{Asynchrony, ErrorMapping, JobPolicy, Node, NodeIx, NodeKind, NodeSet};

use super::problems::*;
use super::site::Site;
use super::user_task::documentation;
use crate::xml::{Element, Written};

impl Site<'_> {
    /// The node without its flows, boundary events and leftover extensions.
    pub fn node(&self, parent: Option<NodeIx>) -> Node {
        let element = self.element;
        // First, so that a script task's own script gets the plain binding name.
        let kind = self.kind(parent).unwrap_or_default();
        let mut asynchrony = asynchrony(element);
        asynchrony.after |= element.is("callActivity") && element.vendor_flag("completeAsync");
        let repeat = self.repeat(&mut asynchrony).map(Box::new);
        let payload = if element.is_a("catch") { self.copyings(element.extensions("in")) } else { Vec::new() };
        Node {
            id: self.id.clone(),
            name: element.attribute("name").map(Text::from),
            documentation: documentation(element).map(Text::from),
            element: element.name().into(),
            span: element.span(),
            parent,
            kind,
            hooks: self.hooks(),
            repeat,
            asynchrony,
            job: self.job_policy(),
            skip: self.vendor_expression(element, "skipExpression"),
            inputs: self.inputs(),
            outputs: self.outputs(),
            payload,
            error_mappings: element.extensions("mapException").filter_map(error_mapping).collect(),
            ..Node::default()
        }
    }

    /// Gives nothing only after an error that refuses the file.
    fn kind(&self, parent: Option<NodeIx>) -> Option<NodeKind> {
        Some(match self.element.name() {
            "process" | "subProcess" | "transaction" | "adHocSubProcess" => NodeKind::Scope(Box::new(self.scope())),
            "task" | "manualTask" => NodeKind::Pass,
            "userTask" => NodeKind::User(Box::new(self.user_task())),
            "serviceTask" | "sendTask" | "businessRuleTask" => self.service_task(),
            "scriptTask" => self.script_task(),
            "receiveTask" => self.receive_task()?,
            "callActivity" => self.call_activity(),
            "exclusiveGateway" | "complexGateway" => NodeKind::Exclusive,
            "parallelGateway" => NodeKind::Parallel,
            "inclusiveGateway" => NodeKind::Inclusive(NodeSet::default()),
            "eventBasedGateway" => NodeKind::Race,
            "startEvent" => self.start_event()?,
            "intermediateCatchEvent" => self.catch_event()?,
            "boundaryEvent" => self.boundary_event()?,
            "intermediateThrowEvent" | "endEvent" => self.throw_event(parent)?,
            _ => {
                self.element.report(UNSUPPORTED_ELEMENT, format_args!("{} cannot run in a process", self.element));
                return None;
            }
        })
    }

    fn job_policy(&self) -> JobPolicy {
        // A repeated activity or an event may say these things one level down.
        let inner = || self.element.children().filter(|child| child.is_a("loop") || child.is_a("eventDefinition"));
        let holders = || [self.element].into_iter().chain(inner());
        let priority = holders().find_map(|holder| self.vendor_expression(holder, "jobPriority"));
        let retries = self.habits().retries_anywhere || self.element.is("serviceTask");
        let cycle = holders()
            .find_map(|holder| holder.extension("failedJobRetryTimeCycle"))
            .filter(|cycle| self.heeds(retries, *cycle, "a retry cycle outside service tasks"));
        JobPolicy {
            priority: priority.or_else(|| self.process.job_priority.clone()),
            retry: cycle.and_then(Element::text).and_then(|cycle| self.retry_cycle(cycle)),
            concurrent: holders()
                .any(|holder| holder.vendor("exclusive").is_some() && !holder.vendor_flag("exclusive")),
        }
    }

    /// A broken cycle leaves the default in force, as it does in the vendors' engines.
    fn retry_cycle(&self, written: Written) -> Option<Expression> {
        let cycle = self.expression(written.clone());
        if let Some(Err(error)) = cycle.as_constant().and_then(Value::as_str).map(RetryCycle::parse) {
            written.report(IGNORED.advising("correct the cycle"), format_args!("the default retries apply: {error}"));
            return None;
        }
        Some(cycle)
    }
}

pub fn asynchrony(element: Element) -> Asynchrony {
    Asynchrony {
        before: element.vendor_flag("async") | element.vendor_flag("asyncBefore"),
        after: element.vendor_flag("asyncLeave") | element.vendor_flag("asyncAfter"),
    }
}

fn error_mapping(element: Element) -> Option<ErrorMapping> {
    Some(ErrorMapping {
        class: element.text().map(Text::from),
        includes_subclasses: element.flag("includeChildExceptions").unwrap_or(false),
        root_cause: element.attribute("rootCause").map(Text::from),
        code: element.required("errorCode", MISSING_SETTING)?.into(),
    })
}
