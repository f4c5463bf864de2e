//! Forks, joins and the ends of tokens.

use agendum::expr::Script;
use agendum::{Engine, Input, JoinMode, Steering, Value, vars};

use super::rig::{Rig, TO_A};

fn three_ways(inside_fork: &str) -> String {
    let state = |name| {
        format!(
            r#"<state name="{name}">[[node-enter {name}]]<transition to="j"/>
              <transition name="quit" to="quit"/><transition name="kill" to="kill"/></state>"#
        )
    };
    format!(
        r#"{TO_A}[[process-end end]]<fork name="a">{inside_fork}[[node-leave split]]
          <transition name="p" to="x"/><transition name="q" to="y"/><transition to="z"/></fork>{}{}{}
        <join name="j">[[node-enter arrive]] [[node-leave joined]]<transition to="after"/></join>
        <state name="after"><transition to="a"/><transition name="quit" to="quit"/></state>
        <end-state name="quit"/><end-state name="kill" end-complete-process="true"/>"#,
        state("x"),
        state("y"),
        state("z")
    )
}

fn forked(mode: JoinMode) -> Rig {
    let rig = Rig::with(Engine::builder().join_mode("p", "j", mode), &three_ways(""), vars! {});
    rig.signal("start");
    rig
}

#[test]
fn a_fork_runs_its_children_in_file_order_and_locks_their_parent() {
    let rig = forked(JoinMode::All);
    assert_eq!(rig.calls(), "split x split y split z");
    assert_eq!(rig.engine().trigger(rig.instance, Input::default()).unwrap_err().code(), "wrong-state");
}

#[test]
fn a_join_fires_once_a_pass_and_children_are_named_after_their_transitions() {
    let rig = forked(JoinMode::All);
    for paths in [["/p", "/q", "/3"], ["/p2", "/q2", "/6"]] {
        assert_eq!(["x", "y", "z"].map(|node| rig.token(node).path), paths);
        rig.calls();
        assert_eq!(rig.signal("z").signal("x").signal("y").calls(), "arrive arrive arrive joined");
        assert_eq!(rig.token("after").path, "/");
        rig.signal("after");
    }
}

#[test]
fn all_children_exist_before_the_first_moves_and_each_has_ended_when_it_enters_the_join() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<fork name="a"><transition name="p" to="j"/><transition name="q" to="j"/><transition name="q" to="j"/></fork>
        <join name="j">[[node-enter arrive]] [[node-leave joined]]<transition to="k"/>
          <event type="node-enter"><script>executionContext.setVariable("over", token.hasEnded())</script></event></join>
        <join name="k"><transition to="b"/></join><state name="b"/>"#
    ));
    assert_eq!(rig.signal("start").calls(), "arrive arrive joined");
    assert_eq!((rig.get("over"), rig.waiting()), (true.into(), "b".into()));
}

#[test]
fn a_forks_script_chooses_its_transitions() {
    let script = r#"<script><variable name="ways" access="write"/>
        <expression>ways = new ArrayList(); ways.add("q");</expression></script>"#;
    let rig = Rig::new(&three_ways(script));
    assert_eq!((rig.signal("start").waiting(), rig.get("ways")), ("y".into(), Value::Null));
}

#[test]
fn a_sibling_may_end_elsewhere_but_the_last_to_do_so_ends_the_parent() {
    assert_eq!(forked(JoinMode::All).signal_by("x", "quit").signal("y").signal("z").waiting(), "after");
    assert!(forked(JoinMode::All).signal("x").signal("y").signal_by("z", "quit").has_ended());
}

#[test]
fn end_complete_process_ends_every_token() {
    let rig = forked(JoinMode::All);
    rig.calls();
    assert!(rig.signal_by("y", "kill").has_ended());
    assert_eq!((rig.calls(), rig.tokens().len()), ("end".into(), 0));
}

#[test]
fn other_join_modes_fire_once_and_leave_the_rest_running() {
    let script = |source| JoinMode::Scripted(Script::parse_java(source).unwrap());
    let modes = [
        (JoinMode::Quorum(1), 1),
        (JoinMode::Quorum(2), 2),
        (JoinMode::Named(vec!["q".into()]), 2),
        (script(r#"token.getName().equals("q")"#), 2),
        (script(r#"names = new ArrayList(); names.add("p"); return names;"#), 1),
    ];
    for (mode, needed) in modes {
        let rig = forked(mode.clone());
        let fired = ["x", "y", "z"].map(|node| rig.signal(node).calls().ends_with("joined"));
        assert_eq!(fired, [needed == 1, needed == 2, false], "{mode:?}");
        assert_eq!(rig.waiting(), "after");
    }
}

#[test]
fn a_child_that_was_outrun_does_not_end_its_parent() {
    let rig = forked(JoinMode::Quorum(2));
    assert_eq!(rig.signal("x").signal("y").signal_by("z", "quit").waiting(), "after");
}

#[test]
fn a_handler_can_make_a_child_for_each_item_with_variables_of_its_own() {
    let builder = Engine::builder().bind("ForEach", |call| {
        ["甲", "乙"].into_iter().try_for_each(|item| {
            call.steer(Steering::Branch { name: item.into(), flow: None, locals: vars! { "item": item } })
        })
    });
    let body = format!(
        r##"{TO_A}<node name="a"><action class="ForEach"/><transition to="t"/></node>
        <task-node name="t"><task><assignment actor-id="#{{item}}"/></task><transition to="j"/></task-node>
        <join name="j"><transition to="b"/></join><state name="b"/>"##
    );
    let rig = Rig::with(builder, &body, vars! {});
    assert_eq!(rig.signal("start").waiting(), "");
    assert_eq!(rig.tasks().into_iter().filter_map(|task| task.assignee).collect::<Vec<_>>(), ["甲", "乙"]);
    rig.complete("t", vars! { "item": 0, "other": 1 }).finish("t");
    assert_eq!((rig.waiting(), rig.get("item"), rig.get("other")), ("b".into(), Value::Null, 1.into()));
}

#[test]
fn a_task_outlasts_its_instance_which_loses_its_timers() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<task-node name="a"><task>[[task-end done]]<timer duedate="1 day"/></task><transition to="e"/></task-node>
        <end-state name="e"/>"#
    ));
    assert!(rig.signal("start").try_signal("a", Input::default()).unwrap().ended);
    let ended = rig.engine().instance(rig.instance).unwrap();
    assert_eq!((rig.running(), rig.timers().len(), ended.end_node.as_deref()), (0, 0, Some("e")));
    assert_eq!(rig.pass_hours(1).finish("a").calls(), "done");
    assert_eq!(rig.engine().instance(rig.instance).unwrap(), ended);
    assert_eq!(rig.engine().history(rig.instance).unwrap().instances, [ended]);
    assert_eq!(rig.tokens().len(), 0);
}

#[test]
fn an_ended_instance_is_not_erased_while_a_task_that_it_left_is_open() {
    let body = format!(
        r#"{TO_A}<task-node name="a" signal="unsynchronized"><task/><transition to="e"/></task-node><end-state name="e"/>"#
    );
    let rig = Rig::with(Engine::builder().retention(std::time::Duration::from_hours(1)), &body, vars! {});
    assert!(rig.signal("start").pass_hours(2).has_ended());
    let engine = rig.engine();
    assert!(engine.erase(rig.instance).is_err());
    assert_eq!((engine.erase_expired().unwrap(), engine.erase_ended(engine.now()).unwrap()), (0, 0));
    rig.finish("a");
    assert_eq!(engine.erase_expired().unwrap(), 1);
}
