use super::rig::*;

pub(super) fn failing_at_first(failures: usize) -> impl Fn(&mut Call) -> Result<(), Failure> {
    let calls = Counter::default();
    move |call| {
        call.set("touched", true)?;
        if calls.add() < failures { Err(Failure::new("the printer is on fire")) } else { Ok(()) }
    }
}

pub(super) fn run_until_idle(engine: &Engine, clock: &Clock) {
    while let Some(due) = engine.next_due().unwrap() {
        clock.set(due);
        engine.run_due_jobs().unwrap();
    }
}

#[test]
fn due_jobs_run_earliest_first() {
    let (clock, log) = (clock(), Log::default());
    let builder = manual(&clock).bind("x", log.handler(|call| call.get("wait").unwrap().to_string()));
    let nodes = catch("wait", &timer("Duration", "${wait}")) + &service("x");
    let engine = with_process(builder, &nodes, "start > wait > x > end");
    for wait in ["PT3H", "PT1H", "PT9H", "PT2H"] {
        engine.start(Start::key("p").variables(vars! { "wait": wait })).unwrap();
    }

    clock.advance(SignedDuration::from_hours(4));

    assert_eq!(engine.run_due_jobs().unwrap(), 3);
    assert_eq!(log.take(), ["PT1H", "PT2H", "PT3H"]);
    assert_eq!(engine.next_due().unwrap(), Some(clock.now() + SignedDuration::from_hours(5)));
}

#[test]
fn a_job_that_keeps_failing_becomes_an_incident_until_it_is_retried() {
    let (clock, log) = (clock(), Log::default());
    let (note, fail) = (log.handler(|call| call.idempotency_key()), failing_at_first(4));
    let builder = manual(&clock).bind("x", move |call| note(call).and(fail(call)));
    let engine = with_process(builder, &job("x"), "start > x > a > end");
    let instance = engine.begin();

    run_until_idle(&engine, &clock);
    let incident = engine.incidents().remove(0);
    assert_eq!((incident.failures, engine.variables(instance).unwrap()), (3, vars! {}));
    assert_eq!(code(engine.run_job(incident.id)), "handler-failed");
    engine.retry_job(incident.id, 1).unwrap();
    engine.run_due_jobs().unwrap();

    assert_eq!(engine.open_nodes(), ["a"]);
    let keys = log.take();
    assert_eq!(keys, vec![keys[0].clone(); 5]);
}

#[test]
fn the_runner_wakes_when_a_timer_is_due() {
    let clock = clock();
    let nodes = catch("wait", &timer("Duration", "P30D"));
    let engine = with_process(Engine::builder().clock(clock.clone()), &nodes, "start > wait > a > end");
    engine.begin();

    clock.advance(SignedDuration::from_hours(30 * 24));

    eventually(|| engine.open_nodes() == ["a"]);
}

#[test]
fn the_runner_retries_at_once_where_the_dialect_has_no_delay() {
    let engine = Engine::builder().clock(clock()).bind("x", failing_at_first(2)).in_memory().unwrap();
    engine.deploy(process("p", &job("x"), "start > x > a > end").dialect(Dialect::Camunda7)).unwrap();

    engine.begin();

    eventually(|| engine.open_nodes() == ["a"]);
}

#[test]
fn a_chain_of_asynchronous_steps_takes_one_commit_each() {
    let store = probed();
    let engine = Engine::builder().clock(clock()).fallback(|_| Ok(())).open_store(store.clone()).unwrap();
    engine.deploy(process("p", &(job("x") + &job("y") + &job("z")), "start > a > x > y > z > end")).unwrap();
    engine.begin();

    let writes = store.database().writes_during(|| {
        engine.complete(engine.task_at("a"), vars! {}).unwrap();
        eventually(|| engine.running() == 0);
    });

    assert_eq!(writes, 4);
}

#[test]
fn a_backlog_larger_than_the_runner_holds_is_worked_off() {
    let (gate, builder) = (Gate::default(), Engine::builder().clock(clock()).job_threads(2));
    let engine = with_process(builder.fallback(gate.handler()), &(job("x") + &job("y")), "start > x > y > end");
    (0..100).for_each(|_| _ = engine.begin());

    gate.open();

    eventually(|| engine.running() == 0);
    assert_eq!(gate.arrivals.get(), 200);
}

#[test]
fn dropping_the_engine_finishes_running_jobs_and_gives_back_the_rest() {
    let (clock, gate) = (clock(), Gate::default());
    let builder = Engine::builder().clock(clock.clone()).job_threads(1).bind("x", gate.handler());
    let engine = with_process(builder.clone(), &job("x"), "start > x > end");
    let next = builder.jobs(Jobs::Manual).open_store(engine.store()).unwrap();
    (0..3).for_each(|_| _ = engine.begin());
    gate.await_arrival();

    let dropping = std::thread::spawn(move || drop(engine));
    std::thread::sleep(std::time::Duration::from_millis(50));
    assert!(!dropping.is_finished());
    gate.open();
    dropping.join().unwrap();

    next.run_due_jobs().unwrap();
    assert_eq!((next.running(), gate.arrivals.get()), (0, 3));
}

#[test]
fn a_dropped_engine_lets_go_of_its_store() {
    let store = probed();
    let engine = Engine::builder().fallback(|_| Ok(())).open_store(store.clone()).unwrap();
    engine.deploy(process("p", &job("x"), "start > x > end")).unwrap();
    engine.begin();

    drop(engine);

    assert_eq!(std::sync::Arc::strong_count(&store), 1);
}

#[test]
fn a_failing_start_timer_becomes_an_incident_until_it_is_retried() {
    let clock = clock();
    let nodes = start_on(&timer("Duration", "PT1H")) + &service("x");
    let engine = with_process(manual(&clock).bind("x", failing_at_first(3)), &nodes, "start > x > a > end");

    run_until_idle(&engine, &clock);
    let timer = engine.start_timers().unwrap().remove(0);
    assert!(timer.schedule.attempts_left == 0 && timer.schedule.error.is_some());
    engine.retry_start_timer(&timer, 1).unwrap();
    engine.run_due_jobs().unwrap();

    assert_eq!(engine.open_nodes(), ["a"]);
}

#[test]
fn the_start_timer_of_a_suspended_definition_fires_and_does_nothing() {
    let clock = clock();
    let engine = with_process(manual(&clock), &start_on(&timer("Cycle", "R2/PT1H")), "start > a > end");
    engine.set_availability(engine.latest_definition("p", None).unwrap().id, Availability::Suspended).unwrap();

    run_until_idle(&engine, &clock);

    assert_eq!((engine.running(), engine.start_timers().unwrap()), (0, vec![]));
}

#[test]
fn a_name_too_long_for_an_index_is_refused_and_costs_a_job_its_attempt() {
    let nodes = r#"<userTask id="review" v:async="true" v:assignee="${who}"/>"#;
    let (engine, long) = (with_process(manual(&clock()), nodes, "start > review > end"), "x".repeat(1025));
    assert_eq!(code(engine.start(Start::key("p").business_key(long.as_str()))), "invalid-request");

    engine.start(Start::key("p").variables(vars! { "who": long })).unwrap();
    engine.run_due_jobs().unwrap();
    let job = engine.jobs(JobQuery::new()).unwrap().items.remove(0);
    assert!(job.error.unwrap().contains("a user's id may have 1024 bytes"));
}
