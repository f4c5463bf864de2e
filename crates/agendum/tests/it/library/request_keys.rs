use super::rig::*;

#[test]
fn a_repeated_start_gets_the_first_reply_whatever_the_order_of_its_variables() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let start = |variables| engine.with_request_key("k").start(Start::key("p").variables(variables));

    let first = start(vars! { "x": 1, "y": 2 }).unwrap();
    engine.deploy(process("p", "", "start > b > end")).unwrap();

    assert_eq!(start(vars! { "y": 2, "x": 1 }).unwrap(), first);
    assert_eq!(code(start(vars! { "x": 2, "y": 1 })), "request-key-reused");
    assert_eq!(engine.open_nodes(), ["a"]);
}

#[test]
fn a_repeated_completion_succeeds_after_the_end_and_after_a_restart() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    engine.begin();
    let task = engine.task_at("a");
    let first = engine.with_request_key("k").complete(task, vars! {}).unwrap();

    let reopened = manual(&clock()).open_store(engine.store()).unwrap();

    assert_eq!(reopened.with_request_key("k").complete(task, vars! {}).unwrap(), first);
    assert_eq!(code(reopened.with_request_key("k").as_user("omar").complete(task, vars! {})), "request-key-reused");
    assert_eq!(code(reopened.complete(task, vars! {})), "not-found");
}

#[test]
fn twins_that_arrive_together_take_effect_once() {
    let engine = with_process(manual(&clock()), "", "start > a > b > end");

    let started = at_once(8, |_| engine.with_request_key("start").start("p").unwrap());
    let task = engine.task_at("a");
    at_once(8, |_| engine.with_request_key("complete").complete(task, vars! {}).unwrap());

    assert!(started.iter().all(|progress| *progress == started[0]));
    assert_eq!(engine.open_nodes(), ["b"]);
}

#[test]
fn a_failed_request_leaves_its_key_free_and_its_handlers_the_same_idempotency_key() {
    let (log, calls) = (Log::default(), Counter::default());
    let note = log.handler(|call| call.idempotency_key());
    let builder = manual(&clock()).fallback(move |call| {
        note(call)?;
        if calls.add() == 1 { Err(Failure::new("not yet")) } else { Ok(()) }
    });
    let engine = with_process(builder, &(service("x") + &service("y")), "start > x > y > end");

    assert_eq!(code(engine.with_request_key("k").start("p")), "handler-failed");
    engine.with_request_key("k").start("p").unwrap();
    engine.begin();

    let keys = log.take();
    assert_eq!(keys[..2], keys[2..4]);
    assert_eq!(keys[2..].iter().collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn a_repeated_signal_is_sent_once() {
    let engine = with_process(manual(&clock()), &start_on(&event("signal", "go")), "start > a > end");

    (0..2).for_each(|_| engine.with_request_key("k").signal("go").unwrap());

    assert_eq!(engine.running(), 1);
}

#[test]
fn a_request_that_changed_nothing_is_remembered_too() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    let instance = engine.begin();
    engine.with_request_key("k").resume(instance).unwrap();
    engine.suspend(instance).unwrap();

    engine.with_request_key("k").resume(instance).unwrap();

    assert!(engine.instance(instance).unwrap().suspended);
}

#[test]
fn a_key_is_forgotten_after_its_life() {
    let clock = clock();
    let engine = with_process(manual(&clock), "", "start > a > end");
    engine.with_request_key("k").begin();

    clock.advance(SignedDuration::from_hours(8 * 24));
    engine.with_request_key("k").begin();

    assert_eq!(engine.running(), 2);
}
