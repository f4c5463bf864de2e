use std::io;

use agendum_expr::{Error, Value, Variables};
use agendum_outbound::Outbound;
use serde_json::json;

use crate::network::{Connection, Identity, Server};
use crate::{assert_has, assert_lacks, context, fields, outbound};

/// `AUTH PLAIN` for the user `mei` with the password `s3cret`.
const SIGN_IN: &str = "AUTH PLAIN AG1laQBzM2NyZXQ=";

/// Speaks SMTP, with STARTTLS if it has an identity.
fn converse(mut connection: Connection, mut identity: Option<&Identity>) -> io::Result<()> {
    connection.send("220 ready\r\n")?;
    loop {
        let command = connection.read_line()?;
        let reply = match command.split(' ').next().unwrap() {
            "EHLO" if identity.is_some() => "250-hello\r\n250 STARTTLS".into(),
            "EHLO" => "250-hello\r\n250 AUTH PLAIN".into(),
            "STARTTLS" => {
                connection.send("220 go ahead\r\n")?;
                connection = connection.encrypted(identity.take().unwrap());
                continue;
            }
            "AUTH" if command == SIGN_IN => "235 welcome".into(),
            "AUTH" => format!("535 wrong: {command}"),
            "RCPT" if command.contains("nobody") => "550 no such user".into(),
            "DATA" => {
                connection.send("354 go ahead\r\n")?;
                while connection.read_line()? != "." {}
                "250 queued".into()
            }
            "QUIT" => return connection.send("221 bye\r\n"),
            _ => "250 ok".to_owned(),
        };
        connection.send(reply + "\r\n")?;
    }
}

fn plain_server() -> Server {
    Server::start(|connection| converse(connection, None))
}

fn through(server: &Server, tls: &str, password: &str, identity: Option<&Identity>) -> Outbound {
    let credentials = json!({ "username": "mei", "password": password });
    let from = "flow@shop.example";
    outbound(json!({
        "ca_file": identity.map(|identity| identity.ca_file.path()),
        "smtp": { "host": "127.0.0.1", "port": server.port, "tls": tls, "from": from, "credentials": credentials },
    }))
}

fn send_by(outbound: &Outbound, more: &[(&str, Value)]) -> (Result<(), Error>, Variables) {
    let mut context = context();
    context.variables = fields(&[("name", "Mei".into()), ("letter", "Dear ${name}".into())]);
    context.variables.extend([("names", Value::from(["Mei"])), ("meddling", "${names.add('Bo')}".into())]);
    let all = [&[("to", "ann@shop.example".into()), ("text", "Approved".into())], more].concat();
    (outbound.mail("notify", &fields(&all), &mut context), context.variables)
}

fn send(more: &[(&str, Value)]) -> (Result<(), Error>, Variables, String) {
    let server = plain_server();
    let (result, variables) = send_by(&through(&server, "none", "s3cret", None), more);
    (result, variables, server.received())
}

#[test]
fn a_message_reaches_every_recipient_and_hides_the_blind_ones() {
    let (result, _, received) = send(&[
        ("to", "ann@shop.example,\n  \"Bo, Jr\" <bo@shop.example>,".into()),
        ("cc", ["陈 <chen@shop.example>"].into()),
        ("bcc", "audit@shop.example".into()),
        ("subject", "请假".into()),
        ("headers", "X-Case: 7".into()),
    ]);
    assert_eq!(result, Ok(()));
    let (envelope, message) = received.split_once("DATA\r\n").unwrap();
    assert_has(envelope, "MAIL FROM:<flow@shop.example>");
    for name in ["ann", "bo", "chen", "audit"] {
        assert_has(envelope, &format!("RCPT TO:<{name}@shop.example>"));
    }
    for part in ["Subject: =?utf-8?b?6K+35YGH?=", "X-Case: 7", "Message-ID: <", "\r\n\r\nApproved"] {
        assert_has(message, part);
    }
    assert_lacks(message, "audit");
}

#[test]
fn text_html_and_attachments_travel_together() {
    let file = fields(&[("name", "scan.pdf".into()), ("content", Value::Bytes([0, 255, 1].into()))]);
    let (result, _, received) =
        send(&[("from", "hr@shop.example".into()), ("html", "<b>Approved</b>".into()), ("attachments", file.into())]);
    assert_eq!(result, Ok(()));
    for part in
        ["FROM:<hr@shop.example>", "multipart/mixed", "multipart/alternative", "<b>Approved</b>", "scan.pdf", "AP8B"]
    {
        assert_has(&received, part);
    }
}

#[test]
fn a_template_in_a_variable_can_only_read_variables() {
    let server = plain_server();
    let smtp = json!({
        "host": "127.0.0.1", "port": server.port, "tls": "none", "from": "flow@shop.example",
        "templates_in_variables": true,
    });
    let send = |name: &str| send_by(&outbound(json!({ "smtp": smtp })), &[("textVar", name.into())]).0;
    assert_has(send("meddling").unwrap_err(), "cannot change `names`");
    send("letter").unwrap();
    assert_has(server.received(), "Dear Mei");
}

#[test]
fn the_content_of_a_variable_is_not_evaluated_by_default() {
    assert_has(send(&[("textVar", "letter".into())]).2, "Dear ${name}");
    assert_eq!(send(&[("htmlVar", "missing".into())]).0, Err(Error::UnknownName("missing".into())));
}

#[test]
fn a_lone_dot_in_the_text_does_not_end_the_message() {
    assert_has(send(&[("text", "one\n.\ntwo".into())]).2, "one\r\n..\r\ntwo");
}

#[test]
fn bad_fields_are_refused_before_anything_is_sent() {
    for (field, value, reason) in [
        ("subject", Value::from("Hello\r\nBcc: spy@other.example"), "line break"),
        ("to", "ann@shop.example\nBcc: spy@other.example".into(), "line break"),
        ("to", "ann@shop.example,\nBcc: spy@other.example".into(), "not a list of mail addresses"),
        ("to", " ".into(), "missing destination"),
        ("from", "a@shop.example, b@shop.example".into(), "one address"),
        ("headers", "BCC: spy@other.example".into(), "cannot be set here"),
        ("headers", ["X-Case: 7\nX-Other: 8"].into(), "line break"),
        ("attachments", "report.pdf".into(), "files are not read"),
    ] {
        let (result, _, received) = send(&[(field, value)]);
        assert_has(result.as_ref().unwrap_err(), &format!("field `{field}` of task `notify`"));
        assert_has(result.unwrap_err(), reason);
        assert_eq!(received, "");
    }
}

#[test]
fn a_refusal_fails_the_task_unless_it_is_ignored() {
    let to = ("to", Value::from("nobody@shop.example"));
    assert_has(send(std::slice::from_ref(&to)).0.unwrap_err(), "no such user");
    let (result, variables, _) =
        send(&[to, ("ignoreException", "true".into()), ("exceptionVariableName", "why".into())]);
    assert_eq!(result, Ok(()));
    assert_has(variables.get("why").unwrap(), "no such user");
}

#[test]
fn mail_needs_a_server() {
    assert_has(send_by(&outbound(json!({})), &[]).0.unwrap_err(), "without the outbound setting `smtp`");
}

#[test]
fn a_refused_sign_in_does_not_show_the_credentials() {
    let error = send_by(&through(&plain_server(), "none", "wrong", None), &[]).0.unwrap_err();
    assert_has(&error, "(535)");
    assert_lacks(&error, "AUTH PLAIN");
}

#[test]
fn both_kinds_of_tls_deliver_to_a_trusted_server_only() {
    for tls in ["starttls", "implicit"] {
        let identity = Identity::new();
        let own = identity.clone();
        let server = Server::start(move |connection| match tls {
            "starttls" => converse(connection, Some(&own)),
            _ => converse(connection.encrypted(&own), None),
        });
        assert_has(send_by(&through(&server, tls, "s3cret", None), &[]).0.unwrap_err(), "certificate");
        assert_lacks(server.received(), "AUTH");
        assert_eq!(send_by(&through(&server, tls, "s3cret", Some(&identity)), &[]).0, Ok(()));
        assert_has(server.received(), "Approved");
    }
}

#[test]
fn a_server_without_starttls_never_sees_the_credentials() {
    let server = plain_server();
    assert_has(send_by(&through(&server, "starttls", "s3cret", None), &[]).0.unwrap_err(), "STARTTLS");
    assert_lacks(server.received(), "AUTH");
}
