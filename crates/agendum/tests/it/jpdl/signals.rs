//! Starting, signalling, and the order of events on the way.

use agendum::{Engine, Input, Steering, vars};

use super::rig::{Rig, TO_A};

#[test]
fn a_start_sets_variables_then_fires_process_start_and_waits_without_node_enter() {
    let body = r#"[[node-enter enter]] <start-state name="start"/>
        <event type="process-start"><script>executionContext.setVariable("seen", days + 1)</script></event>"#;
    let rig = Rig::with(Engine::builder(), body, vars! { "days": 2 });
    assert_eq!((rig.get("seen"), rig.calls(), rig.waiting()), (3.into(), "".into(), "start".into()));
}

#[test]
fn a_signal_fires_its_events_in_order_and_after_signal_last_on_the_node_it_began_at() {
    let rig = Rig::new(
        r#"<start-state name="start"><transition to="x/y/a"/></start-state>
        <super-state name="x">[[superstate-leave x.leave]]<super-state name="y">[[superstate-leave y.leave]]
          <state name="a">[[before-signal before]] [[node-leave leave]] [[after-signal after]]
            <transition to="/v/w/b"><action class="take"/></transition></state>
        </super-state></super-state>
        <super-state name="v">[[superstate-enter v.enter]]<super-state name="w">[[superstate-enter w.enter]]
          <node name="b">[[node-enter b.enter]] [[before-signal never]] [[after-signal never]]
            <transition to="c"/></node>
          <state name="c">[[node-enter c.enter]]</state>
        </super-state></super-state>"#,
    );
    rig.signal("start").signal("x/y/a");
    // The inner super-states' events also rise to the outer ones.
    assert_eq!(rig.calls(), "before leave y.leave x.leave x.leave take v.enter w.enter v.enter b.enter c.enter after");
}

const CHOICES: &str = r##"<start-state name="start"><transition to="g"/></start-state>
    <super-state name="g">
      <state name="a">
        <transition name="guarded" to="b" condition="#{ok}"/><transition name="own" to="c"/>
        <transition name="own" to="b"/><transition name="" to="d"/>
      </state>
      <state name="b"/><state name="c"/><state name="d"/>
      <transition name="own" to="out"/><transition name="c" to="out"/>
    </super-state>
    <state name="out"/>"##;

#[test]
fn a_name_means_an_own_transition_then_an_inherited_one_then_a_target() {
    for (name, reached) in [("own", "g/c"), ("c", "out"), ("d", "g/d"), ("", "g/d")] {
        assert_eq!(Rig::new(CHOICES).signal("start").signal_by("g/a", name).waiting(), reached, "by `{name}`");
    }
    let error = Rig::new(CHOICES).signal("start").try_signal("g/a", Input::by("none")).unwrap_err();
    assert_eq!(error.code(), "no-such-flow");
}

#[test]
fn the_default_is_the_first_unguarded_transition_or_else_the_super_states() {
    let rig = Rig::new(CHOICES);
    assert_eq!(rig.signal("start").signal("g/a").waiting(), "g/c");
    assert_eq!(rig.signal("g/c").waiting(), "out");
}

#[test]
fn a_guard_hides_its_transition_and_fails_the_move() {
    let rig = Rig::new(CHOICES);
    let names = rig.engine().transitions(rig.signal("start").instance).unwrap();
    assert_eq!(names.into_iter().flatten().collect::<Vec<_>>(), ["own", "own", "", "own", "c"]);
    assert_eq!(rig.try_signal("g/a", Input::by("guarded")).unwrap_err().code(), "no-flow-matched");
    rig.try_signal("g/a", Input { variables: vars! { "ok": "TRUE" }, ..Input::by("guarded") }).unwrap();
    assert_eq!(rig.waiting(), "g/b");
}

#[test]
fn a_guard_is_tested_after_node_leave() {
    let rig = Rig::new(
        r##"<start-state name="start"><transition to="a" condition="#{ok}"/>
          <event type="node-leave"><script>executionContext.setVariable("ok", true)</script></event>
        </start-state><state name="a"/>"##,
    );
    assert_eq!(rig.signal("start").waiting(), "a");
}

#[test]
fn leaving_skips_the_signal_events_and_does_not_match_targets() {
    let rig =
        Rig::new(&format!(r#"{TO_A}<state name="a"/>[[before-signal b]] [[after-signal a]] [[node-leave leave]]"#));
    let leave = |name: Option<&str>| rig.engine().steer(rig.instance, Steering::Leave(name.map(Into::into)));
    assert_eq!(leave(Some("a")).unwrap_err().code(), "no-such-flow");
    leave(None).unwrap();
    assert_eq!((rig.calls(), rig.waiting()), ("leave".into(), "a".into()));
}

#[test]
fn a_suspended_instance_takes_no_signal() {
    let rig = Rig::new(&format!(r#"{TO_A}<state name="a"/>"#));
    rig.engine().suspend(rig.instance).unwrap();
    assert_eq!(rig.try_signal("start", Input::default()).unwrap_err().code(), "suspended");
    rig.engine().resume(rig.instance).unwrap();
    assert_eq!(rig.signal("start").waiting(), "a");
}

#[test]
fn implicit_termination_comes_before_after_signal() {
    let body = format!(r#"{TO_A}<state name="a"/>[[process-end end]] [[after-signal after]]"#);
    assert!(!Rig::new(&body).signal("start").has_ended());
    let rig = Rig::with(Engine::builder().implicit_termination(), &body, vars! {});
    assert!(rig.signal("start").has_ended());
    assert_eq!(rig.calls(), "end after");
}

#[test]
fn a_long_loop_needs_no_stack_and_an_endless_one_is_stopped() {
    let body = format!(
        r##"{TO_A}<node name="a"><script>executionContext.setVariable("n", n - 1); executionContext.leaveNode()</script>
          [[catch java.lang.Throwable caught]]<transition to="b"/></node>
        <decision name="b"><transition to="c" condition="#{{n == 0}}"/><transition to="a"/></decision><state name="c"/>"##
    );
    assert_eq!(Rig::with(Engine::builder(), &body, vars! { "n": 5000 }).signal("start").waiting(), "c");
    let limits = agendum::Limits { steps: 1000, ..Default::default() };
    let endless = Rig::with(Engine::builder().limits(limits), &body, vars! { "n": -1 });
    assert_eq!(endless.try_signal("start", Input::default()).unwrap_err().code(), "step-budget");
}
