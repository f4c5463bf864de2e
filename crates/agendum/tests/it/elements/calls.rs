use agendum::Dialect::Flowable;
use agendum::{Engine, InstanceQuery, vars};

use super::sketch::*;
use super::story::Story;

const CALL: &str = r#"<callActivity id="call" calledElement="check"><extensionElements>
                        <v:in source="amount" target="sum"/><v:out source="verdict" target="result"/>
                      </extensionElements></callActivity>"#;

#[test]
fn a_called_process_gets_and_gives_only_what_is_mapped() {
    let processes = [("main", &*graph(CALL, "start > call > next")), ("check", &*graph("", "start1 > judge"))];
    let story = Story::start_with(Flowable, &processes, vars! { "amount": 9, "secret": 1 });
    assert_eq!(story.engine.variables(story.task("judge").id).unwrap(), vars! { "sum": 9 });
    assert_eq!(story.complete_with("judge", vars! { "verdict": "fine", "note": "x" }), "next");
    assert_eq!((story.variable("result"), story.variable("note")), (Some("fine".into()), None));
}

#[test]
fn an_error_ends_the_called_instance_on_its_way_to_the_callers_boundary() {
    let main = graph(
        &(CALL.to_owned() + &boundary("refused", "call", &event("error", "no"))),
        "start > call; refused > appeal",
    );
    let check = graph(&end("end1", &event("error", "no")), "start1 > judge > end1; start1 > file");
    let story = Story::start_with(Flowable, &[("main", &main), ("check", &check)], vars! {});
    assert_eq!(story.complete("judge"), "appeal");
    assert_eq!(story.engine.instances(InstanceQuery::new()).unwrap().len(), 1);
}

#[test]
fn a_called_instance_cannot_finish_into_a_suspended_caller() {
    let processes = [("main", &*graph(CALL, "start > call")), ("check", &*graph("", "start1 > judge"))];
    let story = Story::start_with(Flowable, &processes, vars! {});
    story.engine.suspend(story.instance).unwrap();
    assert_eq!(story.engine.complete(story.task("judge").id, vars! {}).unwrap_err().code(), "suspended");
    assert_eq!(story.open(), "judge");
}

#[test]
fn a_process_that_calls_itself_without_end_is_stopped() {
    let body = graph(r#"<callActivity id="call" calledElement="main"/>"#, "start > call");
    let error = Story::attempt(Engine::builder(), Flowable, &[("main", &body)], vars! {}).err().unwrap();
    assert_eq!(error.code(), "limit-exceeded");
}
