use super::loopback::{self, FETCH, NOTIFY, ON_404, Server};
use super::rig::*;

#[test]
fn http_and_mail_tasks_reach_only_the_allowed_servers() {
    let (http, smtp, stranger) = (Server::http(), Server::smtp(), Server::http());
    let builder = manual(&clock()).outbound(serde_json::from_value(loopback::settings(&http, &smtp)).unwrap());
    let paths = "start > fetch > notify > done > end; absent > search > end";
    let engine = with_process(builder, &[FETCH, NOTIFY, ON_404].concat(), paths);
    let start =
        |at: &Server, order| engine.start(Start::key("p").variables(vars! { "base": at.base(), "order": order }));

    let instance = start(&http, "7").unwrap().instance;
    assert!(smtp.received().contains("<b>&#60;tea&#62;</b>"), "{}", smtp.received());
    assert_eq!(engine.variable(instance, "reply").unwrap(), None);

    start(&http, "8/../7").unwrap();
    assert!(http.received().contains("GET /orders/8%2F..%2F7 "), "{}", http.received());
    assert_eq!(engine.open_nodes(), ["done", "search"]);

    assert!(start(&stranger, "7").unwrap_err().to_string().contains("allowed_hosts"));
    assert_eq!((stranger.received().as_str(), engine.running()), ("", 2));
}
