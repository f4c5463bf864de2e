use agendum::jiff::SignedDuration;

use super::*;

/// `A` is completed after an hour, `B` is deleted then, and `C` begins then.
fn past() -> Shop {
    let shop = Shop::new();
    let (api, task) = (&shop.api, shop.approval("A", json!({ "size": { "value": 1 } })));
    shop.approval("B", json!({ "size": { "value": 2 } }));
    shop.rig.clock.advance(SignedDuration::from_hours(1));
    api.post(&format!("{task}/assignee"), json!({ "userId": "mei" })).expect(204);
    api.post(&format!("{task}/complete"), json!({})).expect(204);
    api.post("/message", json!({ "messageName": "paid" })).expect(204);
    api.post("/signal", json!({ "name": "shipped" })).expect(204);
    api.delete("/process-instance/2").expect(204);
    shop.order("C", json!({}));
    shop
}

#[test]
fn instances_are_told_apart_by_how_they_ended() {
    let shop = past();
    assert_eq!(
        shop.column("/history/process-instance", "state"),
        json!(["COMPLETED", "EXTERNALLY_TERMINATED", "ACTIVE"])
    );
    for (query, expected) in [
        ("finished=true", json!(["A", "B"])),
        ("active=true", json!(["C"])),
        ("completed=true&startedBy=admin", json!(["A"])),
        ("externallyTerminated=true", json!(["B"])),
        ("finished=true&unfinished=true", json!([])),
        ("startedAfter=2026-03-02T10:00:00.000%2B0000", json!(["C"])),
        ("activeActivityIdIn=reserve", json!(["C"])),
    ] {
        assert_eq!(shop.column(&format!("/history/process-instance?{query}"), "businessKey"), expected, "{query}");
    }
    assert_eq!(shop.api.get("/history/process-instance/1").ok()["durationInMillis"], 3_600_000);
    shop.api.delete("/history/process-instance/1").expect(204);
    shop.api.get("/history/process-instance/1").expect(404);
}

#[test]
fn tasks_keep_their_holder_and_their_end() {
    let shop = past();
    assert_eq!(shop.column("/history/task?processFinished=true", "deleteReason"), json!(["completed", "deleted"]));
    assert_eq!(
        shop.column("/history/task?taskAssignee=mei&taskHadCandidateGroup=sales", "duration"),
        json!([3_600_000])
    );
}

#[test]
fn activities_are_listed_in_order_under_camundas_names() {
    let shop = past();
    let visits = shop.api.get("/history/activity-instance?processInstanceId=1&sortBy=occurrence&sortOrder=asc").ok();

    let kinds = "messageStartEvent userTask subProcess startEvent intermediateMessageCatch intermediateSignalCatch noneEndEvent";
    assert_eq!(column(&visits, "activityType"), kinds.split(' ').collect::<Json>());
    assert_eq!(fields(&visits[4], "parentActivityInstanceId completeScope"), json!([visits[2]["id"], true]));
    assert_eq!(shop.api.get(&format!("/history/activity-instance/{}", id(&visits[1]))).ok()["assignee"], "mei");
    assert_eq!(shop.column("/history/activity-instance?canceled=true", "processInstanceId"), json!(["2"]));
    assert_eq!(shop.count("/history/activity-instance", "activityType=userTask&finishedAfter=2026-03-02T10:00:00Z"), 2);
    assert_eq!(shop.column("/history/activity-instance?unfinished=true", "activityId"), json!(["reserve"]));
}

#[test]
fn variables_are_found_by_name_and_value() {
    let shop = past();
    assert_eq!(
        shop.column("/history/variable-instance?variableNameLike=s%25&sortBy=instanceId&sortOrder=desc", "value"),
        json!([2, 1])
    );
    let found = shop.api.post("/history/variable-instance", json!({ "variableName": "size", "variableValue": 2 })).ok();
    assert_eq!(column(&found, "processInstanceId"), json!(["2"]));
}

#[test]
fn a_list_that_is_longer_than_a_page_is_refused_and_not_cut() {
    let shop = Shop::new();
    for (name, count) in [("a", 5000), ("b", 5001)] {
        shop.order(name, (0..count).map(|number| (format!("v{number}"), json!({ "value": 1 }))).collect());
    }
    shop.api.get("/history/variable-instance").expect(400);
    assert_ne!(shop.api.get("/history/variable-instance?firstResult=10000").ok(), json!([]));
}
