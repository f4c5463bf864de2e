//! Instances, tasks, executions and jobs, and what history says of them.

use agendum::{Engine, Files, HistoryLevel};
use agendum_server::Settings;
use serde_json::json;

use super::{BASE, Shorthand, WAITS, deployed, id_of};
use crate::rig::Rig;

#[test]
fn a_request_is_claimed_answered_and_then_found_in_history() {
    let (rig, api) = deployed();
    let (instance, omar) = (api.begin("leave", json!([])), rig.user("omar").at(BASE));
    let task = format!("/runtime/tasks/{}", omar.only("/runtime/tasks?candidateUser=omar"));
    omar.post(&task, json!({ "action": "claim", "assignee": "omar" })).ok();
    assert_eq!(
        api.post(&task, json!({ "action": "claim", "assignee": "li" })).expect(409)["message"],
        "Task was already claimed"
    );
    assert_eq!(omar.post(&format!("{task}/comments"), json!({ "message": "不同意" })).expect(201)["author"], "omar");
    omar.post(&task, json!({ "action": "complete" })).expect(500);
    omar.post(&task, json!({ "action": "complete", "variables": [{ "name": "approved", "value": false }] })).ok();

    api.get(&format!("/runtime/process-instances/{instance}")).expect(404);
    assert_eq!(api.column("/history/historic-process-instances?finished=true", "endActivityId"), ["refused"]);
    let steps = "/history/historic-activity-instances";
    assert_eq!(api.column(steps, "activityId"), ["start", "toReview", "review", "toChoice", "choice", "no", "refused"]);
    assert_eq!(api.at("/activiti-rest/service").column(steps, "activityId"), ["start", "review", "choice", "refused"]);
    assert_eq!(api.column(&format!("{steps}?taskAssignee=omar"), "activityName"), ["Review"]);
}

#[test]
fn a_start_that_leaves_no_history_still_returns_its_variables() {
    let rig = Rig::with(Engine::builder().history(HistoryLevel::None), Settings::default());
    rig.engine.deploy(Files::new().bytes("waits.bpmn", WAITS)).unwrap();
    let long = "长".repeat(100_000);
    let variables = json!([{ "name": "essay", "value": long }, { "name": "n", "value": 2 }]);
    let start = json!({ "processDefinitionKey": "prompt", "businessKey": "K-1", "variables": variables });

    let started = rig.admin().at(BASE).post("/runtime/process-instances", start).expect(201);

    assert_eq!([&started["completed"], &started["businessKey"]], [&json!(true), &json!("K-1")]);
    assert_eq!([&started["variables"][0]["value"], &started["variables"][1]["value"]], [&json!(long), &json!(2)]);
}

#[test]
fn an_execution_keeps_its_id_from_wait_to_wait_and_a_boundary_event_has_its_own() {
    let (_rig, api) = deployed();
    api.post("/runtime/process-instances", json!({ "message": "ordered", "businessKey": "O-1" })).expect(201);
    let execution = format!("/runtime/executions/{}", api.only("/runtime/executions?activityId=check"));
    let message = |name| json!({ "action": "messageEventReceived", "messageName": name });

    assert_eq!(api.put(&execution, json!({ "action": "trigger" })).ok()["activityId"], "payment");
    api.put(&execution, message("withdrawn")).expect(409);
    api.put(&execution, message("paid")).ok();
    assert_eq!(
        api.put(&execution, json!({ "action": "signalEventReceived", "signalName": "restocked" })).ok()["activityId"],
        "pack"
    );
    let boundary =
        api.only("/runtime/executions?messageEventSubscriptionName=withdrawn&processInstanceBusinessKey=O-1");
    assert_eq!(api.get(&format!("/runtime/executions/{boundary}")).ok()["activityId"], "withdrawal");
    api.put(&format!("/runtime/executions/{boundary}"), message("withdrawn")).expect(204);
}

#[test]
fn a_job_passes_through_the_lists_as_it_comes_due_fails_and_is_revived() {
    let (_rig, api) = deployed();
    let instance = api.begin("billing", json!([]));
    let act = |list: &str, action: &str| {
        api.post(
            &format!("/management/{list}/{}", api.only(&format!("/management/{list}"))),
            json!({ "action": action }),
        )
    };

    assert_eq!(api.get("/management/jobs").ok()["total"], 0);
    act("timer-jobs", "move").expect(204);
    act("jobs", "execute").expect(204);
    act("jobs", "execute").expect(500);
    let dead = api.only("/management/deadletter-jobs?withException=true");
    assert!(api.get(&format!("/management/deadletter-jobs/{dead}/exception-stacktrace")).text().contains("amount"));
    api.put(&format!("/runtime/process-instances/{instance}/variables"), json!([{ "name": "amount", "value": 2 }]))
        .expect(201);
    act("deadletter-jobs", "move").expect(204);
    act("jobs", "execute").expect(204);
    assert_eq!(api.column("/history/historic-process-instances", "endActivityId"), ["billed"]);
}

#[test]
fn the_process_behind_a_standalone_task_does_not_show() {
    let api = Rig::new().admin().at(BASE);
    let parent = id_of(&api.post("/runtime/tasks", json!({ "name": "Call back" })).expect(201));
    let part = api.post("/runtime/tasks", json!({ "parentTaskId": parent })).expect(201);
    assert_eq!((&part["parentTaskId"], &part["processInstanceId"]), (&json!(parent), &json!(null)));

    for list in [
        "repository/deployments",
        "repository/process-definitions",
        "runtime/executions",
        "history/historic-process-instances",
    ] {
        assert_eq!(api.get(&format!("/{list}")).ok()["total"], 0, "{list}");
    }
    assert_eq!(api.get(&format!("/runtime/tasks?processInstanceBusinessKey={parent}")).ok()["total"], 0);
    api.delete(&format!("/runtime/tasks/{parent}?deleteReason=done")).expect(204);
    assert_eq!(api.column("/history/historic-task-instances", "deleteReason"), ["done", "done"]);
}

#[test]
fn a_bulk_deletion_with_one_bad_id_deletes_nothing_and_a_called_instance_is_never_erased_alone() {
    let (_rig, api) = deployed();
    let outer = api.begin("outer", json!([]));
    let inner = api.only(&format!("/runtime/process-instances?superProcessInstanceId={outer}"));
    assert_eq!(
        api.column(&format!("/runtime/tasks?processInstanceIdWithChildren={outer}"), "processInstanceId"),
        [inner.as_str()]
    );
    let delete = |path: &str, ids: [&str; 2]| {
        api.post(&format!("{path}/delete"), json!({ "action": "delete", "instanceIds": ids }))
    };

    delete("/runtime/process-instances", [&outer, "99"]).expect(404);
    delete("/history/historic-process-instances", [&outer, &inner]).expect(409);
    delete("/runtime/process-instances", [&outer, &inner]).expect(204);
    api.delete(&format!("/history/historic-process-instances/{inner}")).expect(409);
    delete("/history/historic-process-instances", [&inner, &outer]).expect(204);
    assert_eq!(api.get("/history/historic-process-instances").ok()["total"], 0);
}

#[test]
fn change_state_moves_a_token() {
    let (_rig, api) = deployed();
    let path = format!("/runtime/process-instances/{}/change-state", api.begin("leave", json!([])));

    api.post(&path, json!({ "cancelActivityIds": ["review"], "startActivityIds": ["file"] })).ok();
    assert_eq!(api.column("/runtime/tasks", "taskDefinitionKey"), ["file"]);
}

#[test]
fn a_migration_follows_its_mappings_and_is_refused_if_it_asks_for_a_script() {
    let (rig, api) = deployed();
    let path = format!("/runtime/process-instances/{}/migrate", api.begin("leave", json!([])));
    rig.engine.deploy(Files::new().bytes("leave.bpmn", super::LEAVE.replace(r#""review""#, r#""check""#))).unwrap();
    let mapping = json!({ "fromActivityId": "review", "toActivityId": "check", "newAssignee": "li" });
    let document =
        json!({ "toProcessDefinitionKey": "leave", "toProcessDefinitionVersion": 2, "activityMappings": [mapping] });

    api.post(&format!("{path}?preUpgradeJavaDelegate=Prepare"), document.clone()).expect(400);
    api.post(&path, document).ok();
    assert_eq!(api.column("/runtime/tasks?assignee=li", "taskDefinitionKey"), ["check"]);
}
