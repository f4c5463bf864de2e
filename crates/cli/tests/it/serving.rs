#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::Arc;

use base64::prelude::*;
use serde_json::{Value as Json, json};
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::support::*;

pub struct Served {
    child: Child,
    pub url: String,
    pub password: Option<String>,
}

impl Served {
    pub fn start(desk: &Desk, options: &str) -> Self {
        let mut child = desk.command(format!("serve --json --listen 127.0.0.1:0 {options}").trim()).spawn().unwrap();
        let said = serde_json::Deserializer::from_reader(child.stdout.as_mut().unwrap()).into_iter::<Json>().next();
        let [url, password] =
            ["url", "admin_password"].map(|field| said.as_ref().unwrap().as_ref().unwrap()[field].as_str());
        Self { url: url.unwrap().into(), password: password.map(Into::into), child }
    }

    pub fn post(&self, path: &str, authorization: &str, body: &Json) -> Json {
        let request = ureq::post(format!("{}/api/v1{path}", self.url)).config().proxy(None).build();
        let answer = request.header("authorization", authorization).send(body.to_string());
        serde_json::from_reader(answer.unwrap().into_body().into_reader()).unwrap()
    }

    /// Its log.
    fn terminate(&mut self) -> Vec<Json> {
        assert!(Command::new("kill").arg(self.child.id().to_string()).status().unwrap().success());
        let log = BufReader::new(self.child.stderr.take().unwrap()).lines();
        let log = log.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        assert!(self.child.wait().unwrap().success());
        log
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn basic(account: &str, password: &str) -> String {
    format!("Basic {}", BASE64_STANDARD.encode(format!("{account}:{password}")))
}

#[test]
fn the_first_start_shows_a_password_once_and_a_signal_stops_the_server_cleanly() {
    let desk = Desk::with_process(&[TASK]);
    let mut first = Served::start(&desk, "--deploy p.bpmn");
    let password = first.password.clone().unwrap();
    let basic = basic("admin", &password);
    first.post("/instances", &basic, &json!({ "process": "p" }));
    let log = json!(first.terminate());
    assert_eq!(each(&log, "message").last().unwrap(), &"stopped");
    assert!(!log.to_string().contains(&password));
    assert_eq!(desk.file_names(), ["agendum.db", "p.bpmn"]);

    let second = Served::start(&desk, "--deploy p.bpmn");
    assert_eq!(second.password, None);
    second.post("/instances", &basic, &json!({ "process": "p" }));
    assert_eq!(each(&desk.json("list"), "definition"), ["1", "1"]);
}

#[test]
fn no_auth_is_refused_beyond_loopback() {
    let desk = Desk::new();
    assert_has(&desk.run("serve --no-auth --listen 0.0.0.0:0").expect(1).stderr, "loopback only");
    assert!(desk.file_names().is_empty());
}

#[test]
fn it_speaks_tls_with_the_configured_certificate() {
    let (desk, own) = (Desk::new(), rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    desk.write("etc/own.pem", &own.cert.pem());
    desk.write("etc/own.key", &own.signing_key.serialize_pem());
    desk.write("etc/agendum.toml", "server.tls = { certificate = 'own.pem', key = 'own.key' }");
    let served = Served::start(&desk, "--config etc/agendum.toml");

    let roots = RootCerts::Specific(Arc::new(vec![Certificate::from_der(own.cert.der()).to_owned()]));
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(agendum::outbound::cryptography()).root_certs(roots);
    let agent = Agent::from(Agent::config_builder().proxy(None).tls_config(tls.build()).build());
    assert!(served.url.starts_with("https://"));
    assert_eq!(agent.get(format!("{}/ready", served.url)).call().unwrap().status(), 200);
}

#[test]
fn a_backup_is_taken_while_serving_and_restored_only_when_nothing_is() {
    let desk = Desk::with_process(&[TASK]);
    let mut served = Served::start(&desk, "--deploy p.bpmn");
    desk.text("account set erp --role service");
    let token = format!("Bearer {}", desk.text("account token erp").trim());
    served.post("/instances", &token, &json!({ "process": "p" }));
    desk.text("backup copy.db");
    assert_has(&desk.run("backup copy.db").expect(1).stderr, "already there");
    served.post("/instances", &token, &json!({ "process": "p" }));
    assert_has(&desk.run("restore copy.db").expect(1).stderr, "in use");

    served.terminate();
    desk.run("restore p.bpmn").expect(1);
    desk.text("restore copy.db");
    assert_eq!(each(&desk.json("list"), "id").len(), 1);
    assert_eq!(each(&desk.json("list --db agendum.db.replaced-1"), "id").len(), 2);
}

#[test]
fn a_path_that_will_not_do_for_a_backup_is_no_failure_of_the_database() {
    let desk = Desk::with_process(&[TASK]);
    assert_eq!(desk.error("backup copy.db")["code"], "unreadable");
    desk.text("deploy p.bpmn");
    for (command, code) in [
        ("backup nowhere/copy.db", "unwritable"),
        ("backup p.bpmn", "unwritable"),
        ("restore absent.db", "unreadable"),
        ("restore .", "unreadable"),
        ("restore agendum.db --db nowhere/new.db", "unwritable"),
    ] {
        assert_eq!(desk.error(command)["code"], code, "{command}");
    }
}

#[test]
fn a_backup_or_a_restore_that_fails_names_the_users_file() {
    let desk = Desk::with_process(&[TASK]);
    desk.text("deploy p.bpmn");
    desk.text("backup copy.db");
    let said = desk.run("backup nowhere/x.db").expect(1).stderr;
    assert_has(&said, "cannot write nowhere/x.db: its folder is not there");
    let whole = std::fs::read(desk.path("copy.db")).unwrap();
    for length in [50, 5000, whole.len() / 2] {
        std::fs::write(desk.path("cut.db"), &whole[..length]).unwrap();
        assert_has(&desk.run("restore cut.db").expect(1).stderr, "cut.db");
    }
}

#[test]
fn a_restore_replaces_a_damaged_database_but_no_other_file_and_not_the_backup() {
    let desk = Desk::with_process(&[TASK]);
    desk.text("deploy p.bpmn");
    desk.text("backup copy.db");
    assert_has(&desk.run("restore copy.db --db ./copy.db").expect(1).stderr, "the backup itself");

    let whole = std::fs::read(desk.path("copy.db")).unwrap();
    let overwritten = |bytes: std::ops::Range<usize>| {
        let mut damaged = whole.clone();
        damaged[bytes].fill(b'x');
        damaged
    };
    let application_id = 68..72;
    let mut foreign = overwritten(application_id.clone());
    for at in (0..whole.len()).filter(|&at| whole[at..].starts_with(b"counters")) {
        foreign[at] = b'm';
    }
    for other in ["users: [{id: 张三}]\n".into(), foreign] {
        std::fs::write(desk.path("other"), &other).unwrap();
        assert_has(&desk.run("restore copy.db --db other").expect(1).stderr, "other: it is not an Agendum database");
        assert!(std::fs::read(desk.path("other")).unwrap() == other);
    }
    for damaged in [overwritten(application_id), overwritten(0..100), overwritten(0..4096), Vec::new()] {
        std::fs::write(desk.path("damaged.db"), damaged).unwrap();
        assert_has(&desk.text("restore copy.db --db damaged.db"), "Restored");
    }
}

#[test]
fn refused_credentials_are_logged_without_their_secrets_and_only_so_often() {
    let desk = Desk::with_process(&[TASK]);
    let mut served = Served::start(&desk, "--deploy p.bpmn");
    let token = format!("Bearer {}SECRET", desk.text("account token admin").trim());
    let kinds = [basic("admin", "SECRET"), basic("SECRET", "x"), token, "SECRET".into()];
    for authorization in kinds.iter().map(String::as_str).chain(["Bearer SECRET"; 40]) {
        let request = ureq::get(format!("{}/api/v1/me", served.url)).config().proxy(None).build();
        assert!(matches!(request.header("authorization", authorization).call(), Err(ureq::Error::StatusCode(401))));
    }
    let mut log = served.terminate();
    assert!(!json!(log).to_string().contains("SECRET"));
    log.retain(|line| id(&line["message"]).starts_with("refused") && line["peer"] == "127.0.0.1");
    assert_eq!(log.len(), 20);
    assert_eq!(
        Vec::from_iter(log[..4].iter().map(|line| (id(&line["message"]), line["account"].as_str()))),
        [
            ("refused a password", Some("admin")),
            ("refused a password", None),
            ("refused a token", Some("admin")),
            ("refused an unreadable `Authorization`", None)
        ]
    );
}

#[test]
fn folders_with_the_same_name_are_not_deployed_again_at_each_start() {
    let desk = Desk::new();
    for key in ["a", "b"] {
        desk.write(&format!("{key}/flows/{key}.bpmn"), &file(&process(key, &[TASK], "")));
    }
    for _ in 0..2 {
        drop(Served::start(&desk, "--deploy a/flows --deploy b/flows"));
    }
    assert_eq!(each(&desk.json("definitions --all"), "key"), ["a", "b"]);
}

#[cfg(target_os = "linux")]
#[test]
fn passwords_that_are_set_together_take_the_memory_of_two() {
    let desk = Desk::new();
    let served = Served::start(&desk, "--no-auth");
    let peak_mib = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", served.child.id())).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap() / 1024
    };
    let set = |number: u32| {
        let request = ureq::put(format!("{}/api/v1/accounts/u{number}", served.url)).config().proxy(None).build();
        request.send(json!({ "password": "battery staple" }).to_string()).unwrap();
    };
    set(0);
    let before = peak_mib();
    std::thread::scope(|scope| (1..=16).for_each(|number| _ = scope.spawn(move || set(number))));
    let grown = peak_mib() - before;
    assert!(grown < 4 * 19, "{grown} MiB more");
}
