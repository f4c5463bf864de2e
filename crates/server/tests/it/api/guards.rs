use std::sync::{Arc, Barrier};

use agendum::Engine;
use agendum_server::{Limits, Settings};
use serde_json::json;

use super::*;

#[test]
fn pages_of_other_sites_change_nothing_unless_they_are_allowed() {
    let settings = Settings { allowed_origins: vec!["https://erp.example".into()], ..Settings::default() };
    let rig = Rig::with(Engine::builder(), settings);
    let admin = v1(rig.admin()).header("host", "flow.example");
    let signal = |origin| admin.header("origin", origin).post("/signals", json!({ "name": "x" }));
    for (origin, status) in [("https://other.example", 403), ("null", 403), ("https://flow.example", 204)] {
        assert!(!signal(origin).headers.contains_key("access-control-allow-origin"));
        signal(origin).expect(status);
    }
    assert_eq!(signal("https://erp.example").headers["access-control-allow-origin"], "https://erp.example");
}

#[test]
fn without_authentication_only_loopback_names_are_answered() {
    let rig = Rig::with(Engine::builder(), Settings { no_auth: true, ..Settings::default() });
    for (host, status) in [("localhost:8080", 200), ("127.0.0.1", 200), ("[::1]:80", 200), ("localhost.example", 403)] {
        v1(rig.anonymous()).header("host", host).get("/instances").expect(status);
    }
}

#[test]
fn what_does_not_fit_is_refused_at_once() {
    let gate = Arc::new(Barrier::new(2));
    let held = gate.clone();
    let builder = Engine::builder().bind("com.example.Price", move |_| {
        held.wait();
        held.wait();
        Ok(())
    });
    let limits = Limits { requests: 1, waiters: 0, body_bytes: 100, buffer_bytes: 60, ..Limits::default() };
    let rig = Rig::with(builder, Settings { limits, ..Settings::default() });
    deploy(&rig, &[CLASS]);
    let admin = v1(rig.admin());

    std::thread::scope(|threads| {
        threads.spawn(|| admin.post("/instances", json!({ "process": "p" })).expect(201));
        gate.wait();
        let refused = admin.get("/instances");
        gate.wait();
        assert_eq!(refused.expect(503)["code"], "overloaded");
        assert_eq!(refused.headers["retry-after"], "1");
    });
    admin.get("/events/stream").expect(503);
    admin.post("/signals", json!({ "name": "x".repeat(60) })).expect(503);
    admin.post("/signals", json!({ "name": "x".repeat(100) })).expect(413);
    admin.post("/signals", json!({ "name": "x" })).expect(204);
}

#[test]
fn metrics_count_responses_and_open_work() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    v1(rig.admin()).post("/instances", json!({ "process": "p" })).expect(201);
    let metrics = rig.admin().get("/metrics").text();
    for line in ["agendum_open_tasks 1", r#"agendum_http_responses_total{status="201"} 1"#, r#"route="/instances""#] {
        assert!(metrics.contains(line), "{metrics}");
    }
    assert!(metrics.ends_with("# EOF\n") && metrics.matches("# EOF").count() == 1);
}
