//! What the feed and the figures keep of instances that are erased.

use std::time::Duration;

use super::rig::*;

fn fed(engine: &Engine) -> Vec<(Id, u64)> {
    let commits = engine.events(Position::default()).unwrap().read(100).unwrap();
    commits.iter().map(|commit| (commit.instance, commit.revision)).collect()
}

fn run_one(engine: &Engine) -> Id {
    let instance = engine.begin();
    engine.complete(engine.task_at("a"), vars! {}).unwrap();
    instance
}

#[test]
fn the_feed_keeps_an_erased_instance_until_its_reader_has_had_it() {
    let clock = clock();
    for builder in [manual(&clock).history(HistoryLevel::None), manual(&clock).retention(Duration::from_secs(1))] {
        let engine = with_process(builder, "", "start > a > end");
        engine.hold_feed("erp", Position::default(), None).unwrap();
        let instance = run_one(&engine);
        clock.advance(SignedDuration::from_hours(1));
        engine.erase_expired().unwrap();
        assert_eq!((code(engine.instance(instance)), code(engine.history(instance))), ("not-found", "not-found"));
        assert_eq!(fed(&engine), [(instance, 1), (instance, 2)]);

        let feed = engine.feed(Position::default(), 9).unwrap();
        assert_eq!(engine.events(feed[0].position).unwrap().read(9).unwrap().len(), 1);
        engine.hold_feed("erp", feed[1].position, None).unwrap();
        engine.erase_expired().unwrap();
        assert_eq!(fed(&engine), []);

        let next = engine.begin();
        assert_eq!(engine.events(feed[1].position).unwrap().read(9).unwrap()[0].instance, next);
    }
}

#[test]
fn a_reader_that_never_comes_back_is_given_up() {
    let clock = clock();
    let engine = with_process(manual(&clock).history(HistoryLevel::None), "", "start > a > end");
    engine.hold_feed("erp", Position::default(), Some(clock.now() + SignedDuration::from_hours(1))).unwrap();
    run_one(&engine);
    engine.erase_expired().unwrap();
    assert_eq!(fed(&engine).len(), 2);
    clock.advance(SignedDuration::from_hours(1));
    engine.erase_expired().unwrap();
    run_one(&engine);
    assert_eq!(fed(&engine), []);
}

#[test]
fn figures_count_instances_that_keep_no_history() {
    let engine = with_process(manual(&clock()).history(HistoryLevel::None), "", "start > a > end");
    let definition = engine.definitions(DefinitionQuery::new()).unwrap()[0].id;
    let visits = || engine.figures(definition).unwrap().nodes.iter().find(|it| it.node == "a").unwrap().visits;
    assert_eq!(visits(), 0);
    run_one(&engine);
    run_one(&engine);
    engine.erase_expired().unwrap();
    assert_eq!((fed(&engine), visits()), (vec![], 2));
}

#[test]
fn a_damaged_journal_holds_up_no_list_job_feed_or_erasure_of_another_instance() {
    use agendum::store::sql::Database;
    let (clock, store) = (clock(), probed());
    let open = || manual(&clock).bind("x", |_| Ok(())).open_store(store.clone()).unwrap();
    let engine = open();
    engine.deploy(process("p", &job("x"), "start > a > x > end")).unwrap();
    let [damaged, sound] = [run_one(&engine), run_one(&engine)];
    let spoil = format!("UPDATE journal SET entry = x'ff' WHERE revision = 1 AND family = {}", damaged.family.0);
    store.database().write(&mut |connection| connection.execute(&spoil, &[]).map(drop)).unwrap();

    let engine = open();
    assert_eq!((engine.running(), code(engine.history(damaged))), (2, "damaged"));
    engine.run_due_jobs().unwrap();
    assert_eq!(fed(&engine), [(sound, 1), (sound, 2), (sound, 3)]);
    assert_eq!(engine.erase_all(InstanceQuery::new()).unwrap(), 1);
}
