//! The same file, run as each vendor would.

use agendum::Dialect::{Activiti5, Camunda7, Flowable};
use agendum::{Engine, vars};

use super::sketch::*;
use super::story::Story;

#[test]
fn branches_take_turns_in_flowable_and_run_through_in_camunda() {
    let body = graph(&["a1", "a2", "b1", "b2"].map(service).concat(), "start > a1 > a2; start > b1 > b2");
    assert_eq!(Story::start(Flowable, &body).calls(), "a1 b1 a2 b2");
    assert_eq!(Story::start(Camunda7, &body).calls(), "a1 a2 b1 b2");
}

#[test]
fn an_uncaught_error_fails_the_command_in_flowable_and_ends_the_token_in_camunda() {
    let body = graph(&service("raise-lost"), "start > raise-lost > never");
    let error = Story::attempt(Engine::builder(), Flowable, &[("main", &body)], vars! {}).err().unwrap();
    assert_eq!(error.code(), "uncaught-error");
    assert!(Story::start(Camunda7, &body).has_ended());
}

#[test]
fn an_activity_with_no_open_flow_ends_its_token_only_in_activiti_5() {
    let body = graph("", "start > a > [${false}] b");
    let story = Story::start(Activiti5, &body);
    story.complete("a");
    assert!(story.has_ended());
    let story = Story::start(Flowable, &body);
    assert_eq!(story.engine.complete(story.task("a").id, vars! {}).unwrap_err().code(), "no-flow-matched");
}

#[test]
fn task_listeners_run_in_the_vendors_order() {
    let listeners = ["create", "assignment", "complete", "delete"]
        .map(|on| format!(r#"<v:taskListener event="{on}" class="{on}"/>"#));
    let task = format!(
        r#"<userTask id="a" v:assignee="ana"><extensionElements>{}</extensionElements></userTask>"#,
        listeners.concat()
    );
    for (dialect, order) in [(Flowable, "assignment create complete delete"), (Camunda7, "create assignment complete")]
    {
        let story = Story::start(dialect, &graph(&task, "start > a"));
        story.complete("a");
        assert_eq!(story.calls(), order);
    }
}

#[test]
fn a_cancelled_activitys_end_listeners_run_in_camunda_and_not_in_flowable() {
    let task = r#"<userTask id="a"><extensionElements><v:executionListener event="end" class="tidy"/></extensionElements></userTask>"#;
    let body = graph(&(task.to_owned() + &boundary("late", "a", &timer("Duration", "PT1M"))), "start > a; late > b");
    for (dialect, calls) in [(Camunda7, "tidy"), (Flowable, "")] {
        let story = Story::start(dialect, &body);
        story.wait_minutes(1);
        assert_eq!(story.calls(), calls);
    }
}
