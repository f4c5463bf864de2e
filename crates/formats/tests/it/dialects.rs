use agendum_formats::Options;
use agendum_model::Dialect::{self, *};
use agendum_model::{Code, Definition, NodeKind, Throw};

use crate::support::*;

/// The dialects in which `body` compiles to something that passes `test`.
fn dialects_where(body: &str, test: impl Fn(&Definition) -> bool) -> Vec<Dialect> {
    Dialect::BPMN.into_iter().filter(|&dialect| test(&compile(dialect, body))).collect()
}

fn bare_file(namespaces: &str, process: &str) -> String {
    let bpmn = r#"xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="t""#;
    format!(
        r#"<definitions {bpmn} {namespaces}><process id="p" {process}><startEvent id="s"/></process></definitions>"#
    )
}

#[test]
fn the_dialect_follows_the_namespace_and_not_its_prefix() {
    let guess = |namespaces| accepted(read_text(&bare_file(namespaces, r#"isExecutable="true""#))).dialect;
    assert_eq!(guess(""), Standard);
    assert_eq!(guess(r#"xmlns:camunda="http://activiti.org/bpmn""#), Activiti);
    assert_eq!(guess(r#"xmlns:x="http://flowable.org/bpmn""#), Flowable);
    assert_eq!(guess(r#"xmlns:x="http://operaton.org/schema/1.0/bpmn""#), Camunda7);
}

#[test]
fn a_namespace_in_use_outweighs_one_that_is_only_declared() {
    let namespaces = r#"xmlns:c="http://camunda.org/schema/1.0/bpmn" xmlns:a="http://activiti.org/bpmn""#;
    assert_eq!(accepted(read_text(&bare_file(namespaces, r#"a:candidateStarterUsers="mei""#))).dialect, Activiti);
}

#[test]
fn only_camunda_skips_a_process_that_does_not_say_it_is_executable() {
    let read = |dialect| read_with(&bare_file("", ""), &Options { dialect: Some(dialect), ..Options::default() });
    assert_eq!(read(Flowable).definitions.len(), 1);
    assert_eq!(codes(&read(Camunda7)), ["no-executable-process", "skipped-process"]);
}

#[test]
fn activiti_reads_a_script_condition_as_an_expression() {
    let body = r#"<task id="a"/><sequenceFlow sourceRef="start" targetRef="a">
        <conditionExpression language="javascript">days > 3</conditionExpression></sequenceFlow>"#;
    let is_expression = |definition: &Definition| matches!(definition.flows[0].condition, Some(Code::Expression(_)));
    assert_eq!(dialects_where(body, is_expression), [Activiti5, Activiti]);
}

#[test]
fn flow_listeners_run_by_event_or_all_as_take() {
    let body = r#"<task id="a"/><sequenceFlow sourceRef="start" targetRef="a"><extensionElements>
        <activiti:executionListener event="end" class="A"/><activiti:executionListener class="B"/>
        <activiti:executionListener event="start" class="C"/></extensionElements></sequenceFlow>"#;
    let order = |dialect| -> Vec<_> {
        let definition = compile(dialect, body);
        definition.flows[0].hooks.iter().map(|(event, action)| format!("{event} {}", handler(action).name)).collect()
    };
    assert_eq!(order(Flowable), ["start C", "take B", "end A"]);
    assert_eq!(order(Camunda7), ["take A", "take B", "take C"]);
    assert_eq!(order(Activiti5), order(Camunda7));
}

#[test]
fn camunda_makes_no_variables_of_data_objects() {
    let is_empty = |definition: &Definition| definition.process().scope().unwrap().data.is_empty();
    assert_eq!(dialects_where(r#"<dataObject name="order"/>"#, is_empty), [Camunda7]);
}

#[test]
fn a_standard_loop_runs_only_in_the_standard_and_warns_elsewhere() {
    let body = r#"<task id="a"><standardLoopCharacteristics loopMaximum="3"/></task>"#;
    assert_eq!(dialects_where(body, |definition| node(definition, "a").repeat.is_some()), [Standard]);
    assert_eq!(codes(&reading(Flowable, body)), ["other-dialect"]);
}

#[test]
fn signal_and_compensation_end_events_throw_only_where_the_vendor_does() {
    for definition in [r#"<signalEventDefinition signalRef="alarm"/>"#, "<compensateEventDefinition/>"] {
        let body = format!(r#"<endEvent id="e">{definition}</endEvent>"#);
        let throws = |definition: &Definition| !matches!(node(definition, "e").kind, NodeKind::Throw(Throw::Inert));
        assert_eq!(dialects_where(&body, throws), [Standard, Camunda7]);
        assert_eq!(codes(&reading(Activiti, &body)), ["other-dialect"]);
    }
}

#[test]
fn a_subprocess_has_its_own_compensation_only_where_the_vendor_runs_it() {
    let body = r#"<subProcess id="s"><startEvent id="in"/></subProcess><task id="undo" isForCompensation="true"/>
        <boundaryEvent id="b" attachedToRef="s"><compensateEventDefinition/></boundaryEvent>
        <association sourceRef="b" targetRef="undo"/>"#;
    assert_eq!(dialects_where(body, |definition| node(definition, "s").compensation.is_some()), [Standard, Camunda7]);
}

#[test]
fn flowable_reads_a_retry_cycle_on_service_tasks_only() {
    let cycle = "<extensionElements><flowable:failedJobRetryTimeCycle>R5/PT1M</flowable:failedJobRetryTimeCycle></extensionElements>";
    let body = format!(r#"<task id="t">{cycle}</task><serviceTask id="s" flowable:class="A">{cycle}</serviceTask>"#);
    assert_eq!(dialects_where(&body, |definition| node(definition, "t").job.retry.is_none()), [Flowable]);
    assert_eq!(dialects_where(&body, |definition| node(definition, "s").job.retry.is_some()), Dialect::BPMN);
}

#[test]
fn a_receive_task_waits_for_its_message_where_the_vendor_does() {
    let waits = |definition: &Definition| node(definition, "r").trigger().is_some();
    assert_eq!(dialects_where(r#"<receiveTask id="r" messageRef="paid"/>"#, waits), [Standard, Camunda7]);
}

#[test]
fn async_on_a_repeated_activity_means_the_whole_or_each_round() {
    let body = r#"<task id="t" activiti:async="true"><multiInstanceLoopCharacteristics camunda:asyncAfter="true">
        <loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics></task>"#;
    let rounds = |definition: &Definition| node(definition, "t").repeat.as_ref().unwrap().asynchrony;
    assert_eq!(
        dialects_where(body, |definition| node(definition, "t").asynchrony.before),
        [Standard, Activiti5, Camunda7]
    );
    assert_eq!(dialects_where(body, |definition| rounds(definition).before), [Activiti, Flowable]);
    assert_eq!(dialects_where(body, |definition| rounds(definition).after), Dialect::BPMN);
}
