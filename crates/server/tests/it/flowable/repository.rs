//! Deployments and definitions.

use agendum::jiff::SignedDuration;
use serde_json::json;

use super::{BASE, LEAVE, Shorthand, deployed, id_of};
use crate::rig::Rig;

const DEFINITION: &str = "/repository/process-definitions/leave:1:1";

#[test]
fn an_upload_is_deployed_under_its_first_name_and_served_as_a_download() {
    let api = Rig::new().admin().at(BASE);
    let upload = |name, bytes| api.upload("/repository/deployments", &[("tenantId", "acme")], &[(name, bytes)]);
    let deployment = upload("请假.v2.bpmn", LEAVE.as_bytes()).expect(201);
    assert_eq!((&deployment["name"], &deployment["tenantId"]), (&json!("请假"), &json!("acme")));

    let files = api.get(&format!("/repository/deployments/{}/resources", id_of(&deployment))).ok();
    let file = api.get(files[0]["contentUrl"].as_str().unwrap().split_once(BASE).unwrap().1);
    assert_eq!(file.text(), LEAVE);
    assert!(file.headers["content-disposition"].as_bytes().starts_with(b"attachment"));
    upload("leave.txt", LEAVE.as_bytes()).expect(400);
    assert!(upload("broken.bpmn", b"<definitions").expect(400)["exception"].as_str().unwrap().contains("broken.bpmn"));
}

#[test]
fn an_id_whose_number_belongs_to_another_process_starts_nothing() {
    let (_rig, api) = deployed();
    api.post("/runtime/process-instances", json!({ "processDefinitionId": "payroll:1:1" })).expect(400);
    api.post("/runtime/process-instances", json!({ "processDefinitionId": "leave:1:1" })).expect(201);
}

#[test]
fn a_definition_is_suspended_at_a_date_or_with_its_instances() {
    let (rig, api) = deployed();
    let tomorrow = json!({ "action": "suspend", "date": "2026-03-03" });
    api.put(DEFINITION, json!({ "action": "suspend", "date": "2026-03-03", "includeProcessInstances": true }))
        .expect(400);
    api.put(DEFINITION, tomorrow).ok();
    api.begin("leave", json!([]));

    rig.clock.set(rig.engine.now() + SignedDuration::from_hours(24));
    api.post("/runtime/process-instances", json!({ "processDefinitionKey": "leave" })).expect(409);
    api.put(DEFINITION, json!({ "action": "activate" })).ok();
    api.put(DEFINITION, json!({ "action": "suspend", "includeProcessInstances": true })).ok();
    assert_eq!(api.column("/runtime/process-instances", "suspended"), [true]);
}

#[test]
fn history_still_names_a_definition_that_was_deleted() {
    let (_rig, api) = deployed();
    api.begin("prompt", json!([]));
    api.delete("/repository/deployments/1").expect(204);

    assert_eq!(api.column("/history/historic-process-instances", "processDefinitionName"), ["Prompt"]);
}

#[test]
fn a_definition_is_shown_as_a_graph_and_as_a_picture() {
    let (_rig, api) = deployed();
    let model = api.get(&format!("{DEFINITION}/model")).ok();
    let element =
        |id: &str| model["mainProcess"]["flowElements"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();

    assert_eq!((&element("review")["candidateGroups"], &element("file")["assignee"]), (&json!(["hr"]), &json!("mei")));
    assert_eq!(element("yes")["conditionExpression"], "${approved}");
    let diagram = format!("/runtime/process-instances/{}/diagram", api.begin("leave", json!([])));
    for path in [format!("{DEFINITION}/image"), diagram] {
        assert!(api.get(&path).headers["content-type"].as_bytes().starts_with(b"image/"));
    }
}

#[test]
fn a_filter_finds_nothing_by_an_id_whose_key_or_version_is_another() {
    let (_rig, api) = deployed();
    api.post("/runtime/process-instances", json!({ "processDefinitionId": "leave:1:1" })).expect(201);
    for list in [
        "/repository/process-definitions?id",
        "/repository/process-definitions?ids",
        "/runtime/process-instances?processDefinitionId",
        "/runtime/process-instances?processDefinitionIds",
        "/runtime/executions?processDefinitionId",
        "/runtime/tasks?processDefinitionId",
        "/history/historic-activity-instances?processDefinitionId",
    ] {
        let finds = |id| !api.column(&format!("{list}={id}"), "id").is_empty();
        let found = ["leave:1:1", "1", "payroll:1:1", "leave:2:1", "leave:1:9", "a:b"].map(finds);
        assert_eq!(found, [true, true, false, false, false, false], "{list}");
    }
}
