use agendum::{Start, vars};
use futures_util::StreamExt;
use serde_json::json;

use super::*;
use crate::rig::RUNTIME;

#[test]
fn a_reader_resumes_from_its_cursor_and_misses_nothing() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    let admin = v1(rig.admin());
    rig.engine.start(Start::key("p").business_key("A-17").variables(vars! { "amount": 9 })).unwrap();
    let first = admin.get("/events").ok();
    let (started, task) = (&first["items"][0], &each(&admin.get("/tasks").ok(), "id")[0]);
    assert_eq!((&started["process"], &started["business_key"]), (&json!("p"), &json!("A-17")));
    let types = each(&started["events"], "type");
    assert_eq!(types[..2], ["instance-started", "variable-set"]);
    assert!(types.contains(&"task-created".into()));

    v1(rig.user("mei")).post(&format!("/tasks/{task}/complete"), json!({})).ok();
    let second = admin.get(&format!("/events?after={}&type=task-ended&type=instance-ended", id(&first["next"]))).ok();
    let ended = &second["items"][0];
    assert_eq!(
        (&ended["actor"], &ended["revision"], &ended["business_key"]),
        (&json!("mei"), &json!(2), &json!("A-17"))
    );
    assert_eq!(each(&ended["events"], "type"), ["task-ended", "instance-ended"]);
    assert_eq!((&ended["events"][0]["node"], &ended["events"][0]["task"]), (&json!("review"), &json!(task)));

    let filtered = admin.get("/events?process=other").ok();
    assert_eq!((&filtered["items"], &filtered["next"]), (&json!([]), &second["next"]));
    admin.get("/events?type=task-done").expect(400);
}

#[test]
fn a_stream_goes_on_after_the_last_event_seen_and_ends_when_the_server_stops() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    rig.engine.start("p").unwrap();
    let seen = rig.engine.feed_end().unwrap().to_string();
    let response = v1(rig.admin()).header("last-event-id", &seen).open("GET", "/events/stream", "", Vec::new());
    assert_eq!(response.headers()["content-type"], "text/event-stream");
    let mut chunks = response.into_body().into_data_stream();
    let mut next = || RUNTIME.block_on(chunks.next()).map(|chunk| String::from_utf8(chunk.unwrap().into()).unwrap());
    assert!(next().unwrap().contains(&format!("id: {seen}\n")));

    let second = rig.engine.start("p").unwrap().instance;
    let event: Json = serde_json::from_str(next().unwrap().split_once("data: ").unwrap().1).unwrap();
    assert_eq!(event["instance"], second.to_string());
    rig.server.stop();
    assert_eq!(next(), None);
    rig.anonymous().get("/ready").expect(503);
}

#[test]
fn a_position_beyond_the_end_is_refused_but_not_one_whose_events_were_erased() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    let (admin, instance) = (v1(rig.admin()), rig.engine.start("p").unwrap().instance);
    rig.engine.cancel(instance, None).unwrap();
    let last = rig.engine.feed_end().unwrap();
    admin.delete(&format!("/instances/{instance}")).expect(204);
    assert!(rig.engine.feed_end().unwrap() < last);
    admin.get(&format!("/events?after={last}")).ok();

    let beyond = (last.0 + 1).to_string();
    assert!(admin.get(&format!("/events?after={beyond}")).expect(400).to_string().contains("beyond the end"));
    let stream = admin.header("last-event-id", &beyond).open("GET", "/events/stream", "", Vec::new());
    assert_eq!(stream.status(), 400);
    rig.engine.start("p").unwrap();
    admin.get(&format!("/events?after={beyond}")).ok();
}
