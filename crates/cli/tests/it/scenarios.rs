use serde_json::json;

use crate::support::*;

const WRONG: &str = "deploy: [p.bpmn]\nsteps: [{start: p, expect: {ended: true}}]\n";
const RIGHT: &str = "deploy: [p.bpmn]\nsteps: [{start: p, expect: {ended: false}}]\n";

#[track_caller]
fn assert_passes(desk: &Desk, scenario: &str) {
    desk.write("p.scenario.yaml", scenario);
    for arguments in ["test .", "test . --restart", "test . --restart --db t.db"] {
        assert_eq!(desk.text(arguments).lines().last(), Some("1 passed, 0 failed"));
    }
}

#[test]
fn the_examples_pass() {
    let ran = Desk::new().command("test --restart").arg(EXAMPLES).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
}

#[test]
fn a_scenario_ends_every_kind_of_wait() {
    assert_passes(
        &Desk::with_process(&[CLASS, RECEIVE, ASYNC, WORKER, MESSAGE, SIGNAL, TIMER]),
        r"
        deploy: [p.bpmn]
        handlers: {com.example.Charge: {set: {paid: no}}}
        steps:
          - start: p
            expect: {calls: [com.example.Charge], path: [pStart, charge, receive], waiting: [receive]}
          - trigger: receive
            expect: {calls: [], completed: {receive: 1, later: 1}, waiting: [ship]}
          - {trigger: ship, expect: {messages: [paid]}}
          - {message: paid, variables: {sum: 2.0}, expect: {signals: [go]}}
          - {signal: go, expect: {timers: [{node: pause, due: 2026-03-03T17:00:00+08:00}]}}
          - {set: {n: {$long: 1}}, expect: {instances: 1}}
          - {advance: PT23H, expect: {ended: false}}
          - {advance: PT1H, expect: {ended: true, variables: {paid: 'no', sum: 2, n: 1, other: null}}}
        ",
    );
}

#[test]
fn a_scenario_steers_tasks_and_instances() {
    assert_passes(
        &Desk::with_process(&[TASK]),
        r"
        steps:
          - deploy: [p.bpmn]
          - start: p
          - start: p
          - claim: review
            as: chen
            expect: {tasks: [{node: review}, {assignee: chen}]}
          - {claim: review, as: li, expect: {fails: already-claimed}}
          - {delegate: review, to: li, expect: {tasks: [{assignee: null}, {assignee: li, owner: chen}]}}
          - {resolve: review, assignee: li}
          - {unclaim: review, expect: {tasks: [{assignee: null}, {assignee: null}]}}
          - suspend: p
          - {complete: review, expect: {fails: suspended}}
          - resume: p
          - {cancel: p, expect: {ended: true, instances: 1, completed: {}}}
          - {complete: review, task: Other, expect: {fails: not-found}}
          - {complete: review, task: Review, expect: {instances: 0}}
        ",
    );
}

#[test]
fn a_scenario_plays_a_failing_worker() {
    let desk = Desk::new();
    desk.write("p.bpmn", &file(&process("p", &[WORKER], &on_lost())));
    assert_passes(
        &desk,
        r"
        deploy: [p.bpmn]
        steps:
          - start: p
          - {fail: ship, retries: 0, expect: {incidents: [ship], waiting: []}}
          - {retry: ship, expect: {incidents: [], waiting: [ship]}}
          - {raise: ship, error: LOST, expect: {tasks: [{node: search}]}}
        ",
    );
    assert_eq!(desk.file_names(), ["p.bpmn", "p.scenario.yaml"]);
}

#[test]
fn a_failure_shows_its_place_and_each_difference() {
    let desk = Desk::with_process(&[TASK]);
    let wrong = "{tasks: [{assignee: mei}], ended: true, variables: {x: 1}, fails: true}";
    desk.write("p.scenario.yaml", &format!("{RIGHT}---\n{}", WRONG.replace("{ended: true}", wrong)));
    let expected = r#"FAIL p.scenario.yaml#2 step 1 (start: p)
  fails: expected true, actual false
  tasks: expected [{"assignee":"mei"}], actual [{"node":"review"}]
  ended: expected true, actual false
  variables.x: expected 1, actual null

1 passed, 1 failed
"#;
    assert_eq!(desk.run("test p.scenario.yaml").expect(1).stdout, expected);
    let failure = &desk.run("test . --json").expect(1).json()["failures"][0];
    assert_eq!(failure["differences"][2], json!({"key": "ended", "expected": true, "actual": false}));
}

#[test]
fn a_mistake_in_a_scenario_file_is_never_passed_over() {
    let desk = Desk::with_process(&[CLASS]);
    assert_has(&desk.run("test .").expect(1).stdout, "0 passed, 0 failed");
    for (steps, complaint) in [
        ("[{start: p, expect: {endd: true}}]", "endd"),
        ("[{start: p, expect: {tasks: [{asignee: a}]}}]", "asignee"),
        ("[{start: p, signal: go}]", "one action"),
        ("[{signal: go, form: {}}]", "does not take `form`"),
        ("[{advance: soon}]", "ISO 8601"),
        ("[{as: mei}]", "needs an action"),
        ("[]", "no steps"),
        ("[{strat: p}]", "p.scenario.yaml:2:"),
        ("[{start: p}]", "error[unbound]"),
    ] {
        desk.write("p.scenario.yaml", &format!("deploy: [p.bpmn]\nsteps: {steps}\n"));
        assert_has(&desk.run("test .").expect(1).stdout, complaint);
    }
}

#[test]
fn known_failures_are_skipped_only_while_they_fail() {
    let desk = Desk::with_process(&[TASK]);
    desk.write("p.scenario.yaml", &format!("{RIGHT}---\n{WRONG}"));
    let run = |more: &str| {
        desk.write("known.txt", &format!("# Why each fails\np.scenario.yaml#2  a lost token\n{more}"));
        desk.run("test . --known known.txt")
    };
    assert_has(&run("other.scenario.yaml#1  did not run").expect(0).stdout, "1 passed, 0 failed, 1 skipped\n");
    assert_has(&run("p.scenario.yaml#1  mended").expect(1).stdout, "but it passes");
    assert_has(&run("p.scenario.yaml#3  removed").expect(1).stdout, "no such scenario");
    assert_has(&run("p.scenario.yaml#1").expect(1).stderr, "known.txt:3");
}

#[test]
fn a_panic_fails_only_its_scenario() {
    use agendum::scenario::{Options, Scenario};
    let desk = Desk::with_process(&[TASK]);
    let scenario = &Scenario::parse(RIGHT, desk.path("")).unwrap()[0];
    let builder = agendum::Engine::builder().transform(|_| panic!("broken"));
    let failure = scenario.run(&Options { builder, ..Options::default() }).unwrap_err();
    assert_has(&failure.to_string(), "broken");
    assert_eq!(scenario.run(&Options::default()), Ok(()));
}

/// With two instances in `agendum.db`, each past its first task, and the id of the second.
fn desk_with_running_instances() -> (Desk, String) {
    let desk = Desk::with_process(&[TASK, RECEIVE, MESSAGE]);
    desk.text("deploy p.bpmn");
    let started = [1, 2].map(|n| desk.json(&format!("start p --var n={n}")));
    for task in each(&desk.json("tasks"), "id") {
        desk.text(&format!("complete {task}"));
    }
    (desk, id(&started[1]["instance"]).into())
}

#[test]
fn a_scenario_goes_on_from_a_copy_of_a_database() {
    let (desk, _) = desk_with_running_instances();
    let before = desk.json("instances");
    assert_passes(
        &desk,
        r"
        database: agendum.db
        steps:
          - trigger: receive
            expect: {completed: {receive: 1}, path: [payment], waiting: [receive], variables: {n: 1}}
          - {message: paid, expect: {ended: true, instances: 1}}
        ",
    );
    assert_eq!(desk.json("instances"), before);
}

#[test]
fn a_scenario_about_one_instance_neither_sees_nor_moves_the_others() {
    let (desk, second) = desk_with_running_instances();
    let shown = desk.json("show 1");
    let token = shown["state"]["tokens"].as_array().unwrap().iter().find(|token| token["node"] == "receive").unwrap();
    desk.text(&format!("trigger {}", id(&token["id"])));
    let steps = r"
        - {message: paid, expect: {fails: not-found, messages: [], instances: 1, variables: {n: 2}}}
        - {trigger: receive, expect: {messages: [paid]}}
        - {message: paid, expect: {ended: true, instances: 0}}";
    assert_passes(&desk, &format!("database: agendum.db\ninstance: '{second}'\nsteps:{steps}"));
}

#[test]
fn a_missing_database_or_instance_fails_the_scenario() {
    let (desk, _) = desk_with_running_instances();
    for (head, reason) in [("database: gone.db", "gone.db"), ("database: agendum.db\ninstance: 99", "instance `99`")] {
        desk.write("p.scenario.yaml", &format!("{head}\nsteps: [{{advance: PT0S}}]"));
        assert_has(&desk.run("test .").expect(1).stdout, reason);
    }
}
