//! Two engines on one file, as two processes would be.

use std::time::Duration;

use super::rig::*;

fn pair(builder: Builder) -> ([Engine; 2], tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    ([(); 2].map(|()| builder.clone().open_file(folder.path().join("shared.db")).unwrap()), folder)
}

#[test]
fn neither_reads_refuses_nor_calls_a_handler_on_what_it_remembers() {
    let log = Log::default();
    let ([one, two], _folder) =
        pair(manual(&clock()).bind("x", log.handler(|call| call.get("n").unwrap().to_string())));
    one.deploy(process("p", &service("x"), "start > a > b > x > c > end")).unwrap();
    let instance = one.begin();

    two.set_variables(instance, vars! { "n": 1 }).unwrap();
    assert_eq!(one.variable(instance, "n").unwrap(), Some(1.into()));

    two.complete(two.task_at("a"), vars! {}).unwrap();
    one.claim(one.task_at("b"), "mei").unwrap();

    two.set_variables(instance, vars! { "n": 2 }).unwrap();
    one.complete(one.task_at("b"), vars! {}).unwrap();
    assert_eq!(log.take(), ["2"]);
}

#[test]
fn callers_never_see_a_conflict() {
    let (engines, _folder) = pair(manual(&clock()));
    engines[0].deploy(process("p", "", "start > a > end")).unwrap();
    let instance = engines[0].start(Start::key("p").variables(vars! { "n": 0 })).unwrap().instance;
    let increment = |unit: &mut Unit| {
        let n = unit.variable(instance, "n")?.and_then(|n| n.as_i64()).unwrap();
        unit.set_variables(instance, vars! { "n": n + 1 })
    };

    at_once(6, |index| (0..20).for_each(|_| _ = engines[index % 2].atomically(instance, increment).unwrap()));

    assert_eq!(engines[1].variable(instance, "n").unwrap(), Some(120_i64.into()));
}

#[test]
fn each_starts_what_the_other_has_just_deployed() {
    let ([one, two], _folder) = pair(manual(&clock()));
    assert_eq!(code(two.start("p")), "not-found");

    for node in ["a", "b", "c"] {
        one.deploy(process("p", "", &format!("start > {node} > end"))).unwrap();
        two.begin();
    }
    one.set_availability(one.latest_definition("p", None).unwrap().id, Availability::Suspended).unwrap();

    assert_eq!(code(two.start("p")), "suspended");
    assert_eq!(one.open_nodes(), ["a", "b", "c"]);
}

#[test]
fn an_unrelated_deployment_does_not_make_handlers_run_again() {
    let gate = Gate::default();
    let ([one, two], _folder) = pair(manual(&clock()).bind("x", gate.handler()));
    one.deploy(process("p", &service("x"), "start > x > end")).unwrap();

    std::thread::scope(|scope| {
        scope.spawn(|| one.begin());
        gate.await_arrival();
        two.deploy(process("q", "", "start > end")).unwrap();
        gate.open();
    });

    assert_eq!(gate.arrivals.get(), 1);
}

#[test]
fn every_job_and_every_firing_runs_once() {
    let (clock, calls) = (clock(), Counter::default());
    let (engines, _folder) = pair(Engine::builder().clock(clock.clone()).fallback(calls.handler()));
    let nodes = catch("wait", &timer("Duration", "PT1H")) + &job("x");
    engines[0].deploy(process("p", &nodes, "start > wait > x > end")).unwrap();
    engines[0].deploy(process("q", &start_on(&timer("Duration", "PT1H")), "start > a > end")).unwrap();
    at_once(4, |index| (0..25).for_each(|_| _ = engines[index % 2].begin()));

    clock.advance(SignedDuration::from_hours(1));
    eventually(|| engines[0].next_due().unwrap().is_none());

    assert_eq!((calls.get(), engines[1].running()), (100, 1));
}

#[test]
fn a_job_that_takes_twice_its_lease_stays_with_its_holder() {
    let (clock, gate) = (clock(), Gate::default());
    let builder = Engine::builder().clock(clock.clone()).job_lease(Duration::from_secs(30)).bind("x", gate.handler());
    let holder = with_process(builder.clone(), &job("x"), "start > x > end");
    let rival = builder.jobs(Jobs::Manual).open_store(holder.store()).unwrap();
    holder.begin();
    gate.await_arrival();

    for _ in 0..4 {
        clock.advance(SignedDuration::from_secs(15));
        eventually(|| rival.next_due().unwrap() == Some(clock.now() + SignedDuration::from_secs(30)));
        assert_eq!(rival.run_due_jobs().unwrap(), 0);
    }
    gate.open();

    eventually(|| rival.running() == 0);
    assert_eq!(gate.arrivals.get(), 1);
}

#[test]
fn the_result_of_a_holder_that_lost_its_lease_is_refused() {
    let (clock, gate) = (clock(), Gate::default());
    let late = with_process(manual(&clock).bind("x", gate.handler()), &job("x"), "start > x > a > end");
    let rival = manual(&clock).bind("x", |call| call.set("by", "rival")).open_store(late.store()).unwrap();
    let instance = late.begin();

    std::thread::scope(|scope| {
        scope.spawn(|| late.run_due_jobs().unwrap());
        gate.await_arrival();
        clock.advance(SignedDuration::from_mins(1));
        assert_eq!(rival.run_due_jobs().unwrap(), 1);
        gate.open();
    });

    assert_eq!(late.variables(instance).unwrap(), vars! { "by": "rival" });
    assert_eq!(late.open_nodes(), ["a"]);
}

#[test]
fn an_instance_that_the_other_has_ended_and_erased_does_not_come_back() {
    let ([one, two], _folder) = pair(manual(&clock()).history(HistoryLevel::None));
    one.deploy(process("p", "", "start > a > b > end")).unwrap();
    let (instance, task) = (one.begin(), one.task_at("a"));

    two.cancel(instance, None).unwrap();

    assert_eq!(code(one.complete(task, vars! {})), "not-found");
    assert!(two.open_nodes().is_empty());
}
