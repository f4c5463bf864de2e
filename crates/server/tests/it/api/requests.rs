use agendum::{AccountRole, Engine, Files, Permit};
use serde_json::json;

use super::*;

#[test]
fn a_leave_request_goes_from_its_starter_to_its_approver() {
    let rig = Rig::new();
    with_company(&rig);
    let [employee, manager, colleague] = ["employee", "manager", "lead"].map(|name| v1(rig.user(name)));
    let draft = json!({ "process": "timeoff", "variables": { "days": 2 }, "submit": true });
    assert!(each(&employee.post("/previews", draft.clone()).ok(), "node").contains(&"manager".into()));
    let instance = employee.post("/instances", draft).expect(201)["instance"].take();

    let item = manager.get("/me/to-do").ok()["items"][0].take();
    assert_eq!(
        (&item["request"]["serial"], &item["request"]["starter"]),
        (&json!("LV20260302-001"), &json!("employee"))
    );
    assert!(
        each(&manager.get(&format!("/instances/{}/offers", id(&instance))).ok(), "operation")
            .contains(&"approve".into())
    );
    let actions = format!("/tasks/{}/actions", id(&item["id"]));
    let file = json!({ "name": "批准.html", "media_type": "text/html", "content": "PGI+" });
    let approval = json!({ "operation": "approve", "comment": "同意", "attachments": [file] });
    assert_eq!(colleague.post(&actions, approval.clone()).expect(404)["code"], "not-found");
    manager.post(&actions, json!({ "operation": "reject", "to": "starter", "comment": "x" })).expect(400);
    assert_eq!(manager.post(&actions, approval).ok()["ended"], true);

    assert_eq!(each(&employee.get("/me/started").ok(), "outcome"), ["approved"]);
    let timeline = employee.get(&format!("/instances/{}/timeline", id(&instance))).ok();
    let approved = timeline["items"].as_array().unwrap().iter().find(|entry| entry["comment"] == "同意").unwrap();
    let download = employee.get(&format!("/attachments/{}", id(&approved["attachments"][0]["id"])));
    assert_eq!(download.text(), "<b>");
    assert!(
        download.headers["content-disposition"].to_str().unwrap().starts_with("attachment; filename*=UTF-8''%E6%89%B9")
    );
    assert_eq!(download.headers["x-content-type-options"], "nosniff");
}

#[test]
fn a_service_that_acts_for_a_user_has_only_their_rights_and_both_are_recorded() {
    let rig = Rig::new();
    deploy(&rig, &[r#"<userTask id="review" f:assignee="梅"/>"#]);
    let service = v1(rig.client(Permit::new("erp", [AccountRole::Service])));
    service.post("/instances", json!({ "process": "p" })).expect(201);
    let complete = format!("/tasks/{}/complete", each(&service.get("/tasks").ok(), "id")[0]);

    service.header("agendum-user", "bo").post(&complete, json!({})).expect(404);
    v1(rig.user("bo")).header("agendum-user", "%E6%A2%85").post(&complete, json!({})).expect(403);
    service.header("agendum-user", "%E6%A2%85").post(&complete, json!({})).ok();
    let last = service.get("/instances/1/timeline").ok()["items"][1].take();
    assert_eq!((&last["by"], &last["via"]), (&json!("梅"), &json!("erp")));
}

#[test]
fn a_user_cannot_take_what_is_offered_to_nobody_or_pass_a_condition_by() {
    let rig = Rig::new();
    deploy(&rig, &[TASK, r#"<userTask id="open"/>"#]);
    let mei = v1(rig.user("mei"));
    mei.post("/instances", json!({ "process": "p" })).expect(201);
    let task = |action: &str| format!("/tasks/{}/{action}", each(&mei.get("/tasks?instance=1").ok(), "id")[0]);

    mei.post(&task("complete"), json!({ "flow": "to-open" })).expect(403);
    mei.post(&task("unclaim"), json!({})).expect(403);
    mei.post(&task("complete"), json!({})).ok();
    mei.post(&task("claim"), json!({})).expect(403);
    mei.post(&task("actions"), json!({ "operation": "approve" })).expect(403);
    v1(rig.admin()).post(&task("complete"), json!({})).ok();
}

#[test]
fn a_user_cannot_forge_who_started_a_request_or_what_was_decided() {
    let rig = Rig::new();
    rig.engine.deploy(Files::at(format!("{EXAMPLES}/leave.bpmn"))).unwrap();
    let mei = v1(rig.user("mei"));
    let start = |variables| mei.post("/instances", json!({ "process": "leave", "variables": variables }));
    start(json!({ "applicant": "director" })).expect(403);
    start(json!({ "decisions": {} })).expect(403);
    start(json!({ "applicant": "mei", "days": 1 })).expect(201);

    let task = &each(&v1(rig.admin()).get("/tasks").ok(), "id")[0];
    rig.engine.assign(task.parse().unwrap(), "mei").unwrap();
    mei.post(&format!("/tasks/{task}/save"), json!({ "variables": { "applicant": "director" } })).expect(403);
    mei.patch(&format!("/tasks/{task}/variables"), json!({ "remove": ["applicant"] })).expect(403);
    mei.post(&format!("/tasks/{task}/save"), json!({ "variables": { "applicant": "mei" } })).expect(204);
}

#[test]
fn a_proxy_that_one_tenants_service_sets_holds_only_there() {
    let service = v1(Rig::new().client(Permit::new("erp", [AccountRole::Service]).in_tenant("acme")));
    let proxy = service.header("agendum-user", "mei").post("/proxies", json!({ "deputy": "bo" })).expect(201);
    assert_eq!(proxy["tenant"], "acme");
}

#[test]
fn only_candidate_starters_start_a_process_that_names_them() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    v1(rig.admin()).post("/definitions/1/starters", json!({ "user": "mei" })).expect(204);
    for (user, status, offered) in [("mei", 201, 1), ("bo", 403, 0)] {
        v1(rig.user(user)).post("/instances", json!({ "process": "p" })).expect(status);
        assert_eq!(each(&v1(rig.user(user)).get("/definitions?startable=true").ok(), "key").len(), offered);
    }
}

#[test]
fn a_request_under_a_key_takes_effect_once_for_each_account() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    let [mei, bo] = ["mei", "bo"].map(|name| v1(rig.user(name)).header("idempotency-key", "k1"));
    let first = mei.post("/instances", json!({ "process": "p" })).expect(201);
    assert_eq!(mei.post("/instances", json!({ "process": "p" })).expect(201), first);
    assert_eq!(
        mei.post("/instances", json!({ "process": "p", "name": "x" })).expect(422)["code"],
        "request-key-reused"
    );
    let quoting = v1(rig.user("mei")).header("idempotency-key", r#""k1""#);
    assert_eq!(quoting.post("/instances", json!({ "process": "p" })).expect(201), first);
    assert_ne!(bo.post("/instances", json!({ "process": "p" })).expect(201), first);
    assert_eq!(v1(rig.admin()).get("/instances?total=true").ok()["total"], 2);
}

#[test]
fn deploying_again_under_a_key_makes_no_new_version() {
    let (rig, file) = (Rig::new(), std::fs::read(format!("{EXAMPLES}/leave.bpmn")).unwrap());
    let admin = v1(rig.admin()).header("idempotency-key", "k1");
    let deploy = || admin.upload("/deployments", &[], &[("leave.bpmn", &file)]).expect(201)["definitions"].take();
    assert_eq!(deploy(), deploy());
    admin.post("/proxies", json!({ "deputy": "bo" })).expect(400);
}

#[test]
fn errors_carry_the_engines_code_and_name_the_place() {
    let rig = Rig::new();
    deploy(&rig, &[CLASS]);
    let admin = v1(rig.admin());
    let answer = admin.post("/instances", json!({ "process": "p" }));
    assert_eq!(answer.headers["content-type"], "application/problem+json");
    let fault = answer.expect(422);
    assert_eq!((&fault["code"], &fault["place"]["element"]), (&json!("unbound"), &json!("price")));

    let refused = admin.upload("/deployments", &[], &[("bad.bpmn", b"<definitions")]).expect(400);
    assert_eq!(each(&refused["diagnostics"], "file"), ["bad.bpmn"]);
    let detail = |answer: crate::rig::Answer| answer.expect(400)["detail"].to_string();
    assert!(detail(admin.post("/instances", json!({ "proces": "p" }))).contains("unknown field `proces`"));
    assert!(detail(admin.get("/tasks?asignee=mei")).contains("unknown field `asignee`"));
    assert!(detail(admin.get("/tasks?due_before=soon")).contains("due_before"));
    assert_eq!(admin.get("/tasks/nonsense").expect(404)["code"], "not-found");
    assert_eq!(admin.get("/nothing").expect(404)["code"], "not-found");
    assert_eq!(admin.delete("/tasks").headers["allow"], "GET, POST");
}

#[test]
fn several_operations_take_effect_together_or_not_at_all() {
    let rig = Rig::new();
    deploy(&rig, &[TASK]);
    let admin = v1(rig.admin());
    admin.post("/instances", json!({ "process": "p" })).expect(201);
    let task = &each(&admin.get("/tasks").ok(), "id")[0];
    let set = json!({ "do": "change-variables", "on": "1", "with": { "set": { "a": 1 } } });
    let claim = json!({ "do": "claim", "on": task, "user": "bo" });
    assert_eq!(
        admin.post("/instances/1/commands", json!({ "commands": [set, claim] })).expect(409)["code"],
        "already-claimed"
    );
    assert_eq!(admin.get("/instances/1/variables").ok(), json!({}));
}

#[test]
fn a_waiting_worker_gets_a_job_as_soon_as_there_is_one_on_its_own_topics() {
    let rig = Rig::with(Engine::builder().bind_worker("com.example.Price", "pricing"), Default::default());
    deploy(&rig, &[CLASS]);
    let worker =
        v1(rig.client(Permit { topics: Some(vec!["pricing".into()]), ..Permit::new("w", [AccountRole::Worker]) }));
    worker.post("/work/fetch", json!({ "worker": "w1", "topics": ["payroll"] })).expect(403);

    let jobs = std::thread::scope(|threads| {
        let poll = threads
            .spawn(|| worker.post("/work/fetch", json!({ "worker": "w1", "topics": ["pricing"], "wait_seconds": 60 })));
        rig.until_waiters(1);
        rig.engine.start("p").unwrap();
        poll.join().unwrap().ok()
    });
    let complete = format!("/work/{}/complete", each(&jobs, "id")[0]);
    let impostor = v1(rig.client(Permit::new("other", [AccountRole::Worker])));
    assert_eq!(impostor.post(&complete, json!({ "worker": "w1" })).expect(409)["code"], "lease-lost");
    assert_eq!(worker.post(&complete, json!({ "worker": "w1" })).ok()["ended"], true);
}

#[test]
fn the_router_works_inside_a_hosts_own() {
    let mut rig = Rig::new();
    rig.engine.deploy(Files::at(format!("{EXAMPLES}/leave.bpmn"))).unwrap();
    rig.router = axum::Router::new().route("/", axum::routing::get(async || "shop")).nest("/flow", rig.server.router());
    assert_eq!(rig.anonymous().get("/").text(), "shop");
    assert_eq!(each(&rig.admin().get("/flow/api/v1/definitions").ok(), "key"), ["leave"]);
    let listed = rig.admin().header("host", "shop.example").get("/flow/process-api/repository/deployments").ok();
    assert_eq!(listed["data"][0]["url"], "http://shop.example/flow/process-api/repository/deployments/1");
}

#[test]
fn the_document_describes_every_route_once_and_all_its_references_resolve() {
    let answer = Rig::new().anonymous().get("/api/v1/openapi.json");
    let document = answer.ok();
    let operations =
        document["paths"].as_object().unwrap().values().flat_map(|path| path.as_object().unwrap().values());
    let ids: std::collections::BTreeSet<_> = operations.map(|operation| id(&operation["operationId"])).collect();
    let routes = agendum_server::Server::routes();
    assert_eq!(ids.len() + 1, routes.iter().filter(|route| route.contains(" /api/v1/")).count());
    for reference in answer.text().split(r##""$ref":"#"##).skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer}");
    }
}

#[test]
fn a_waiting_worker_gets_no_job_once_its_account_is_disabled_or_held_to_other_topics() {
    for change in [json!({ "disabled": true }), json!({ "topics": ["payroll"] })] {
        let rig = Rig::with(Engine::builder().bind_worker("com.example.Price", "pricing"), Default::default());
        deploy(&rig, &[CLASS]);
        let (admin, worker) = (v1(rig.admin()), v1(rig.client(Permit::new("w", [AccountRole::Worker]))));
        let wish = json!({ "worker": "w1", "topics": ["pricing"], "wait_seconds": 60 });

        let jobs = std::thread::scope(|threads| {
            let poll = threads.spawn(|| worker.post("/work/fetch", wish.clone()));
            rig.until_waiters(1);
            admin.put("/accounts/w", change).ok();
            rig.engine.start("p").unwrap();
            poll.join().unwrap().ok()
        });
        assert_eq!(jobs["items"], json!([]));
        assert_eq!(each(&admin.post("/work/fetch", wish).ok(), "topic"), ["pricing"]);
    }
}
