//! The engine's side of the Java bridge. The tests in `java/bridge` have real JVMs.

use std::sync::{Arc, OnceLock, Weak};

use serde_json::value::to_raw_value;
use serde_json::{Value as Json, json};

use super::rig::*;

/// An application that ends each call as `code` says, or leaves it open.
fn attach(
    engine: &Engine,
    code: impl Fn(&Attachment, &Json) -> Option<Json> + Send + Sync + 'static,
) -> Arc<Attachment> {
    let own = Arc::new(OnceLock::<Weak<Attachment>>::new());
    let handle = own.clone();
    let hear = move |message: String| {
        let (message, own): (Json, _) = (message.parse().unwrap(), handle.get().and_then(Weak::upgrade).unwrap());
        if let Some(call) = message["call"].as_u64()
            && let Some(ending) = code(&own, &message)
        {
            own.finish(call, to_raw_value(&ending).unwrap());
        }
    };
    let attachment = Arc::new(engine.attach_application(hear).unwrap());
    own.set(Arc::downgrade(&attachment)).unwrap();
    let abilities = json!({
        "name": "shop", "beans": ["clerk"], "languages": [], "events": [], "packages": [], "call_milliseconds": 200
    });
    attachment.offer(serde_json::from_value(abilities).unwrap()).unwrap();
    attachment
}

fn only_job(engine: &Engine) -> Job {
    engine.jobs(JobQuery::new()).unwrap()[0].clone()
}

fn try_often(engine: &Engine, clock: &Clock) {
    for _ in 0..5 {
        engine.run_due_jobs().unwrap();
        clock.advance(SignedDuration::from_mins(1));
    }
}

#[test]
fn a_job_keeps_its_attempts_while_its_application_is_away_even_after_a_restart() {
    let clock = clock();
    let first = with_process(manual(&clock), &job("work"), "start > work > end");
    drop(attach(&first, |_, _| None));
    first.begin();
    let engine = manual(&clock).open_store(first.store()).unwrap();
    try_often(&engine, &clock);
    assert_eq!((only_job(&engine).attempts_left, only_job(&engine).failures), (3, 0));

    let _back = attach(&engine, |_, _| Some(json!({})));
    engine.run_due_jobs().unwrap();
    assert_eq!(engine.running(), 0);
}

#[test]
fn jobs_can_be_told_to_await_the_first_application() {
    let clock = clock();
    let engine = with_process(manual(&clock).await_application(), &job("work"), "start > work > end");
    engine.begin();
    try_often(&engine, &clock);
    assert_eq!(only_job(&engine).failures, 0);

    let _first = attach(&engine, |_, _| Some(json!({})));
    engine.run_due_jobs().unwrap();
    assert_eq!(engine.running(), 0);
}

/// Its process `p` begins with the node `work`.
fn imported(builder: Builder, node: &str) -> Engine {
    use agendum::adoption::{FormerDefinition, FormerDeployment};
    let engine = builder.in_memory().unwrap();
    let definitions = vec![FormerDefinition { id: "p:1:4".into(), key: "p".into(), version: 1, ..Default::default() }];
    let former = FormerDeployment { id: "1".into(), definitions, ..Default::default() };
    engine.adopt_deployment(&process("p", node, "start > work > end"), &former).unwrap();
    engine
}

#[test]
fn in_an_imported_database_a_job_that_needs_java_waits_for_it_by_default() {
    let with = |code: &str| format!(r#"<serviceTask id="work" v:async="true" {code}/>"#);
    for node in [job("work"), with(r#"v:delegateExpression="${clerk}""#), with(r#"v:expression="${clerk.file()}""#)] {
        let clock = clock();
        let engine = imported(manual(&clock), &node);
        engine.begin();
        (0..4).for_each(|_| try_often(&engine, &clock));
        assert_eq!(only_job(&engine).failures, 0, "{node}");

        let _first = attach(&engine, |_, _| Some(json!({})));
        engine.run_due_jobs().unwrap();
        assert_eq!(engine.running(), 0, "{node}");
    }
}

#[test]
fn it_fails_as_usual_for_another_cause_without_an_import_or_if_no_application_is_expected() {
    let clock = clock();
    for engine in [
        imported(manual(&clock), r#"<serviceTask id="work" v:async="true" v:expression="${'x' * 2}"/>"#),
        imported(manual(&clock).expect_no_application(), &job("work")),
        with_process(manual(&clock), &job("work"), "start > work > end"),
    ] {
        engine.begin();
        try_often(&engine, &clock);
        assert!(only_job(&engine).is_incident());
    }
}

#[test]
fn a_call_that_is_never_answered_uses_one_attempt_and_leaves_nothing() {
    let engine = with_process(manual(&clock()), &job("work"), "start > work > end");
    let _hung = attach(&engine, |own, call| {
        let deeds =
            json!({ "deeds": [{ "invoke": [{ "$execution": call["execution"] }, "setVariable", ["half", 1]] }] });
        own.ask(call["call"].as_u64().unwrap(), 1, to_raw_value(&deeds).unwrap());
        None
    });
    let instance = engine.begin();
    engine.run_due_jobs().unwrap();
    let job = only_job(&engine);
    assert_eq!((job.attempts_left, job.cause.as_deref()), (2, Some("no-answer")));
    assert_eq!(engine.variable(instance, "half").unwrap(), None);
}

#[test]
fn no_script_catches_the_loss_of_an_application() {
    let script =
        r#"<scriptTask id="s" scriptFormat="groovy"><script>try { clerk.go() } catch (e) {}</script></scriptTask>"#;
    let engine = with_process(manual(&clock()), script, "start > s > end");
    let _dying = attach(&engine, |own, _| {
        own.close();
        None
    });
    assert_eq!(code(engine.start("p")), "no-answer");
    assert_eq!(code(engine.start("p")), "no-application");
}

#[test]
fn a_call_is_sent_only_the_variables_that_were_read_there_before() {
    let engine = with_process(manual(&clock()), r#"<serviceTask id="s" v:class="S"/>"#, "start > s > end");
    let sent = Arc::new(Mutex::new(Vec::new()));
    let log = sent.clone();
    let _reader = attach(&engine, move |own, call| {
        log.lock().push(call.to_string());
        let read = json!({ "invoke": [{ "$execution": call["execution"] }, "getVariable", ["wanted"]] });
        own.ask(call["call"].as_u64().unwrap(), 1, to_raw_value(&read).unwrap());
        Some(json!({}))
    });
    for _ in 0..2 {
        engine.start(Start::key("p").variables(vars! { "wanted": "gold", "other": "lead" })).unwrap();
    }
    let has = |text| Vec::from_iter(sent.lock().iter().map(|call| call.contains(text)));
    assert_eq!((has("gold"), has("lead")), (vec![false, true], vec![false, false]));
}
