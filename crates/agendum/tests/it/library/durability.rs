use super::rig::*;

#[test]
fn an_instance_goes_on_after_its_file_is_reopened() {
    let (clock, folder) = (clock(), tempfile::tempdir().unwrap());
    let open = || manual(&clock).open_file(folder.path().join("flows.db")).unwrap();
    let long_text = "请假".repeat(50_000);
    open()
        .deploy(process("p", &boundary("late", "a", &timer("Duration", "P1D")), "start > a > end; late > b > end"))
        .unwrap();
    let instance = open().start(Start::key("p").variables(vars! { "text": &*long_text })).unwrap().instance;

    clock.advance(SignedDuration::from_hours(24));
    assert_eq!(open().run_due_jobs().unwrap(), 1);

    assert_eq!(open().open_nodes(), ["b"]);
    assert_eq!(open().variable(instance, "text").unwrap(), Some(long_text.into()));
}

#[test]
fn a_failed_write_changes_nothing() {
    let (store, log) = (probed(), Log::default());
    let heard = log.clone();
    let engine = manual(&clock()).after_commit(move |notice, _, _| heard.note(notice.kind.name()));
    let engine = engine.open_store(store.clone()).unwrap();
    engine.deploy(process("p", "", "start > a > b > end")).unwrap();
    let (instance, task) = (engine.begin(), engine.task_at("a"));
    let before = engine.state(instance).unwrap();
    log.take();

    store.database().line_up(&[Fate::Fails]);
    let failure = engine.complete(task, vars! { "x": 1 }).unwrap_err();
    store.database().line_up(&[Fate::Commits]);

    assert!(matches!(failure, Error::Storage(_)) && failure.code() == "storage-full");
    assert_eq!((engine.state(instance).unwrap(), log.take()), (before, vec![]));
    engine.complete(task, vars! {}).unwrap();
    assert_eq!(engine.open_nodes(), ["b"]);
}

#[test]
fn an_unconfirmed_commit_is_settled_without_running_the_step_again() {
    for fate in [Fate::CommitsUnconfirmed, Fate::VanishesUnconfirmed] {
        let (store, calls) = (probed(), Counter::default());
        let engine = manual(&clock()).bind("x", calls.handler()).open_store(store.clone()).unwrap();
        engine.deploy(process("p", &service("x"), "start > a > x > b > end")).unwrap();
        let instance = engine.begin();

        store.database().line_up(&[fate, Fate::Commits]);
        engine.complete(engine.task_at("a"), vars! {}).unwrap();

        assert_eq!((calls.get(), engine.journal(instance).unwrap().len()), (1, 2));
        assert!(engine.complete(engine.task_at("b"), vars! {}).unwrap().ended);
    }
}

#[test]
fn without_history_only_a_request_key_settles_an_unconfirmed_start() {
    let (store, calls) = (probed(), Counter::default());
    let builder = manual(&clock()).history(HistoryLevel::None).bind("x", calls.handler());
    let engine = builder.open_store(store.clone()).unwrap();
    engine.deploy(process("p", &service("x"), "start > x > end")).unwrap();
    // Leaves ids in hand, so that the next writes are commits.
    (0..4).for_each(|_| _ = engine.begin());

    store.database().line_up(&[Fate::CommitsUnconfirmed, Fate::Commits]);
    assert_eq!(code(engine.start("p")), "unknown-outcome");
    store.database().line_up(&[Fate::CommitsUnconfirmed, Fate::Commits]);
    assert!(engine.with_request_key("k").start("p").unwrap().ended);
    assert_eq!(calls.get(), 6);
}

#[test]
fn a_lost_commit_is_not_acknowledged_because_another_engine_has_erased_its_instance() {
    let (store, gate) = (probed(), Gate::default());
    let [one, two] = [(); 2].map(|()| manual(&clock()).history(HistoryLevel::None).open_store(store.clone()).unwrap());
    one.deploy(process("p", "", "start > a > end")).unwrap();
    let (instance, task) = (one.begin(), one.task_at("a"));
    store.database().line_up(&[Fate::VanishesUnconfirmed, Fate::WaitsAt(gate.clone()), Fate::Commits]);

    std::thread::scope(|scope| {
        let completion = scope.spawn(|| one.with_request_key("k").complete(task, vars! {}));
        gate.await_arrival();
        two.cancel(instance, None).unwrap();
        gate.open();
        assert_eq!(code(completion.join().unwrap()), "not-found");
    });
}

#[test]
fn a_composed_command_fails_whole_even_if_the_closure_ignores_the_error() {
    let engine = with_process(manual(&clock()), &service("unbound"), "start > a > unbound > end");
    let (instance, task) = (engine.begin(), engine.task_at("a"));

    let result = engine.atomically(instance, |unit| {
        unit.claim(task, "mei")?;
        _ = unit.complete(task, vars! {});
        Ok(())
    });

    assert_eq!(code(result), "unbound");
    assert_eq!(engine.task(task).unwrap().assignee, None);
}

#[test]
fn a_composed_command_sees_its_own_steps_and_commits_once() {
    let engine = with_process(manual(&clock()), "", "start > a > b > c > end");
    let (instance, stranger) = (engine.begin(), engine.begin());

    engine.atomically(instance, |unit| (0..2).try_for_each(|_| unit.complete(unit.tasks()[0], vars! {}))).unwrap();

    assert_eq!(engine.open_nodes(), ["a", "c"]);
    assert_eq!(engine.journal(instance).unwrap().len(), 2);
    assert_eq!(code(engine.atomically(instance, |unit| unit.comment(stranger, "hello"))), "invalid-request");
}

#[test]
fn instances_do_not_depend_on_the_cache() {
    let engine = with_process(manual(&clock()).cache_bytes(0), "", "start > a > b > end");
    engine.begin();

    engine.complete(engine.task_at("a"), vars! {}).unwrap();

    assert!(engine.complete(engine.task_at("b"), vars! {}).unwrap().ended);
}
