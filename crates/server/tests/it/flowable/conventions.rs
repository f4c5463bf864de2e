//! What all routes have in common: base paths, pages, filters and errors.

use serde_json::json;

use super::{Shorthand, deployed};

#[test]
fn urls_lead_back_under_the_base_that_was_asked() {
    let (rig, api) = deployed();
    let instance = api.begin("leave", json!([]));

    for base in ["/process-api", "/flowable-rest/service", "/activiti-rest/service"] {
        let shown = rig.admin().get(&format!("{base}/runtime/process-instances/{instance}")).ok();
        let definition = shown["processDefinitionUrl"].as_str().unwrap().strip_prefix("http://localhost").unwrap();
        assert_eq!(definition, format!("{base}/repository/process-definitions/leave:1:1"));
        assert_eq!(rig.admin().get(definition).ok()["key"], "leave");
    }
}

#[test]
fn a_page_knows_the_total_wherever_it_lies() {
    let (_rig, api) = deployed();
    (0..12).for_each(|_| _ = api.begin("leave", json!([])));

    for (paging, size) in
        [("", 10), ("start=10", 2), ("start=12", 0), ("start=99", 0), ("size=0", 0), ("size=99999999", 12)]
    {
        for list in ["/runtime/tasks?", "/runtime/executions?activityId=review&"] {
            let page = api.get(&format!("{list}{paging}")).ok();
            assert_eq!((&page["size"], &page["total"]), (&json!(size), &json!(12)), "{list}{paging}");
        }
    }
    let newest = api.post("/query/process-instances?size=5&order=desc", json!({ "size": 1 })).ok();
    assert_eq!((&newest["size"], &newest["data"][0]["id"]), (&json!(1), &json!("12")));
}

#[test]
fn a_filter_that_only_flowable_has_is_refused_and_one_that_nobody_has_is_ignored() {
    let (_rig, api) = deployed();
    api.begin("leave", json!([]));

    for path in [
        "/runtime/tasks?scopeType=cmmn",
        "/runtime/process-instances?businessStatus=late",
        "/history/historic-process-instances?callbackId=1",
        "/management/timer-jobs?elementName=Pause",
        "/identity/users?tenantId=acme",
    ] {
        let name = path.split(['?', '=']).nth(1).unwrap();
        assert!(api.get(path).expect(400)["exception"].as_str().unwrap().contains(name));
    }
    assert_eq!(api.get("/runtime/tasks?colour=red&withoutScopeId=true").ok()["total"], 1);
    assert_eq!(api.post("/query/tasks", json!({ "scopeType": null })).ok()["total"], 1);
}

#[test]
fn a_malformed_argument_is_named_and_a_malformed_id_finds_nothing() {
    let (_rig, api) = deployed();
    api.begin("leave", json!([]));

    for argument in ["dueBefore=soon", "priority=high", "active=perhaps", "sort=colour", "order=up", "size=all"] {
        let error = api.get(&format!("/runtime/tasks?{argument}")).expect(400);
        assert_eq!(error["message"], "Bad request");
        assert!(error["exception"].as_str().unwrap().contains(argument.split('=').next().unwrap()), "{error}");
    }
    api.post("/query/process-instances", json!({ "processInstanceIds": vec!["1"; 1001] })).expect(400);
    assert_eq!(api.get("/runtime/tasks?processInstanceId=a-uuid").ok()["total"], 0);
    assert_eq!(api.get("/runtime/tasks/a-uuid").expect(404)["message"], "Not found");
}

#[test]
fn dates_are_read_in_any_iso_form_and_written_in_one() {
    let (_rig, api) = deployed();
    api.begin("leave", json!([]));

    for (after, total) in [("2026-03-02", 1), ("2026-03-02T09:00", 0), ("2026-03-02T09:59:59.000+01:00", 1)] {
        assert_eq!(api.get(&format!("/runtime/tasks?createdAfter={after}")).ok()["total"], total, "{after}");
    }
    assert_eq!(api.column("/runtime/tasks", "createTime"), ["2026-03-02T09:00:00.000Z"]);
}

#[test]
fn every_sort_key_of_every_list_works() {
    let (_rig, api) = deployed();
    for key in ["leave", "billing", "outer"] {
        api.begin(key, json!([{ "name": "n", "value": 1 }]));
    }
    let lists = "repository/deployments repository/process-definitions runtime/process-instances runtime/executions
        runtime/tasks runtime/event-subscriptions history/historic-process-instances history/historic-task-instances
        history/historic-activity-instances history/historic-variable-instances history/historic-detail
        management/timer-jobs identity/users identity/groups";

    for list in lists.split_whitespace() {
        let (total, refusal) =
            (api.get(&format!("/{list}")).ok()["total"].clone(), api.get(&format!("/{list}?sort=x")).expect(400));
        for key in refusal["exception"].as_str().unwrap().split_once("one of ").unwrap().1.split(", ") {
            assert_eq!(api.get(&format!("/{list}?sort={key}&order=desc&size=1")).ok()["total"], total, "{list} {key}");
        }
    }
}
