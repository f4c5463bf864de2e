//! Moving tokens in BPMN and the light formats.

use agendum::repair::Spot;
use agendum::{Dialect, Ending, Id, InstanceQuery, Move, Repair, Value, vars};

use crate::elements::sketch::*;
use crate::elements::story::Story;
use crate::light::desk::{Desk, xml};

const GATEWAYS: &str = r#"<parallelGateway id="fork"/><parallelGateway id="join"/>"#;
const FORKED: &str = "start > before > fork > a > join > after > end; fork > b > join";

fn start(nodes: &str, paths: &str) -> Story {
    Story::start(Dialect::Standard, &graph(nodes, paths))
}

fn words(nodes: &str) -> impl Iterator<Item = &str> {
    nodes.split_whitespace()
}

fn repeated(element: &str, id: &str, sequential: bool, inside: &str) -> String {
    format!("<{element} id=\"{id}\">{}{inside}</{element}>", rounds(&format!("isSequential=\"{sequential}\""), 3))
}

impl Story {
    #[track_caller]
    fn jump(&self, from: &str, to: &str) -> String {
        self.after(self.engine.repair(self.instance, Move::nodes(words(from)).to(words(to))))
    }

    fn jump_token(&self, token: Id, to: &str) -> String {
        self.after(self.engine.repair(self.instance, Move::token(token).to(words(to))))
    }

    fn refusal(&self, request: Move) -> String {
        let before = self.engine.state(self.instance).unwrap();
        let error = self.engine.repair(self.instance, request).unwrap_err();
        assert_eq!((error.code(), self.engine.state(self.instance).unwrap()), ("invalid-repair", before));
        error.to_string()
    }
}

#[test]
fn both_branches_moved_back_before_their_fork_open_exactly_one_task() {
    for dialect in Dialect::BPMN {
        let story = Story::start(dialect, &graph(&(repeated("userTask", "b", false, "") + GATEWAYS), FORKED));
        assert_eq!(story.complete("before"), "a b b b");
        assert_eq!(story.jump("a b", "before"), "before");
        assert_eq!(story.complete("before a b b b"), "after");
    }
}

#[test]
fn the_third_called_instance_starts_when_the_second_is_moved_to_its_end() {
    let call = format!(
        "<callActivity id=\"call\" calledElement=\"part\">{}</callActivity>",
        rounds("isSequential=\"true\"", 3)
    );
    let processes =
        [("main", &*graph(&call, "start > call > after > end")), ("part", &*graph("", "start1 > work > end1"))];
    let story = Story::start_with(Dialect::Flowable, &processes, vars! {});
    story.complete("work");
    let second = story.task("work").instance;
    assert!(story.engine.repair(second, Move::nodes(["work"]).to(["end1"])).unwrap().ended);
    assert!(story.task("work").instance > second);
    assert_eq!(story.complete("work"), "after");
}

#[test]
fn a_token_leaves_a_called_instance_for_its_caller() {
    let main = graph(r#"<callActivity id="call" calledElement="part"/>"#, "start > call > after > end");
    let story = Story::start_with(
        Dialect::Flowable,
        &[("main", &main), ("part", &graph("", "start1 > work > end1"))],
        vars! {},
    );
    assert_eq!(story.jump_token(story.task("work").id, "after"), "after");
    assert_eq!(story.engine.instances(InstanceQuery::new()).unwrap().len(), 1);
}

#[test]
fn scopes_open_with_their_events_and_close_when_they_are_left_empty() {
    let inner = sub("inner", &graph("", "start2 > x > y > end2"));
    let outer = sub("outer", &graph(&inner, "start1 > inner > z > end1"))
        + &boundary("late", "outer", &timer("Duration", "PT1H"));
    let story = start(&outer, "start > a > outer > b > end; late > chase > end");
    assert_eq!((story.jump("a", "y"), story.timers()), ("y".into(), 1));
    story.wait_minutes(40);
    assert_eq!(story.jump("y", "z"), "z");
    assert_eq!(story.wait_minutes(20), "chase", "the scope that stayed kept its timer");
    assert_eq!(story.jump("chase", "x"), "x");
    assert_eq!((story.jump("x", "b"), story.timers()), ("b".into(), 0));
    story.complete("b");
    assert!(story.has_ended());
}

#[test]
fn a_move_inside_a_repeated_subprocess_happens_in_each_round() {
    let story = start(
        &repeated("subProcess", "each", false, &graph("", "start1 > x > y > end1")),
        "start > a > each > b > end",
    );
    assert_eq!(story.jump("a", "y"), "y y y");
    assert_eq!(story.jump_token(story.task("y").token, "x"), "x y y");
    assert_eq!(story.engine.variable(story.task("x").id, "loopCounter").unwrap(), Some(Value::Int(0)));
    assert_eq!(story.jump("y", "x"), "x x x");
    assert!(story.refusal(Move::default().to(["y"])).starts_with("`each` runs 3 times; say within which token"));
    let round = story.engine.tokens(story.instance).unwrap().pop().unwrap().parent;
    assert_eq!(
        story.after(story.engine.repair(story.instance, Move { within: round, ..Move::default().to(["y"]) })),
        "x x x y"
    );
    assert_eq!(story.jump("x y", "b"), "b");
    assert_eq!(story.engine.tokens(story.instance).unwrap().len(), 2);
}

#[test]
fn a_round_can_be_begun_again_or_dropped() {
    for (sequential, open) in [(true, ["m", "m"]), (false, ["m m m", "m m"])] {
        let story = start(&repeated("userTask", "m", sequential, ""), "start > m > after > end");
        let first = story.task("m");
        assert_eq!(story.jump_token(first.token, "m"), open[0]);
        assert_eq!(story.engine.task(first.id).unwrap().ending, Some(Ending::Cancelled(None)));
        assert_eq!(story.jump_token(story.task("m").token, ""), open[1]);
        assert_eq!(story.complete("m m"), "after");
    }
}

#[test]
fn a_token_put_at_a_join_stands_for_the_branch_that_is_missing() {
    let story = start(GATEWAYS, FORKED);
    assert_eq!(story.jump("before", "join b"), "b");
    assert_eq!(story.complete("b"), "after");
    assert_eq!(story.jump("after", "a b"), "a b");
    assert_eq!(story.jump("b", ""), "a");
    assert_eq!(story.complete("a"), "");
    assert_eq!(story.jump("", "join"), "after");
}

#[test]
fn an_inclusive_join_fires_when_the_branch_that_it_waits_for_is_cancelled() {
    let story = start(&GATEWAYS.replace("parallel", "inclusive"), FORKED);
    assert_eq!(story.complete("before a"), "b");
    assert_eq!(story.jump("b", ""), "after");
}

#[test]
fn a_move_that_does_not_fit_says_why_and_changes_nothing() {
    let story = start("", "start > a > b > end");
    let other = story.engine.start("main").unwrap().instance;
    assert_eq!(story.refusal(Move::nodes(["a"]).to(["c"])), "process `main` has no node `c`");
    assert_eq!(story.refusal(Move::nodes(["b"]).to(["a"])), "instance 1 has no token at `b`");
    assert_eq!(story.refusal(Move::token(other)), "2 belongs to another instance");
    assert_eq!(story.refusal(Move::token(story.instance)), "1 is no running token inside instance 1");
    assert!(story.refusal(Move::nodes(["a"])).starts_with("nothing would be left running"));
    assert!(story.refusal(Move::default()).starts_with("a move needs"));
}

#[test]
fn a_plan_tells_what_closes_and_opens_and_calls_no_handler() {
    let nodes = service("send") + r#"<exclusiveGateway id="check"/><userTask id="b" v:assignee="bo"/>"#;
    let story = start(&nodes, "start > a > send > check > [${ok}] b > end; check > [${!ok}] c > end");
    let (before, jump) = (story.engine.state(story.instance).unwrap(), Repair::from(Move::nodes(["a"]).to(["send"])));
    let nodes = |spots: &[Spot]| spots.iter().map(|spot| format!("{}{:?}", spot.node, spot.people)).collect::<String>();

    let plan = story.engine.plan_repair(story.instance, jump.clone().variables(vars! { "ok": true })).unwrap();
    assert_eq!((nodes(&plan.closes), nodes(&plan.opens)), ("a[]".into(), r#"b["bo"]"#.into()));
    assert_eq!((&plan.closes[0].tasks, plan.ends), (&vec![story.task("a").id], false));

    let plan = story.engine.plan_repair(story.instance, jump).unwrap();
    assert_eq!(nodes(&plan.opens), "send[]");
    assert!(plan.undetermined.unwrap().contains("no variable or bean `ok`"));
    assert!(story.engine.plan_repair(story.instance, Move::nodes(["a"]).to(["end"])).unwrap().ends);
    assert_eq!((story.calls(), story.engine.state(story.instance).unwrap()), (String::new(), before));
}

#[test]
fn a_silent_move_gets_past_a_listener_that_fails() {
    let task = r#"<userTask id="a"><extensionElements><v:executionListener event="end" class="fail"/></extensionElements></userTask>"#;
    let story = Story::start(Dialect::Camunda7, &graph(task, "start > a > b > end"));
    let jump = Move::nodes(["a"]).to(["b"]);
    assert_eq!(story.engine.repair(story.instance, jump.clone()).unwrap_err().code(), "handler-failed");
    assert_eq!(story.after(story.engine.repair(story.instance, Move { silent: true, ..jump })), "b");
}

#[test]
fn light_flows_are_moved_in_the_same_way() {
    let desk = Desk::new(xml(FORKED, &[]));
    let instance = desk.start(vars! {});
    desk.engine().repair(instance, Move::nodes(["before"]).to(["a", "b"])).unwrap();
    desk.pass("a");
    desk.engine().repair(instance, Move::nodes(["b"]).to(["join"])).unwrap();
    assert_eq!(desk.open(), ["after"]);
    assert!(desk.pass("after"));
}
