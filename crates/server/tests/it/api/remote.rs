use agendum::{Engine, Remote};
use serde_json::json;

use super::*;
use crate::peer::Peer;

const SECRET: &str = "whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIz";

fn remote(peer: &Peer) -> Remote {
    serde_json::from_value(json!({ "url": peer.url, "secret": SECRET })).unwrap()
}

#[test]
fn a_remote_handler_and_a_remote_bean_work_inside_the_command() {
    let peer = Peer::answering(|called| match called.json() {
        call if call["kind"] == "bean" => (200, json!({ "result": format!("boss of {}", id(&call["arguments"][0])) })),
        call => (200, json!({ "variables": { "total": call["variables"]["count"].as_i64().unwrap() * 3 } })),
    });
    let builder =
        Engine::builder().bind_behaviour("com.example.Price", remote(&peer)).remote_bean("staff", remote(&peer));
    let rig = Rig::with(builder, Default::default());
    deploy(&rig, &[CLASS, r#"<userTask id="review" f:assignee="${staff.managerOf('mei')}"/>"#]);
    let admin = v1(rig.admin());
    admin.post("/instances", json!({ "process": "p", "variables": { "count": 2 } })).expect(201);

    assert_eq!(admin.get("/instances/1/variables").ok()["total"], 6);
    assert_eq!(each(&admin.get("/tasks").ok(), "assignee"), ["boss of mei"]);
    let calls = peer.calls();
    assert!(calls.iter().all(|call| call.is_signed_with(SECRET)));
    assert_eq!(
        (&calls[0].json()["name"], &calls[0].json()["site"]["node"]),
        (&json!("com.example.Price"), &json!("price"))
    );
}

#[test]
fn a_remote_handler_that_fails_leaves_nothing_and_gets_the_same_key_on_a_retry() {
    let answers =
        [(500, json!({})), (200, json!({ "error": { "message": "no stock" } })), (200, json!({ "varaibles": {} }))];
    for answer in answers {
        let peer = Peer::answering(move |_| answer.clone());
        let rig = Rig::with(Engine::builder().bind_behaviour("com.example.Price", remote(&peer)), Default::default());
        deploy(&rig, &[CLASS]);
        let admin = v1(rig.admin()).header("idempotency-key", "k");
        for _ in 0..2 {
            assert_eq!(admin.post("/instances", json!({ "process": "p" })).expect(422)["code"], "handler-failed");
        }
        assert_eq!(admin.get("/instances?state=any").ok()["items"], json!([]));
        let calls = peer.calls();
        assert_eq!(calls[0].json()["key"], calls[1].json()["key"]);
    }
}

#[test]
fn a_companys_own_directory_says_who_is_in_a_group_and_its_silence_is_never_nobody() {
    let peer = Peer::answering(|called| match id(&called.json()["id"]) {
        "mei" => (200, json!({ "result": { "id": "mei", "groups": ["finance"] } })),
        "bo" => (200, json!({ "result": null })),
        _ => (200, json!({})),
    });
    let rig = Rig::with(Engine::builder().remote_directory(remote(&peer)), Default::default());
    deploy(&rig, &[r#"<userTask id="review" f:candidateGroups="finance"/>"#]);
    rig.engine.start("p").unwrap();
    assert_eq!(each(&v1(rig.user("mei")).get("/me/to-do").ok(), "node"), ["review"]);
    assert_eq!(v1(rig.user("bo")).get("/me/to-do").ok()["items"], json!([]));
    assert_eq!(v1(rig.user("chen")).get("/me/to-do").expect(503)["code"], "directory-failed");
}
