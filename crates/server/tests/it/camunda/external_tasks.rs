use agendum::jiff::SignedDuration;
use agendum::{AccountRole, Permit};

use super::*;

fn locked(shop: &Shop) -> String {
    shop.order("A", json!({}));
    format!("/external-task/{}", id(&shop.fetch(json!({}))[0]))
}

#[test]
fn a_worker_locks_a_task_with_what_it_asks_for_and_completes_it() {
    let shop = Shop::new();
    shop.order("A", json!({ "item": { "value": "tea" }, "price": { "value": 3 } }));

    let task = &shop.fetch(json!({ "variables": ["item", "depot"], "includeExtensionProperties": true }))[0];
    let result = json!({ "workerId": "w", "variables": { "held": { "value": true } }, "localVariables": null });
    shop.api.post(&format!("/external-task/{}/complete", id(task)), result.clone()).expect(204);

    assert_eq!(
        fields(task, "businessKey priority retries lockExpirationTime extensionProperties"),
        json!(["A", 7, null, "2026-03-02T09:01:00.000+0000", { "shelf": "B2" }])
    );
    assert_eq!(task["variables"].as_object().unwrap().keys().collect::<Vec<_>>(), ["item", "depot"]);
    assert_eq!(shop.api.get("/process-instance/1/variables/held").ok()["value"], true);
    shop.api.post(&format!("/external-task/{}/complete", id(task)), result).expect(404);
}

#[test]
fn each_filter_of_a_topic_narrows_what_is_fetched() {
    for (terms, expected) in [
        (json!({ "businessKey": "B" }), json!(["B"])),
        (json!({ "processVariables": { "size": 1 } }), json!(["A"])),
        (json!({ "processDefinitionKeyIn": ["order", "x"], "withoutTenantId": true }), json!(["A", "B"])),
        (json!({ "processDefinitionId": "order:1:1", "processDefinitionVersionTag": "v1" }), json!(["A", "B"])),
        (json!({ "processDefinitionIdIn": ["order:2:7"] }), json!([])),
        (json!({ "processDefinitionKey": "x" }), json!([])),
        (json!({ "processDefinitionVersionTag": "v2" }), json!([])),
        (json!({ "tenantIdIn": ["acme"] }), json!([])),
    ] {
        let shop = Shop::new();
        shop.order("A", json!({ "size": { "value": 1 } }));
        shop.order("B", json!({ "size": { "value": 2 } }));
        assert_eq!(column(&shop.fetch(terms.clone()), "businessKey"), expected, "{terms}");
    }
}

#[test]
fn a_long_poll_is_answered_by_a_new_task_and_by_a_lapsed_lock() {
    let shop = Shop::new();
    let mut patient = fetching(json!({}));
    patient["asyncResponseTimeout"] = json!(600_000);
    let poll_during = |event: &dyn Fn()| {
        std::thread::scope(|threads| {
            let poll = threads.spawn(|| shop.api.post("/external-task/fetchAndLock", patient.clone()).ok());
            event();
            column(&poll.join().unwrap(), "businessKey")
        })
    };

    assert_eq!(poll_during(&|| drop(shop.order("A", json!({})))), json!(["A"]));
    assert_eq!(poll_during(&|| shop.rig.clock.advance(SignedDuration::from_mins(1))), json!(["A"]));
    assert_eq!(poll_during(&|| shop.rig.server.stop()), json!([]));
}

#[test]
fn a_failure_waits_for_its_timeout_and_one_without_retries_is_an_incident_until_it_gets_some() {
    let shop = Shop::new();
    let (api, task) = (&shop.api, locked(&shop));
    let failure =
        json!({ "workerId": "w", "errorMessage": "down", "errorDetails": "trace", "retries": 2, "retryTimeout": 500 });

    api.post(&format!("{task}/failure"), failure).expect(204);
    assert_eq!(shop.fetch(json!({})), json!([]));
    shop.rig.clock.advance(SignedDuration::from_millis(500));
    assert_eq!(fields(&shop.fetch(json!({}))[0], "retries errorMessage errorDetails"), json!([2, "down", "trace"]));
    assert_eq!(api.get(&format!("{task}/errorDetails")).text(), "trace");

    api.post(&format!("{task}/failure"), json!({ "workerId": "w", "errorMessage": "gone" })).expect(204);
    assert_eq!(
        fields(&api.get("/incident").ok()[0], "incidentType incidentMessage"),
        json!(["failedExternalTask", "gone"])
    );
    assert_eq!((shop.count("/external-task", "noRetriesLeft=true"), shop.count("/job", "")), (1, 0));
    api.put(&format!("{task}/retries"), json!({ "retries": 3 })).expect(204);
    assert_eq!((shop.count("/incident", ""), column(&shop.fetch(json!({})), "retries")), (0, json!([3])));
}

#[test]
fn a_live_lock_keeps_other_workers_out_and_an_expired_one_still_completes() {
    let shop = Shop::new();
    let task = locked(&shop);
    let send = |action: &str, worker: &str| {
        let body = json!({ "workerId": worker, "lockDuration": 1000, "newDuration": 1000 });
        shop.api.post(&format!("{task}/{action}"), body).status
    };

    assert_eq!(["complete", "lock", "extendLock"].map(|action| send(action, "other")), [400; 3]);
    assert_eq!([send("lock", "w"), send("extendLock", "w"), send("unlock", ""), send("lock", "other")], [204; 4]);
    assert_eq!(shop.count("/external-task", "workerId=other&locked=true"), 1);
    assert_eq!(shop.api.get("/external-task/topic-names?withLockedTasks=true").ok(), json!(["stock"]));
    shop.rig.clock.advance(SignedDuration::from_secs(2));
    assert_eq!([send("extendLock", "other"), send("complete", "other")], [400, 204]);
}

#[test]
fn only_the_account_that_holds_a_task_reports_on_it_unlocks_it_and_downloads_its_files() {
    let shop = Shop::new();
    let file = json!({ "type": "File", "value": "aGk=", "valueInfo": { "filename": "a.txt" } });
    let download = format!("/execution/{}/localVariables/list/data", shop.order("A", json!({ "list": file })));
    let [owner, other] =
        ["owner", "other"].map(|name| shop.rig.client(Permit::new(name, [AccountRole::Worker])).at("/engine-rest"));
    let task = id(&owner.post("/external-task/fetchAndLock", fetching(json!({}))).ok()[0]);
    let send =
        |api: &Client, action| api.post(&format!("/external-task/{task}/{action}"), json!({ "workerId": "w" })).status;

    assert_eq!([send(&other, "complete"), send(&other, "unlock"), other.get(&download).status], [400, 403, 403]);
    assert_eq!(owner.get(&download).text(), "hi");
    assert_eq!([send(&owner, "unlock"), owner.get(&download).status], [204, 403]);
}

#[test]
fn a_bpmn_error_goes_to_its_catcher_and_without_one_ends_the_path() {
    for (code, last) in [("NO_STOCK", "dropped"), ("OTHER", "reserve")] {
        let shop = Shop::new();
        shop.api
            .post(&format!("{}/bpmnError", locked(&shop)), json!({ "workerId": "w", "errorCode": code }))
            .expect(204);

        let visited = shop.column("/history/activity-instance?sortBy=occurrence&sortOrder=desc", "activityId");
        assert_eq!((&visited[0], shop.count("/process-instance", "")), (&json!(last), 0));
    }
}

#[test]
fn a_fetch_that_makes_no_sense_is_refused() {
    let api = Shop::new().api;
    for body in [
        json!({ "maxTasks": 1 }),
        json!({ "workerId": "w", "asyncResponseTimeout": 1_800_001 }),
        json!({ "workerId": "w", "topics": [{ "topicName": "stock", "lockDuration": 0 }] }),
        json!({ "workerId": "w", "sorting": [{ "sortBy": "id", "sortOrder": "asc" }] }),
    ] {
        assert_eq!(api.post("/external-task/fetchAndLock", body).expect(400)["type"], "InvalidRequestException");
    }
}
