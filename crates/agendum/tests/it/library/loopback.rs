//! A shop's HTTP server and mail server on the loopback address, and the tasks that use them.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

/// Fetches the order `order` from `base`, and keeps the response transient. Status 404 is the error `HTTP404`.
pub const FETCH: &str = r#"<serviceTask id="fetch" xmlns:x="http://flowable.org/bpmn" x:type="http"><extensionElements>
    <x:field name="requestMethod" stringValue="GET"/>
    <x:field name="requestUrl" expression="${base}/orders/${order}"/>
    <x:field name="handleStatusCodes" stringValue="404"/>
    <x:field name="responseVariableName" stringValue="reply"/>
    <x:field name="saveResponseVariableAsJson" stringValue="true"/>
    <x:field name="saveResponseParametersTransient" stringValue="true"/>
    </extensionElements></serviceTask>"#;

pub const NOTIFY: &str = r#"<serviceTask id="notify" xmlns:x="http://flowable.org/bpmn" x:type="mail"><extensionElements>
    <x:field name="to" stringValue="ann@shop.example"/>
    <x:field name="html" expression="&lt;b>${reply.item}&lt;/b>"/>
    </extensionElements></serviceTask>"#;

pub const ON_404: &str =
    r#"<boundaryEvent id="absent" attachedToRef="fetch"><errorEventDefinition errorRef="HTTP404"/></boundaryEvent>"#;

pub struct Server {
    pub port: u16,
    received: Arc<Mutex<String>>,
}

type Lines<'a> = &'a mut dyn Iterator<Item = String>;

impl Server {
    /// Knows only the order 7.
    pub fn http() -> Self {
        Self::start(|lines, mut out| {
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) =
                if head[0].starts_with("GET /orders/7 ") { (200, r#"{"item":"<tea>"}"#) } else { (404, "") };
            write!(out, "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        })
    }

    /// Declines the mailbox `full`.
    pub fn smtp() -> Self {
        Self::start(|lines, mut out| {
            out.write_all(b"220 ready\r\n")?;
            while let Some(command) = lines.next() {
                if command == "DATA" {
                    out.write_all(b"354 go ahead\r\n")?;
                    lines.take_while(|line| line != ".").for_each(drop);
                }
                let is_full = command.starts_with("RCPT TO:<full@");
                out.write_all(if is_full { b"452 mailbox full\r\n" } else { b"250 ok\r\n" })?;
            }
            Ok(())
        })
    }

    fn start(serve: fn(Lines, &TcpStream) -> io::Result<()>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), received: Arc::default() };
        let received = server.received.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let record = |line: &String| received.lock().unwrap().extend([line, "\n"]);
                serve(&mut BufReader::new(&stream).lines().map_while(Result::ok).inspect(record), &stream).ok();
            }
        });
        server
    }

    pub fn base(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn received(&self) -> String {
        self.received.lock().unwrap().clone()
    }
}

/// Outbound settings, as JSON and so as YAML, that allow only these two servers.
pub fn settings(http: &Server, smtp: &Server) -> serde_json::Value {
    serde_json::json!({
        "allowed_hosts": [format!("127.0.0.1:{}", http.port)],
        "smtp": { "host": "127.0.0.1", "port": smtp.port, "tls": "none", "from": "flow@shop.example" },
    })
}
