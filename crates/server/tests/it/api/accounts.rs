use agendum::jiff::SignedDuration;

use agendum_server::{AccountChange, Accounts};
use serde_json::json;

use super::*;

fn with_mei() -> (Rig, Client) {
    let rig = Rig::new();
    let made = v1(rig.admin()).put("/accounts/mei", json!({ "password": "correct 马" }));
    assert!(!made.text().contains("correct") && !made.text().contains("argon2"));
    assert_eq!(made.ok()["roles"], json!(["user"]));
    let door = v1(rig.anonymous());
    (rig, door)
}

fn bearer(door: &Client, issued: &Json) -> Client {
    door.header("authorization", &format!("Bearer {}", id(&issued["secret"])))
}

#[test]
fn the_first_administrator_is_made_once_and_cannot_be_lost() {
    let rig = Rig::new();
    rig.user("mei");
    let password = rig.server.accounts().create_first(None).unwrap().unwrap();
    assert_eq!(rig.server.accounts().create_first(None).unwrap(), None);
    let admin = v1(rig.anonymous()).basic("admin", &password);
    assert_eq!(admin.get("/me").ok()["tenant"], "*");
    admin.delete("/accounts/admin").expect(409);
    admin.put("/accounts/admin", json!({ "roles": ["user"] })).expect(409);
}

#[test]
fn guessing_is_throttled_without_shutting_out_those_who_are_signed_in() {
    let (rig, door) = with_mei();
    let mei = door.basic("mei", "correct 马");
    mei.get("/me").ok();
    for guess in 0..10 {
        door.basic("mei", &format!("guess {guess}")).get("/me").expect(401);
    }
    let throttled = door.basic("mei", "another").get("/me");
    assert_eq!((throttled.status, throttled.headers["retry-after"].to_str().unwrap()), (429, "301"));
    rig.clock.advance(SignedDuration::from_secs(10));
    mei.get("/me").ok();
    rig.clock.advance(SignedDuration::from_secs(300));
    door.basic("mei", "another").get("/me").expect(401);
}

#[test]
fn a_new_password_ends_the_old_one_and_all_sessions_but_no_api_token() {
    let (_rig, door) = with_mei();
    let mei = door.basic("mei", "correct 马");
    let session = bearer(&door, &mei.post("/sessions", json!({})).expect(201));
    let token = bearer(&door, &session.post("/accounts/mei/tokens", json!({ "name": "script" })).expect(201));
    token.post("/accounts/mei/tokens", json!({ "name": "for ever" })).expect(403);

    session.put("/me/password", json!({ "current": "wrong", "new": "battery staple" })).expect(403);
    session.put("/me/password", json!({ "current": "correct 马", "new": "short" })).expect(400);
    session.put("/me/password", json!({ "current": "correct 马", "new": "battery staple" })).expect(204);
    assert_eq!([&mei, &session, &token].map(|client| client.get("/me").status), [401, 401, 200]);
}

#[test]
fn credentials_stop_working_when_they_expire_or_another_node_or_the_directory_says_so() {
    let (rig, door) = with_mei();
    let mei = door.basic("mei", "correct 马");
    let session = bearer(&door, &mei.post("/sessions", json!({})).expect(201));
    session.get("/me").ok();
    rig.clock.advance(SignedDuration::from_hours(12));
    session.get("/me").expect(401);

    for (disabled, status) in [(false, 200), (true, 401), (false, 200)] {
        Accounts::of(&rig.engine).put("mei", AccountChange { disabled: Some(disabled), ..Default::default() }).unwrap();
        rig.clock.advance(SignedDuration::from_secs(2));
        mei.get("/me").expect(status);
    }
    v1(rig.admin()).put("/users/mei", json!({ "id": "mei", "active": false })).ok();
    mei.get("/me").expect(401);
}

#[test]
fn a_service_acts_for_no_leaver_and_reads_nobody_of_another_tenant() {
    use agendum::{AccountRole, Permit};
    let rig = Rig::new();
    let people = "users: [{id: gone, active: false}, {id: mei, email: mei@acme.example}]";
    rig.engine.load_organisation(&Organisation::from_yaml(people).unwrap()).unwrap();
    rig.client(Permit::new("mei", [AccountRole::User]).in_tenant("acme"));
    let me = |tenant: &str, user| {
        let service = rig.client(Permit::new(tenant, [AccountRole::Service]).in_tenant(tenant));
        v1(service).header("agendum-user", user).get("/me")
    };
    me("acme", "gone").expect(403);
    assert!(me("acme", "mei").text().contains("mei@acme.example"));
    assert!(!me("other", "mei").text().contains("mei@acme.example"));
}

#[test]
fn a_service_acts_for_anybody_until_there_is_a_directory() {
    for (people, allow_unknown_users, status) in
        [("users: []", false, 200), ("users: [{id: mei}]", false, 403), ("users: [{id: mei}]", true, 200)]
    {
        let settings = agendum_server::Settings { allow_unknown_users, ..Default::default() };
        let rig = Rig::with(agendum::Engine::builder(), settings);
        rig.engine.load_organisation(&Organisation::from_yaml(people).unwrap()).unwrap();
        rig.user("bo");
        let admin = rig.admin();
        for path in ["/api/v1/tasks", "/engine-rest/task", "/flowable-rest/service/runtime/tasks"] {
            let statuses = ["mei", "bo", "mie"].map(|user| admin.header("agendum-user", user).get(path).status);
            assert_eq!(statuses, [200, 200, status], "{people} {path}");
        }
    }
}
