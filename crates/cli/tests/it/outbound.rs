#[path = "../../../agendum/tests/it/library/loopback.rs"]
mod loopback;

use loopback::{FETCH, NOTIFY, ON_404, Server};
use serde_json::json;

use crate::support::*;

#[test]
fn the_configuration_connects_http_and_mail_tasks() {
    let (http, smtp, stranger) = (Server::http(), Server::smtp(), Server::http());
    let desk = Desk::new();
    let detour = format!(r#"{ON_404}<userTask id="search"/>{}"#, flow("absent", "search"));
    desk.write("p.bpmn", &file(&process("p", &[FETCH, NOTIFY, TASK], &detour)));
    let config = json!({ "outbound": loopback::settings(&http, &smtp), "beans": { "base": http.base() } });
    desk.write("config.toml", &toml::to_string(&config).unwrap());
    desk.text("deploy p.bpmn --config config.toml");
    let start = |more: &str| format!("start p --config config.toml --var order={more}");

    let started = desk.json(&start("7"));
    assert_eq!(each(&started["tasks"], "node"), ["review"]);
    assert_has(&smtp.received(), "<b>&#60;tea&#62;</b>");
    assert!(!desk.text(&format!("show {}", id(&started["instance"]))).contains("reply"));

    assert_eq!(each(&desk.json(&start("7?x=1"))["tasks"], "node"), ["search"]);
    assert_has(&http.received(), "GET /orders/7%3Fx%3D1 ");

    let refusal = desk.run(&start(&format!("7 --var base={}", stranger.base()))).expect(1).stderr;
    assert_has(&refusal, "allowed_hosts");
    assert_eq!(stranger.received(), "");
}
