use agendum::Dialect::{self, Camunda7, Flowable, Standard};
use agendum::{Ending, InstanceQuery, Message, vars};

use super::sketch::*;
use super::story::Story;

#[test]
fn the_error_boundary_with_the_code_wins_over_an_earlier_catch_all() {
    let nodes = service("raise-late")
        + &boundary("any", "raise-late", "<errorEventDefinition/>")
        + &boundary("exact", "raise-late", &event("error", "late"));
    let body = graph(&nodes, "start > raise-late; any > generic; exact > specific");
    for dialect in Dialect::BPMN {
        assert_eq!(Story::start(dialect, &body).open(), "specific", "{dialect}");
    }
}

#[test]
fn an_error_reaches_a_scopes_event_subprocess_before_its_boundary() {
    let inside = graph(&end("end1", &event("error", "broke")), "start1 > a > end1; start1 > b")
        + &on_event("", &event("error", "broke"), "inner");
    let nodes = sub("s", &inside) + &boundary("outside", "s", &event("error", "broke"));
    let story = Story::start(Flowable, &graph(&nodes, "start > s > next; outside > outer"));
    assert_eq!(story.complete("a"), "inner");
    assert_eq!(story.complete("inner"), "next");
}

#[test]
fn an_event_subprocess_starts_on_a_signal_in_every_dialect() {
    let body = graph(&on_event("", &event("signal", "stop"), "wind-up"), "start > a");
    for dialect in Dialect::BPMN {
        let story = Story::start(dialect, &body);
        assert_eq!(story.signal("stop"), "wind-up", "{dialect}");
        story.complete("wind-up");
        assert!(story.has_ended());
    }
}

#[test]
fn a_scope_waits_for_the_event_subprocesses_that_run_beside_it() {
    let aside = on_event(r#"isInterrupting="false""#, &event("message", "ask"), "answer");
    let story = Story::start(Standard, &graph(&aside, "start > a > end"));
    story.message("ask");
    assert_eq!(story.message("ask"), "a answer answer");
    story.complete("a answer");
    assert!(!story.has_ended());
    story.complete("answer");
    assert!(story.has_ended());
}

#[test]
fn a_message_brings_its_variables_and_only_an_interrupting_boundary_cancels() {
    let nodes =
        aside("nudged", "a", &event("message", "nudge")) + &boundary("recalled", "a", &event("message", "recall"));
    let story = Story::start(Flowable, &graph(&nodes, "start > a; nudged > hurry; recalled > tidy"));
    assert_eq!(story.message("nudge"), "a hurry");
    assert_eq!(
        story.after(story.engine.correlate(Message::named("recall").variables(vars! { "why": "typo" }))),
        "hurry tidy"
    );
    assert_eq!(story.variable("why"), Some("typo".into()));
}

#[test]
fn a_thrown_signal_reaches_its_own_instance_and_others() {
    let nodes = catch("hear", &event("signal", "go")) + &throw("shout", &event("signal", "go"));
    let story = Story::start(Flowable, &graph(&nodes, "start > hear > heard; start > a > shout"));
    story.engine.start("main").unwrap();
    assert_eq!(story.complete("a"), "a heard heard");
}

#[test]
fn an_escalation_lets_its_thrower_go_on_unless_the_catcher_interrupts() {
    let inside = sub("s", &graph(&throw("alarm", &event("escalation", "slow")), "start1 > alarm > work"));
    let paths = "start > s; alarmed > watch";
    let beside = inside.clone() + &aside("alarmed", "s", &event("escalation", "slow"));
    let instead = inside.clone() + &boundary("alarmed", "s", &event("escalation", "slow"));
    assert_eq!(Story::start(Flowable, &graph(&beside, paths)).open(), "watch work");
    assert_eq!(Story::start(Flowable, &graph(&instead, paths)).open(), "watch");
    assert_eq!(Story::start(Flowable, &graph(&inside, "start > s")).open(), "work");
}

#[test]
fn a_condition_is_watched_in_camunda_and_tested_on_request_in_flowable() {
    let body = graph(&boundary("over", "a", &condition("${total > 100}")), "start > a; over > audit");

    let story = Story::start(Camunda7, &body);
    assert_eq!(story.set(vars! { "total": 100 }), "a");
    assert_eq!(story.set(vars! { "total": 101 }), "audit");

    let story = Story::start(Flowable, &body);
    assert_eq!(story.set(vars! { "total": 101 }), "a");
    assert_eq!(story.after(story.engine.evaluate_conditions(story.instance, vars! {})), "audit");
}

#[test]
fn a_link_jumps_to_its_catch() {
    let link = r#"<linkEventDefinition name="page2"/>"#;
    let body = graph(&(throw("out", link) + &catch("in", link)), "start > out; in > a");
    assert_eq!(Story::start(Camunda7, &body).open(), "a");
}

#[test]
fn terminate_ends_its_own_scope_or_with_terminate_all_the_instance() {
    let body = |attributes: &str| {
        let terminate = end("end1", &format!("<terminateEventDefinition {attributes}/>"));
        graph(&sub("s", &graph(&terminate, "start1 > a > end1; start1 > b")), "start > s > next; start > other")
    };
    assert_eq!(Story::start(Flowable, &body("")).complete("a"), "next other");

    let story = Story::start(Flowable, &body(r#"v:terminateAll="true""#));
    assert_eq!(story.complete("a"), "");
    assert_eq!(story.engine.instances(InstanceQuery::new().ended()).unwrap()[0].ending, Some(Ending::Terminated));
}

#[test]
fn an_ad_hoc_subprocess_runs_what_is_asked_until_its_condition_holds() {
    let nodes = r#"<adHocSubProcess id="s"><userTask id="call"/><userTask id="visit"/>
                     <completionCondition>${done}</completionCondition></adHocSubProcess>"#;
    let story = Story::start(Flowable, &graph(nodes, "start > s > next"));
    let token = story.engine.tokens(story.instance).unwrap().into_iter().find(|token| token.node == "s").unwrap().id;
    assert_eq!(story.after(story.engine.start_ad_hoc(token, "call")), "call");
    assert_eq!(story.complete_with("call", vars! { "done": false }), "");
    story.engine.start_ad_hoc(token, "call").unwrap();
    story.engine.start_ad_hoc(token, "visit").unwrap();
    assert_eq!(story.complete_with("visit", vars! { "done": true }), "next");
}
