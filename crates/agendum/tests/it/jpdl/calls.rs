//! Sub-processes, also across formats.

use agendum::{Builder, Engine, Files, Input, Start, Value, vars};

use super::rig::{Rig, TO_A};

const CHILD: &str = r#"[[process-start child.start]] [[process-end child.end]] [[node-enter child.enter]]
    <event type="process-start"><script>executionContext.setVariable("early", input != void)</script></event>
    <start-state name="begin">[[before-signal child.signal]]<transition to="work"/></start-state>
    <state name="work"><transition to="done"/></state><end-state name="done"/>"#;

fn caller(sub_process: &str) -> String {
    format!(
        r#"{TO_A}<process-state name="a"><sub-process {sub_process}/>
          <variable name="amount" access="read" mapped-name="input"/><variable name="result" access="write" mapped-name="output"/>
          [[subprocess-created created]] [[before-signal signal]] [[subprocess-end ended]] [[node-leave leave]]
          <transition to="b"/><transition name="other" to="e"/></process-state>
        <state name="b"><transition to="e"/></state><end-state name="e"/>"#
    )
}

fn calling(builder: Builder) -> Rig {
    let mut rig = Rig::empty(builder);
    rig.deploy("child", CHILD);
    rig.deploy("p", &caller(r#"name="child""#));
    rig.start(Start::key("p").variables(vars! { "amount": 5, "result": "none", "hidden": 1 }));
    rig.signal("start");
    rig
}

fn bpmn(key: &str, middle: &str) -> Files {
    let xml = format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:f="http://flowable.org/bpmn" targetNamespace="t">
        <process id="{key}" isExecutable="true"><startEvent id="s"/>{middle}<endEvent id="end"/>
          <sequenceFlow id="in" sourceRef="s" targetRef="m"/><sequenceFlow id="out" sourceRef="m" targetRef="end"/>
        </process></definitions>"#
    );
    Files::new().bytes(format!("{key}.bpmn"), xml)
}

#[test]
fn a_child_starts_then_gets_its_inputs_and_its_end_signals_the_caller() {
    let rig = calling(Engine::builder());
    assert_eq!(rig.calls(), "child.start created child.signal child.enter");
    assert_eq!(rig.engine().variables(rig.token("work").id).unwrap(), vars! { "early": false, "input": 5 });
    rig.try_signal("work", vars! { "output": "fine" }).unwrap();
    assert_eq!(rig.calls(), "child.enter child.end signal ended leave");
    assert_eq!((rig.waiting(), rig.get("result"), rig.running()), ("b".into(), "fine".into(), 1));
}

#[test]
fn a_signal_to_the_caller_leaves_by_default_and_the_child_runs_on_even_past_its_end() {
    let rig = calling(Engine::builder());
    assert_eq!((rig.signal_by("a", "other").waiting(), rig.get("result")), ("b work".into(), "none".into()));
    assert!(rig.signal("b").has_ended());
    assert_eq!((rig.running(), rig.signal("work").running(), rig.tokens().len()), (1, 0, 0));
    assert_eq!(rig.engine().history(rig.instance).unwrap().instances[1].parent, Some(rig.instance));
}

#[test]
fn ending_a_token_ends_its_sub_process() {
    let rig = calling(Engine::builder());
    rig.calls();
    rig.engine().steer(rig.instance, agendum::Steering::End).unwrap();
    assert_eq!((rig.calls(), rig.running(), rig.tokens().len()), ("child.end".into(), 0, 0));
}

#[test]
fn both_signals_can_be_jobs() {
    let rig = calling(Engine::builder().asynchronous_sub_processes());
    assert_eq!([rig.waiting(), rig.run_jobs().waiting()], ["", "work"]);
    rig.try_signal("work", vars! { "output": 1 }).unwrap();
    assert_eq!([rig.waiting(), rig.run_jobs().waiting()], ["", "b"]);
    assert_eq!(rig.get("result"), 1.into());
}

#[test]
fn early_binding_keeps_the_version_of_its_time_and_late_binding_takes_the_latest() {
    for (sub_process, node) in [
        (r#"name="child""#, "v2"),
        (r#"name="child" version="1""#, "v1"),
        (r##"name="#{which}" binding="late""##, "v3"),
    ] {
        let mut rig = Rig::empty(Engine::builder());
        let version = |n| format!(r#"<start-state><transition to="v{n}"/></start-state><state name="v{n}"/>"#);
        rig.deploy("child", &version(1));
        rig.deploy("child", &version(2));
        rig.deploy("p", &caller(sub_process));
        rig.deploy("child", &version(3));
        rig.start(Start::key("p").variables(vars! { "which": "child" }));
        assert_eq!(rig.signal("start").waiting(), node);
    }
    let missing = Rig::new(&caller(r#"name="child""#));
    assert_eq!(missing.try_signal("start", Input::default()).unwrap_err().code(), "callee-unavailable");
}

#[test]
fn jpdl_calls_bpmn() {
    let mut rig = Rig::empty(Engine::builder());
    rig.engine().deploy(bpmn("child", r#"<userTask id="m" name="Check ${input}"/>"#)).unwrap();
    rig.deploy("p", &caller(r#"name="child""#));
    rig.start(Start::key("p").variables(vars! { "amount": 5 }));
    rig.signal("start").complete("Check 5", vars! { "output": "fine" });
    assert_eq!(rig.calls(), "created signal ended leave");
    assert_eq!((rig.waiting(), rig.get("result")), ("b".into(), "fine".into()));
}

fn called_by_bpmn(child: &str) -> Rig {
    let mut rig = Rig::empty(Engine::builder());
    rig.deploy("child", child);
    let call = r#"<callActivity id="m" calledElement="child"><extensionElements>
        <f:in source="amount" target="input"/><f:out source="output" target="result"/></extensionElements></callActivity>"#;
    rig.engine().deploy(bpmn("p", call)).unwrap();
    rig.start(Start::key("p").variables(vars! { "amount": 5 }));
    rig
}

#[test]
fn bpmn_calls_jpdl_and_gives_the_first_signal() {
    let rig = called_by_bpmn(CHILD);
    assert_eq!(rig.engine().variable(rig.token("work").id, "input").unwrap(), Some(5.into()));
    rig.try_signal("work", vars! { "output": "fine" }).unwrap();
    let history = rig.engine().history(rig.instance).unwrap();
    assert!(history.instances.iter().all(|instance| instance.ending == Some(agendum::Ending::Completed)));
    assert!(history.variables.iter().any(|it| it.name == "result" && it.value == Value::from("fine")));
}

#[test]
fn the_end_of_a_bpmn_caller_takes_what_its_callee_left_open() {
    let child = format!(
        r#"{TO_A}<task-node name="a" signal="never"><task/><transition to="e"/></task-node><end-state name="e"/>"#
    );
    let (finished, cancelled) = (called_by_bpmn(&child), called_by_bpmn(&child));
    finished.signal("a");
    cancelled.engine().cancel(cancelled.instance, None).unwrap();
    for rig in [finished, cancelled] {
        assert_eq!((rig.running(), rig.tasks().len(), rig.tokens().len()), (0, 0, 0));
    }
}
