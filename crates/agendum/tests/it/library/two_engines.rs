//! Two engines on one database, as two processes would be.

use std::time::Duration;

use super::rig::*;

fn on_every_pair(builder: Builder, test: impl Fn([Engine; 2])) {
    let folder = tempfile::tempdir().unwrap();
    let server = cfg!(feature = "postgres").then(agendum_test_postgres::shared).flatten();
    let file = folder.path().join("shared.db").display().to_string();
    for database in [file].into_iter().chain(server.map(|server| server.fresh_url())) {
        test([(); 2].map(|()| builder.clone().open(&database).unwrap()));
    }
}

#[test]
fn neither_reads_refuses_nor_calls_a_handler_on_what_it_remembers() {
    let log = Log::default();
    on_every_pair(manual(&clock()).bind("x", log.handler(|call| call.get("n").unwrap().to_string())), |[one, two]| {
        one.deploy(process("p", &service("x"), "start > a > b > x > c > end")).unwrap();
        let instance = one.begin();

        two.set_variables(instance, vars! { "n": 1 }).unwrap();
        assert_eq!(one.variable(instance, "n").unwrap(), Some(1.into()));

        two.complete(two.task_at("a"), vars! {}).unwrap();
        one.claim(one.task_at("b"), "mei").unwrap();

        two.set_variables(instance, vars! { "n": 2 }).unwrap();
        one.complete(one.task_at("b"), vars! {}).unwrap();
        assert_eq!(log.take(), ["2"]);
    });
}

#[test]
fn callers_never_see_a_conflict() {
    on_every_pair(manual(&clock()), |engines| {
        engines[0].deploy(process("p", "", "start > a > end")).unwrap();
        let instance = engines[0].start(Start::key("p").variables(vars! { "n": 0 })).unwrap().instance;
        let increment = |unit: &mut Unit| {
            let n = unit.variable(instance, "n")?.and_then(|n| n.as_i64()).unwrap();
            unit.set_variables(instance, vars! { "n": n + 1 })
        };

        at_once(6, |index| (0..20).for_each(|_| _ = engines[index % 2].atomically(instance, increment).unwrap()));

        assert_eq!(engines[1].variable(instance, "n").unwrap(), Some(120_i64.into()));
    });
}

#[test]
fn callers_who_read_at_once_each_get_their_own_rows_in_order() {
    on_every_pair(manual(&clock()).cache_bytes(0), |[engine, _]| {
        engine.deploy(process("p", "", "start > a > b > c > end")).unwrap();

        at_once(24, |index| {
            let instance = engine.start(Start::key("p").variables(vars! { "n": index as i64 })).unwrap().instance;
            let tasks = || TaskQuery::new().instance(instance);
            for _ in 0..index % 3 {
                engine.complete(engine.tasks(tasks()).unwrap()[0].id, vars! {}).unwrap();
            }
            for _ in 0..5 {
                let newest = engine.tasks(tasks().phase(Phase::Any).descending().limit(2)).unwrap();
                let nodes: Vec<_> = newest.iter().map(|task| (task.instance, task.node.as_str())).collect();
                let expected = ["a", "b", "c"][..=index % 3].iter().rev().take(2).map(|&node| (instance, node));
                assert_eq!(nodes, expected.collect::<Vec<_>>());
                assert_eq!(engine.tasks(tasks().ended()).unwrap().len(), index % 3);
                assert_eq!(engine.variable(instance, "n").unwrap(), Some((index as i64).into()));
            }
        });
    });
}

#[test]
fn each_starts_what_the_other_has_just_deployed() {
    on_every_pair(manual(&clock()), |[one, two]| {
        assert_eq!(code(two.start("p")), "not-found");

        for node in ["a", "b", "c"] {
            one.deploy(process("p", "", &format!("start > {node} > end"))).unwrap();
            two.begin();
        }
        one.set_availability(one.latest_definition("p", None).unwrap().id, Availability::Suspended).unwrap();

        assert_eq!(code(two.start("p")), "suspended");
        assert_eq!(one.open_nodes(), ["a", "b", "c"]);
    });
}

#[test]
fn an_unrelated_deployment_does_not_make_handlers_run_again() {
    on_every_pair(manual(&clock()), |[plain, two]| {
        let gate = Gate::default();
        let one = manual(&clock()).bind("x", gate.handler()).open_store(plain.store()).unwrap();
        one.deploy(process("p", &service("x"), "start > x > end")).unwrap();

        std::thread::scope(|scope| {
            scope.spawn(|| one.begin());
            gate.await_arrival();
            two.deploy(process("q", "", "start > end")).unwrap();
            gate.open();
        });

        assert_eq!(gate.arrivals.get(), 1);
    });
}

#[test]
fn every_job_and_every_firing_runs_once() {
    let (clock, calls) = (clock(), Counter::default());
    on_every_pair(Engine::builder().clock(clock.clone()).fallback(calls.handler()), |engines| {
        let earlier = calls.get();
        let nodes = catch("wait", &timer("Duration", "PT1H")) + &job("x");
        engines[0].deploy(process("p", &nodes, "start > wait > x > end")).unwrap();
        engines[0].deploy(process("q", &start_on(&timer("Duration", "PT1H")), "start > a > end")).unwrap();
        at_once(4, |index| (0..25).for_each(|_| _ = engines[index % 2].begin()));

        clock.advance(SignedDuration::from_hours(1));
        eventually(|| engines[0].next_due().unwrap().is_none());

        assert_eq!((calls.get() - earlier, engines[1].running()), (100, 1));
    });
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
    on_every_pair(manual(&clock()).history(HistoryLevel::None), |[one, two]| {
        one.deploy(process("p", "", "start > a > b > end")).unwrap();
        let (instance, task) = (one.begin(), one.task_at("a"));

        two.cancel(instance, None).unwrap();

        assert_eq!(code(one.complete(task, vars! {})), "not-found");
        assert!(two.open_nodes().is_empty());
    });
}

#[test]
fn sixty_four_callers_complete_one_parallel_step_and_the_next_opens_once() {
    on_every_pair(manual(&clock()), |engines| {
        let step = format!(r#"<userTask id="a">{}</userTask>"#, rounds("", 64));
        engines[0].deploy(process("p", &step, "start > a > b > end")).unwrap();
        engines[0].begin();
        let tasks = engines[1].tasks(TaskQuery::new()).unwrap();

        at_once(64, |index| engines[index % 2].complete(tasks[index].id, vars! {}).unwrap());

        assert_eq!(engines[0].tasks(TaskQuery::new().ended()).unwrap().len(), 64);
        assert_eq!(engines[1].open_nodes(), ["b"]);
    });
}

#[test]
fn a_slow_command_is_not_starved_by_quick_ones() {
    on_every_pair(manual(&clock()), |[slow, quick]| {
        slow.deploy(process("p", "", "start > a > end")).unwrap();
        let (instance, attempts, won) = (slow.begin(), Counter::default(), Counter::default());
        let is_held = || !quick.store().hold(instance.family, OVER, quick.now().into()).unwrap();

        // Each attempt lasts until the other engine has committed, unless that is kept from it.
        slow.atomically(instance, |unit| {
            assert!(attempts.add() < 5);
            if !is_held() {
                at_once(1, |_| quick.set_variables(instance, vars! { "quick": won.add() as i64 }).unwrap());
            }
            unit.set_variables(instance, vars! { "slow": true })
        })
        .unwrap();

        assert_eq!((attempts.get(), is_held()), (3, false));
    });
}

/// Asking for it only tells whether another engine holds the family.
const OVER: store::Lease = store::Lease { runner: store::RunnerId(0), until: Moment(0) };

#[test]
fn the_lease_of_a_dead_engine_on_a_family_runs_out_though_the_clock_stands_still() {
    on_every_pair(manual(&clock()), |[engine, _]| {
        engine.deploy(process("p", "", "start > a > b > end")).unwrap();
        let (instance, now, period) = (engine.begin(), engine.now(), Duration::from_millis(50));
        engine
            .store()
            .hold(instance.family, store::Lease { until: (now + period).into(), ..OVER }, now.into())
            .unwrap();
        let began = std::time::Instant::now();

        engine.complete(engine.task_at("a"), vars! {}).unwrap();

        assert!(began.elapsed() >= period);
    });
}

#[test]
fn the_lease_of_a_dead_engine_on_a_family_does_not_last_for_as_long_as_the_clock_is_put_back() {
    on_every_pair(manual(&clock()).patience(Duration::from_millis(20)), |[engine, _]| {
        engine.deploy(process("p", "", "start > a > b > end")).unwrap();
        let (instance, tomorrow) = (engine.begin(), engine.now() + Duration::from_hours(24));
        let lease = store::Lease { until: (tomorrow + Duration::from_secs(1)).into(), ..OVER };
        engine.store().hold(instance.family, lease, tomorrow.into()).unwrap();

        engine.complete(engine.task_at("a"), vars! {}).unwrap();

        assert_eq!(engine.tasks(TaskQuery::new()).unwrap()[0].node, "b");
    });
}

#[test]
fn twins_under_one_request_key_start_one_instance_and_serial_numbers_have_no_gaps() {
    on_every_pair(manual(&clock()), |engines| {
        engines[0]
            .deploy(process("p", "", "start > a > end").bytes("p.policy.yaml", "{process: p, serial: 'N{00}'}"))
            .unwrap();

        let started = at_once(24, |index| engines[index % 2].with_request_key(format!("k{}", index / 2)).begin());

        assert!(started.chunks(2).all(|twins| twins[0] == twins[1]));
        let all = engines[0].instances(InstanceQuery::new()).unwrap();
        let serials: Vec<_> = all.iter().map(|instance| instance.serial.as_deref().unwrap()).collect();
        assert_eq!(serials, (1..=12).map(|number| format!("N{number:02}")).collect::<Vec<_>>());
    });
}

#[test]
fn a_signal_that_both_deliver_at_once_reaches_each_receiver_once() {
    on_every_pair(manual(&clock()), |engines| {
        engines[0].deploy(process("p", &catch("wait", &event("signal", "go")), "start > wait > a > end")).unwrap();
        engines[0].deploy(process("q", &start_on(&event("signal", "go")), "start > a > end")).unwrap();
        (0..20).for_each(|_| _ = engines[0].begin());
        let signal = core::Broadcast { signal: "go".into(), tenant: None, variables: vars! {}, business_key: None };
        engines[0].store().broadcast(&signal, None, engines[0].now().into()).unwrap();

        at_once(2, |index| engines[index].run_due_jobs().unwrap());

        assert_eq!((engines[1].open_nodes().len(), engines[1].undelivered_signals(1).unwrap().len()), (21, 0));
    });
}

#[test]
fn a_repeated_start_shows_the_instance_that_the_first_made() {
    on_every_pair(manual(&clock()), |engines| {
        engines[0].deploy(process("p", "", "start > end")).unwrap();
        let start = Start::key("p").business_key("K-1").variables(vars! { "n": 2, "essay": "长".repeat(100_000) });

        let [first, repeat] = engines.map(|engine| engine.with_request_key("k").start_and_show(start.clone()).unwrap());

        assert_eq!(
            first.1.as_ref().map(|outline| (outline.ending.is_some(), outline.variables.len())),
            Some((true, 2))
        );
        assert_eq!(first, repeat);
    });
}
