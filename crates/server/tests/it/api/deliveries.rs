#[path = "../../../../agendum/tests/it/library/loopback.rs"]
#[allow(dead_code, reason = "only its mail server is needed here")]
mod loopback;

use agendum::jiff::SignedDuration;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use agendum::{Engine, Start, vars};
use agendum_server::{Server, Settings};
use serde_json::json;

use super::*;
use crate::peer::Peer;

fn allowing(peer: &Peer) -> Rig {
    let outbound = json!({ "allowed_hosts": [peer.url.strip_prefix("http://")] });
    Rig::with(Engine::builder().outbound(serde_json::from_value(outbound).unwrap()), Settings::default())
}

fn instances_in(peer: &Peer) -> Vec<String> {
    peer.calls().iter().flat_map(|call| each(&call.json()["commits"], "instance")).collect()
}

#[test]
fn a_webhook_is_signed_and_tried_again_until_it_has_had_everything_in_order() {
    let status = Arc::new(AtomicU16::new(500));
    let answer = status.clone();
    let peer = Peer::answering(move |_| (answer.load(Ordering::SeqCst), json!({})));
    let rig = allowing(&peer);
    deploy(&rig, &[TASK]);
    rig.engine.start("p").unwrap();
    let admin = v1(rig.admin());
    let webhook = admin.post("/webhooks", json!({ "url": peer.url, "types": ["instance-started"] })).expect(201);
    let standing = || admin.get(&format!("/webhooks/{}", id(&webhook["id"]))).ok();
    assert_eq!(standing().get("secret"), None);

    rig.engine.start("p").unwrap();
    for (wait, tries) in [(0, 1), (0, 0), (1, 1), (1, 0), (1, 1)] {
        rig.clock.advance(SignedDuration::from_secs(wait));
        rig.server.deliver().unwrap();
        let calls = peer.calls();
        assert_eq!(calls.len(), tries);
        assert!(calls.iter().all(|call| call.is_signed_with(id(&webhook["secret"]))));
    }
    assert_eq!(standing()["failures"], 3);

    rig.engine.start("p").unwrap();
    status.store(204, Ordering::SeqCst);
    rig.clock.advance(SignedDuration::from_secs(4));
    (0..2).for_each(|_| rig.server.deliver().unwrap());
    assert_eq!(instances_in(&peer), ["2", "3"]);
    assert_eq!(standing()["failures"], 0);

    admin.patch(&format!("/webhooks/{}", id(&webhook["id"])), json!({ "after": "9999" })).expect(400);
    admin.patch(&format!("/webhooks/{}", id(&webhook["id"])), json!({ "after": "0" })).ok();
    rig.server.deliver().unwrap();
    assert_eq!(instances_in(&peer), ["1", "2", "3"]);
}

#[test]
fn one_node_serves_a_webhook_and_another_takes_over_when_its_lease_ends() {
    let peer = Peer::answering(|_| (200, json!({})));
    let rig = allowing(&peer);
    deploy(&rig, &[TASK]);
    let other = Server::new(rig.engine.clone(), Settings::default()).unwrap();
    v1(rig.admin()).post("/webhooks", json!({ "url": peer.url })).expect(201);
    rig.engine.start("p").unwrap();
    rig.server.deliver().unwrap();
    rig.engine.start("p").unwrap();
    other.deliver().unwrap();
    assert_eq!(instances_in(&peer), ["1"]);

    rig.clock.advance(SignedDuration::from_secs(61));
    other.deliver().unwrap();
    assert_eq!(instances_in(&peer), ["2"]);
}

#[test]
fn a_webhook_goes_only_to_an_allowed_host() {
    let peer = Peer::answering(|_| (200, json!({})));
    let refusal = v1(Rig::new().admin()).post("/webhooks", json!({ "url": peer.url })).expect(400);
    assert!(id(&refusal["detail"]).contains("allowed_hosts"));
}

#[test]
fn an_urge_is_mailed_once_to_those_who_hold_seats() {
    let (smtp, rig) = company_with_mail();
    let admin = v1(rig.admin());
    let mut manager = admin.get("/users/manager").ok();
    manager["email"] = json!("manager@shop.example");
    admin.put("/users/manager", manager).ok();
    rig.engine.as_user("employee").start(Start::key("timeoff").variables(vars! { "days": 1 }).and_submit()).unwrap();

    v1(rig.user("employee"))
        .post("/instances/1/actions", json!({ "operation": "urge", "comment": "today, please" }))
        .ok();
    (0..2).for_each(|_| rig.server.deliver().unwrap());
    let received = smtp.received();
    assert_eq!(received.matches("RCPT TO:<manager@shop.example>").count(), 1, "{received}");
    assert!(received.contains("Subject: Please answer"), "{received}");
}

#[test]
fn a_webhook_and_a_reader_get_instances_that_keep_no_history() {
    let peer = Peer::answering(|_| (200, json!({})));
    let outbound = serde_json::from_value(json!({ "allowed_hosts": [peer.url.strip_prefix("http://")] })).unwrap();
    let rig = Rig::with(Engine::builder().history(agendum::HistoryLevel::None).outbound(outbound), Settings::default());
    deploy(&rig, &[r#"<task id="nothing"/>"#]);
    let admin = v1(rig.admin());
    admin.post("/webhooks", json!({ "url": peer.url })).expect(201);
    rig.engine.start("p").unwrap();
    rig.engine.erase_expired().unwrap();
    rig.server.deliver().unwrap();
    assert_eq!(instances_in(&peer), ["1"]);

    rig.engine.erase_expired().unwrap();
    assert_eq!(each(&admin.get("/events").ok(), "instance"), [""; 0]);
    rig.engine.start("p").unwrap();
    rig.server.deliver().unwrap();
    rig.engine.erase_expired().unwrap();
    assert_eq!(each(&admin.get("/events").ok(), "instance"), ["2"]);
}

#[test]
fn a_webhooks_message_is_tried_again_with_the_same_id_and_body() {
    let peer = Peer::answering(|_| (500, json!({})));
    let rig = allowing(&peer);
    deploy(&rig, &[TASK]);
    v1(rig.admin()).post("/webhooks", json!({ "url": peer.url })).expect(201);
    let [first, second] = [(); 2].map(|()| {
        rig.engine.start("p").unwrap();
        rig.clock.advance(SignedDuration::from_secs(1));
        rig.server.deliver().unwrap();
        peer.calls().remove(0)
    });
    assert_eq!((&first.headers["webhook-id"], &first.body), (&second.headers["webhook-id"], &second.body));
}

#[test]
fn a_full_mailbox_neither_repeats_the_mail_of_others_nor_holds_up_later_mail_for_good() {
    let (smtp, rig) = company_with_mail();
    let admin = v1(rig.admin());
    let set_address = |user: &str, mailbox: &str| {
        let mut shown = admin.get(&format!("/users/{user}")).ok();
        shown["email"] = json!(format!("{mailbox}@shop.example"));
        admin.put(&format!("/users/{user}"), shown).ok();
    };
    set_address("manager", "manager");
    set_address("deputy", "full");
    let employee = rig.engine.as_user("employee");
    for _ in 0..2 {
        employee.start(Start::key("timeoff").variables(vars! { "days": 1 }).and_submit()).unwrap();
    }
    let task = each(&admin.get("/tasks?instance=1").ok(), "id").remove(0);
    let signing = json!({ "operation": "addSign", "users": ["deputy"], "position": "parallel" });
    v1(rig.user("manager")).post(&format!("/tasks/{task}/actions"), signing).ok();
    for instance in 1..=2 {
        v1(rig.user("employee")).post(&format!("/instances/{instance}/actions"), json!({ "operation": "urge" })).ok();
    }

    let tries_after = |rounds| {
        for _ in 0..rounds {
            rig.clock.advance(SignedDuration::from_mins(10));
            rig.server.deliver().unwrap();
        }
        ["manager", "full"].map(|mailbox| smtp.received().matches(&format!("RCPT TO:<{mailbox}@")).count())
    };
    assert_eq!(tries_after(3), [1, 3]);
    assert_eq!(tries_after(12), [2, 11]);
}

fn company_with_mail() -> (loopback::Server, Rig) {
    let smtp = loopback::Server::smtp();
    let outbound = serde_json::from_value(loopback::settings(&smtp, &smtp)).unwrap();
    let rig = Rig::with(Engine::builder().outbound(outbound), Settings::default());
    with_company(&rig);
    (smtp, rig)
}
