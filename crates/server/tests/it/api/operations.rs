use agendum::repair::BatchId;
use agendum::{Start, vars};
use serde_json::json;

use super::*;

#[test]
fn a_migration_is_planned_and_then_runs_as_a_batch_with_a_result_for_each_instance() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    (0..3).for_each(|_| _ = rig.engine.start("p").unwrap());
    deploy(&rig, &[&TASK.replace("review", "check")]);
    let (admin, select) = (v1(rig.admin()), json!({ "definition": "1" }));
    let mappings = json!([{ "from": ["review"], "to": ["check"] }]);
    admin
        .post("/migrations/plan", json!({ "select": select, "migration": { "definition": "2", "mappings": mappings } }))
        .ok();
    assert_eq!(each(&admin.get("/tasks").ok(), "node"), ["review"; 3]);

    for misspelt in [json!({ "process": "q" }), json!({ "process": "p", "node": "reveiw" })] {
        admin.post("/batches", json!({ "select": misspelt, "repair": { "action": "suspend" } })).expect(404);
    }
    let repair = json!({ "action": "migrate", "definition": "2", "mappings": mappings, "reason": "renamed" });
    let batch = admin.post("/batches", json!({ "select": select, "repair": repair })).expect(201)["id"].take();
    rig.engine.finish_batch(BatchId(batch.as_u64().unwrap()), |_| {}).unwrap();
    let first = admin.get(&format!("/batches/{batch}/items?limit=2")).ok();
    let rest = admin.get(&format!("/batches/{batch}/items?after={}", id(&first["next"]))).ok();
    assert_eq!([each(&first, "status"), each(&rest, "status")].concat(), ["done"; 3]);
    assert_eq!(each(&admin.get("/tasks").ok(), "node"), ["check"; 3]);
}

#[test]
fn an_export_has_what_its_filter_finds_and_keeps_formulas_as_text() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    for key in ["=1+1", "other"] {
        rig.engine.start(Start::key("p").business_key(key).variables(vars! { "key": key })).unwrap();
    }
    rig.engine.cancel("1".parse().unwrap(), None).unwrap();
    let csv = v1(rig.admin()).get("/exports/instances/csv?id=1").text();
    assert!(csv.lines().count() == 2 && csv.contains("'=1+1"), "{csv}");
    v1(rig.admin()).get("/exports/histories/csv").expect(400);
    v1(rig.admin()).get("/exports/instances/xlsx").expect(404);
}
