use agendum::Engine;
use serde_json::json;

use super::*;

fn trial(rig: &Rig, files: &Json, choices: Json) -> crate::rig::Answer {
    v1(rig.admin()).post("/trials", json!({ "files": files, "starter": "employee", "choices": choices }))
}

#[test]
fn a_trial_finds_real_approvers_and_stores_nothing() {
    let rig = Rig::new();
    with_company(&rig);
    let read = |name| std::fs::read_to_string(format!("{EXAMPLES}/approvals/{name}")).unwrap();
    let files = json!({ "timeoff.snaker": read("timeoff.snaker"), "timeoff.policy.yaml": read("timeoff.policy.yaml") });
    assert_eq!(each(&trial(&rig, &files, json!([])).ok()["openings"], "action"), ["start"]);

    let (start, first) = (json!({ "opening": 0, "with": { "variables": { "days": 1 } } }), json!({ "opening": 0 }));
    let applied = trial(&rig, &files, json!([start, first])).ok();
    assert_eq!(each(&applied["openings"], "action")[..2], ["approve", "reject"]);
    assert_eq!(applied["openings"][0]["holder"], "manager");
    assert_eq!(trial(&rig, &files, json!([start, first, first])).ok()["outcome"], "approved");
    assert_eq!(trial(&rig, &files, json!([start, first, { "opening": 1 }])).ok()["outcome"], "rejected");
    trial(&rig, &files, json!([start, { "opening": 99 }])).expect(400);

    assert!(each(&v1(rig.admin()).get("/instances?state=any").ok(), "id").is_empty());
    assert_eq!(each(&v1(rig.admin()).get("/definitions").ok(), "version"), ["1"]);
}

#[test]
fn a_trial_calls_no_handler_and_no_host() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let builder = Engine::builder().bind("com.example.Price", |_| panic!("the real handler ran"));
    let file = format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:f="http://flowable.org/bpmn"
           targetNamespace="t"><process id="p"><startEvent id="start"/>{CLASS}
           <serviceTask id="call" f:type="http" f:async="true"><extensionElements>
             <f:field name="requestMethod" stringValue="GET"/><f:field name="requestUrl" stringValue="http://{}/"/>
           </extensionElements></serviceTask>
           <sequenceFlow id="a" sourceRef="start" targetRef="price"/>
           <sequenceFlow id="b" sourceRef="price" targetRef="call"/></process></definitions>"#,
        listener.local_addr().unwrap()
    );
    let rig = Rig::with(builder, Default::default());
    let ended = trial(&rig, &json!({ "p.bpmn": file }), json!([{ "opening": 0 }])).ok();
    assert_eq!(each(&ended["path"], "node"), ["start", "price", "call"]);
    assert_eq!(ended["stubbed"], json!(["com.example.Price", "http"]));
    assert!(listener.accept().is_err());
}
