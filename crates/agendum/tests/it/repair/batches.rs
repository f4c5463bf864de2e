//! One repair on many items.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use agendum::repair::{Batch, BatchStatus, ItemStatus, Selection};
use agendum::store::sql::SqlStore;

use crate::elements::sketch::{file, graph, service};
use crate::generated::weather::Unreliable;
use crate::guide::office::*;

/// A little more than one page.
const MANY: usize = 300;

fn files() -> Files {
    Files::new().bytes("p.bpmn", file(&[("p", &graph(&service("count"), "start > a > b > end; count > a"))]))
}

fn filled(engine: &Engine, count: usize) -> Vec<Id> {
    engine.deploy(files()).unwrap();
    (0..count).map(|_| engine.start("p").unwrap().instance).collect()
}

/// A move that could be done any number of times, and calls a handler each time.
fn round_trip() -> Repair {
    Move::nodes(["a"]).to(["count"]).into()
}

fn counts(batch: &Batch) -> (BatchStatus, [u64; 3]) {
    (batch.status, [batch.done, batch.failed, batch.gone])
}

fn manual() -> Builder {
    Engine::builder().jobs(Jobs::Manual).fallback(|_| Ok(()))
}

fn repairs(engine: &Engine, instance: Id) -> usize {
    engine.timeline(instance).unwrap().iter().filter(|line| line.repair).count()
}

#[test]
fn each_item_gets_a_result_and_one_that_fails_holds_back_no_other() {
    let engine = manual().in_memory().unwrap();
    let ids = filled(&engine, MANY);
    let batch = engine.as_user("ops").start_batch(InstanceQuery::new(), round_trip().because("why")).unwrap();
    engine.suspend(ids[1]).unwrap();
    engine.cancel(ids[280], None).unwrap();
    let mut seen = Vec::new();
    let batch = engine.finish_batch(batch.id, |batch| seen.push(batch.settled())).unwrap();
    assert_eq!((counts(&batch), seen), ((BatchStatus::Finished, [298, 1, 1]), vec![0, 256, 300]));
    let failed = engine.batch_items(batch.id, Some(ItemStatus::Failed), 0, 10).unwrap();
    assert_eq!((failed.len(), failed[0].id, failed[0].code.as_deref()), (1, ids[1], Some("suspended")));
    let numbers: Vec<_> = engine.batch_items(batch.id, None, 254, 3).unwrap().iter().map(|item| item.number).collect();
    assert_eq!(numbers, [255, 256, 257]);
    let line = engine.timeline(ids[0]).unwrap().pop().unwrap();
    assert_eq!((line.by.unwrap(), line.comment.unwrap(), line.batch), ("ops".into(), "why".into(), Some(batch.id.0)));
}

#[test]
fn a_batch_that_dies_between_an_items_commit_and_its_result_does_nothing_twice() {
    for repair in [round_trip(), Move::nodes(["a"]).to(["count", "end"]).into(), Repair::cancel()] {
        let store = Arc::new(SqlStore::new(Unreliable::new()));
        let engine = manual().open_store(store.clone()).unwrap();
        let ids = filled(&engine, 20);
        let batch = engine.start_batch(InstanceQuery::new(), repair).unwrap();
        // The lease is written, then the first items that share a commit.
        store.database().fail_after(2, || engine.finish_batch(batch.id, |_| {})).unwrap_err();
        assert_eq!((repairs(&engine, ids[0]), engine.batch(batch.id).unwrap().done), (1, 0));

        let engine = manual().open_store(store).unwrap();
        assert_eq!(counts(&engine.finish_batch(batch.id, |_| {}).unwrap()), (BatchStatus::Finished, [20, 0, 0]));
        assert!(ids.iter().all(|&id| repairs(&engine, id) == 1));
    }
}

#[test]
fn the_next_engine_to_start_finishes_a_batch() {
    let first = manual().in_memory().unwrap();
    filled(&first, MANY);
    first.start_batch(InstanceQuery::new(), round_trip()).unwrap();
    let (sender, calls) = mpsc::channel();
    let _next = Engine::builder().bind("count", move |_| Ok(_ = sender.send(()))).open_store(first.store()).unwrap();
    assert_eq!(calls.iter().take(MANY).count(), MANY);
}

#[test]
fn two_engines_at_one_batch_do_each_item_once() {
    let folder = tempfile::tempdir().unwrap();
    let server = cfg!(feature = "postgres").then(agendum_test_postgres::shared).flatten();
    for database in
        [folder.path().join("shared.db").display().to_string()].into_iter().chain(server.map(|it| it.fresh_url()))
    {
        let engines = [(); 2].map(|()| manual().open(&database).unwrap());
        let ids = filled(&engines[0], MANY);
        let newer = super::migrations::deploy(&engines[0], governed("", "start > z > end", &["z: {}"])).map("a", "z");
        for (done, repair) in [round_trip(), newer.into()].into_iter().enumerate() {
            let id = engines[0].start_batch(InstanceQuery::new(), repair).unwrap().id;
            std::thread::scope(|scope| {
                engines.iter().for_each(|it| drop(scope.spawn(move || it.finish_batch(id, |_| {}).unwrap())))
            });
            assert_eq!(counts(&engines[1].batch(id).unwrap()), (BatchStatus::Finished, [300, 0, 0]));
            assert!(ids.iter().all(|&id| repairs(&engines[1], id) == done + 1));
        }
        assert_eq!(engines[0].tasks(TaskQuery::new().node("z")).unwrap().len(), MANY);
        assert!(engines[0].incident_groups(JobQuery::new()).unwrap().is_empty());
        engines[0].run_batch(InstanceQuery::new(), Repair::cancel(), |_| {}).unwrap();
        assert_eq!(engines[0].erase_all(InstanceQuery::new()).unwrap(), 300);
    }
}

#[test]
fn a_cancelled_batch_leaves_the_rest_untouched() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let engine = manual().bind("count", move |_| Ok(_ = counted.fetch_add(1, Ordering::SeqCst))).in_memory().unwrap();
    filled(&engine, MANY);
    let stop = |batch: &Batch| drop((batch.done > 0).then(|| engine.cancel_batch(batch.id).unwrap()));
    let batch = engine.run_batch(InstanceQuery::new(), round_trip(), stop).unwrap();
    assert_eq!((counts(&batch), calls.load(Ordering::SeqCst)), ((BatchStatus::Cancelled, [256, 0, 0]), 256));
    assert_eq!(engine.batch_items(batch.id, Some(ItemStatus::Pending), 0, 100).unwrap().len(), 44);
    engine.delete_batch(batch.id).unwrap();
    assert!(engine.batches(None, 10).unwrap().is_empty());
    assert!(engine.store().documents("batch-items", "", 1).unwrap().is_empty());
}

#[test]
fn a_batch_stays_in_its_tenant_and_a_request_key_starts_it_once() {
    let engine = manual().in_memory().unwrap();
    let outside = filled(&engine, 1)[0];
    engine.deploy(files().tenant("east")).unwrap();
    let inside = engine.start(Start::key("p").tenant("east")).unwrap().instance;
    let [east, west] =
        ["east", "west"].map(|it| engine.with_permit(Permit::new(it, [AccountRole::Admin]).in_tenant(it)));
    let date = vars! { "due": Value::Date(jiff::Timestamp::UNIX_EPOCH) };
    assert_eq!(east.start_batch(vec![outside, inside], Repair::cancel()).unwrap_err().code(), "not-found");
    let start = |repair| east.with_request_key("k").start_batch(vec![inside, inside], repair);
    let id = start(Repair::set(date.clone())).unwrap().id;
    assert_eq!(start(Repair::set(date.clone())).unwrap().id, id);
    assert_eq!(start(Repair::cancel()).unwrap_err().code(), "request-key-reused");
    assert_eq!(west.cancel_batch(id).unwrap_err().code(), "not-found");
    assert_eq!([&east, &west, &engine].map(|it| it.batches(None, 10).unwrap().len()), [1, 0, 1]);

    assert_eq!(counts(&engine.finish_batch(id, |_| {}).unwrap()).1, [1, 0, 0]);
    assert_eq!([inside, outside].map(|it| engine.variables(it).unwrap()), [date, vars! {}]);
}

#[test]
fn a_selection_is_plain_data_and_takes_everything_only_when_told_to() {
    let engine = manual().in_memory().unwrap();
    let ids = filled(&engine, 3);
    engine.repair(ids[0], Move::nodes(["a"]).to(["b"])).unwrap();
    let total = |json: &str| {
        let batch = engine.start_batch(serde_json::from_str::<Selection>(json).unwrap(), Repair::suspend());
        batch.map_or_else(|error| error.to_string(), |batch| batch.total.to_string())
    };
    assert_eq!(total("{}"), "a selection would take everything; narrow it, or say `all`");
    assert_eq!(total(r#"{"process": "p", "version": 2}"#), "there is no version 2 of `p`");
    let chosen = [
        r#"{"all": true}"#,
        r#"{"node": "a"}"#,
        r#"{"of": "tasks", "node": "b"}"#,
        r#"{"of": "incidents", "all": true}"#,
    ];
    assert_eq!(chosen.map(total), ["3", "2", "1", "0"]);
}

#[test]
fn a_batch_is_refused_for_an_id_that_never_was_or_a_mapping_that_fits_nothing() {
    let engine = manual().in_memory().unwrap();
    let ids = filled(&engine, 1);
    for unknown in ["77", "1-77"] {
        let refusal = engine.start_batch(vec![ids[0], unknown.parse().unwrap()], Repair::suspend()).unwrap_err();
        assert!(refusal.code() == "not-found" && refusal.to_string().contains(unknown), "{refusal}");
    }
    let next = engine.deploy(files()).unwrap().definitions[0].id;
    let misspelt = serde_json::json!({
        "action": "migrate", "definition": next, "mappings": [{ "from": ["aa"], "to": ["b"] }]
    });
    let refusal = engine.start_batch(ids, serde_json::from_value::<Repair>(misspelt).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("`aa`"), "{refusal}");
    assert_eq!(engine.batches(None, 9).unwrap(), []);
}

#[test]
fn why_takes_a_task_for_its_instance_and_a_reassignment_says_what_to_address() {
    let engine = manual().in_memory().unwrap();
    let instance = filled(&engine, 1)[0];
    let task = engine.tasks(TaskQuery::new()).unwrap()[0].id;
    assert_eq!(engine.why(task).unwrap().instance, instance);
    let reassign = serde_json::from_str::<Repair>(r#"{"action": "reassign", "to": ["li"]}"#).unwrap();
    assert!(engine.repair(instance, reassign).unwrap_err().to_string().contains("address that task"));
}
