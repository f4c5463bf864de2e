//! Moving the tokens of jPDL processes.

use agendum::{Ending, Move, vars};

use crate::jpdl::rig::{Rig, TO_A};

pub const FORKED: &str = r#"<start-state name="start"><transition to="before"/></start-state>
    <state name="before"><transition to="fork"/></state>
    <fork name="fork"><transition name="left" to="a"/><transition name="right" to="b"/></fork>
    <state name="a"><transition to="a2"/></state><state name="a2"><transition to="join"/></state>
    <task-node name="b"><task name="b"><timer duedate="1 hour"/></task><transition to="join"/></task-node>
    <join name="join"><transition to="after"/></join>
    <state name="after"><transition to="end"/></state><end-state name="end"/>"#;

fn jump(rig: &Rig, from: &str, to: &str) -> String {
    rig.engine().repair(rig.instance, Move::nodes(from.split_whitespace()).to(to.split_whitespace())).unwrap();
    rig.waiting()
}

#[test]
fn branches_moved_back_before_their_fork_become_the_token_that_forked() {
    let rig = Rig::new(FORKED);
    let first = rig.signal("start").token("before").id;
    let task = rig.signal("before").task("b").id;
    assert_eq!(jump(&rig, "a b", "before"), "before");
    assert_eq!((rig.token("before").id, rig.tokens().len(), rig.timers().len()), (first, 2, 0));
    assert_eq!(rig.engine().task(task).unwrap().ending, Some(Ending::Cancelled(None)));
    assert_eq!(rig.signal("before").signal("a").signal("a2").finish("b").waiting(), "after");
}

#[test]
fn a_token_moved_within_its_branch_keeps_its_name_and_variables() {
    let rig = Rig::new(FORKED);
    let left = rig.signal("start").signal("before").finish("b").token("a").id;
    rig.engine().set_local_variables(left, vars! { "own": 1 }).unwrap();
    assert_eq!(jump(&rig, "a", "a2"), "a2");
    assert_eq!(
        (rig.token("a2").path.as_str(), rig.engine().local_variables(left).unwrap()),
        ("/left", vars! { "own": 1 })
    );
    assert_eq!(jump(&rig, "a2", "join"), "after");
}

#[test]
fn a_move_into_a_fork_makes_its_branches() {
    let rig = Rig::new(FORKED);
    assert_eq!(jump(&rig, "start", "a2 b"), "a2");
    assert_eq!((rig.token("b").path.as_str(), rig.timers().len()), ("/right", 1));
    assert_eq!(jump(&rig, "b", ""), "a2");
    assert_eq!(jump(&rig, "", "a"), "a2 a");
    assert_eq!(rig.signal("a2").signal("a").signal("a2").waiting(), "after");
    let refusal = rig.engine().repair(rig.instance, Move::default().to(["before"])).unwrap_err();
    assert_eq!(refusal.to_string(), "outside its forks this process has one token; move that one to `before`");
    jump(&rig, "after", "end");
    assert!(rig.has_ended());
}

#[test]
fn a_move_enters_groups_and_nodes_and_drops_the_timers_of_those_that_it_leaves() {
    let rig = Rig::new(&format!(
        r#"{TO_A}<state name="a">[[node-leave left]]<timer duedate="1 hour"/><transition to="group"/></state>
        <super-state name="group">[[superstate-enter grouped]]<timer duedate="2 hours"/>
          <state name="x"/><state name="y">[[node-enter entered]]</state></super-state>"#
    ));
    rig.signal("start");
    assert_eq!(
        (jump(&rig, "a", "group/y"), rig.calls(), rig.timers().len()),
        ("group/y".into(), "grouped entered".into(), 1)
    );
    let set = rig.timers();
    assert_eq!((jump(&rig, "group/y", "group/x"), rig.timers()), ("group/x".into(), set.clone()));
    jump(&rig, "group", "a");
    assert!(rig.timers().len() == 1 && rig.timers() != set);
    let visits = rig.engine().history(rig.instance).unwrap().visits;
    assert_eq!(visits.iter().filter(|visit| visit.ending == Some(Ending::Cancelled(None))).count(), 3);
}
