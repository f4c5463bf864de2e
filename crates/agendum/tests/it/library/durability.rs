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
