//! Our own API.

use agendum::*;
use agendum_server::AccountChange;
use serde_json::json;

use super::Row;
use super::office::{MODEL, Office, TENANT};

fn row(route: &str, roles: &'static str) -> Row {
    Row::new("/api/v1", route, roles)
}

pub fn rows() -> Vec<Row> {
    [catalogue(), instances(), tasks(), waits(), operations(), people(), accounts()].into_iter().flatten().collect()
}

fn catalogue() -> Vec<Row> {
    let file = [("office.bpmn", MODEL.as_bytes())];
    vec![
        row("GET /openapi.json", "ADSWU").without_credentials(),
        row("GET /guests", "ADSWU").without_credentials(),
        row("POST /guests/{account}/sessions", "ADSWU").with("account", "mei").without_credentials().answered_with(403),
        Row::new("", "GET /health", "ADSWU").without_credentials(),
        Row::new("", "GET /ready", "ADSWU").without_credentials(),
        Row::new("", "GET /metrics", "*"),
        row("POST /deployments", "AD").query("tenant=acme").upload(&[], &file),
        row("POST /checks", "AD").upload(&[], &file).for_all_tenants(),
        row("POST /trials", "AD").body(json!({ "files": { "office.bpmn": MODEL } })).for_all_tenants(),
        row("GET /deployments", "ADS"),
        row("GET /deployments/{deployment}", "ADS"),
        row("DELETE /deployments/{deployment}", "AD").after(ended),
        row("DELETE /deployments/{deployment}", "A").query("erase_instances=true"),
        row("GET /deployments/{deployment}/files", "ADS"),
        row("GET /deployments/{deployment}/files/{*file}", "ADS").with("*file", "form.html"),
        row("GET /definitions", "ADSU").for_all_users(),
        row("GET /definitions/{definition}", "ADSWU").for_all_users(),
        row("PATCH /definitions/{definition}", "AD").body(json!({ "availability": "suspended" })),
        row("GET /definitions/{definition}/nodes", "ADSU").for_all_users(),
        row("GET /definitions/{definition}/form", "ADSU").for_all_users(),
        row("GET /definitions/{definition}/form/page", "ADSU").for_all_users(),
        row("GET /definitions/{definition}/starters", "ADS"),
        row("POST /definitions/{definition}/starters", "AD").body(json!({ "user": "bo" })),
        row("POST /definitions/{definition}/starters/remove", "AD").body(json!({ "user": "bo" })),
    ]
}

fn instances() -> Vec<Row> {
    let start = json!({ "definition": "{definition}" });
    vec![
        row("POST /instances", "ASU").body(start.clone()).for_all_users(),
        row("POST /instances", "ASU").body(json!({ "process": "office", "tenant": TENANT })).for_all_users(),
        row("POST /previews", "ASU").body(start).for_all_users(),
        row("GET /instances", "ASU"),
        row("GET /instances/{instance}", "ASU"),
        row("PATCH /instances/{instance}", "AS").body(json!({ "name": "x" })),
        row("DELETE /instances/{instance}", "A").after(ended),
        row("POST /erasures", "*").body(json!({ "ended_before": "2030-01-01T00:00:00Z" })).after(ended),
        row("POST /instances/{instance}/suspend", "AS"),
        row("POST /instances/{instance}/resume", "AS"),
        row("POST /instances/{instance}/cancel", "AS"),
        row("POST /instances/{instance}/conditions", "AS"),
        row("GET /instances/{instance}/route", "ASU"),
        row("GET /instances/{instance}/history", "ASU"),
        row("GET /instances/{instance}/timeline", "ASU"),
        row("GET /instances/{instance}/log", "ASU"),
        row("GET /instances/{instance}/tokens", "ASU"),
        row("GET /instances/{instance}/offers", "ASU"),
        row("POST /instances/{instance}/actions", "ASU").body(json!({ "operation": "cancel", "comment": "x" })),
        row("POST /instances/{instance}/commands", "ASU")
            .body(json!({ "commands": [{ "do": "complete", "on": "{task}" }] })),
        row("POST /instances/{instance}/commands", "ASU")
            .body(json!({ "commands": [{ "do": "comment", "on": "{task}", "text": "x" }] })),
        row("POST /instances/{instance}/commands", "AS")
            .body(json!({ "commands": [{ "do": "trigger", "on": "{token}" }] })),
        row("GET /instances/{instance}/variables", "ASU"),
        row("GET /instances/{instance}/variables/{variable}", "ASU"),
        row("PATCH /instances/{instance}/variables", "AS").body(json!({ "set": { "a": 1 } })),
        row("POST /instances/{instance}/comments", "ASU").body(json!({ "text": "x" })),
        row("POST /instances/{instance}/attachments", "ASU").body(json!({ "name": "x", "content": "eA==" })),
        row("GET /attachments/{attachment}", "ASU").after(remarked),
        row("DELETE /attachments/{attachment}", "AS").after(remarked),
        row("DELETE /comments/{comment}", "AS").after(remarked),
        row("GET /instances/{instance}/links", "ASU"),
        row("POST /instances/{instance}/links", "AS").body(json!({ "role": "participant", "user": "colleague" })),
        row("POST /instances/{instance}/links/remove", "AS").body(json!({ "role": "starter", "user": "mei" })),
        row("POST /instances/{instance}/steps", "AS").body(json!({ "name": "x", "actors": ["bo"] })).after(free_flow),
        row("POST /instances/{instance}/finish", "AS").after(free_flow),
    ]
}

fn tasks() -> Vec<Row> {
    vec![
        row("GET /tasks", "ASU"),
        row("GET /tasks", "ASU").query("instance={instance}&state=any"),
        row("GET /tasks", "ASU").query("assignee=mei"),
        row("POST /tasks", "AS").body(json!({ "parent": "{task}" })),
        row("GET /tasks/{task}", "ASU"),
        row("PATCH /tasks/{task}", "AS").body(json!({ "assignee": "colleague" })),
        row("POST /tasks/{task}/claim", "ASU").with("task", "{pooled}"),
        row("POST /tasks/{task}/claim", "AS").with("task", "{pooled}").body(json!({ "user": "bo" })),
        row("POST /tasks/{task}/unclaim", "ASU"),
        row("POST /tasks/{task}/delegate", "ASU").body(json!({ "user": "bo" })),
        row("POST /tasks/{task}/resolve", "ASU")
            .after(|office, _| office.rig.engine.delegate(office.id("task"), "mei").unwrap()),
        row("POST /tasks/{task}/save", "ASU").body(json!({ "variables": { "a": 1 } })),
        row("POST /tasks/{task}/complete", "ASU"),
        row("POST /tasks/{task}/raise", "ASU").body(json!({ "code": "x" })),
        row("POST /tasks/{task}/actions", "ASU").body(json!({ "operation": "approve", "comment": "x" })),
        row("POST /tasks/{task}/steer", "AS").body(json!({ "operation": "begin-task" })).after(chart),
        row("GET /tasks/{task}/transitions", "ASU").after(chart),
        row("GET /tasks/{task}/form", "ASU"),
        row("GET /tasks/{task}/form/page", "ASU"),
        row("GET /tasks/{task}/subtasks", "ASU"),
        row("GET /tasks/{task}/variables", "ASU"),
        row("PATCH /tasks/{task}/variables", "ASU").body(json!({ "set": { "a": 1 } })),
        row("POST /tasks/{task}/comments", "ASU").body(json!({ "text": "x" })),
        row("POST /tasks/{task}/attachments", "ASU").body(json!({ "name": "x", "url": "https://example.com/x" })),
        row("GET /tasks/{task}/links", "ASU"),
        row("POST /tasks/{task}/links", "AS").body(json!({ "role": "candidate", "user": "colleague" })),
        row("POST /tasks/{task}/links/remove", "AS").body(json!({ "role": "candidate", "user": "mei" })),
        row("GET /me/to-do", "ASU"),
        row("GET /me/done", "ASU"),
        row("GET /me/started", "ASU"),
        row("GET /me/copies", "ASU").query("user=mei").after(copied),
        row("POST /me/copies/{instance}/read", "ASU").after(copied),
        row("GET /copies", "AS").after(copied),
    ]
}

fn waits() -> Vec<Row> {
    let report = |action: &str, more: serde_json::Value| {
        let mut body = json!({ "worker": "w" });
        body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        row(&format!("POST /work/{{job}}/{action}"), "ASW").with("job", "{work}").body(body).after(leased)
    };
    vec![
        row("POST /tokens/{token}/trigger", "AS"),
        row("GET /tokens/{token}/variables", "ASU"),
        row("PATCH /tokens/{token}/variables", "AS").body(json!({ "set": { "a": 1 } })),
        row("GET /tokens/{token}/transitions", "ASU").after(chart),
        row("POST /tokens/{token}/steer", "AS").body(json!({ "operation": "signal" })).after(chart),
        row("POST /tokens/{token}/ad-hoc/start", "AS").body(json!({ "node": "extra" })).after(ad_hoc),
        row("POST /tokens/{token}/ad-hoc/complete", "AS").after(ad_hoc),
        row("POST /messages", "AS").body(json!({ "name": "paid", "tenant": TENANT })),
        row("POST /messages", "AS").body(json!({ "name": "paid", "instance": "{instance}" })),
        row("POST /signals", "AS").body(json!({ "name": "alarm" })),
        row("GET /subscriptions", "AS"),
        row("POST /subscriptions/{subscription}/deliver", "AS"),
        row("GET /undelivered-signals", "*"),
        row("DELETE /undelivered-signals/{delivery}", "*").with("delivery", "1-0-0"),
        row("GET /jobs", "ASW"),
        row("GET /jobs/{job}", "ASW").with("job", "{work}"),
        row("GET /jobs/{job}/error", "ASW").with("job", "{work}"),
        row("PATCH /jobs/{job}", "AS").body(json!({ "priority": 5 })),
        row("POST /jobs/{job}/retry", "AS").with("job", "{incident}"),
        row("POST /jobs/{job}/run", "A"),
        row("POST /jobs/{job}/unlock", "AS").with("job", "{work}").after(leased),
        row("DELETE /jobs/{job}", "A"),
        row("GET /start-timers", "AS").after(scheduled),
        row("POST /start-timers/{definition}/{node}/retry", "AS").with("node", "daily").after(scheduled),
        row("POST /work/fetch", "ASW").body(json!({ "worker": "w", "topics": ["billing"] })),
        report("complete", json!({})),
        report("fail", json!({ "error": "x" })),
        report("raise", json!({ "code": "x" })),
        report("renew", json!({})),
        report("release", json!({})),
        row("GET /events", "AS"),
        row("GET /events/stream", "AS").after(|office, _| office.rig.server.stop()),
        row("GET /applications", "AS").after(attached),
        row("DELETE /applications/{application}", "A").with("application", "s3cret").after(attached),
        row("POST /webhooks", "A").body(json!({ "url": "https://example.com/hook" })),
        row("GET /webhooks", "A").after(hooked),
        row("GET /webhooks/{webhook}", "A").after(hooked),
        row("PATCH /webhooks/{webhook}", "A").body(json!({ "paused": true })).after(hooked),
        row("DELETE /webhooks/{webhook}", "A").after(hooked),
    ]
}

fn operations() -> Vec<Row> {
    let repair =
        |route| row(route, "A").with("target", "{instance}").body(json!({ "action": "suspend", "reason": "x" }));
    vec![
        row("GET /definitions/{definition}/diagram", "ADSU").for_all_users(),
        row("GET /definitions/{definition}/diagram", "AS").query("heat=volume"),
        row("GET /definitions/{definition}/figures", "AS"),
        row("GET /instances/{instance}/diagram", "ASU"),
        row("POST /layouts", "AD")
            .upload(&[], &[("p.bpmn", bpmn(r#"<startEvent id="s"/>"#).as_bytes())])
            .for_all_tenants(),
        row("GET /instances/{instance}/why", "ASU"),
        row("GET /instances/{instance}/revisions", "ASU"),
        row("GET /instances/{instance}/revisions/{revision}", "ASU").with("revision", "1"),
        row("GET /instances/{instance}/scenario", "AS"),
        row("GET /exports/{records}/{format}", "AS").with("records", "tasks").with("format", "csv"),
        row("POST /migrations/plan", "A")
            .body(json!({ "select": { "process": "office" }, "migration": { "definition": "{definition}" } })),
        row("POST /batches", "A")
            .body(json!({ "select": { "ids": ["{instance}"] }, "repair": { "action": "suspend" } })),
        row("GET /batches", "AS").after(batched),
        row("GET /batches/{batch}", "AS").after(batched),
        row("GET /batches/{batch}/items", "AS").after(batched),
        row("POST /batches/{batch}/cancel", "A").after(batched),
        row("DELETE /batches/{batch}", "A").after(batched),
        row("GET /incident-groups", "AS"),
        repair("POST /repairs/{target}"),
        repair("POST /repairs/{target}/plan"),
    ]
}

fn people() -> Vec<Row> {
    let entries = ["users", "groups", "departments"].into_iter().flat_map(|kind| {
        let one = |method: &str| row(&format!("{method} /{kind}/{{id}}"), "*").with("id", "s3cret").after(organised);
        [row(&format!("GET /{kind}"), "*"), one("GET"), one("PUT").body(json!({ "id": "s3cret" })), one("DELETE")]
    });
    let others = [
        row("GET /people", "ADSU").query("search=s3&id=s3cret").after(organised).for_all_users(),
        row("GET /organisation", "*"),
        row("PUT /organisation", "*").body(json!({ "users": [{ "id": "x" }] })),
        row("GET /calendar", "*"),
        row("PUT /calendar", "*").body(json!({ "holidays": ["2026-10-01"] })),
        row("GET /proxies", "ASU").after(deputised),
        row("POST /proxies", "ASU").body(json!({ "deputy": "bo" })),
        row("DELETE /proxies/{proxy}", "U").after(deputised),
        row("POST /hand-overs", "ASU").body(json!({ "leaver": "mei", "successor": "bo", "comment": "x" })),
    ];
    entries.chain(others).collect()
}

fn accounts() -> Vec<Row> {
    vec![
        row("GET /me", "ADSWU").for_all_tenants(),
        row("PUT /me/password", "ADSWU")
            .body(json!({ "current": "the old one", "new": "the new one" }))
            .after(with_password)
            .for_all_tenants(),
        row("POST /sessions", "ADSWU").after(with_password).signed_in_with("the old one").for_all_tenants(),
        row("DELETE /sessions/current", "ADSWU").for_all_tenants(),
        row("GET /accounts", "*"),
        row("GET /accounts/{account}", "*").after(opened),
        row("PUT /accounts/{account}", "*").body(json!({ "roles": ["admin"] })).after(opened),
        row("DELETE /accounts/{account}", "*").after(opened),
        row("POST /accounts/{account}/tokens", "*").body(json!({ "name": "x" })).after(opened),
        row("DELETE /accounts/{account}/tokens/{token}", "*").after(opened),
    ]
}

fn ended(office: &mut Office, _: &Permit) {
    office.rig.engine.cancel(office.id("instance"), None).unwrap();
}

fn remarked(office: &mut Office, _: &Permit) {
    let (mei, instance) = (office.rig.engine.as_user("mei"), office.id("instance"));
    office.name("comment", mei.comment(instance, "s3cret").unwrap());
    let file = Enclosure { bytes: Some(b"s3cret"[..].into()), ..Enclosure::default() };
    office.name("attachment", mei.attach(instance, file).unwrap());
}

fn copied(office: &mut Office, permit: &Permit) {
    office.rig.engine.as_user("mei").copy(office.id("instance"), [&permit.account], ()).unwrap();
}

fn leased(office: &mut Office, permit: &Permit) {
    office.rig.engine.as_user(&permit.account).worker("w").fetch("billing").unwrap();
}

fn hooked(office: &mut Office, _: &Permit) {
    let admin = office.rig.client(Permit::new("owner", [AccountRole::Admin]).in_tenant(TENANT));
    let webhook = admin.post("/api/v1/webhooks", json!({ "url": "https://example.com/s3cret" })).expect(201);
    office.name("webhook", webhook["id"].as_str().unwrap());
}

fn batched(office: &mut Office, _: &Permit) {
    let admin = office.rig.engine.with_permit(Permit::new("s3cret", [AccountRole::Admin]).in_tenant(TENANT));
    office.name("batch", admin.run_batch(vec![office.id("instance")], Repair::suspend(), |_| {}).unwrap().id.0);
}

fn organised(office: &mut Office, _: &Permit) {
    let yaml = "{users: [{id: s3cret}], groups: [{id: s3cret}], departments: [{id: s3cret}]}";
    office.rig.engine.load_organisation(&Organisation::from_yaml(yaml).unwrap()).unwrap();
    office.rig.client(Permit::new("s3cret", [AccountRole::User]).in_tenant(TENANT));
}

fn deputised(office: &mut Office, _: &Permit) {
    office.name("proxy", office.rig.engine.as_user("mei").add_proxy(NewProxy::new("mei", "s3cret")).unwrap().id);
}

fn with_password(office: &mut Office, permit: &Permit) {
    let change = AccountChange { password: Some(Some("the old one".into())), ..AccountChange::default() };
    office.rig.server.accounts().put(&permit.account, change).unwrap();
}

fn opened(office: &mut Office, _: &Permit) {
    office.rig.user("s3cret");
    office.name("account", "s3cret");
    office.name("token", &office.rig.server.accounts().get("s3cret").unwrap().tokens[0].id);
}

/// Makes the office's names those of an instance of another file.
fn replace(office: &mut Office, name: &str, file: &str) {
    let engine = office.rig.engine.as_user("mei");
    let definition = engine.deploy(Files::new().bytes(name, file).tenant(TENANT)).unwrap().definitions[0].id;
    let instance = engine.start(Start::definition(definition)).unwrap().instance;
    office.name("instance", instance);
    office.name("token", engine.tokens(instance).unwrap().last().unwrap().id);
}

fn chart(office: &mut Office, _: &Permit) {
    let file = r#"<process-definition name="chart">
        <start-state name="start"><transition to="review"/></start-state>
        <task-node name="review"><task><assignment actor-id="mei"/></task><transition name="s3cret" to="end"/></task-node>
        <end-state name="end"/></process-definition>"#;
    replace(office, "chart.jpdl.xml", file);
    let (engine, instance) = (office.rig.engine.clone(), office.id("instance"));
    if engine.tasks(TaskQuery::new().instance(instance)).unwrap().is_empty() {
        engine.trigger(instance, Input::default()).unwrap();
    }
    office.name("task", engine.tasks(TaskQuery::new().instance(instance)).unwrap()[0].id);
}

fn free_flow(office: &mut Office, _: &Permit) {
    replace(office, "free.snaker", r#"<process name="free"/>"#);
}

fn bpmn(content: &str) -> String {
    format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" targetNamespace="t"><process id="p">{content}</process></definitions>"#
    )
}

fn ad_hoc(office: &mut Office, _: &Permit) {
    let content = r#"<startEvent id="s"/><sequenceFlow id="f" sourceRef="s" targetRef="any"/>
        <adHocSubProcess id="any"><userTask id="extra"/></adHocSubProcess>"#;
    replace(office, "p.bpmn", &bpmn(content));
}

fn scheduled(office: &mut Office, _: &Permit) {
    let start = r#"<startEvent id="daily"><timerEventDefinition><timeCycle>R/P1D</timeCycle></timerEventDefinition></startEvent>"#;
    let deployed = office
        .rig
        .engine
        .deploy(Files::new().bytes("p.bpmn", bpmn(start).replace(r#""p""#, r#""s3cret""#)).tenant(TENANT))
        .unwrap();
    office.name("definition", deployed.definitions[0].id);
}

fn attached(office: &mut Office, _: &Permit) {
    let service = office.rig.engine.with_permit(Permit::new("erp", [AccountRole::Service]).in_tenant(TENANT));
    let abilities = json!({
        "name": "s3cret", "beans": [], "languages": [], "events": [], "packages": [], "call_milliseconds": 1
    });
    service.attach_application(drop).unwrap().offer(serde_json::from_value(abilities).unwrap()).unwrap();
}
