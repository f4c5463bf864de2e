//! Timers and working time.

use agendum::jiff::civil::date;
use agendum::{Engine, Input, Steering, WorkingTime, vars};

use super::rig::{Rig, TO_A, time};

#[test]
fn a_timer_is_set_before_other_actions_then_fires_its_event_its_action_and_its_transition() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<state name="a">[[node-enter enter]] [[timer-create set]] [[timer due]] [[before-signal signal]]
          <timer duedate="2 hours" transition="late"><action class="own"/></timer>
          <transition to="a"/><transition name="late" to="b"/></state><state name="b"/>"#
    ));
    assert_eq!(rig.signal("start").pass_hours(1).calls(), "set enter");
    assert_eq!((rig.pass_hours(1).calls(), rig.waiting()), ("due own signal".into(), "b".into()));
}

#[test]
fn a_repeat_counts_from_the_last_due_time_until_the_node_is_left() {
    for (repeat, calls, next) in [("2 hours", 2, Some("14:00")), ("true", 4, Some("14:00")), ("no", 1, None)] {
        let rig = Rig::new(&format!(
            r#"{TO_A}<state name="a"><timer duedate="1 hour" repeat="{repeat}"><action class="ring"/></timer>
              <transition to="b"/></state><state name="b"/>"#
        ));
        assert_eq!(rig.signal("start").pass_hours(4).calls().matches("ring").count(), calls);
        assert_eq!(rig.timers(), Vec::from_iter(next.map(|next| time(&format!("03-02T{next}")))));
        assert_eq!(rig.signal("a").timers(), []);
    }
}

#[test]
fn cancelling_takes_all_timers_of_the_name_on_that_token_only() {
    let set = r#"<create-timer name="t" duedate="1 day" transition="unknown"/>"#;
    let rig = Rig::new(&format!(
        r#"{TO_A}<fork name="a"><transition name="1" to="x">{set}{set}</transition><transition name="2" to="y">{set}</transition></fork>
        <state name="x"><transition to="z"><cancel-timer name="t"/></transition></state><state name="y"/><state name="z"/>"#
    ));
    assert_eq!([rig.signal("start").timers().len(), rig.signal("x").timers().len()], [3, 1]);
    assert_eq!((rig.pass_hours(24).timers().len(), rig.waiting()), (0, "z y".into()));
}

#[test]
fn a_super_states_timer_is_set_twice_on_entry_and_anew_at_each_inner_node() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<super-state name="a"><timer duedate="5 hours"/>
          <state name="x"><transition to="y"/></state><state name="y"/></super-state>"#
    ));
    assert_eq!(rig.signal("start").timers(), [time("03-02T14:00"); 2]);
    assert_eq!(rig.pass_hours(1).signal("a/x").timers(), [time("03-02T15:00")]);
}

#[test]
fn a_tasks_timer_is_cancelled_at_the_events_that_it_names() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<task-node name="a"><task><timer name="x" duedate="1 hour" cancel-event="task-assign, task-start"/>
          <timer name="y" duedate="2 hours"/></task><transition to="b"/></task-node><state name="b"/>"#
    ));
    rig.engine().steer(rig.signal("start").task("a").id, Steering::BeginTask).unwrap();
    assert_eq!(rig.timers(), [time("03-02T11:00")]);
    assert_eq!(rig.finish("a").timers(), []);
}

fn due(duedate: &str, from: &str) -> agendum::Result<String> {
    let working_time = WorkingTime { holidays: vec![date(2026, 3, 10)..=date(2026, 3, 11)], ..Default::default() };
    let body = format!(r#"{TO_A}<state name="a"><timer duedate="{duedate}"/></state>"#);
    let rig = Rig::with(Engine::builder().working_time(working_time), &body, vars! { "d": time(from) });
    rig.try_signal("start", Input::default())?;
    Ok(rig.timers()[0].strftime("%m-%dT%H:%M").to_string())
}

#[test]
fn durations_follow_the_calendar_and_business_ones_use_only_working_time() {
    for (duedate, from, expected) in [
        ("90 minutes", "01-01T00:00", "03-02T10:30"),
        ("1.5 days", "01-01T00:00", "03-03T21:00"),
        ("#{d}", "04-01T08:00", "04-01T08:00"),
        ("#{d} + 1 month", "03-31T08:00", "04-30T08:00"),
        ("#{d} - 2 weeks", "03-31T08:00", "03-17T08:00"),
        ("3 business hours", "01-01T00:00", "03-02T12:00"),
        ("4 business hours", "01-01T00:00", "03-02T13:30"),
        ("1 business week", "01-01T00:00", "03-06T17:00"),
        ("#{d} + 1 business hour", "03-07T10:00", "03-09T10:00"),
        ("#{d} + 1 business day", "03-09T10:00", "03-12T10:00"),
        ("#{d} - 2 business hours", "03-09T10:00", "03-06T16:00"),
    ] {
        assert_eq!(due(duedate, from).unwrap(), expected, "{duedate}");
    }
}

#[test]
fn a_duration_that_makes_no_sense_fails_when_it_is_used() {
    for duedate in ["1.5 months", "5 business milliseconds", "soon", "99999999 business years", "99999999999999 years"]
    {
        assert!(due(duedate, "01-01T00:00").unwrap_err().to_string().contains(duedate), "{duedate}");
    }
}
