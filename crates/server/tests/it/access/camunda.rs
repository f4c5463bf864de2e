//! Camunda's routes.

use agendum::*;
use serde_json::{Value as Json, json};

use super::Row;
use super::office::{MARK, MODEL, Office, TENANT};

fn row(route: &str, roles: &'static str) -> Row {
    Row::new("/engine-rest", route, roles).with("tenant", TENANT)
}

pub fn rows() -> Vec<Row> {
    [catalogue(), lists(), instances(), variables(), tasks(), jobs()].into_iter().flatten().collect()
}

/// Worker `w` of the account holds the job `work`.
pub fn lease(office: &mut Office, permit: &Permit) {
    office.rig.engine.as_user(&permit.account).worker("w").fetch("billing").unwrap();
}

fn cancel(office: &mut Office, _: &Permit) {
    office.rig.engine.cancel(office.id("instance"), None).unwrap();
}

/// Gives the process a form key that names a deployed file, and starts that version.
fn embed_form(office: &mut Office, _: &Permit) {
    let (engine, model) = (office.rig.engine.clone(), MODEL.replace("form.html", "embedded:deployment:form.html"));
    let deployed = engine.deploy(Files::new().bytes("office.bpmn", model).bytes("form.html", MARK).tenant(TENANT));
    office.name("definition", deployed.unwrap().definitions[0].id.0);
    let instance = engine.as_user("mei").start(Start::key("office").tenant(TENANT)).unwrap().instance;
    office.name("task", engine.tasks(TaskQuery::new().instance(instance).node("review")).unwrap()[0].id);
}

fn catalogue() -> Vec<Row> {
    let mut rows = vec![
        row("GET /version", "ADSWU").for_all_tenants(),
        row("GET /engine", "ADSWU").for_all_tenants(),
        row("POST /deployment/create", "AD").upload(&[("tenant-id", TENANT)], &[("office.bpmn", MODEL.as_bytes())]),
        row("GET /deployment", "ADS"),
        row("GET /deployment/count", "ADS"),
        row("GET /deployment/{deployment}", "ADS"),
        row("DELETE /deployment/{deployment}", "AD").after(cancel),
        row("GET /deployment/{deployment}/resources", "ADS"),
        row("GET /deployment/{deployment}/resources/{resource}", "ADS").with("resource", "Zm9ybS5odG1s"),
        row("GET /deployment/{deployment}/resources/{resource}/data", "ADS").with("resource", "Zm9ybS5odG1s"),
        row("GET /process-definition", "ADSU").for_all_users(),
        row("GET /process-definition/count", "ADSU").for_all_users(),
    ];
    for way in ["{definition}", "key/{key}", "key/{key}/tenant-id/{tenant}"] {
        let on = |method, suffix, roles| row(&format!("{method} /process-definition/{way}{suffix}"), roles);
        rows.extend(["", "/startForm", "/form-variables"].map(|suffix| on("GET", suffix, "ADSU").for_all_users()));
        rows.extend(["/start", "/submit-form"].map(|suffix| on("POST", suffix, "ASU").for_all_users()));
        rows.extend([
            on("GET", "/deployed-start-form", "ADSU").after(embed_form).for_all_users(),
            on("GET", "/xml", "ADS"),
            on("PUT", "/suspended", "AD").body(json!({ "suspended": true })),
        ]);
    }
    rows
}

fn lists() -> Vec<Row> {
    let history = ["process-instance", "task", "activity-instance", "variable-instance"];
    let history = history.map(|list| (format!("history/{list}"), "ASU"));
    let running = [("process-instance", "ASU"), ("task", "ASU"), ("external-task", "ASW"), ("job", "AS")];
    let mut rows = Vec::new();
    for count in ["", "/count"] {
        for (list, roles) in running.map(|(list, roles)| (list.to_owned(), roles)).iter().chain(&history) {
            rows.extend(["GET", "POST"].map(|method| row(&format!("{method} /{list}{count}"), roles)));
        }
        rows.extend(["incident", "event-subscription"].map(|list| row(&format!("GET /{list}{count}"), "AS")));
    }
    rows
}

fn instances() -> Vec<Row> {
    let name_visit = |office: &mut Office, _: &Permit| {
        let visits = office.rig.engine.history(office.id("instance")).unwrap().visits;
        office.name("visit", visits.iter().find(|visit| visit.node == "review").unwrap().id);
    };
    vec![
        row("GET /process-instance/{instance}", "ASU"),
        row("DELETE /process-instance/{instance}", "AS"),
        row("PUT /process-instance/{instance}/suspended", "AS").body(json!({ "suspended": true })),
        row("GET /process-instance/{instance}/activity-instances", "ASU"),
        row("POST /execution/{token}/signal", "AS"),
        row("POST /message", "AS").body(json!({ "messageName": "paid", "resultEnabled": true })),
        row("POST /signal", "AS").body(json!({ "name": "alarm", "tenantId": TENANT })),
        row("GET /history/process-instance/{instance}", "ASU"),
        row("DELETE /history/process-instance/{instance}", "A").after(cancel),
        row("GET /history/activity-instance/{visit}", "ASU").after(name_visit),
        row("GET /history/variable-instance/{value}", "ASU").with("value", "{instance}:bm90ZQ"),
        row("GET /history/variable-instance/{value}/data", "ASU").with("value", "{instance}:bm90ZQ").after(store_bytes),
    ]
}

fn store_bytes(office: &mut Office, _: &Permit) {
    for owner in ["instance", "task", "token"] {
        let note = vars! { "note": Value::Bytes(MARK.as_bytes().into()) };
        office.rig.engine.set_local_variables(office.id(owner), note).unwrap();
    }
}

fn variables() -> Vec<Row> {
    let of_owner = |(path, writers)| {
        [
            row(&format!("GET {path}"), "ASU"),
            row(&format!("POST {path}"), writers).body(json!({ "deletions": ["note"] })),
            row(&format!("GET {path}/{{variable}}"), "ASU"),
            row(&format!("PUT {path}/{{variable}}"), writers).body(json!({ "value": 1 })),
            row(&format!("DELETE {path}/{{variable}}"), writers),
            row(&format!("GET {path}/{{variable}}/data"), "ASU"),
            row(&format!("POST {path}/{{variable}}/data"), writers).upload(&[], &[("a.txt", b"hi")]),
        ]
    };
    let owners = [
        ("/process-instance/{instance}/variables", "AS"),
        ("/execution/{token}/localVariables", "AS"),
        ("/task/{task}/variables", "ASU"),
        ("/task/{task}/localVariables", "ASU"),
    ];
    owners.into_iter().flat_map(of_owner).map(|row| row.after(store_bytes)).collect()
}

fn tasks() -> Vec<Row> {
    let post = |action, roles, body: Json| row(&format!("POST /task/{{task}}/{action}"), roles).body(body);
    let link = json!({ "userId": "li", "type": "candidate" });
    let comment = |office: &mut Office, _: &Permit| {
        let id = office.rig.engine.as_user("mei").comment(office.id("task"), MARK).unwrap();
        office.name("comment", id);
    };
    let lend_to_mei = |office: &mut Office, _: &Permit| office.rig.engine.delegate(office.id("task"), "mei").unwrap();
    vec![
        row("GET /task/{task}", "ASU"),
        row("PUT /task/{task}", "AS").body(json!({ "name": "other" })),
        post("claim", "ASU", json!({ "userId": "mei" })).with("task", "{pooled}"),
        post("unclaim", "ASU", json!({})),
        post("assignee", "AS", json!({ "userId": "li" })),
        post("delegate", "ASU", json!({ "userId": "li" })),
        post("resolve", "ASU", json!({})).after(lend_to_mei),
        post("complete", "ASU", json!({ "withVariablesInReturn": true })),
        post("submit-form", "ASU", json!({})),
        post("bpmnError", "ASU", json!({ "errorCode": "NO" })),
        post("identity-links", "AS", link.clone()),
        post("identity-links/delete", "AS", link),
        post("comment/create", "ASU", json!({ "message": "hello" })),
        row("GET /task/{task}/identity-links", "ASU"),
        row("GET /task/{task}/comment", "ASU").after(comment),
        row("GET /task/{task}/comment/{comment}", "ASU").after(comment),
        row("DELETE /task/{task}/comment/{comment}", "AS").after(comment),
        row("GET /task/{task}/form", "ASU"),
        row("GET /task/{task}/form-variables", "ASU"),
        row("GET /task/{task}/deployed-form", "ASU").after(embed_form),
    ]
}

fn jobs() -> Vec<Row> {
    let any =
        json!({ "workerId": "w", "errorCode": "NO", "lockDuration": 9, "newDuration": 9, "retries": 2, "priority": 1 });
    let fetch = json!({ "workerId": "w", "maxTasks": 1, "topics": [{ "topicName": "billing", "lockDuration": 9 }] });
    let reports = ["complete", "failure", "bpmnError", "lock", "extendLock", "unlock"]
        .map(|action| row(&format!("POST /external-task/{{work}}/{action}"), "ASW").body(any.clone()).after(lease));
    let changes = [
        "external-task/{work}/retries",
        "external-task/{work}/priority",
        "job/{job}/retries",
        "job/{job}/priority",
        "job/{job}/duedate",
    ]
    .map(|path| row(&format!("PUT /{path}"), "AS").body(any.clone()));
    let others = [
        row("POST /external-task/fetchAndLock", "ASW").body(fetch),
        row("GET /external-task/topic-names", "ASW"),
        row("PUT /external-task/retries", "AS").body(json!({ "retries": 2, "externalTaskIds": ["{work}"] })),
        row("GET /external-task/{work}", "ASW"),
        row("GET /external-task/{work}/errorDetails", "ASW"),
        row("GET /job/{job}", "AS"),
        row("DELETE /job/{job}", "A"),
        row("POST /job/{job}/execute", "A"),
        row("GET /job/{job}/stacktrace", "AS").with("job", "{incident}"),
        row("GET /incident/{incident}", "AS"),
    ];
    reports.into_iter().chain(changes).chain(others).collect()
}
