//! Users and groups, which are those of the directory.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;

use super::{BASE, Shorthand, deployed};

const PASSWORD: &str = "a long enough password";

#[test]
fn a_new_member_signs_in_and_finds_the_tasks_of_the_group_until_they_are_deleted() {
    let (rig, api) = deployed();
    api.begin("leave", json!([]));
    let created = api.post("/identity/users", json!({ "id": "yan", "password": PASSWORD })).expect(201);
    assert!(!created.to_string().contains(PASSWORD));
    let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("yan:{PASSWORD}")));
    let yan = rig.anonymous().at(BASE).header("authorization", &basic);
    assert_eq!(yan.get("/runtime/tasks?candidateUser=yan").ok()["total"], 0);

    api.post("/identity/groups", json!({ "id": "hr" })).expect(201);
    api.post("/identity/groups/hr/members", json!({ "userId": "yan" })).expect(201);
    assert_eq!(yan.get("/runtime/tasks?candidateUser=yan").ok()["total"], 1);
    api.delete("/identity/users/yan").expect(204);
    yan.get("/runtime/tasks").expect(401);
}

#[test]
fn a_new_user_does_not_take_over_an_account_of_the_same_name() {
    let (rig, api) = deployed();
    api.post("/identity/users", json!({ "id": "admin", "password": PASSWORD })).expect(409);
    assert!(!rig.server.accounts().get("admin").unwrap().has_password);
}

#[test]
fn patterns_match_in_memory_as_they_do_in_sql() {
    let (_rig, api) = deployed();
    for id in ["aab", "a_b", "小梅"] {
        api.post("/identity/users", json!({ "id": id, "firstName": id })).expect(201);
    }
    let like = |pattern: &str| {
        api.column(&format!("/identity/users?firstNameLike={}", pattern.replace('%', "%25").replace('\\', "%5C")), "id")
    };

    assert_eq!(like("%ab"), ["aab"]);
    assert_eq!(like("a_b%"), ["a_b", "aab"]);
    assert_eq!(like(r"a\_b"), ["a_b"]);
    assert_eq!(like("__"), ["小梅"]);
}

#[test]
fn deleting_a_user_neither_takes_a_services_account_nor_lifts_a_ban() {
    let (rig, api) = deployed();
    let erp = rig.client(agendum::Permit::new("erp", [agendum::AccountRole::Service])).at(BASE);
    api.post("/identity/users", json!({ "id": "erp" })).expect(201);
    api.delete("/identity/users/erp").expect(409);
    api.get("/identity/users/erp").ok();
    erp.get("/runtime/tasks").ok();

    let ban = agendum_server::AccountChange { disabled: Some(true), ..Default::default() };
    rig.server.accounts().put("erp", ban).unwrap();
    api.delete("/identity/users/erp").expect(204);
    assert!(rig.server.accounts().get("erp").unwrap().disabled);
}
