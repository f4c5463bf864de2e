//! What the console needs of the server. Its pages are tested in a browser, from `console/`.

use agendum::{AccountRole, Engine, Files, Permit};
use agendum_server::{Guest, Settings};
use serde_json::{Value as Json, json};

use super::{each, id, v1, with_company};
use crate::rig::Rig;

/// The form of a task that this condition follows.
fn form_before(condition: &str, variables: Json) -> Json {
    let rig = Rig::new();
    let file = format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="t"><process id="p">
           <startEvent id="start"/><userTask id="review"/><endEvent id="end"/>
           <sequenceFlow id="a" sourceRef="start" targetRef="review"/>
           <sequenceFlow id="b" sourceRef="review" targetRef="end">
           <conditionExpression><![CDATA[{condition}]]></conditionExpression></sequenceFlow></process></definitions>"#
    );
    rig.engine.deploy(Files::new().bytes("p.bpmn", file)).unwrap();
    let admin = v1(rig.admin());
    admin.post("/instances", json!({ "process": "p", "variables": variables })).expect(201);
    admin.get(&format!("/tasks/{}/form", id(&admin.get("/tasks").ok()["items"][0]["id"]))).ok()
}

#[test]
fn a_task_without_a_form_offers_what_the_next_conditions_read_with_the_types_that_they_show() {
    let condition = "${!pass && 3 < days + 1 && (kind == 'sick' || kind.equals('paid')) && rules.allow(other) && late}";
    let form = form_before(condition, json!({ "days": 2 }));
    assert_eq!(each(&form["variables"], "id"), ["pass", "days", "kind", "other", "late"]);
    assert_eq!(each(&form["variables"], "type"), ["boolean", "double", "string", "any", "boolean"]);
    let mut suggested = each(&form["variables"][2]["choices"], "id");
    suggested.sort();
    assert_eq!(suggested, ["paid", "sick"]);
    assert_eq!(form["variables"][1]["value"], "2");
}

#[test]
fn the_starter_is_asked_for_what_no_approver_will_give() {
    let rig = Rig::new();
    with_company(&rig);
    let (employee, manager) = (v1(rig.user("employee")), v1(rig.user("manager")));
    let definition = employee.get("/definitions").ok()["items"][0]["id"].clone();
    let form = employee.get(&format!("/definitions/{}/form", id(&definition))).ok();
    assert_eq!((each(&form["variables"], "id"), &form["purpose"]), (vec!["days".into()], &json!("apply")));

    employee
        .post("/instances", json!({ "process": "timeoff", "variables": { "days": 5 }, "submit": true }))
        .expect(201);
    let form = manager.get(&format!("/tasks/{}/form", id(&manager.get("/me/to-do").ok()["items"][0]["id"]))).ok();
    assert_eq!((&form["variables"], &form["purpose"]), (&json!([]), &json!("decide")));
}

#[test]
fn only_guests_sign_in_without_a_password_and_only_under_a_loopback_name() {
    let guests = vec![Guest { account: "mei".into(), name: "Mei".into(), about: "Employee".into() }];
    let rig = Rig::with(Engine::builder(), Settings { guests, ..Settings::default() });
    rig.client(Permit::new("mei", [AccountRole::User]));
    rig.client(Permit::new("chen", [AccountRole::User]));
    let anyone = v1(rig.anonymous());
    let session = anyone.send("POST", "/guests/mei/sessions", "", Vec::new()).expect(201);
    assert_eq!(
        anyone.header("authorization", &format!("Bearer {}", id(&session["secret"]))).get("/me").ok()["account"],
        "mei"
    );
    anyone.send("POST", "/guests/chen/sessions", "", Vec::new()).expect(403);
    anyone.header("host", "example.com").send("POST", "/guests/mei/sessions", "", Vec::new()).expect(403);
    assert!(serde_json::from_value::<Settings>(json!({ "guests": [] })).is_err());
}

#[test]
fn under_a_prefix_without_a_final_slash_the_page_is_sent_to_where_its_assets_are() {
    let mut rig = Rig::new();
    rig.router = axum::Router::new().nest_service("/workflow", rig.router.clone());
    let answer = rig.anonymous().open("GET", "/workflow", "", Vec::new());
    assert_eq!(answer.headers()["location"], "./workflow/index.html");
    assert_eq!(rig.admin().get("/workflow/api/v1/users/nobody").expect(404)["code"], "not-found");
}
