#![cfg(unix)]

use std::io::{Read, Write};
use std::net::TcpListener;

use agendum_test_postgres::{PASSWORD, shared};
use serde_json::{Value as Json, json};

use crate::serving::{Served, basic};
use crate::support::*;

/// The URL of a small Flowable database.
fn old_database() -> Option<String> {
    let fixture = |name| std::fs::read_to_string(format!("{EXAMPLES}/../crates/import/tests/fixtures/{name}")).unwrap();
    let (server, file) = (shared()?, format!("convert_to('{}', 'UTF8')", fixture("expense.bpmn")));
    let tables = fixture("common.sql").replace(" :file", &file).replace(" :names", "NULL") + &fixture("flowable.sql");
    let schema = server.fresh_schema();
    server.sql(&format!("CREATE SCHEMA {schema}; SET search_path = {schema};\n{tables}"));
    Some(format!("{}?schema={schema}", server.url()))
}

#[test]
fn commands_and_scenarios_take_the_old_ids_after_an_import_and_a_dry_run_leaves_no_file() {
    let (desk, Some(url)) = (Desk::new(), old_database()) else { return };
    let dry = desk.run(&format!("import --from {url} --source-zone GMT+8 --dry-run")).expect(0);
    assert!(desk.file_names().is_empty() && !(dry.stdout + &dry.stderr).contains(PASSWORD));
    assert_eq!(desk.json(&format!("import --from {url} --source-zone GMT+8"))["running"]["imported"], 3);

    assert_has(id(&desk.error(&format!("import --from {url}"))["help"]), "--source-zone");

    let new = desk.json("new-id 100 108 expense:3:4 999");
    assert!(new["expense:3:4"].is_string() && new["999"].is_null());
    assert_eq!(desk.json("show 100"), desk.json(&format!("show {}", id(&new["100"]))));
    for command in ["draw", "preview"] {
        assert_eq!(desk.text(&format!("{command} 100")), desk.text(&format!("{command} {}", id(&new["100"]))));
    }
    desk.text("claim 108 --as zhao --no-jobs");
    assert_eq!(each(&desk.json("tasks --instance 100 --assignee zhao"), "id"), [id(&new["108"])]);

    let steps = json!([{ "complete": "sign", "expect": { "ended": true } }]);
    let scenario = json!({ "database": "agendum.db", "instance": "200", "handlers": "stub", "steps": steps });
    desk.write("old.scenario.yaml", &scenario.to_string());
    desk.text("test old.scenario.yaml");
}

#[test]
fn every_api_takes_the_old_ids() {
    let (desk, Some(url)) = (Desk::new(), old_database()) else { return };
    desk.text(&format!("import --from {url} --source-zone GMT+8"));
    let new = desk.json("new-id 100 108");
    let served = Served::start(&desk, "--no-jobs");
    let admin = basic("admin", served.password.as_ref().unwrap());
    let agent = ureq::Agent::new_with_config(ureq::Agent::config_builder().proxy(None).build());
    let read = |answer: ureq::http::Response<ureq::Body>| -> Json {
        serde_json::from_reader(answer.into_body().into_reader()).unwrap()
    };
    let get = |path| read(agent.get(format!("{}{path}", served.url)).header("authorization", &admin).call().unwrap());

    assert_eq!(get("/api/v1/tasks/108")["id"], new["108"]);
    assert_eq!(get("/engine-rest/process-instance/100")["id"], new["100"]);
    assert_eq!(each(&get("/engine-rest/task?processInstanceId=100"), "id"), [id(&new["108"])]);
    let query = json!({ "processInstanceId": "100", "processDefinitionId": "expense:3:4" });
    let request = agent.post(format!("{}/flowable-rest/service/query/tasks", served.url));
    let answer = request.header("authorization", &admin).content_type("application/json").send(query.to_string());
    assert_eq!(each(&read(answer.unwrap())["data"], "id"), [id(&new["108"])]);
    for list in ["/process-api/runtime/process-instances?id=100", "/process-api/runtime/executions?id=100"] {
        assert_eq!(each(&get(list)["data"], "id"), [id(&new["100"])]);
    }
    let below = get("/process-api/runtime/tasks?processInstanceIdWithChildren=100");
    assert_eq!(each(&below["data"], "id"), [id(&new["108"])]);
    assert_eq!(each(&get("/api/v1/tasks?id=108")["items"], "id"), [id(&new["108"])]);
    assert_eq!(served.post("/repairs/100/plan", &admin, &json!({ "action": "cancel" }))["ends"], true);
    assert_eq!(served.post("/tasks/600/complete", &admin, &json!({}))["ended"], true);
}

/// Whether an import names its user in clear to a MySQL server that offers TLS, or does not.
fn signs_in_clear(settings: &str, offers_tls: bool) -> bool {
    let capabilities = [0, if offers_tls { 0x8a } else { 0x82 }];
    let greeting =
        [&b"\x0a5.7.0\0\x01\0\0\0scramble\0"[..], &capabilities, b"\x21\x02\0", &[0; 13], b"scramble-end\0"].concat();
    let packet = [&[greeting.len() as u8, 0, 0, 0], &greeting[..]].concat();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (heard, answers)) = (listener.local_addr().unwrap(), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let (mut stream, mut answer) = (stream.unwrap(), [0; 256]);
            stream.write_all(&packet).unwrap();
            _ = stream.read(&mut answer);
            _ = heard.send(String::from_utf8_lossy(&answer).contains("reader"));
        }
    });
    let error = Desk::new().error(&format!("import --from jdbc:mysql://{address}/oa?user=reader&{settings} --dry-run"));
    assert_eq!(error["code"], "source-unreadable");
    answers.recv().unwrap() || answers.try_iter().any(|is_clear| is_clear)
}

#[test]
fn a_url_that_asks_for_tls_in_any_of_jdbcs_words_never_signs_in_without_it() {
    let signs_in = |word| signs_in_clear(&format!("useSSL={word}"), false);
    assert_eq!(["false", "true", "TRUE", "yes"].map(signs_in), [true, false, false, false]);
}

#[test]
fn preferred_tls_is_left_out_only_where_the_server_has_none() {
    assert_eq!([true, false].map(|offers_tls| signs_in_clear("sslMode=PREFERRED", offers_tls)), [false, true]);
}
