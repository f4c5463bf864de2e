use agendum_model::Dialect::*;
use agendum_model::time::TimerKind;
use agendum_model::{NodeIx, NodeKind, Reach, Termination, Throw, Trigger, VariableChange};

use crate::support::*;

fn boundary_trigger(inside: &str) -> Trigger {
    let body = format!(r#"<task id="t"/><boundaryEvent id="b" attachedToRef="t">{inside}</boundaryEvent>"#);
    node(&compile(Flowable, &body), "b").trigger().unwrap().clone()
}

fn end(inside: &str) -> NodeKind {
    node(&compile(Camunda7, &format!(r#"<endEvent id="e">{inside}</endEvent>"#)), "e").kind.clone()
}

#[test]
fn references_resolve_to_names_and_codes() {
    let message = boundary_trigger(r#"<messageEventDefinition messageRef="tns:paid"/>"#);
    assert!(matches!(message, Trigger::Message(name) if name.source() == "Paid"));
    let signal = boundary_trigger(r#"<signalEventDefinition signalRef="alarm"/>"#);
    assert!(
        matches!(signal, Trigger::Signal(signal) if signal.name.source() == "Alarm" && signal.reach == Reach::Instance)
    );

    for (reference, code) in [("broke", Some("NO_FUNDS")), ("UNDECLARED", Some("UNDECLARED")), ("", None)] {
        let error = boundary_trigger(&format!(r#"<errorEventDefinition errorRef="{reference}"/>"#));
        assert!(matches!(error, Trigger::Error(catcher) if catcher.code.as_deref() == code), "{reference}");
    }
}

#[test]
fn a_timer_takes_the_time_that_is_not_empty() {
    let times = r#"<timeDate/><timeCycle flowable:endDate="${until}">R3/PT1H</timeCycle>"#;
    let Trigger::Timer(timer) = boundary_trigger(&format!("<timerEventDefinition>{times}</timerEventDefinition>"))
    else {
        panic!("no timer")
    };
    assert_eq!(timer.kind, TimerKind::Cycle);
    assert_eq!(timer.value.source(), "R3/PT1H");
    assert_eq!(timer.end.unwrap().source(), "${until}");
}

#[test]
fn a_variable_listener_is_a_condition_without_a_test() {
    let listener = r#"<flowable:variableListenerEventDefinition variableName="x" variableChangeType="update"/>"#;
    let Trigger::Condition(condition) = boundary_trigger(&format!("<extensionElements>{listener}</extensionElements>"))
    else {
        panic!("no condition")
    };
    assert!(condition.test.is_none());
    assert_eq!((condition.variable.as_deref(), &condition.changes[..]), (Some("x"), &[VariableChange::Update][..]));
}

#[test]
fn a_shared_event_definition_is_followed() {
    let shared = r#"<errorEventDefinition id="shared" errorRef="broke"/></definitions>"#;
    let text = file(r#"<endEvent id="e"><eventDefinitionRef>shared</eventDefinitionRef></endEvent>"#);
    let definition = accepted(read_text(&text.replace("</definitions>", shared)));
    assert!(matches!(&node(&definition, "e").kind, NodeKind::Throw(Throw::Error { code, .. }) if code == "NO_FUNDS"));
}

#[test]
fn a_message_end_event_becomes_what_implements_it() {
    assert!(matches!(end(r#"<messageEventDefinition camunda:class="Send"/>"#), NodeKind::Service(_)));
    assert!(matches!(
        end(r#"<messageEventDefinition camunda:type="external" camunda:topic="t"/>"#),
        NodeKind::Worker(_)
    ));
    assert!(matches!(end(r#"<messageEventDefinition messageRef="paid"/>"#), NodeKind::Throw(Throw::Inert)));
}

#[test]
fn a_terminate_event_knows_how_far_it_reaches() {
    let all = end(r#"<terminateEventDefinition activiti:terminateAll="true"/>"#);
    assert!(matches!(all, NodeKind::Throw(Throw::Terminate(Termination::Family))));
    let rounds = end(r#"<terminateEventDefinition activiti:terminateMultiInstance="true"/>"#);
    assert!(matches!(rounds, NodeKind::Throw(Throw::Terminate(Termination::AllRounds))));
}

#[test]
fn compensation_is_not_among_the_armed_boundaries_and_errors_always_interrupt() {
    let definition = compile(
        Flowable,
        r#"<task id="book"/><task id="undo" isForCompensation="true"/><textAnnotation id="note"/>
           <boundaryEvent id="c" attachedToRef="book"><compensateEventDefinition/></boundaryEvent>
           <boundaryEvent id="e" attachedToRef="book" cancelActivity="false"><errorEventDefinition/></boundaryEvent>
           <association sourceRef="c" targetRef="undo"/><association sourceRef="c" targetRef="note"/>"#,
    );
    assert_eq!(ids(&definition, &node(&definition, "book").boundaries), ["e"]);
    assert_eq!(node(&definition, "book").compensation, definition.find("undo"));
    assert!(matches!(&node(&definition, "e").kind, NodeKind::Boundary(boundary) if boundary.interrupting));
}

#[test]
fn a_boundary_event_belongs_to_the_scope_that_declares_it() {
    let definition = compile(
        Activiti5,
        r#"<subProcess id="s"><startEvent id="in"/><task id="t"/></subProcess>
           <boundaryEvent id="b" attachedToRef="t"><errorEventDefinition/></boundaryEvent>"#,
    );
    assert_eq!(node(&definition, "b").parent, Some(NodeIx::PROCESS));
    assert_eq!(ids(&definition, &node(&definition, "t").boundaries), ["b"]);
}

#[test]
fn event_subprocesses_are_armed_in_their_scope_or_compensate_it() {
    let definition = compile(
        Camunda7,
        r#"<subProcess id="s"><startEvent id="in"/>
             <subProcess id="a" triggeredByEvent="true">
               <startEvent id="onAlarm" isInterrupting="false"><signalEventDefinition signalRef="alarm"/></startEvent>
             </subProcess>
             <subProcess id="undo" triggeredByEvent="true">
               <startEvent id="onUndo"><compensateEventDefinition/></startEvent>
             </subProcess>
           </subProcess>"#,
    );
    let scope = node(&definition, "s");
    assert_eq!(ids(&definition, &scope.scope().unwrap().event_starts), ["onAlarm"]);
    assert_eq!(scope.compensation, definition.find("undo"));
    assert!(matches!(&node(&definition, "onAlarm").kind, NodeKind::Start(start) if !start.interrupting));
}

#[test]
fn a_fixed_time_that_cannot_be_read_is_warned_of() {
    let wait = |time| {
        let timer = format!("<timerEventDefinition><timeDuration>{time}</timeDuration></timerEventDefinition>");
        codes(&reading(Flowable, &format!(r#"<intermediateCatchEvent id="w">{timer}</intermediateCatchEvent>"#)))
    };
    assert_eq!(wait("5 minutes"), ["will-fail"]);
    assert!(wait("PT5M").is_empty() && wait("${delay}").is_empty());
}
