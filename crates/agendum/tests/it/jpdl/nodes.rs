//! Decisions, super-states, asynchronous work, and the nodes that no schema has.

use agendum::{Engine, Input, Steering, Value, vars};

use super::rig::{Rig, TO_A};

const GOALS: &str = r#"<state name="x"/><state name="y"/><state name="z"/>"#;

fn decided(decision: &str, value: impl Into<Value>) -> agendum::Result<String> {
    let builder = Engine::builder().bind("Chooser", |call| {
        call.set_result("second");
        Ok(())
    });
    let rig = Rig::with(builder, &format!("{TO_A}{decision}{GOALS}"), vars! { "v": value.into() });
    rig.try_signal("start", Input::default()).map(|_| rig.waiting())
}

#[test]
fn a_decision_takes_the_first_true_condition_and_else_its_default() {
    let decision = r##"<decision name="a"><transition to="x"/><transition to="y" condition="#{v > 5}"/>
        <transition to="z"><condition>#{v > 1}</condition></transition></decision>"##;
    assert_eq!([9, 3, 0].map(|v| decided(decision, v).unwrap()), ["y", "z", "x"]);
}

#[test]
fn a_condition_takes_null_and_other_text_as_false_and_refuses_a_number() {
    let decision = r##"<decision name="a"><transition to="x"/><transition to="y" condition="#{v}"/></decision>"##;
    assert_eq!([Value::Null, "yes".into(), "True".into()].map(|v| decided(decision, v).unwrap()), ["x", "x", "y"]);
    assert_eq!(decided(decision, 1).unwrap_err().code(), "expression-failed");
}

#[test]
fn a_decisions_expression_wins_over_its_handler() {
    let rest =
        r#"<handler class="Chooser"/><transition name="true" to="x"/><transition name="second" to="y"/></decision>"#;
    assert_eq!(decided(&format!(r##"<decision name="a" expression="#{{v}}">{rest}"##), true).unwrap(), "x");
    assert_eq!(decided(&format!(r#"<decision name="a">{rest}"#), true).unwrap(), "y");
}

#[test]
fn a_decision_with_no_such_transition_names_the_node_and_the_value() {
    let decision = r##"<decision name="a" expression="#{v}"><transition name="one" to="x"/></decision>"##;
    let message = decided(decision, "二").unwrap_err().to_string();
    assert!(message.contains(r#"decision "a" has no flow for the value "二""#), "{message}");
}

#[test]
fn a_node_waits_unless_it_has_no_action_or_that_leaves() {
    let builder = Engine::builder().bind("Leaver", |call| call.leave_by("on"));
    let body = format!(
        r#"{TO_A}<node name="a"><transition to="b"/></node>
        <node name="b"><action class="Leaver"/><transition to="x"/><transition name="on" to="c"/></node>
        <node name="c"><action class="work"/>[[node-enter enter]]<transition to="y"/></node>{GOALS}"#
    );
    let rig = Rig::with(builder, &body, vars! {});
    assert_eq!((rig.signal("start").waiting(), rig.calls()), ("c".into(), "enter work".into()));
}

#[test]
fn a_super_state_is_entered_before_its_first_child_and_does_not_contain_itself() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<super-state name="a">[[superstate-enter in]] [[superstate-leave out]]
          <event type="node-enter"><action class="own" accept-propagated-events="false"/></event>
          <state name="first">[[node-enter first]]<transition to="/a"/></state><state name="second"/>
        </super-state>"#
    ));
    assert_eq!(rig.signal("start").calls(), "in own first");
    assert_eq!(rig.signal("a/first").calls(), "out own first");
}

#[test]
fn an_empty_super_state_and_an_unknown_target_fail_when_reached() {
    for rest in [r#"<super-state name="a"/>"#, ""] {
        let error = Rig::new(&format!("{TO_A}{rest}")).try_signal("start", Input::default()).unwrap_err();
        assert_eq!(error.code(), "invalid-model");
    }
}

#[test]
fn an_asynchronous_node_is_entered_at_once_and_locked_until_its_job() {
    let rig = Rig::new(&format!(
        r#"{TO_A}[[after-signal after]]<node name="a" async="exclusive"><action class="work" async="true"/>
          [[node-enter enter]]<transition to="x"/></node>{GOALS}"#
    ));
    assert_eq!(rig.signal("start").calls(), "enter after");
    assert_eq!(rig.try_signal("a", Input::default()).unwrap_err().code(), "wrong-state");
    assert_eq!((rig.run_jobs().calls(), rig.waiting()), ("work".into(), "a".into()));
}

#[test]
fn a_job_gets_three_attempts() {
    let rig = Rig::new(&format!(r#"{TO_A}<node name="a" async="true"><action class="throw.X"/></node>"#));
    rig.signal("start").run_jobs().pass_hours(1).pass_hours(1).pass_hours(1);
    assert_eq!(rig.calls(), "throw.X throw.X throw.X");
}

#[test]
fn a_milestone_holds_tokens_until_it_has_been_reached() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<milestone-node name="a"><transition to="b"/></milestone-node>
        <state name="b"><transition to="m"/></state><merge name="m"><transition to="a"/></merge>"#
    ));
    assert_eq!(rig.signal("start").waiting(), "a");
    rig.engine().steer(rig.instance, Steering::Reach("a".into())).unwrap();
    assert_eq!((rig.waiting(), rig.signal("b").waiting()), ("b".into(), "b".into()));
}

#[test]
fn an_interleaving_takes_its_branches_one_at_a_time() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<interleave-start name="a"><transition name="1" to="p"/><transition name="2" to="q"/></interleave-start>
        <state name="p"><transition to="e"/></state><state name="q"><transition to="e"/></state>
        <interleave-end name="e"><transition name="back" to="a"/><transition name="done" to="z"/></interleave-end>{GOALS}"#
    ));
    assert_eq!(["start", "p", "q"].map(|node| rig.signal(node).waiting()), ["p", "q", "z"]);
}
