//! Processes that wait, between them, in every kind of step.

use agendum::Files;

use crate::support::*;

const SECOND: &str = r#"<userTask id="second"/>"#;
const FLAKY: &str = r#"<serviceTask id="book" f:class="flaky" f:async="true"/>"#;
const CONDITION: &str = r#"<intermediateCatchEvent id="readiness">
    <conditionalEventDefinition><condition>${ready}</condition></conditionalEventDefinition></intermediateCatchEvent>"#;
const CALL: &str = r#"<callActivity id="caller" calledElement="person" f:inheritVariables="true"/>"#;
const AD_HOC: &str = r#"<adHocSubProcess id="choice"><userTask id="chosen"/></adHocSubProcess>"#;
const UNDO: &str = r#"<intermediateThrowEvent id="undo"><compensateEventDefinition/></intermediateThrowEvent>"#;
const UNDOING: &str = r#"<userTask id="refund" isForCompensation="true"/>
    <boundaryEvent id="undone" attachedToRef="review"><compensateEventDefinition/></boundaryEvent>
    <association id="toRefund" sourceRef="undone" targetRef="refund"/>"#;
const REMINDERS: &str = r#"<boundaryEvent id="daily" attachedToRef="inside" cancelActivity="false">
    <timerEventDefinition><timeCycle>R2/PT8H</timeCycle></timerEventDefinition></boundaryEvent><userTask id="remind"/>"#;
const HOURLY: &str = r#"<process id="hourly"><startEvent id="tick">
    <timerEventDefinition><timeCycle>R2/PT1H</timeCycle></timerEventDefinition></startEvent></process>"#;

const CHART: &str = r#"<process-definition name="chart"><swimlane name="clerk"><assignment actor-id="lead"/></swimlane>
    <start-state name="start"><transition to="fork"/></start-state>
    <fork name="fork"><transition name="a" to="wait"/><transition name="b" to="outer/work"/>
        <transition name="c" to="call"/><transition name="d" to="join"/></fork>
    <state name="wait"><timer duedate="3 days" transition="on"/><transition name="on" to="join"/></state>
    <super-state name="outer"><task-node name="work"><task name="file" swimlane="clerk"/>
        <transition to="../join"/></task-node></super-state>
    <process-state name="call"><sub-process name="leave"/><variable name="days" access="read"/>
        <transition to="join"/></process-state>
    <join name="join"><transition to="end"/></join><end-state name="end"/></process-definition>"#;

/// Their instances are begun, and left where they first wait.
pub const SIMPLE: [&str; 13] = [
    "person",
    "trigger",
    "worker",
    "message",
    "signal",
    "timer",
    "condition",
    "call",
    "scope",
    "race",
    "adHoc",
    "flaky",
    "async",
];

/// Their instances are left after one task.
pub const HALFWAY: [&str; 6] = ["parallel", "inclusive", "together", "inTurn", "undoable", "undoing"];

pub fn bpmn() -> Files {
    let rounds = |sequential: bool| {
        format!(
            r#"<userTask id="review"><multiInstanceLoopCharacteristics isSequential="{sequential}">
               <loopCardinality>3</loopCardinality></multiInstanceLoopCharacteristics></userTask>"#
        )
    };
    let joined = |kind: &str| {
        let [fork, join] = ["fork", "join"].map(|id| format!(r#"<{kind}Gateway id="{id}"/>"#));
        process(kind, &[&fork, TASK, &join], &[SECOND, &flow("fork", "second"), &flow("second", "join")].concat())
    };
    let scope = process("inside", &[TIMER], "").replace("process", "subProcess");
    let processes = [
        process("person", &[TASK, SECOND], ""),
        process("trigger", &[RECEIVE], ""),
        process("worker", &[WORKER], ""),
        process("message", &[MESSAGE], ""),
        process("signal", &[SIGNAL], ""),
        process("timer", &[TIMER], ""),
        process("condition", &[CONDITION], ""),
        process("call", &[CALL], ""),
        process("scope", &[&scope], &[REMINDERS, &flow("daily", "remind")].concat()),
        process("race", &[r#"<eventBasedGateway id="first"/>"#, MESSAGE], &[TIMER, &flow("first", "pause")].concat()),
        process("adHoc", &[AD_HOC], ""),
        process("flaky", &[FLAKY], ""),
        process("async", &[ASYNC], ""),
        joined("parallel"),
        joined("inclusive"),
        process("together", &[&rounds(false)], ""),
        process("inTurn", &[&rounds(true)], ""),
        process("undoable", &[TASK, SECOND, UNDO], UNDOING),
        process("undoing", &[TASK, UNDO], UNDOING),
        HOURLY.into(),
    ];
    processes.iter().enumerate().fold(Files::new(), |files, (at, it)| files.bytes(format!("{at}.bpmn"), file(it)))
}

pub fn second_version() -> Files {
    Files::new().bytes("person.bpmn", file(&process("person", &[RECEIVE, TASK, SECOND], "")))
}

pub fn chart() -> Files {
    Files::at(format!("{EXAMPLES}/leave.jpdl.xml")).bytes("chart.jpdl.xml", CHART)
}
