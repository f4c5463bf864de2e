//! The outbox.

use super::rig::*;

fn listener() -> String {
    catch("heard", &event("signal", "go"))
}

#[test]
fn a_thrown_signal_has_reached_everyone_in_its_tenant_when_the_call_returns() {
    let engine = with_process(manual(&clock()), &listener(), "start > heard > caught > end");
    engine.deploy(process("p", &listener(), "start > heard > foreign > end").tenant("acme")).unwrap();
    engine.deploy(process("q", &start_on(&event("signal", "go")), "start > fresh > end")).unwrap();
    engine.deploy(process("r", &throw("send", &event("signal", "go")), "start > send > end")).unwrap();
    engine.begin();
    engine.start(Start::key("p").tenant("acme")).unwrap();

    engine.start("r").unwrap();

    let mut open = engine.open_nodes();
    open.sort();
    assert_eq!(open, ["caught", "fresh"]);
}

#[test]
fn receivers_share_commits_even_with_one_caller() {
    let store = probed();
    let engine = manual(&clock()).open_store(store.clone()).unwrap();
    engine.deploy(process("p", &listener(), "start > heard > end")).unwrap();
    (0..600).for_each(|_| _ = engine.begin());

    let writes = store.database().writes_during(|| engine.signal("go").unwrap());

    assert!(writes < 150, "{writes} commits");
    assert_eq!(engine.running(), 0);
}

#[test]
fn a_failing_receiver_gets_an_incident_and_undoes_nobody() {
    let clock = clock();
    let builder = manual(&clock).bind("x", |call| match call.site().business_key {
        Some(_) => Err(Failure::new("out of paper")),
        None => Ok(()),
    });
    let engine = with_process(builder, &(listener() + &service("x")), "start > heard > x > end");
    let failing = engine.start(Start::key("p").business_key("cursed")).unwrap().instance;
    engine.begin();

    engine.signal("go").unwrap();
    while let Some(due) = engine.next_due().unwrap() {
        clock.set(due);
        engine.run_due_jobs().unwrap();
    }

    let incident = &engine.incidents()[0];
    assert_eq!((engine.running(), incident.instance), (1, failing));
    assert!(incident.error.as_ref().unwrap().contains("out of paper"));
}

#[test]
fn deliveries_that_a_crash_left_are_made_once_after_the_restart() {
    for jobs in [Jobs::Manual, Jobs::Background] {
        let store = probed();
        let engine = manual(&clock()).open_store(store.clone()).unwrap();
        let nodes = aside("heard", "a", &event("signal", "go"));
        engine.deploy(process("p", &nodes, "start > a > end; heard > b > end")).unwrap();
        engine.begin();
        store.database().line_up(&[Fate::Commits, Fate::Fails]);
        engine.signal("go").unwrap();
        drop(engine);
        store.database().line_up(&[Fate::Commits]);

        let engine = manual(&clock()).jobs(jobs).open_store(store).unwrap();
        if jobs == Jobs::Manual {
            assert_eq!(engine.open_nodes(), ["a"]);
            engine.run_due_jobs().unwrap();
        }
        eventually(|| engine.undelivered_signals(1).unwrap().is_empty());

        assert_eq!(engine.open_nodes(), ["a", "b"]);
    }
}

#[test]
fn signals_that_set_each_other_off_end_in_an_incident() {
    let echo = |hears, says| catch("hear", &event("signal", hears)) + &throw("say", &event("signal", says));
    let engine = with_process(manual(&clock()), &echo("ping", "pong"), "start > hear > say > hear");
    engine.deploy(process("q", &echo("pong", "ping"), "start > hear > say > hear")).unwrap();
    engine.begin();
    engine.start("q").unwrap();

    engine.signal("ping").unwrap();

    assert!(engine.incidents()[0].error.as_ref().unwrap().contains("setting each other off"));
    assert_eq!(engine.run_due_jobs().unwrap(), 0);
}

#[test]
fn a_signal_whose_start_fails_is_kept_until_it_works() {
    let (clock, calls) = (clock(), Counter::default());
    let builder = manual(&clock).bind("x", move |_| if calls.add() == 0 { Err(Failure::new("down")) } else { Ok(()) });
    let engine = with_process(builder, &(start_on(&event("signal", "go")) + &service("x")), "start > x > a > end");

    engine.signal(Signal::named("go").variables(vars! { "n": 7 })).unwrap();
    engine.run_due_jobs().unwrap();
    assert_eq!((engine.running(), engine.undelivered_signals(9).unwrap().len()), (0, 1));
    clock.advance(SignedDuration::from_hours(1));
    engine.run_due_jobs().unwrap();

    assert_eq!(engine.variable(engine.task_at("a"), "n").unwrap(), Some(7.into()));
}

#[test]
fn a_suspended_receiver_hears_the_signal_when_it_is_resumed() {
    let engine = with_process(manual(&clock()), &listener(), "start > heard > a > end");
    let instance = engine.begin();
    engine.suspend(instance).unwrap();

    engine.signal("go").unwrap();
    assert_eq!(engine.run_due_jobs().unwrap(), 0);
    engine.resume(instance).unwrap();
    engine.run_due_jobs().unwrap();

    assert_eq!(engine.open_nodes(), ["a"]);
}
