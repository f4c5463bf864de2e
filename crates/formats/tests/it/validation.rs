use agendum_formats::{Check, Options, Reading, Validation};
use agendum_model::Dialect::*;

use crate::support::*;

/// Each body has exactly the one error named.
#[rustfmt::skip]
const FAULTS: &[(&str, &str)] = &[
    ("bad-xml", r#"<task id="a" name="R&D"/>"#),
    ("bad-xml", r#"<task id="a">"#),
    ("bad-xml", r#"<task id="a" undeclared:x="1"/>"#),
    ("unknown-element", r#"<usertask id="a"/>"#),
    ("unknown-element", r#"<task id="a"><conditionExpression>x</conditionExpression></task>"#),
    ("unknown-element", r#"<task id="a"><extensionElements><taskListener/></extensionElements></task>"#),
    ("unknown-element", r#"<task id="a"><flowable:field name="x"/></task>"#),
    ("unknown-attribute", r#"<userTask id="a" assignee="mei"/>"#),
    ("missing-attribute", r#"<ioBinding inputDataRef="a" outputDataRef="b"/>"#),
    ("missing-element", r#"<userTask id="a"><humanPerformer><resourceAssignmentExpression/></humanPerformer></userTask>"#),
    ("repeated-element", r#"<scriptTask id="a"><script>a</script><script>b</script></scriptTask>"#),
    ("stray-text", r#"<task id="a">hello</task>"#),
    ("bad-value", r#"<task id="a" isForCompensation="yes"/>"#),
    ("bad-value", r#"<parallelGateway id="a" gatewayDirection="Up"/>"#),
    ("bad-id", r#"<task id="1st"/>"#),
    ("misplaced-boundary", r#"<subProcess id="s"><boundaryEvent id="a" attachedToRef="s"><errorEventDefinition/></boundaryEvent></subProcess>"#),
    ("duplicate-id", r#"<task id="start"/>"#),
    ("duplicate-id", r#"<task id="paid"/>"#),
    ("dangling-flow", r#"<sequenceFlow sourceRef="start" targetRef="nowhere"/>"#),
    ("crossing-flow", r#"<subProcess id="s"><task id="a"/></subProcess><sequenceFlow sourceRef="start" targetRef="a"/>"#),
    ("bad-flow", r#"<subProcess id="s" triggeredByEvent="true"/><sequenceFlow sourceRef="start" targetRef="s"/>"#),
    ("bad-default", r#"<task id="a" default="nothing"/>"#),
    ("bad-association", r#"<association sourceRef="start" targetRef=""/>"#),
    ("bad-start", r#"<startEvent id="again"/>"#),
    ("bad-start", r#"<startEvent id="a"><errorEventDefinition/></startEvent>"#),
    ("bad-start", r#"<subProcess id="s"><startEvent id="a"><signalEventDefinition signalRef="alarm"/></startEvent></subProcess>"#),
    ("bad-gateway", r#"<exclusiveGateway id="g"/>"#),
    ("bad-gateway", r#"<exclusiveGateway id="g"/><sequenceFlow sourceRef="g" targetRef="g"><conditionExpression>${a}</conditionExpression></sequenceFlow>"#),
    ("bad-gateway", r#"<eventBasedGateway id="g"/><task id="a"/><sequenceFlow sourceRef="g" targetRef="a"/>"#),
    ("missing-implementation", r#"<serviceTask id="a"/>"#),
    ("missing-implementation", r#"<task id="a"><extensionElements><flowable:executionListener event="end"/></extensionElements></task>"#),
    ("unknown-type", r#"<serviceTask id="a" flowable:type="fax"/>"#),
    ("unused-result", r#"<serviceTask id="a" flowable:class="A" flowable:resultVariable="x"/>"#),
    ("missing-setting", r#"<serviceTask id="a" flowable:type="shell"/>"#),
    ("missing-setting", r#"<serviceTask id="a" flowable:type="external-worker"/>"#),
    ("missing-setting", r#"<scriptTask id="a"><script> </script></scriptTask>"#),
    ("missing-setting", r#"<task id="a"><multiInstanceLoopCharacteristics/></task>"#),
    ("missing-setting", r#"<userTask id="a"><extensionElements><flowable:taskListener class="A"/></extensionElements></userTask>"#),
    ("bad-setting", r#"<callActivity id="a" calledElement="b" camunda:calledElementBinding="newest"/>"#),
    ("bad-expression", r#"<userTask id="a" flowable:assignee="${a +}"/>"#),
    ("missing-trigger", r#"<intermediateCatchEvent id="a"/>"#),
    ("unsupported-event", r#"<endEvent id="a"><timerEventDefinition/></endEvent>"#),
    ("unsupported-element", r#"<implicitThrowEvent id="a"/>"#),
    ("empty-timer", r#"<startEvent id="a"><timerEventDefinition><timeDate/></timerEventDefinition></startEvent>"#),
    ("missing-reference", r#"<startEvent id="a"><messageEventDefinition/></startEvent>"#),
    ("dangling-reference", r#"<startEvent id="a"><signalEventDefinition signalRef="paid"/></startEvent>"#),
    ("dangling-reference", r#"<boundaryEvent id="a" attachedToRef="start"><errorEventDefinition/></boundaryEvent>"#),
    ("dangling-reference", r#"<sendTask id="a" operationRef="order"/>"#),
    ("bad-link", r#"<intermediateThrowEvent id="a"><linkEventDefinition name="x"/></intermediateThrowEvent>"#),
    ("bad-cancel", r#"<endEvent id="a"><cancelEventDefinition/></endEvent>"#),
    ("bad-cancel", r#"<task id="t"/><boundaryEvent id="a" attachedToRef="t"><cancelEventDefinition/></boundaryEvent>"#),
    ("bad-boundary", r#"<task id="t"/><boundaryEvent id="a" attachedToRef="t"><messageEventDefinition messageRef="paid"/></boundaryEvent>
        <boundaryEvent id="b" attachedToRef="t"><messageEventDefinition messageRef="paid"/></boundaryEvent>"#),
    ("event-registry", r#"<receiveTask id="a"><extensionElements><flowable:eventType>order</flowable:eventType></extensionElements></receiveTask>"#),
];

fn errors(reading: &Reading) -> Vec<&'static str> {
    reading.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).map(|diagnostic| diagnostic.code).collect()
}

fn errors_under(validation: Validation, body: &str) -> Vec<&'static str> {
    errors(&read_with(&file(body), &Options { validation, ..Options::default() }))
}

#[test]
fn each_fault_is_refused_once_under_its_code() {
    for (code, body) in FAULTS {
        let reading = reading(Flowable, body);
        assert_eq!(errors(&reading), [*code], "{body}");
        assert!(reading.definitions.is_empty());
    }
}

#[test]
fn the_manual_explains_each_code() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/errors.md")).unwrap();
    for (code, _) in FAULTS {
        assert!(manual.contains(&format!("`{code}`")), "{code}");
    }
}

#[test]
fn all_faults_are_reported_at_once_in_file_order() {
    let reading = reading(
        Flowable,
        r#"<sequenceFlow sourceRef="start" targetRef="nowhere"/>
           <userTask id="a" asignee="mei"/>
           <serviceTask id="b"/>
           <sequenceFlow sourceRef="a" targetRef="b"><conditionExpression>
             ${days >
               > 3}
           </conditionExpression></sequenceFlow>"#,
    );
    let found: Vec<_> = reading.diagnostics.iter().map(|diagnostic| (diagnostic.span.line, diagnostic.code)).collect();
    assert_eq!(
        found,
        [(1, "dangling-flow"), (2, "unknown-attribute"), (3, "missing-implementation"), (6, "bad-expression")]
    );
}

#[test]
fn schema_and_rules_can_be_switched_off_apart() {
    let body = r#"<serviceTask id="a" colour="red"/>"#;
    assert_eq!(errors_under(Validation { schema: Check::Off, rules: Check::On }, body), ["missing-implementation"]);
    assert_eq!(errors_under(Validation { schema: Check::On, rules: Check::Off }, body), ["unknown-attribute"]);
    assert!(errors_under(Validation::OFF, body).is_empty());
}

#[test]
fn an_unusable_graph_is_refused_even_without_validation() {
    let body = r#"<task id="start"/><sequenceFlow sourceRef="start"/><intermediateCatchEvent id="a"/>"#;
    assert_eq!(errors_under(Validation::OFF, body), ["duplicate-id", "dangling-flow", "missing-trigger"]);
}

#[test]
fn faulty_declarations_are_refused() {
    let faulty = r#"<signal id="a"/><signal id="b" name="Alarm"/><error id="c" errorCode=""/></definitions>"#;
    assert_eq!(errors(&read_text(&file("").replace("</definitions>", faulty))), ["bad-declaration"; 3]);
}

#[test]
fn other_kinds_of_file_are_told_apart() {
    assert_eq!(codes(&read_text("<project/>")), ["not-bpmn"]);
    assert_eq!(codes(&read_text("")), ["bad-xml"]);
    assert_eq!(codes(&read_text(&file("").replace(r#"id="p""#, ""))), ["missing-id"]);
    assert_eq!(codes(&read_text(&format!(r#"<!DOCTYPE d [<!ENTITY e "x">]>{}"#, file("")))), ["bad-xml"]);
}

#[test]
fn a_condition_without_braces_is_warned_of() {
    let flow = r#"<sequenceFlow sourceRef="start" targetRef="start"><conditionExpression>true</conditionExpression></sequenceFlow>"#;
    assert_eq!(codes(&reading(Flowable, flow)), ["will-fail"]);
}

#[test]
fn no_mix_of_faults_makes_the_reader_panic_or_misplace_a_span() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let body: String = (0..4).map(|_| FAULTS[random.usize(..FAULTS.len())].1).collect();
        let mut text: Vec<char> = file(&body).chars().collect();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..text.len());
            text[at] = random.choice(['a', '"', '<', '\n', '请', ' ']).unwrap();
        }
        let text = String::from_iter(text);
        let validation = random.choice([Validation::OFF, Validation::default()]).unwrap();
        for diagnostic in read_with(&text, &Options { validation, ..Options::default() }).diagnostics {
            assert!(text.get(diagnostic.span.start as usize..diagnostic.span.end as usize).is_some(), "{text}");
        }
    }
}

#[test]
fn a_sketch_deploys_with_warnings_where_no_vendor_would_refuse_it() {
    let text = file(r###"<serviceTask id="a" implementation="##WebService"/>"###).replace("targetNamespace=", "name=");
    let read = |dialect| read_with(&text, &Options { dialect: Some(dialect), ..Options::default() });
    assert_eq!(codes(&read(Flowable)), ["missing-attribute", "missing-implementation"]);
    assert_eq!(codes(&read(Standard)), ["no-namespace", "unnamed-service"]);
    assert_eq!(handler(action(&accepted(read(Standard)), "a")).name, "webservice");
}
