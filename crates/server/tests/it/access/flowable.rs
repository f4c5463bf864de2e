//! Flowable's process API.

use agendum::*;
use serde_json::json;

use super::Row;
use super::office::{MARK, MODEL, Office, TENANT};

const INSTANCE: &str = "/runtime/process-instances/{instance}";
const TASK: &str = "/runtime/tasks/{task}";
const PAST: &str = "/history/historic-process-instances/{instance}";
const DEFINITION: &str = "/repository/process-definitions/{definition}";

pub fn rows() -> Vec<Row> {
    [repository(), instances(), tasks(), variables(), links(), remarks(), history(), jobs(), people()]
        .into_iter()
        .flatten()
        .collect()
}

fn row(route: &str, roles: &'static str) -> Row {
    Row::new("/process-api", route, roles)
}

/// A list that can also be asked for with a body.
fn list(path: &str, roles: &'static str) -> [Row; 2] {
    [row(&format!("GET {path}"), roles), row(&format!("POST /query/{}", path.rsplit('/').next().unwrap()), roles)]
}

fn repository() -> Vec<Row> {
    let deployment = |rest: &str| row(&format!("GET /repository/deployments/{{deployment}}{rest}"), "ADS");
    vec![
        row("GET /management/engine", "ADSWU").for_all_tenants(),
        row("GET /management/properties", "ADSWU").for_all_tenants(),
        row("GET /repository/deployments", "ADS"),
        row("POST /repository/deployments", "AD").upload(&[("tenantId", TENANT)], &[("office.bpmn", MODEL.as_bytes())]),
        row("DELETE /repository/deployments/{deployment}", "AD").after(cancel),
        row("DELETE /repository/deployments/{deployment}", "A").query("cascade=true"),
        deployment(""),
        deployment("/resources"),
        deployment("/resources/{*resource}").with("*resource", "form.html"),
        deployment("/resourcedata/{*resource}").with("*resource", "form.html"),
        row("GET /repository/process-definitions", "ADSU").for_all_users(),
        row(&format!("GET {DEFINITION}"), "ADSU").for_all_users(),
        row(&format!("PUT {DEFINITION}"), "AD").body(json!({ "action": "suspend" })),
        row(&format!("PUT {DEFINITION}"), "A").body(json!({ "action": "suspend", "includeProcessInstances": true })),
        row(&format!("GET {DEFINITION}/resourcedata"), "ADS"),
        row(&format!("GET {DEFINITION}/model"), "ADS"),
        row(&format!("GET {DEFINITION}/image"), "ADSU").for_all_users(),
        row("GET /form/form-data", "ADSU").query("processDefinitionId={definition}").for_all_users(),
    ]
}

fn instances() -> Vec<Row> {
    let moving = json!({ "cancelActivityIds": ["wait"], "startActivityIds": ["pooled"] });
    let signal = json!({ "action": "signalEventReceived", "signalName": "alarm", "tenantId": TENANT });
    let rows = [
        row("POST /runtime/process-instances", "ASU")
            .body(json!({ "processDefinitionId": "{definition}" }))
            .for_all_users(),
        row("POST /runtime/process-instances/delete", "AS")
            .body(json!({ "action": "delete", "instanceIds": ["{instance}"] })),
        row(&format!("GET {INSTANCE}"), "ASU"),
        row(&format!("PUT {INSTANCE}"), "AS").body(json!({ "action": "suspend" })),
        row(&format!("DELETE {INSTANCE}"), "AS"),
        row(&format!("POST {INSTANCE}/evaluate-conditions"), "AS"),
        row(&format!("POST {INSTANCE}/migrate"), "A").body(json!({ "toProcessDefinitionId": "{newer}" })).after(newer),
        row(&format!("GET {INSTANCE}/diagram"), "ASU"),
        row(&format!("POST {INSTANCE}/change-state"), "A").body(moving.clone()),
        row("POST /runtime/executions/{token}/change-state", "A").body(moving),
        row("GET /runtime/executions/{token}", "ASU"),
        row("PUT /runtime/executions/{token}", "AS").body(json!({ "action": "trigger" })),
        row("GET /runtime/executions/{token}/activities", "ASU"),
        row("PUT /runtime/executions", "AS").body(signal.clone()),
        row("POST /runtime/signals", "AS").body(signal),
        row("GET /runtime/event-subscriptions", "AS"),
        row("GET /runtime/event-subscriptions/{subscription}", "AS"),
    ];
    let lists = ["process-instances", "executions", "activity-instances", "variable-instances", "tasks"];
    lists.into_iter().flat_map(|name| list(&format!("/runtime/{name}"), "ASU")).chain(rows).collect()
}

fn tasks() -> Vec<Row> {
    let act = |body| row(&format!("POST {TASK}"), "ASU").body(body);
    vec![
        row("POST /runtime/tasks", "AS").body(json!({ "name": "part", "parentTaskId": "{task}" })),
        row(&format!("GET {TASK}"), "ASU"),
        row(&format!("GET {TASK}/subtasks"), "ASU"),
        row(&format!("PUT {TASK}"), "AS").body(json!({ "assignee": "colleague" })),
        row(&format!("DELETE {TASK}"), "AS").after(standalone),
        act(json!({ "action": "complete" })),
        act(json!({ "action": "delegate", "assignee": "omar" })),
        act(json!({ "action": "claim", "assignee": "mei" })).with("task", "{pooled}"),
        row("GET /form/form-data", "ASU").query("taskId={task}"),
        row("POST /form/form-data", "ASU").body(json!({ "taskId": "{task}" })),
    ]
}

fn variables() -> Vec<Row> {
    let mut rows = Vec::new();
    for (owner, writers) in [(INSTANCE, "AS"), ("/runtime/executions/{token}", "AS"), (TASK, "ASU")] {
        let on = |method, rest, roles| row(&format!("{method} {owner}/variables{rest}"), roles).after(files);
        rows.extend([
            on("GET", "", "ASU"),
            on("POST", "", writers).body(json!([{ "name": "new", "value": 1 }])),
            on("PUT", "", writers).body(json!([{ "name": "note", "value": 1 }])),
            on("DELETE", "", writers),
            on("GET", "/{variable}", "ASU"),
            on("PUT", "/{variable}", writers).body(json!({ "name": "note", "value": 1 })),
            on("DELETE", "/{variable}", writers),
            on("GET", "/{variable}/data", "ASU"),
        ]);
    }
    let data = |path| row(&format!("GET {path}/data"), "ASU").after(files);
    rows.extend([
        data("/history/historic-process-instances/{instance}/variables/{variable}"),
        data("/history/historic-task-instances/{task}/variables/{variable}"),
        data("/history/historic-variable-instances/{id}").with("id", "{instance}:note"),
        data("/runtime/variable-instances/{id}").with("id", "{instance}:note"),
        data("/history/historic-detail/{id}").with("id", "{instance}:variable:note:0").after(detailed),
    ]);
    rows
}

fn links() -> Vec<Row> {
    let mut rows = Vec::new();
    for (holder, kind, readers, writers) in
        [(TASK, "candidate", "ASU", "AS"), (INSTANCE, "participant", "ASU", "AS"), (DEFINITION, "", "ADS", "AD")]
    {
        let one = if kind.is_empty() { "/{family}/{party}" } else { "/{family}/{party}/{type}" };
        let on = |method, rest, roles| {
            let row = row(&format!("{method} {holder}/identitylinks{rest}"), roles).after(offer);
            row.with("family", "users").with("party", "mei").with("type", kind)
        };
        let link = json!({ "user": "colleague", "type": "candidate" });
        rows.extend([
            on("GET", "", readers),
            on("POST", "", writers).body(link),
            on("GET", one, readers),
            on("DELETE", one, writers),
        ]);
    }
    rows.push(row(&format!("GET {TASK}/identitylinks/{{family}}"), "ASU").with("family", "users"));
    rows.push(row(&format!("GET {PAST}/identitylinks"), "ASU"));
    rows.push(row("GET /history/historic-task-instances/{task}/identitylinks", "ASU"));
    rows
}

fn remarks() -> Vec<Row> {
    let mut rows = vec![row(&format!("GET {TASK}/attachments/{{attachment}}/content"), "ASU").after(remark)];
    for (all, one) in [
        (format!("{TASK}/comments"), "comment"),
        (format!("{PAST}/comments"), "comment"),
        (format!("{TASK}/attachments"), "attachment"),
    ] {
        rows.extend([
            row(&format!("GET {all}"), "ASU").after(remark),
            row(&format!("POST {all}"), "ASU").body(json!({ "message": "hello", "name": "link" })),
            row(&format!("GET {all}/{{{one}}}"), "ASU").after(remark),
            row(&format!("DELETE {all}/{{{one}}}"), "AS").after(remark),
        ]);
    }
    rows
}

fn history() -> Vec<Row> {
    let many = json!({ "action": "delete", "instanceIds": ["{instance}"] });
    let rows = [
        row(&format!("GET {PAST}"), "ASU"),
        row(&format!("DELETE {PAST}"), "A").after(cancel),
        row("POST /history/historic-process-instances/delete", "A").body(many).after(cancel),
        row("GET /history/historic-task-instances/{task}", "ASU"),
        row("DELETE /history/historic-task-instances/{task}", "A").after(|office, permit| {
            standalone(office, permit);
            office.rig.engine.complete(office.id("task"), vars! {}).unwrap();
        }),
    ];
    let lists = ["process-instances", "task-instances", "activity-instances", "variable-instances", "detail"];
    let lists = lists.into_iter().flat_map(|name| list(&format!("/history/historic-{name}"), "ASU"));
    lists.map(|row| row.after(detailed)).chain(rows).collect()
}

fn jobs() -> Vec<Row> {
    let many = json!({ "action": "move", "jobIds": ["{incident}"] });
    let mut rows = vec![
        row("POST /management/jobs/{job}", "A").body(json!({ "action": "execute" })),
        row("POST /management/timer-jobs/{job}", "AS").with("job", "{timer}").body(json!({ "action": "move" })),
        row("POST /management/deadletter-jobs/{job}", "AS").with("job", "{incident}").body(json!({ "action": "move" })),
        row("POST /management/deadletter-jobs", "AS").body(many),
    ];
    let lists: [(_, super::Prepare); 4] = [
        ("jobs", retry),
        ("timer-jobs", retry),
        ("deadletter-jobs", |_, _| {}),
        ("suspended-jobs", |office, permit| {
            retry(office, permit);
            office.rig.engine.suspend(office.id("instance")).unwrap();
        }),
    ];
    for (list, prepare) in lists {
        let on = |method, rest, roles| {
            row(&format!("{method} /management/{list}{rest}"), roles).with("job", "{incident}").after(prepare)
        };
        rows.extend([
            on("GET", "", "AS"),
            on("GET", "/{job}", "AS"),
            on("DELETE", "/{job}", "A"),
            on("GET", "/{job}/exception-stacktrace", "AS"),
        ]);
    }
    rows
}

fn people() -> Vec<Row> {
    let of_all = |route: &str| row(route, "*").with("user", "omar").with("group", "hr").after(staff);
    let mut rows = vec![
        of_all("POST /identity/groups/{group}/members").body(json!({ "userId": "li" })),
        of_all("DELETE /identity/groups/{group}/members/{user}"),
    ];
    for (all, one) in [("/identity/users", "/identity/users/{user}"), ("/identity/groups", "/identity/groups/{group}")]
    {
        rows.extend([
            of_all(&format!("GET {all}")),
            of_all(&format!("POST {all}")).body(json!({ "id": "new" })),
            of_all(&format!("GET {one}")),
            of_all(&format!("PUT {one}")).body(json!({ "name": "New", "firstName": "New" })),
            of_all(&format!("DELETE {one}")),
        ]);
    }
    rows
}

fn cancel(office: &mut Office, _: &Permit) {
    office.rig.engine.cancel(office.id("instance"), None).unwrap();
}

fn newer(office: &mut Office, _: &Permit) {
    let deployed = office.rig.engine.deploy(Files::new().bytes("office.bpmn", MODEL).tenant(TENANT)).unwrap();
    office.name("newer", deployed.definitions[0].id.0);
}

fn retry(office: &mut Office, _: &Permit) {
    office.rig.engine.retry_job(office.id("incident"), 1).unwrap();
}

fn standalone(office: &mut Office, _: &Permit) {
    let details = vec![TaskChange::Name(Some(MARK.into()))];
    let task = office.rig.engine.create_task(StandaloneTask { tenant: Some(TENANT.into()), details, parent: None });
    office.name("task", task.unwrap());
}

/// Gives the instance, the token and the task each a binary variable.
fn files(office: &mut Office, _: &Permit) {
    for owner in ["instance", "token", "task"] {
        office.rig.engine.set_local_variables(office.id(owner), vars! { "note": MARK.as_bytes() }).unwrap();
    }
}

/// Starts an instance that keeps each write of a variable.
fn detailed(office: &mut Office, _: &Permit) {
    let level =
        r#"><extensionElements><flowable:historyLevel>full</flowable:historyLevel></extensionElements><startEvent"#;
    let (head, rest) = MODEL.split_once("<startEvent").unwrap();
    let model = [head.trim_end().trim_end_matches('>'), level, rest].concat();
    office.rig.engine.deploy(Files::new().bytes("office.bpmn", model).tenant(TENANT)).unwrap();
    let start = Start::key("office").tenant(TENANT).variables(vars! { "note": MARK.as_bytes(), "text": MARK });
    office.name("instance", office.rig.engine.as_user("mei").start(start).unwrap().instance);
}

fn offer(office: &mut Office, _: &Permit) {
    let definition = office.rig.engine.latest_definition("office", Some(TENANT)).unwrap().id;
    office.rig.engine.add_candidate_starter(definition, Party::User("mei".into())).unwrap();
}

fn remark(office: &mut Office, _: &Permit) {
    let (engine, task) = (office.rig.engine.clone(), office.id("task"));
    let file =
        Enclosure { label: Label { name: MARK.into(), ..Label::default() }, bytes: Some(MARK.as_bytes().into()) };
    office.name("comment", engine.comment(task, MARK).unwrap());
    office.name("attachment", engine.attach(task, file).unwrap());
}

fn staff(office: &mut Office, _: &Permit) {
    let users = vec![User { name: Some(MARK.into()), groups: vec!["hr".into()], ..User::new("omar") }, User::new("li")];
    office.rig.engine.load_organisation(&Organisation { users, ..Organisation::default() }).unwrap();
}
