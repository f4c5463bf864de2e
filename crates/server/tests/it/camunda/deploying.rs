use super::*;

const CREATE: &str = "/deployment/create";

#[test]
fn the_modeler_deploys_and_starts_a_diagram() {
    let api = Rig::new().admin().at("/engine-rest");
    let form = [
        ("deployment-name", "order"),
        ("deployment-source", "Camunda Modeler"),
        ("enable-duplicate-filtering", "true"),
    ];
    let deploy = || api.upload(CREATE, &form, &[("order.bpmn", ORDER.as_bytes())]).ok();

    assert_eq!(api.get("/deployment?maxResults=0").ok(), json!([]));
    assert_eq!(api.get("/version").ok()["version"], "7.24.0");
    let (first, again) = (deploy(), deploy());
    let started =
        api.post("/process-definition/order:1:1/start", json!({ "businessKey": null, "variables": null })).ok();

    let definition = &first["deployedProcessDefinitions"]["order:1:1"];
    assert_eq!(fields(definition, "key version versionTag historyTimeToLive"), json!(["order", 1, "v1", 30]));
    assert_eq!(fields(&again, "id source deployedProcessDefinitions"), json!([first["id"], "Camunda Modeler", null]));
    assert_eq!(fields(&started, "definitionId ended"), json!(["order:1:1", false]));
}

#[test]
fn a_faulty_diagram_is_refused_as_the_modeler_expects() {
    let broken = ORDER.replace(r#"targetRef="done""#, r#"targetRef="nowhere""#);
    let refusal = Shop::new().api.upload(CREATE, &[], &[("order.bpmn", broken.as_bytes())]).expect(400);

    assert!(refusal["message"].as_str().unwrap().starts_with("ENGINE-09005 Could not parse BPMN process."));
    assert!(refusal["details"]["order.bpmn"]["errors"][0]["message"].as_str().unwrap().contains("nowhere"));
}

#[test]
fn deploying_only_changes_leaves_the_other_processes_at_their_version() {
    let Shop { api, .. } = &Shop::new();
    let other = ORDER.replace(r#"id="order""#, r#"id="other""#).replace(r#"name="ordered""#, r#"name="others""#);
    let form = [("deployment-name", "shop"), ("deploy-changed-only", "true")];
    let deploy =
        || api.upload(CREATE, &form, &[("order.bpmn", ORDER.as_bytes()), ("other.bpmn", other.as_bytes())]).ok();

    let (changed, unchanged) = (deploy(), deploy());

    assert_eq!(fields(&unchanged, "id deployedProcessDefinitions"), json!([changed["id"], null]));
    assert_eq!(column(&api.get("/process-definition").ok(), "id"), json!(["order:1:1", "other:1:2"]));
}

#[test]
fn a_named_engine_serves_the_same_with_links_under_its_own_path() {
    let api = Shop::new().api.at("/engine-rest/engine/default").header("host", "flow.test");
    let started = api.post("/process-definition/key/order/start", json!({})).ok();
    assert_eq!(started["links"][0]["href"], "http://flow.test/engine-rest/engine/default/process-instance/1");
}

#[test]
fn a_suspended_definition_starts_nothing_and_a_deleted_one_stays_in_history() {
    let shop = Shop::new();
    let (api, instance) = (&shop.api, shop.order("A", json!({})));
    let resource = id(&api.get("/deployment/1/resources").ok()[0]);
    assert_eq!(api.get(&format!("/deployment/1/resources/{resource}/data")).text(), ORDER);
    assert_eq!(api.get("/process-definition/key/order/xml").ok()["bpmn20Xml"], ORDER);

    api.put("/process-definition/key/order/suspended", json!({ "suspended": true, "includeProcessInstances": true }))
        .expect(204);
    api.post("/process-definition/key/order/start", json!({})).expect(409);
    assert_eq!(shop.count("/process-instance", "suspended=true"), 1);

    api.delete("/deployment/1").expect(409);
    api.delete(&format!("/process-instance/{instance}")).expect(204);
    api.delete("/deployment/1").expect(204);
    assert_eq!(shop.column("/history/process-instance", "processDefinitionId"), json!(["order:1:1"]));
}
