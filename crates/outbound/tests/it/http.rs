use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use agendum_expr::{Error, Value, Variables};
use agendum_outbound::Outbound;
use serde_json::json;

use crate::network::{Connection, Identity, Server};
use crate::{assert_has, assert_lacks, context, fields, outbound};

/// Reads a request, and answers by its path: `/STATUS`, `/STATUS?to=LOCATION`, or one of a few names.
fn answer(mut connection: Connection) -> io::Result<()> {
    let target = connection.read_line()?.split(' ').nth(1).unwrap().to_owned();
    let mut length = 0;
    while let Some((name, value)) = connection.read_line()?.split_once(": ") {
        length = if name == "content-length" { value.parse().unwrap() } else { length };
    }
    connection.read_bytes(length)?;
    let (path, location) = target[1..].split_once("?to=").unwrap_or((&target[1..], ""));
    let (status, content_type, body): (_, _, &[u8]) = match path {
        "json" => ("200", "application/json", r#"{"name":"梅"}"#.as_bytes()),
        "gbk" => ("200", "application/xml; charset=GBK", b"\xc3\xb7"),
        "stall" => {
            connection.send("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf")?;
            return connection.read_line().map(drop);
        }
        "loop" => return connection.send("HTTP/1.1 302 X\r\nConnection: close\r\nLocation: /loop\r\n\r\n"),
        status => (status, "text/html", b"a page"),
    };
    let head =
        format!("HTTP/1.1 {status} X\r\nConnection: close\r\nLocation: {location}\r\nContent-Type: {content_type}");
    connection.send([format!("{head}\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat())
}

fn allowing(servers: &[&Server]) -> Outbound {
    outbound(json!({ "allowed_hosts": servers.iter().map(|server| server.host()).collect::<Vec<_>>() }))
}

fn url(server: &Server, path: &str) -> String {
    format!("http://{}/{path}", server.host())
}

fn call(outbound: &Outbound, url: &str, more: &[(&str, Value)]) -> (Result<(), Error>, Variables) {
    let mut context = context();
    let all = [&[("requestMethod", "GET".into()), ("requestUrl", url.into())], more].concat();
    (outbound.http("quote", &fields(&all), &mut context), context.variables)
}

fn call_own(path: &str, more: &[(&str, Value)]) -> (Result<(), Error>, Variables, Server) {
    let server = Server::start(answer);
    let (result, variables) = call(&allowing(&[&server]), &url(&server, path), more);
    (result, variables, server)
}

#[test]
fn a_request_is_sent_as_its_fields_say_and_the_body_is_stored() {
    let (result, variables, server) = call_own(
        "200?to=总部 a",
        &[
            ("requestMethod", "post".into()),
            ("requestHeaders", "\n  X-Trace: a:b\r\n  X-Trace: c\n".into()),
            ("requestBody", "你好".into()),
        ],
    );
    assert_eq!((result, variables), (Ok(()), fields(&[("quoteResponseBody", "a page".into())])));
    assert_has(server.received(), "POST /200?to=%E6%80%BB%E9%83%A8%20a HTTP/1.1");
    assert_has(server.received(), "x-trace: a:b\r\nx-trace: c\r\n");
    assert_has(server.received(), "content-type: text/plain; charset=UTF-8\r\n");
    assert_has(server.received(), "\r\n\r\n你好");
}

#[test]
fn a_body_goes_with_every_method_but_get_and_head() {
    for method in ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"] {
        assert_eq!(call_own("200", &[("requestMethod", method.into())]).0, Ok(()), "{method}");
        let body = fields(&[("days", 5.into())]);
        let (result, _, server) = call_own("200", &[("requestMethod", method.into()), ("requestBody", body.into())]);
        assert_eq!(result, Ok(()), "{method}");
        assert_eq!(server.received().ends_with(r#"{"days":5}"#), !matches!(method, "GET" | "HEAD"), "{method}");
    }
}

#[test]
fn results_go_where_the_fields_say() {
    let on = |name| (name, Value::from("true"));
    let more = [on("saveResponseParameters"), on("saveResponseVariableAsJson"), on("saveRequestVariables")];
    let names = [("resultVariablePrefix", "crm".into()), ("responseVariableName", "customer".into())];
    let (result, variables, _) = call_own("json", &[&more[..], &names].concat());
    assert_eq!(result, Ok(()));
    assert_eq!(variables.get("customer"), Some(&Value::Json(json!({ "name": "梅" }).into())));
    assert_eq!(variables.get("crmResponseStatusCode"), Some(&Value::Int(200)));
    assert_eq!(variables.get("crmResponseProtocol"), Some(&"HTTP/1.1".into()));
    assert_eq!(variables.get("crmRequestMethod"), Some(&"GET".into()));
    assert_has(variables.get("crmResponseHeaders").unwrap(), "content-type: application/json");
    assert_has(call_own("200", &more).0.unwrap_err(), "is not JSON");
}

#[test]
fn a_saved_request_has_no_credentials() {
    let headers = "Authorization: Bearer s3cret\nX-Api-Key: s3cret\nAccept: text/html";
    let (_, variables, server) = call_own(
        "200?access_token=s3cret&page=2",
        &[
            ("saveRequestVariables", "true".into()),
            ("resultVariablePrefix", "crm".into()),
            ("requestHeaders", headers.into()),
        ],
    );
    assert_eq!(
        variables.get("crmRequestHeaders"),
        Some(&"Authorization: ***\nX-Api-Key: ***\nAccept: text/html".into())
    );
    assert!(variables.get("crmRequestUrl").unwrap().to_string().ends_with("/200?access_token=***&page=2"));
    assert_has(server.received(), "access_token=s3cret");
}

#[test]
fn other_encodings_work_both_ways() {
    let body = |text: &str| {
        [("requestMethod", "PUT".into()), ("requestBody", text.into()), ("requestBodyEncoding", "GBK".into())]
    };
    let (_, variables, server) = call_own("gbk", &body("梅"));
    assert!(server.received_bytes().ends_with(b"\r\n\xc3\xb7"));
    assert_eq!(variables.get("quoteResponseBody"), Some(&"梅".into()));
    assert_has(call_own("gbk", &body("🌸")).0.unwrap_err(), "characters that GBK lacks");
}

#[test]
fn a_handled_status_is_a_bpmn_error_and_beats_a_failing_one() {
    let lists = [
        ("handleStatusCodes", "404, 5XX".into()),
        ("failStatusCodes", "404,409".into()),
        ("saveResponseVariableAsJson", true.into()),
    ];
    for status in ["404", "503"] {
        let (result, variables, _) = call_own(status, &lists);
        assert!(matches!(result, Err(Error::Bpmn { code, .. }) if *code == format!("HTTP{status}")));
        assert_eq!(variables.get("quoteResponseBody"), Some(&"a page".into()));
    }
    assert!(matches!(call_own("409", &lists).0, Err(Error::Failed(message)) if message.starts_with("HTTP409")));
    assert_eq!(call_own("400", &lists).0, Ok(()));
}

#[test]
fn an_ignored_failure_leaves_its_message_but_a_bpmn_error_is_still_thrown() {
    let more = [("ignoreException", true.into()), ("failStatusCodes", "5XX".into()), ("handleStatusCodes", 404.into())];
    let (result, variables, _) = call_own("500", &more);
    assert_eq!(result, Ok(()));
    assert_has(variables.get("quoteErrorMessage").unwrap(), "HTTP500");
    assert!(matches!(call_own("404", &more).0, Err(Error::Bpmn { .. })));
}

#[test]
fn no_host_is_allowed_until_it_is_listed() {
    let (listed, other) = (Server::start(answer), Server::start(answer));
    for outbound in [outbound(json!({})), allowing(&[&listed])] {
        let (result, _) = call(&outbound, &url(&other, "200?to=s3cret"), &[("ignoreException", true.into())]);
        assert_has(result.as_ref().unwrap_err(), "add its host to the outbound setting `allowed_hosts`");
        assert_lacks(result.unwrap_err(), "s3cret");
    }
    assert_has(call(&allowing(&[&other]), &format!("ftp://{}/", other.host()), &[]).0.unwrap_err(), "scheme `ftp`");
    assert_eq!(other.received(), "");
}

#[test]
fn the_allow_list_holds_after_a_redirect() {
    let other = Server::start(answer);
    let (result, ..) = call_own(&format!("302?to=/307?to={}", url(&other, "200")), &[]);
    assert_has(result.unwrap_err(), &format!("redirect is refused: http://{} is not allowed", other.host()));
    assert_eq!(other.received(), "");
}

#[test]
fn credentials_follow_a_redirect_only_within_their_origin() {
    let (first, second) = (Server::start(answer), Server::start(answer));
    let start = format!("http://mei:pw@{}/307?to=/307?to={}", first.host(), url(&second, "200"));
    let headers = [("requestHeaders", "X-Api-Key: s3cret\nCookie: s3cret\nAccept: text/html".into())];
    assert_eq!(call(&allowing(&[&first, &second]), &start, &headers).0, Ok(()));
    assert_eq!(first.received().matches("x-api-key: s3cret").count(), 2);
    assert_eq!(first.received().matches("authorization: Basic").count(), 2);
    assert_has(second.received(), "accept: text/html");
    assert_lacks(second.received(), "s3cret");
    assert_lacks(second.received(), "authorization");
}

#[test]
fn redirects_change_the_method_as_browsers_do_and_end() {
    let post = [("requestMethod", "POST".into()), ("requestBody", "form".into())];
    assert_has(call_own("302?to=/200", &post).2.received(), "GET /200 ");
    assert_eq!(call_own("308?to=/200", &post).2.received().matches("\r\n\r\nform").count(), 2);
    assert_has(call_own("loop", &[]).0.unwrap_err(), "more than 10 redirects");

    let (result, ..) =
        call_own("302?to=/200", &[("disallowRedirects", true.into()), ("handleStatusCodes", "3XX".into())]);
    assert!(matches!(result, Err(Error::Bpmn { code, .. }) if code == "HTTP302"));
}

#[test]
fn a_proxy_in_the_environment_is_not_used() {
    let proxy = Server::start(answer);
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "http::other_encodings_work_both_ways"])
        .env_clear()
        .envs(["ALL_PROXY", "HTTP_PROXY", "http_proxy"].map(|name| (name, url(&proxy, ""))))
        .output();
    assert_has(String::from_utf8_lossy(&child.unwrap().stdout), "1 passed");
    assert_eq!(proxy.received(), "");
}

#[test]
fn a_slow_or_large_response_fails() {
    let started = Instant::now();
    assert_has(call_own("stall", &[("requestTimeout", "100".into())]).0.unwrap_err(), "did not answer in time");
    assert!(started.elapsed() < Duration::from_secs(10));

    let server = Server::start(answer);
    let within = |limit: u64| outbound(json!({ "allowed_hosts": [server.host()], "max_response_bytes": limit }));
    assert_eq!(call(&within(6), &url(&server, "200"), &[]).0, Ok(()));
    assert_has(call(&within(5), &url(&server, "200"), &[]).0.unwrap_err(), "`max_response_bytes`, 5");
}

#[test]
fn bad_fields_are_refused_before_anything_is_sent() {
    for (field, value, reason) in [
        ("requestHeaders", Value::from(["X-User: mei\r\nX-Role: admin"]), "line break"),
        ("requestHeaders", fields(&[("X-User", "mei\nX-Role: admin".into())]).into(), "line break"),
        ("requestHeaders", "X-User: mei\rX-Role: admin".into(), "line break"),
        ("requestHeaders", "Accept: */*\nno colon".into(), "header 2 is not"),
        ("requestHeaders", "Host: other.example".into(), "sets this header itself"),
        ("requestHeaders", "Content-Length: 0".into(), "sets this header itself"),
        ("requestMethod", "CONNECT".into(), "is none of"),
        ("requestMethod", Value::Null, "missing"),
        ("requestUrl", "orders/1".into(), "relative URL"),
        ("requestUrl", "orders\r\nX-Role: admin".into(), "line break"),
        ("requestTimeout", "soon".into(), "milliseconds"),
    ] {
        let (result, _, server) = call_own("200", &[(field, value)]);
        assert_has(result.as_ref().unwrap_err(), &format!("field `{field}` of task `quote`"));
        assert_has(result.unwrap_err(), reason);
        assert_eq!(server.received(), "");
    }
}

#[test]
fn https_needs_a_trusted_certificate_and_stays_encrypted() {
    let identity = Identity::new();
    let ca_file = identity.ca_file.clone();
    let (server, plain) =
        (Server::start(move |connection| answer(connection.encrypted(&identity))), Server::start(answer));
    let https = |path: &str| format!("https://{}/{path}", server.host());
    assert_has(call(&allowing(&[&server]), &https("200"), &[]).0.unwrap_err(), "certificate");

    let trusting = outbound(json!({ "allowed_hosts": [server.host(), plain.host()], "ca_file": ca_file.path() }));
    assert_eq!(call(&trusting, &https("200"), &[]).0, Ok(()));
    assert_has(call(&trusting, &https(&format!("302?to={}", url(&plain, "200"))), &[]).0.unwrap_err(), "not encrypted");
}
