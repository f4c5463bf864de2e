use agendum::Dialect::{self, Flowable, Standard};
use agendum::{Engine, Value, vars};

use super::sketch::*;
use super::story::Story;

fn vote(attributes: &str, completion: &str) -> String {
    let task = format!(
        r#"<userTask id="vote" v:assignee="${{who}}">
             <multiInstanceLoopCharacteristics v:collection="people" v:elementVariable="who" {attributes}>
               <completionCondition>{completion}</completionCondition>
             </multiInstanceLoopCharacteristics></userTask>"#
    );
    graph(&task, "start > vote > next")
}

#[test]
fn a_completion_condition_cancels_the_other_rounds_and_the_counters_vanish() {
    let body = vote("", "${nrOfCompletedInstances / nrOfInstances >= 0.6}");
    let story = Story::start_with(Flowable, &[("main", &body)], vars! { "people": ["ana", "bo", "chen"] });
    assert_eq!(story.complete("vote"), "vote vote");
    assert_eq!(story.complete("vote"), "next");
    assert_eq!(story.engine.variable(story.task("next").id, "nrOfInstances").unwrap(), None);
}

#[test]
fn sequential_rounds_go_through_the_collection_in_order() {
    let body = vote(r#"isSequential="true""#, "${false}");
    let story = Story::start_with(Flowable, &[("main", &body)], vars! { "people": ["ana", "陈"] });
    assert_eq!(story.task("vote").assignee.unwrap(), "ana");
    assert_eq!(story.complete("vote"), "vote");
    assert_eq!(story.task("vote").assignee.unwrap(), "陈");
    assert_eq!(story.complete("vote"), "next");
}

#[test]
fn an_empty_collection_skips_the_activity_and_a_missing_one_is_a_fault() {
    let body = vote("", "${false}");
    assert_eq!(Story::start_with(Flowable, &[("main", &body)], vars! { "people": Vec::<Value>::new() }).open(), "next");
    let error = Story::attempt(Engine::builder(), Flowable, &[("main", &body)], vars! {}).err().unwrap();
    assert!(error.to_string().contains("people: expected a collection"), "{error}");
}

#[test]
fn more_rounds_than_the_limit_are_refused_at_once() {
    let body = graph(&format!(r#"<task id="a">{}</task>"#, rounds("", 2_000_000_000)), "start > a");
    let error = Story::attempt(Engine::builder(), Flowable, &[("main", &body)], vars! {}).err().unwrap();
    assert_eq!(error.code(), "limit-exceeded");
}

#[test]
fn an_asynchronous_repeated_step_arms_its_boundary_once_for_the_whole() {
    let nodes = format!(r#"<userTask id="a" v:async="true">{}</userTask>"#, rounds("", 3))
        + &boundary("late", "a", &timer("Duration", "PT1H"));
    for dialect in Dialect::BPMN {
        let story = Story::start(dialect, &graph(&nodes, "start > a; late > chase"));
        assert_eq!((story.open().as_str(), story.timers()), ("a a a", 1), "{dialect}");
        assert_eq!(story.wait_minutes(60), "chase");
    }
}

#[test]
fn history_of_an_instance_cancelled_inside_a_repeated_subprocess_can_be_read() {
    let body = graph(&sub("s", &(rounds("", 2) + &graph("", "start1 > a"))), "start > s");
    let story = Story::start_with(Flowable, &[("main", &body)], vars! { "order": 7 });
    story.engine.cancel(story.instance, Some("withdrawn")).unwrap();

    let history = story.engine.history(story.instance).unwrap();

    assert!(history.visits.iter().all(|visit| visit.ended.is_some()));
    assert_eq!(history.tasks.len(), 2);
    let values = |name: &'static str| {
        history.variables.iter().filter(move |found| found.name == name).map(|found| found.value.to_string())
    };
    assert_eq!(values("order").chain(values("loopCounter")).collect::<Vec<_>>(), ["7", "0", "1"]);
}

#[test]
fn a_standard_loop_repeats_only_in_the_standard_dialect() {
    let task = r#"<serviceTask id="poll" v:class="poll"><standardLoopCharacteristics loopMaximum="5">
                    <loopCondition>${loopCounter &lt; 3}</loopCondition></standardLoopCharacteristics></serviceTask>"#;
    let body = graph(task, "start > poll");
    assert_eq!(Story::start(Standard, &body).calls(), "poll poll poll");
    assert_eq!(Story::start(Flowable, &body).calls(), "poll");
}

#[test]
fn an_aggregation_gathers_each_rounds_variable_in_the_order_of_the_rounds() {
    let task = r#"<userTask id="rate"><multiInstanceLoopCharacteristics><extensionElements>
                    <v:variableAggregation target="ratings"><variable source="stars"/></v:variableAggregation>
                  </extensionElements><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics></userTask>"#;
    let story = Story::start(Flowable, &graph(task, "start > rate > next"));
    for (task, stars) in story.engine.tasks(agendum::TaskQuery::new().descending()).unwrap().iter().zip([5, 3]) {
        story.engine.complete(task.id, vars! { "stars": stars }).unwrap();
    }
    assert_eq!(story.variable("ratings").unwrap().to_json().to_string(), r#"[{"stars":3},{"stars":5}]"#);
}
