use agendum::Dialect::{self, Flowable, Standard};
use agendum::{Engine, Limits, vars};

use super::sketch::*;
use super::story::Story;

#[test]
fn an_exclusive_gateway_takes_the_first_true_flow_and_evaluates_no_more() {
    let body = graph(
        r#"<exclusiveGateway id="g"/>"#,
        "start > g > [${n gt 5}] big; g > [${n gt 0}] some; g > [${unknown}] never",
    );
    assert_eq!(Story::start_with(Flowable, &[("main", &body)], vars! { "n": 3 }).open(), "some");
}

#[test]
fn a_gateway_with_no_flow_to_take_says_why_and_changes_nothing() {
    let body = graph(
        r#"<exclusiveGateway id="g" name="Amount?"/>"#,
        "start > a > g > [${n < 5}] small; g > [${n gt 5}] large",
    );
    let story = Story::start(Flowable, &body);

    let error = story.engine.complete(story.task("a").id, vars! { "n": 5 }).unwrap_err();

    assert_eq!(error.code(), "no-flow-matched");
    for part in ["\"Amount?\"", "test.bpmn:3:", "${n < 5} is false", "${n gt 5} is false"] {
        assert!(error.to_string().contains(part), "{error}");
    }
    assert_eq!((story.open().as_str(), story.variable("n")), ("a", None));
}

#[test]
fn a_condition_must_yield_a_boolean() {
    let body = graph("", "start > [${n}] a");
    let error = Story::attempt(Engine::builder(), Flowable, &[("main", &body)], vars! { "n": "true" }).err().unwrap();
    assert_eq!(error.code(), "expression-failed");
}

#[test]
fn an_activity_forks_along_all_its_open_flows_or_takes_its_default() {
    let body =
        graph(r#"<userTask id="a" default="a-rest"/>"#, "start > a > [${n gt 0}] b; a > [${n gt 1}] c; a > rest");
    assert_eq!(Story::start(Flowable, &body).complete_with("a", vars! { "n": 2 }), "b c");
    assert_eq!(Story::start(Flowable, &body).complete_with("a", vars! { "n": 0 }), "rest");
}

#[test]
fn two_tokens_by_one_flow_fire_a_parallel_join_only_in_the_vendors_dialects() {
    let nodes = r#"<parallelGateway id="fork"/><exclusiveGateway id="merge"/><parallelGateway id="join"/>"#;
    let body = graph(nodes, "start > fork > a > merge > join > next; fork > b > merge; fork > c > join");
    assert_eq!(Story::start(Flowable, &body).complete("a b"), "c next");

    let story = Story::start(Standard, &body);
    assert_eq!(story.complete("a b"), "c");
    assert_eq!(story.complete("c"), "next");
}

#[test]
fn a_join_in_a_loop_fires_once_a_pass() {
    let nodes = r#"<exclusiveGateway id="top"/><parallelGateway id="fork"/><parallelGateway id="join"/>"#;
    let story = Story::start(Standard, &graph(nodes, "start > top > fork > a > join > check > top; fork > b > join"));
    for _ in 0..3 {
        assert_eq!(story.complete("a"), "b");
        assert_eq!(story.complete("b"), "check");
        assert_eq!(story.complete("check"), "a b");
    }
}

#[test]
fn an_inclusive_join_waits_only_for_the_branches_that_were_taken() {
    let nodes = r#"<inclusiveGateway id="fork"/><inclusiveGateway id="join"/>"#;
    let paths = "start > fork > [${true}] a > join > next; fork > [${true}] b > join; fork > [${false}] c > join";
    let story = Story::start(Flowable, &graph(nodes, paths));
    assert_eq!(story.complete("a"), "b");
    assert_eq!(story.complete("b"), "next");
}

#[test]
fn an_inclusive_join_fires_when_the_other_branch_leaves_by_an_error() {
    let nodes = r#"<inclusiveGateway id="fork"/><inclusiveGateway id="join"/>"#.to_owned()
        + &service("raise-broke")
        + &boundary("broken", "raise-broke", &event("error", "broke"));
    let body = graph(&nodes, "start > fork > a > join > next; fork > b > raise-broke > join; broken > mend");
    for dialect in Dialect::BPMN {
        assert_eq!(Story::start(dialect, &body).complete("a b"), "mend next", "{dialect}");
    }
}

#[test]
fn the_first_event_after_an_event_gateway_cancels_its_rivals() {
    let nodes = r#"<eventBasedGateway id="race"/>"#.to_owned()
        + &catch("paid", &event("message", "payment"))
        + &catch("late", &timer("Duration", "PT1H"));
    let body = graph(&nodes, "start > race > paid > ship; race > late > remind");

    let story = Story::start(Flowable, &body);
    assert_eq!((story.message("payment").as_str(), story.timers()), ("ship", 0));

    let story = Story::start(Flowable, &body);
    assert_eq!(story.wait_minutes(60), "remind");
    assert!(story.engine.correlate("payment").is_err());
}

#[test]
fn a_loop_that_never_waits_is_stopped_and_named() {
    let body = graph(r#"<task id="again"/><exclusiveGateway id="g"/>"#, "start > again > g > again");
    let builder = Engine::builder().limits(Limits { steps: 1000, ..Limits::default() });

    let error = Story::attempt(builder, Flowable, &[("main", &body)], vars! {}).err().unwrap();

    assert_eq!(error.code(), "step-budget");
    assert!(error.to_string().contains("in the loop g -> again -> g"), "{error}");
}
