//! Decisions, forks, joins, ends and calls.

use agendum::{Files, vars};
use serde_json::json;

use super::desk::{Desk, logic_flow, xml};

const CHOICE: &str = "start > decision > a > end; decision > b > end";

#[test]
fn an_answer_picks_a_line_by_id_then_in_any_case_then_by_target() {
    for (answer, task) in [("decision-a", "a"), ("DECISION-B", "b"), ("b", "b")] {
        let desk = Desk::new(xml(CHOICE, &[("decision", "expr='#go'")]));
        desk.start(vars! { "go": answer });
        assert_eq!(desk.open(), [task]);
    }
}

#[test]
fn without_an_answer_or_with_a_boolean_every_true_line_is_taken() {
    let properties = json!({ "decision": { "expr": "n > 5" }, "decision-a": { "expr": "n > 0" }, "decision-b": { "expr": "#n > 1" } });
    for (n, tasks) in [(1, &["a"][..]), (2, &["a", "b"])] {
        let desk = Desk::new(logic_flow(CHOICE, properties.clone()));
        desk.start(vars! { "n": n });
        assert_eq!(desk.open(), tasks);
    }
}

#[test]
fn a_decision_that_matches_no_line_is_an_error_naming_node_and_value() {
    let desk = Desk::new(xml("start > t > decision7 > a > end", &[("decision7", "expr='#go'")]));
    desk.start(vars! {});
    for (variables, value) in [(vars! { "go": "也许" }, "\"也许\""), (vars! { "go": 4 }, "4"), (vars! {}, "null")] {
        let error = desk.engine().complete(desk.task("t"), variables).unwrap_err();
        assert_eq!(error.code(), "no-flow-matched");
        let message = format!("decision \"decision7\" has no flow for the value {value}\n  --> p.snaker:3:");
        assert!(error.to_string().starts_with(&message), "{error}");
    }
    assert_eq!(desk.open(), ["t"]);
}

#[test]
fn a_condition_that_cannot_be_evaluated_does_not_count_as_false() {
    let desk = Desk::new(xml(CHOICE, &[("decision-a", "expr='#day > 2'"), ("decision-b", "default='Y'")]));
    assert!(desk.try_start(vars! {}).unwrap_err().to_string().contains("#day > 2"));
    desk.start(vars! { "day": 1 });
    assert_eq!(desk.open(), ["b"]);
}

#[test]
fn other_nodes_leave_by_all_their_lines_whatever_their_conditions() {
    let desk = Desk::new(xml("start > a > join > end; start > b > join", &[("start-a", "expr='false'")]));
    desk.start(vars! {});
    assert_eq!(desk.open(), ["a", "b"]);
}

#[test]
fn a_fork_and_join_inside_a_loop_fire_once_a_pass() {
    let paths = "start > fork > a > join > c > decision > end; fork > b > join; fork > join; decision > fork";
    for mode in ["joinMode='inclusive'", "joinMode='count'"] {
        let desk = Desk::new(xml(paths, &[("p", mode), ("decision", "expr='#go'")]));
        desk.start(vars! {});
        for (first, second, go) in [("a", "b", "fork"), ("b", "a", "fork"), ("a", "b", "end")] {
            assert_eq!(desk.open(), ["a", "b"]);
            desk.pass(first);
            assert_eq!(desk.open(), [second]);
            desk.pass(second);
            assert_eq!(desk.open(), ["c"]);
            assert_eq!(desk.complete("c", vars! { "go": go }), go == "end");
        }
    }
}

#[test]
fn chained_joins_in_a_loop_do_not_wait_for_each_other() {
    let paths =
        "start > fork > a > join1 > decision > end; fork > b > join2 > d > join1; fork > c > join2; decision > fork";
    let desk = Desk::new(xml(paths, &[("decision", "expr='#go'")]));
    desk.start(vars! { "go": "fork" });
    for _ in 0..2 {
        desk.pass("b");
        desk.pass("c");
        assert_eq!(desk.open(), ["a", "d"]);
        desk.pass("a");
        desk.pass("d");
        assert_eq!(desk.open(), ["a", "b", "c"]);
    }
}

#[test]
fn a_join_waits_for_a_branch_that_loops_or_is_sent_back() {
    let paths =
        "start > apply > fork > a > decision > join > c > end; fork > b > join; decision > redo > a; decision > apply";
    let desk = Desk::new(xml(paths, &[("decision", "expr='#go'")]));
    desk.start(vars! {});
    desk.pass("apply");
    desk.pass("b");
    desk.complete("a", vars! { "go": "redo" });
    assert_eq!(desk.open(), ["redo"]);
    desk.pass("redo");
    desk.complete("a", vars! { "go": "apply" });
    assert_eq!(desk.open(), ["apply"]);
    desk.pass("apply");
    desk.complete("a", vars! { "go": "join" });
    desk.pass("b");
    assert_eq!(desk.open(), ["c"]);
    assert!(desk.pass("c"));
}

#[test]
fn a_join_waits_only_for_the_lines_taken_unless_it_counts() {
    let paths = "start > decision > a > join > c > end; decision > b > join";
    for (mode, open) in [("", &["c"][..]), ("joinMode='count'", &[])] {
        let desk = Desk::new(xml(paths, &[("decision", "expr='#go'"), ("join", mode)]));
        desk.start(vars! { "go": "a" });
        desk.pass("a");
        assert_eq!(desk.open(), open);
    }
}

#[test]
fn an_end_fails_while_a_major_task_is_open_and_drops_what_waits_at_a_join() {
    let paths = "start > fork > a > decision > join > c > end; fork > b > join; decision > end";
    let desk = Desk::new(xml(paths, &[("decision", "expr='#go'")]));
    desk.start(vars! { "go": "end" });
    let error = desk.engine().complete(desk.task("a"), vars! {}).unwrap_err();
    assert!(error.to_string().contains("cannot end while \"b\" is open"), "{error}");
    desk.pass("b");
    assert!(desk.pass("a"));
}

#[test]
fn branches_that_never_wait_may_each_have_an_end() {
    let desk = Desk::new(xml("start > fork > end1; fork > fork2 > end2; fork2 > end1", &[]));
    assert!(desk.try_start(vars! {}).unwrap().ended);
}

fn child(task: &str) -> Files {
    let text = format!(
        "<process name='child'><start name='s'><transition to='{task}'/></start>
           <task name='{task}' assignee='who'><transition to='E'/></task><end name='e'/></process>"
    );
    Files::new().bytes("child.xml", text)
}

#[test]
fn a_subprocess_gets_all_variables_and_returns_only_those_it_changed() {
    let paths = "start > fork > subprocess > join > c > end; fork > b > join";
    let desk = Desk::new(xml(paths, &[("subprocess", "processName='child'")]));
    desk.engine().deploy(child("inner")).unwrap();
    let instance = desk.start(vars! { "who": "mei", "kept": 1 });
    desk.complete("b", vars! { "kept": 2 });
    desk.complete("inner:mei", vars! { "verdict": "yes" });
    let variables = desk.engine().variables(desk.task("c")).unwrap();
    assert_eq!(variables, desk.engine().variables(instance).unwrap());
    assert_eq!(variables, vars! { "kept": 2, "verdict": "yes", "who": "mei" });
}

#[test]
fn a_subprocess_counts_versions_from_zero_and_takes_the_latest_without_one() {
    for (version, task) in [("version='0'", "old:who"), ("", "new:who")] {
        let desk =
            Desk::new(xml("start > subprocess > end", &[("subprocess", &format!("processName='child' {version}"))]));
        desk.engine().deploy(child("old")).unwrap();
        desk.engine().deploy(child("new")).unwrap();
        desk.start(vars! {});
        assert_eq!(desk.open(), [task]);
    }
}
