use std::task::{Context, Poll, Waker};
use std::thread;
use std::time::Duration;

use super::rig::*;

#[test]
fn of_many_claims_one_wins() {
    let engine = with_process(manual(&clock()), "", "start > a > end");
    engine.begin();
    let task = engine.task_at("a");

    let claims = at_once(8, |index| engine.claim(task, format!("user{index}")).map_err(|error| error.code()));

    assert_eq!(claims.iter().filter(|claim| **claim == Err("already-claimed")).count(), 7);
}

#[test]
fn exclusive_jobs_of_one_instance_do_not_overlap_while_its_tasks_go_on() {
    let gate = Gate::default();
    let paths = "start > fork > x > end1; fork > y > end2; fork > a > end3";
    let engine = with_process(Engine::builder().fallback(gate.handler()), &(job("x") + &job("y") + FORK), paths);
    engine.begin();
    eventually(|| gate.arrivals.get() == 1);

    // This takes the family over from the slow handler, as the other job would have done by now.
    engine.complete(engine.tasks(agendum::TaskQuery::new()).unwrap()[0].id, vars! {}).unwrap();

    assert_eq!(gate.arrivals.get(), 1);
    gate.open();
    eventually(|| engine.running() == 0);
    assert_eq!(gate.arrivals.get(), 2);
}

/// An instance whose asynchronous handler has read `price`, and will set `total` from it once the gate opens.
fn slow_job_beside_a_task() -> (Engine, Id, Gate) {
    let gate = Gate::default();
    let held = gate.clone();
    let builder = Engine::builder().bind("slow", move |call| {
        let price = call.get("price")?.as_i64().unwrap();
        held.pass();
        call.set("total", price * 2)
    });
    let engine = with_process(builder, &(job("slow") + FORK), "start > fork > slow > after > end; fork > a > end");
    let instance = engine.start(Start::key("p").variables(vars! { "price": 10 })).unwrap().instance;
    gate.await_arrival();
    (engine, instance, gate)
}

#[test]
fn a_slow_asynchronous_handler_neither_holds_up_its_instance_nor_runs_twice() {
    let (engine, instance, gate) = slow_job_beside_a_task();

    engine.complete(engine.task_at("a"), vars! { "other": true }).unwrap();
    gate.open();
    eventually(|| engine.open_nodes() == ["after"]);

    assert_eq!(engine.variables(instance).unwrap(), vars! { "price": 10, "other": true, "total": 20_i64 });
    assert_eq!(gate.arrivals.get(), 1);
}

#[test]
fn an_asynchronous_handler_runs_again_if_what_it_read_has_changed() {
    let (engine, instance, gate) = slow_job_beside_a_task();

    engine.complete(engine.task_at("a"), vars! { "price": 50 }).unwrap();
    gate.open();
    eventually(|| engine.open_nodes() == ["after"]);

    assert_eq!(engine.variable(instance, "total").unwrap(), Some(100_i64.into()));
    assert_eq!(gate.arrivals.get(), 2);
}

#[test]
fn an_instance_can_be_cancelled_under_its_asynchronous_handler() {
    let (engine, instance, gate) = slow_job_beside_a_task();
    let reopened = manual(&clock()).open_store(engine.store()).unwrap();

    engine.cancel(instance, Some("no longer needed")).unwrap();
    gate.open();
    drop(engine);

    assert!(reopened.history(instance).unwrap().variables.iter().all(|variable| variable.name != "total"));
    assert_eq!(reopened.running(), 0);
}

#[test]
fn commands_that_are_ready_together_share_one_commit() {
    let (store, gate, stepped) = (probed(), Gate::default(), Counter::default());
    let engine = manual(&clock()).bind("x", stepped.handler()).open_store(store.clone()).unwrap();
    engine.deploy(process("p", &service("x"), "start > a > x > end")).unwrap();
    (0..32).for_each(|_| _ = engine.begin());
    let tasks = engine.tasks(TaskQuery::new()).unwrap();
    store.database().line_up(&[Fate::WaitsAt(gate.clone())]);

    let writes = store.database().writes_during(|| {
        thread::scope(|scope| {
            scope.spawn(|| at_once(32, |index| engine.complete(tasks[index].id, vars! {}).unwrap()));
            eventually(|| stepped.get() == 32);
            thread::sleep(Duration::from_millis(50));
            gate.open();
        });
    });

    assert!(writes <= 8, "{writes} commits");
    assert_eq!(engine.running(), 0);
}

#[test]
fn a_handler_that_waits_for_a_call_on_its_own_instance_is_refused_in_the_end() {
    let builder = manual(&clock()).patience(Duration::from_millis(50)).bind("x", |call| {
        let (engine, instance) = (call.engine(), call.site().instance);
        let refusal = thread::spawn(move || code(engine.set_variables(instance, vars! { "x": 1 }))).join().unwrap();
        call.set("refusal", refusal)
    });
    let engine = with_process(builder, &service("x"), "start > a > x > b > end");
    let instance = engine.begin();

    engine.complete(engine.task_at("a"), vars! {}).unwrap();

    assert_eq!(engine.variables(instance).unwrap(), vars! { "refusal": "busy" });
}

#[test]
fn a_spawned_call_can_be_awaited_or_dropped() {
    let engine = with_process(manual(&clock()), "", "start > a > end");

    drop(engine.spawn(|engine| engine.start("p")));
    let mut pending = std::pin::pin!(engine.spawn(|engine| engine.start("p")));

    let mut context = Context::from_waker(Waker::noop());
    eventually(|| matches!(pending.as_mut().poll(&mut context), Poll::Ready(Ok(Progress { ended: false, .. }))));
    eventually(|| engine.running() == 2);
}

#[test]
fn a_read_does_not_wait_for_a_slow_command() {
    let gate = Gate::default();
    let engine = with_process(manual(&clock()).bind("x", gate.handler()), &service("x"), "start > a > x > b > end");
    let instance = engine.start(Start::key("p").variables(vars! { "n": 1 })).unwrap().instance;

    thread::scope(|scope| {
        scope.spawn(|| engine.complete(engine.task_at("a"), vars! { "n": 2 }).unwrap());
        gate.await_arrival();
        assert_eq!(engine.variables(instance).unwrap(), vars! { "n": 1 });
        gate.open();
    });

    assert_eq!(engine.variables(instance).unwrap(), vars! { "n": 2 });
}
