//! Exception handlers.

use agendum::{Engine, Files, Input, vars};

use super::rig::{Rig, TO_A, process};

const WRAPPED: &str = "org.jbpm.graph.def.DelegationException";

#[test]
fn the_first_fitting_handler_runs_all_its_actions_and_the_flow_goes_on() {
    let rig = Rig::new(&format!(
        r#"{TO_A}[[catch X outer]]<state name="a">[[node-enter throw.X next]]
          [[catch Other never]] [[catch Parent one two]] [[catch X never]]</state>"#
    ));
    assert_eq!((rig.signal("start").calls(), rig.waiting()), ("throw.X one two next".into(), "a".into()));
}

#[test]
fn a_failure_goes_outward_from_the_element_that_owns_the_action() {
    let rig = Rig::new(&format!(
        r#"{TO_A}[[node-enter throw.X]] [[catch X outer]]<state name="a">[[catch X never]]</state>"#
    ));
    assert_eq!(rig.signal("start").calls(), "throw.X outer");
}

#[test]
fn the_failure_of_a_handler_or_a_script_arrives_wrapped() {
    let rig = Rig::new(&format!(
        r#"{TO_A}[[catch Y never]] [[catch java.lang.IllegalStateException never]] [[catch {WRAPPED} wrapped]]
        <state name="a">[[node-enter throw.X]] [[catch X throw.Y]]
          <event type="node-enter"><script>throw new IllegalStateException("no");</script></event></state>"#
    ));
    assert_eq!(rig.signal("start").calls(), "throw.X throw.Y wrapped wrapped");
}

#[test]
fn an_unhandled_failure_undoes_the_whole_signal() {
    let rig = Rig::new(&format!(r#"{TO_A}<state name="a">[[node-enter throw.X]]</state>"#));
    assert_eq!(rig.try_signal("start", vars! { "n": 1 }).unwrap_err().code(), "handler-failed");
    assert!(rig.waiting() == "start" && rig.get("n").is_null());
}

#[test]
fn an_action_that_leaves_gets_what_fails_further_on() {
    let body = format!(
        r#"{TO_A}<node name="a"><action class="Leaver"/>[[catch {WRAPPED} caught]]<transition to="b"/></node>
        <node name="b"><transition to="c"><action class="throw.X"/></transition></node><state name="c"/>"#
    );
    let rig = Rig::with(Engine::builder().bind("Leaver", |call| call.leave()), &body, vars! {});
    assert_eq!((rig.signal("start").calls(), rig.waiting()), ("throw.X caught".into(), "b".into()));
}

#[test]
fn after_a_handled_failure_a_node_waits_a_decision_takes_its_default_and_a_task_stays() {
    let rig = Rig::new(&format!(
        r#"{TO_A}[[catch X caught]]<node name="a"><action class="throw.X"/><transition to="b"/></node>
        <decision name="b"><handler class="throw.X"/><transition to="c"/></decision>
        <task-node name="c"><task><assignment class="throw.X"/></task></task-node>"#
    ));
    assert_eq!(rig.signal("start").waiting(), "a");
    assert_eq!(rig.signal("a").calls(), "throw.X caught throw.X caught throw.X caught");
    assert_eq!(rig.task("c").assignee, None);
}

#[test]
fn an_asynchronous_action_uses_the_handlers_of_where_its_token_is_by_then() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<node name="a"><event type="node-enter"><action class="throw.X" async="true"/></event>
          [[catch X never]]<transition to="b"/></node><state name="b">[[node-enter b]] [[catch X later]]</state>"#
    ));
    assert_eq!(rig.signal("start").run_jobs().calls(), "b throw.X later");
}

#[test]
fn an_unbound_class_is_listed_and_can_be_caught() {
    let engine = Engine::builder().bind("Note", |call| call.set("why", call.scene().failure)).in_memory().unwrap();
    let body =
        format!(r#"{TO_A}<state name="a">[[node-enter acme.Missing]] [[catch org.jbpm.JbpmException Note]]</state>"#);
    let files = Files::new().bytes("p.jpdl.xml", process("p", &body));
    assert_eq!(engine.check(&files).unbound[0].name, "acme.Missing");
    engine.deploy(files).unwrap();
    let instance = engine.trigger(engine.start("p").unwrap().instance, Input::default()).unwrap().instance;
    assert_eq!(engine.variable(instance, "why").unwrap(), Some("nothing is bound to `acme.Missing`".into()));
}
