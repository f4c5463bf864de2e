//! BPMN with little typing.

use std::collections::BTreeSet;
use std::fmt::Write;

/// The inside of a process or subprocess. `paths` is like `start > a > end; a > [${late}] b > end`. A node that
/// `nodes` does not declare is a start or end event if its id begins so, and else a user task.
pub fn graph(nodes: &str, paths: &str) -> String {
    let (mut xml, mut implied) = (nodes.to_owned(), BTreeSet::new());
    for path in paths.split(';') {
        let mut previous = None;
        for hop in path.split(" > ").map(str::trim) {
            let (condition, id) = hop.strip_prefix('[').and_then(|hop| hop.rsplit_once("] ")).unwrap_or(("", hop));
            if !nodes.contains(&format!(" id=\"{id}\"")) && implied.insert(id) {
                let element = [("start", "startEvent"), ("end", "endEvent"), ("", "userTask")];
                let (_, element) = element.into_iter().find(|(prefix, _)| id.starts_with(prefix)).unwrap();
                write!(xml, "\n<{element} id=\"{id}\"/>").unwrap();
            }
            if let Some(from) = previous.replace(id) {
                xml += &flow(&format!("{from}-{id}"), from, id, condition);
            }
        }
    }
    xml
}

pub fn flow(id: &str, from: &str, to: &str, condition: &str) -> String {
    let condition = match condition {
        "" => String::new(),
        _ => format!("<conditionExpression><![CDATA[{condition}]]></conditionExpression>"),
    };
    format!("\n<sequenceFlow id=\"{id}\" sourceRef=\"{from}\" targetRef=\"{to}\">{condition}</sequenceFlow>")
}

/// A file with these processes, declaring every message, signal, error and escalation that they refer to.
pub fn file(processes: &[(&str, &str)]) -> String {
    let mut xml = String::from(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:v="http://flowable.org/bpmn"
             xmlns:c="http://camunda.org/schema/1.0/bpmn" targetNamespace="urn:test">"#,
    );
    for (kind, attribute) in
        [("message", "name"), ("signal", "name"), ("error", "errorCode"), ("escalation", "escalationCode")]
    {
        let reference = format!("{kind}Ref=\"");
        let mentions = processes.iter().flat_map(|(_, body)| body.split(&reference).skip(1));
        for name in mentions.filter_map(|rest| rest.split('"').next()).collect::<BTreeSet<_>>() {
            write!(xml, "\n<{kind} id=\"{name}\" {attribute}=\"{name}\"/>").unwrap();
        }
    }
    for (id, body) in processes {
        write!(xml, "\n<process id=\"{id}\" isExecutable=\"true\">{body}\n</process>").unwrap();
    }
    xml + "\n</definitions>"
}

pub fn sub(id: &str, inside: &str) -> String {
    format!("\n<subProcess id=\"{id}\">{inside}</subProcess>")
}

/// An event subprocess that runs the one task `then`.
pub fn on_event(attributes: &str, trigger: &str, then: &str) -> String {
    let start = format!("<startEvent id=\"start-{then}\" {attributes}>{trigger}</startEvent>");
    let inside = graph(&start, &format!("start-{then} > {then} > end-{then}"));
    format!("\n<subProcess id=\"around-{then}\" triggeredByEvent=\"true\">{inside}</subProcess>")
}

pub fn boundary(id: &str, on: &str, trigger: &str) -> String {
    format!("\n<boundaryEvent id=\"{id}\" attachedToRef=\"{on}\">{trigger}</boundaryEvent>")
}

/// A boundary event that does not interrupt.
pub fn aside(id: &str, on: &str, trigger: &str) -> String {
    format!("\n<boundaryEvent id=\"{id}\" attachedToRef=\"{on}\" cancelActivity=\"false\">{trigger}</boundaryEvent>")
}

pub fn catch(id: &str, trigger: &str) -> String {
    format!("\n<intermediateCatchEvent id=\"{id}\">{trigger}</intermediateCatchEvent>")
}

pub fn throw(id: &str, what: &str) -> String {
    format!("\n<intermediateThrowEvent id=\"{id}\">{what}</intermediateThrowEvent>")
}

pub fn end(id: &str, what: &str) -> String {
    format!("\n<endEvent id=\"{id}\">{what}</endEvent>")
}

/// `event("message", "paid")` refers to the message `paid`.
pub fn event(kind: &str, name: &str) -> String {
    format!("<{kind}EventDefinition {kind}Ref=\"{name}\"/>")
}

/// `kind` is `Date`, `Duration` or `Cycle`.
pub fn timer(kind: &str, value: &str) -> String {
    format!("<timerEventDefinition><time{kind}>{value}</time{kind}></timerEventDefinition>")
}

pub fn condition(expression: &str) -> String {
    format!("<conditionalEventDefinition><condition><![CDATA[{expression}]]></condition></conditionalEventDefinition>")
}

/// A service task whose class is its id.
pub fn service(id: &str) -> String {
    format!("\n<serviceTask id=\"{id}\" v:class=\"{id}\"/>")
}

pub fn rounds(attributes: &str, count: usize) -> String {
    format!(
        "<multiInstanceLoopCharacteristics {attributes}><loopCardinality>{count}</loopCardinality></multiInstanceLoopCharacteristics>"
    )
}

/// Makes the user task `handler` the compensation of `activity`.
pub fn undone_by(activity: &str, handler: &str) -> String {
    boundary(&format!("on-{handler}"), activity, "<compensateEventDefinition/>")
        + &format!("<userTask id=\"{handler}\" isForCompensation=\"true\"/>")
        + &format!("<association id=\"to-{handler}\" sourceRef=\"on-{handler}\" targetRef=\"{handler}\"/>")
}
