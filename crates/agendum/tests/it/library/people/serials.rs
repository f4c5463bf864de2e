//! Serial numbers.

use agendum::jiff::tz::TimeZone;

use super::*;

fn numbered(key: &str, pattern: &str) -> Files {
    governed(key, "", "start > [${ok}] a > end", &format!("serial: '{pattern}'"))
}

fn request(key: &str) -> Start {
    Start::key(key).variables(vars! { "ok": true })
}

fn next(engine: &Engine, key: &str) -> Text {
    engine.instance(engine.start(request(key)).unwrap().instance).unwrap().serial.unwrap()
}

#[test]
fn the_counter_begins_anew_when_the_date_changes_in_the_engines_zone() {
    let clock = clock();
    let engine = manual(&clock).zone(TimeZone::get("Asia/Shanghai").unwrap()).in_memory().unwrap();
    engine.deploy(numbered("p", "请假{yyyyMMdd}-{000}")).unwrap();
    assert_eq!([next(&engine, "p"), next(&engine, "p")], ["请假20260302-001", "请假20260302-002"]);
    clock.advance(SignedDuration::from_hours(7));
    assert_eq!(next(&engine, "p"), "请假20260303-001");
}

#[test]
fn failed_and_repeated_starts_leave_no_gap() {
    let store = probed();
    let engine = manual(&clock()).open_store(store.clone()).unwrap();
    engine.deploy(numbered("p", "N{0}")).unwrap();
    // So many also leave the engine enough ids for the rest, so that the fates below meet the starts themselves.
    (0..8).for_each(|_| assert!(engine.start("p").is_err()));
    let once = engine.with_request_key("once");
    assert_eq!([next(&once, "p"), next(&once, "p")], ["N1", "N1"]);
    assert_eq!(next(&engine, "p"), "N2");

    store.database().line_up(&[Fate::Fails, Fate::Commits]);
    assert_eq!(code(engine.start(request("p"))), "storage-full");
    for (fate, serial) in [(Fate::VanishesUnconfirmed, "N3"), (Fate::CommitsUnconfirmed, "N4")] {
        store.database().line_up(&[fate, Fate::Commits]);
        assert_eq!(next(&engine, "p"), serial);
    }
}

#[test]
fn engines_on_one_file_share_the_counter_and_run_no_start_twice() {
    let (folder, calls) = (tempfile::tempdir().unwrap(), Counter::default());
    let builder = manual(&clock()).bind("work", calls.handler());
    let engines = [(); 2].map(|()| builder.clone().open_file(folder.path().join("test.db")).unwrap());
    engines[0].deploy(governed("p", &service("work"), "start > work > a > end", "serial: '{00}'")).unwrap();

    let mut serials = at_once(8, |thread| [(); 5].map(|()| next(&engines[thread % 2], "p"))).concat();
    serials.sort();
    assert_eq!(serials, (1..=40).map(|count| format!("{count:02}").into()).collect::<Vec<Text>>());
    assert_eq!(calls.get(), 40);
}

#[test]
fn patterns_that_spell_the_same_number_never_both_give_it() {
    let engine = manual(&clock()).in_memory().unwrap();
    for (key, pattern) in [("p", "A0{0}"), ("q", "A{00}"), ("r", "A{00}")] {
        engine.deploy(numbered(key, pattern)).unwrap();
    }
    assert_eq!(["p", "q", "r", "p"].map(|key| next(&engine, key)), ["A01", "A02", "A03", "A04"]);
}

#[test]
fn an_instance_keeps_its_number_and_is_found_by_it() {
    let engine = manual(&clock()).in_memory().unwrap();
    engine.deploy(numbered("p", "N{0}/{yy}")).unwrap();
    let instance = engine.start(request("p")).unwrap().instance;
    // This is large enough for a snapshot, which is taken from the state in memory.
    (0..20).for_each(|_| _ = engine.comment(instance, "x".repeat(1000)).unwrap());
    let state = engine.store().load(instance.family).unwrap().unwrap().state;
    assert_eq!(state.tables().instances.get(&instance.local).unwrap().serial.as_deref(), Some("N1/26"));

    engine.complete(engine.task_at("a"), vars! {}).unwrap();
    let found = engine.instances(InstanceQuery::new().serial("N1/26")).unwrap().items;
    assert_eq!((found.len(), &found), (1, &engine.history(instance).unwrap().instances));
    engine.erase(instance).unwrap();
    assert_eq!(next(&engine, "p"), "N2/26");
}

#[test]
fn a_pattern_without_exactly_one_counter_is_refused_at_deployment() {
    let engine = manual(&clock()).in_memory().unwrap();
    for pattern in ["N{yyyy}", "{0}{0}", "N{00", "N{}", "{qq}{0}"] {
        assert_eq!(code(engine.deploy(numbered("p", pattern))), "invalid-deployment", "{pattern}");
    }
}
