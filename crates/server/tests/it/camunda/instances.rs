use super::*;

/// Orders `A` and `B` wait for their payment, inside a subprocess with a timer.
fn unpaid() -> Shop {
    let shop = Shop::new();
    for (key, size) in [("A", 1), ("B", 2)] {
        let task = shop.approval(key, json!({ "size": { "value": size } }));
        shop.api.post(&format!("{task}/complete"), json!({})).expect(204);
    }
    shop
}

#[test]
fn a_message_must_match_exactly_one_receiver_unless_it_is_for_all() {
    let shop = unpaid();
    let send = |mut message: Json| {
        (message["messageName"], message["resultEnabled"]) = (json!("paid"), json!(true));
        shop.api.post("/message", message)
    };

    send(json!({})).expect(400);
    send(json!({ "businessKey": "C" })).expect(400);
    send(json!({ "localCorrelationKeys": { "size": { "value": 2 } } })).expect(400);
    let one = send(json!({ "correlationKeys": { "size": { "value": 2, "type": "Long" } } })).ok();
    assert_eq!([&one[0]["resultType"], &one[0]["execution"]["processInstanceId"]], ["Execution", "2"]);
    assert_eq!(send(json!({ "all": true })).ok().as_array().unwrap().len(), 1);
    assert_eq!(send(json!({ "all": true })).ok(), json!([]));
}

#[test]
fn a_message_that_starts_an_instance_says_so() {
    let message = json!({
        "messageName": "ordered", "businessKey": "A", "processVariables": { "size": { "value": 1 } },
        "resultEnabled": true, "variablesInResultEnabled": true,
    });
    let result = &Shop::new().api.post("/message", message).ok()[0];
    assert_eq!([&result["resultType"], &result["processInstance"]["businessKey"]], ["ProcessDefinition", "A"]);
    assert_eq!(result["variables"]["size"]["value"], 1);
}

#[test]
fn a_signal_goes_to_one_execution_or_to_all() {
    let shop = unpaid();
    shop.api.post("/message", json!({ "messageName": "paid", "all": true })).expect(204);
    let waiting = shop.column("/event-subscription?eventType=signal", "executionId");

    shop.api.post("/signal", json!({ "name": "shipped", "executionId": waiting[0] })).expect(204);
    assert_eq!(shop.column("/process-instance", "businessKey"), json!(["B"]));
    shop.api.post("/signal", json!({ "name": "shipped" })).expect(204);
    assert_eq!(shop.count("/process-instance", ""), 0);
}

#[test]
fn an_instance_is_found_by_where_it_stands_and_shows_that_as_a_tree() {
    let shop = unpaid();
    shop.order("C", json!({}));
    assert_eq!(
        shop.column("/process-instance?activityIdIn=payment&sortBy=businessKey&sortOrder=desc", "businessKey"),
        json!(["B", "A"])
    );

    let outer = &shop.api.get("/process-instance/1/activity-instances").ok()["childActivityInstances"][0];
    let inner = &outer["childActivityInstances"][0];
    assert_eq!(fields(outer, "activityId parentActivityInstanceId"), json!(["settle", "1"]));
    assert_eq!(
        fields(inner, "activityType parentActivityInstanceId"),
        json!(["intermediateMessageCatch", outer["id"]])
    );
}

#[test]
fn a_timer_is_moved_made_an_incident_and_run() {
    let shop = unpaid();
    let (api, job) = (&shop.api, format!("/job/{}", id(&shop.api.get("/job?timers=true&processInstanceId=1").ok()[0])));

    api.put(&format!("{job}/duedate"), json!({ "duedate": "2026-03-03T00:00:00.000+0000" })).expect(204);
    assert_eq!(shop.count("/job", "dueDates=lt_2026-03-04T00:00:00.000%2B0000"), 1);
    api.put(&format!("{job}/retries"), json!({ "retries": 0 })).expect(204);
    assert_eq!(shop.column("/incident?incidentType=failedJob", "activityId"), json!(["overdue"]));
    assert_eq!(shop.column("/process-instance?withIncident=true", "businessKey"), json!(["A"]));
    api.post(&format!("{job}/execute"), json!({})).expect(204);
    api.get("/process-instance/1").expect(404);
}

#[test]
fn deleting_an_instance_that_is_gone_fails_unless_told_not_to() {
    let api = unpaid().api;
    let statuses = ["?skipCustomListeners=true", "", "", "?failIfNotExists=false"]
        .map(|query| api.delete(&format!("/process-instance/1{query}")).status);
    assert_eq!(statuses, [400, 204, 404, 204]);
}

#[test]
fn deleting_history_that_is_gone_fails_unless_told_not_to() {
    let api = Shop::new().api;
    let statuses =
        ["", "?failIfNotExists=false"].map(|query| api.delete(&format!("/history/process-instance/9{query}")).status);
    assert_eq!(statuses, [404, 204]);
}

#[test]
fn a_definitions_id_from_another_database_starts_nothing_though_its_number_is_in_use() {
    let shop = Shop::new();
    let own = id(&shop.api.get("/process-definition/key/order").ok());
    let start = |id: &str| shop.api.post(&format!("/process-definition/{id}/start"), json!({})).status;
    let foreign = [own.replace("order:", "invoice:"), own.replace("order:1:", "order:2:")];
    assert_eq!([start(&foreign[0]), start(&foreign[1]), start(&own)], [404, 404, 200]);
}
