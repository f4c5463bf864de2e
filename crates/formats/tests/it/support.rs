//! Small models, and short ways to look at what comes of them.

use agendum_formats::{Options, Reading, Resource, read};
use agendum_model::{Action, Code, Definition, Dialect, Handler, Node, NodeIx, NodeKind};

pub const NAMESPACES: &str = concat!(
    r#"xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:activiti="http://activiti.org/bpmn" "#,
    r#"xmlns:flowable="http://flowable.org/bpmn" xmlns:camunda="http://camunda.org/schema/1.0/bpmn" "#,
    r#"targetNamespace="tests""#,
);

const DECLARATIONS: &str = concat!(
    r#"<message id="paid" name="Paid"/><signal id="alarm" name="Alarm" flowable:scope="processInstance"/>"#,
    r#"<error id="broke" errorCode="NO_FUNDS"/><resource id="staff" name="Staff"/>"#,
);

/// A file with the process `p`, which has the start event `start`. Its first line is also that of `body`.
pub fn file(body: &str) -> String {
    let process = format!(r#"<process id="p" isExecutable="true"><startEvent id="start"/>{body}</process>"#);
    format!("<definitions {NAMESPACES}>{DECLARATIONS}{process}</definitions>")
}

/// Flows without ids, written as `a>b b>c`.
pub fn flows(pairs: &str) -> String {
    let flow = |(source, target)| format!(r#"<sequenceFlow sourceRef="{source}" targetRef="{target}"/>"#);
    pairs.split_whitespace().filter_map(|pair| pair.split_once('>')).map(flow).collect()
}

pub fn read_with(text: &str, options: &Options) -> Reading {
    read(&Resource::new("test.bpmn", text.as_bytes()), options)
}

pub fn read_text(text: &str) -> Reading {
    read_with(text, &Options::default())
}

pub fn reading(dialect: Dialect, body: &str) -> Reading {
    read_with(&file(body), &Options { dialect: Some(dialect), ..Options::default() })
}

#[track_caller]
pub fn accepted(mut reading: Reading) -> Definition {
    assert!(!reading.has_errors(), "{:#?}", reading.diagnostics);
    reading.definitions.remove(0)
}

#[track_caller]
pub fn compile(dialect: Dialect, body: &str) -> Definition {
    accepted(reading(dialect, body))
}

pub fn codes(reading: &Reading) -> Vec<&'static str> {
    reading.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[track_caller]
pub fn node<'a>(definition: &'a Definition, id: &str) -> &'a Node {
    &definition[definition.find(id).unwrap()]
}

pub fn ids<'a>(definition: &Definition, nodes: impl IntoIterator<Item = &'a NodeIx>) -> Vec<String> {
    nodes.into_iter().map(|&node| definition[node].id.to_string()).collect()
}

#[track_caller]
pub fn action<'a>(definition: &'a Definition, id: &str) -> &'a Action {
    let NodeKind::Service(service) = &node(definition, id).kind else { panic!("{id} is no service task") };
    &service.action
}

#[track_caller]
pub fn handler(action: &Action) -> &Handler {
    let Action::Handler(handler) = action else { panic!("{action:?} is no handler") };
    handler
}

#[track_caller]
pub fn code(action: &Action) -> &Code {
    let Action::Code { code, .. } = action else { panic!("{action:?} is no code") };
    code
}
