//! A server on a fake clock, and callers that talk to its router.

use std::sync::LazyLock;

use agendum::{AccountRole, Builder, Clock, Engine, Jobs, Permit};
use agendum_server::{AccountChange, Server, Settings};
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderMap, Request};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::Value as Json;
use tokio::runtime::Runtime;
use tower::ServiceExt;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub struct Rig {
    /// The host's own handle. Jobs run only when a test says so.
    pub engine: Engine,
    pub clock: Clock,
    pub server: Server,
    pub router: Router,
}

/// Sends the same headers with each request.
#[derive(Clone)]
pub struct Client {
    router: Router,
    base: String,
    headers: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Rig {
    pub fn new() -> Self {
        Self::with(Engine::builder(), Settings::default())
    }

    pub fn with(builder: Builder, settings: Settings) -> Self {
        let clock = Clock::fake("2026-03-02T09:00:00Z".parse().unwrap());
        let engine = builder.clock(clock.clone()).jobs(Jobs::Manual).in_memory().unwrap();
        let server = Server::new(engine.clone(), settings).unwrap();
        Self { router: server.router(), engine, clock, server }
    }

    pub fn anonymous(&self) -> Client {
        Client { router: self.router.clone(), base: String::new(), headers: Vec::new() }
    }

    /// Makes the account, and signs in with a token.
    pub fn client(&self, Permit { account, roles, tenant, topics }: Permit) -> Client {
        let change =
            AccountChange { roles: Some(roles), tenant: Some(tenant), topics: Some(topics), ..Default::default() };
        self.server.accounts().put(&account, change).unwrap();
        let token = self.server.accounts().issue_token(&account, "test".into(), None).unwrap();
        self.anonymous().header("authorization", &format!("Bearer {}", token.secret))
    }

    /// `admin`, over all tenants.
    pub fn admin(&self) -> Client {
        self.client(Permit::new("admin", [AccountRole::Admin]).in_tenant(Permit::ALL_TENANTS))
    }

    /// Returns once this many long polls are waiting.
    pub fn until_waiters(&self, count: usize) {
        let admin = self.admin();
        while !admin.get("/metrics").text().contains(&format!("agendum_http_waiters {count}")) {
            std::thread::yield_now();
        }
    }

    pub fn user(&self, name: &str) -> Client {
        self.client(Permit::new(name, [AccountRole::User]))
    }
}

impl Client {
    /// Puts this before each path.
    pub fn at(&self, base: &str) -> Self {
        Self { base: base.into(), ..self.clone() }
    }

    pub fn header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    pub fn basic(&self, name: &str, password: &str) -> Self {
        self.header("authorization", &format!("Basic {}", BASE64_STANDARD.encode(format!("{name}:{password}"))))
    }

    pub fn patch(&self, path: &str, body: Json) -> Answer {
        self.send("PATCH", path, "application/json", body.to_string().into())
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "application/json", Vec::new())
    }

    pub fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, "application/json", Vec::new())
    }

    pub fn post(&self, path: &str, body: Json) -> Answer {
        self.send("POST", path, "application/json", body.to_string().into())
    }

    pub fn put(&self, path: &str, body: Json) -> Answer {
        self.send("PUT", path, "application/json", body.to_string().into())
    }

    /// Posts fields by name, and files by file name.
    pub fn upload(&self, path: &str, fields: &[(&str, &str)], files: &[(&str, &[u8])]) -> Answer {
        self.send("POST", path, MULTIPART, multipart(fields, files))
    }

    pub fn send(&self, method: &str, path: &str, content_type: &str, body: Vec<u8>) -> Answer {
        let response = self.open(method, path, content_type, body);
        let (head, body) = response.into_parts();
        let bytes = RUNTIME.block_on(to_bytes(body, usize::MAX)).unwrap().into();
        Answer { status: head.status.as_u16(), headers: head.headers, bytes }
    }

    /// Leaves the reply's body unread.
    pub fn open(&self, method: &str, path: &str, content_type: &str, body: Vec<u8>) -> axum::response::Response {
        let request = Request::builder().method(method).uri([&self.base, path].concat());
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let request = request.header("content-type", content_type).body(Body::from(body)).unwrap();
        RUNTIME.block_on(self.router.clone().oneshot(request)).unwrap()
    }
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    /// The body as JSON, once the status is as expected. An empty body is null.
    #[track_caller]
    pub fn expect(&self, status: u16) -> Json {
        assert_eq!(self.status, status, "{}", self.text());
        if self.bytes.is_empty() { Json::Null } else { serde_json::from_slice(&self.bytes).unwrap() }
    }

    #[track_caller]
    pub fn ok(&self) -> Json {
        self.expect(200)
    }
}

pub const MULTIPART: &str = "multipart/form-data; boundary=b0undary";

pub fn multipart(fields: &[(&str, &str)], files: &[(&str, &[u8])]) -> Vec<u8> {
    let fields = fields.iter().map(|(name, text)| (format!("name=\"{name}\""), text.as_bytes()));
    let files = files.iter().map(|(name, bytes)| (format!("name=\"file\"; filename=\"{name}\""), *bytes));
    let mut body = Vec::new();
    for (names, content) in fields.chain(files) {
        body.extend(format!("--b0undary\r\nContent-Disposition: form-data; {names}\r\n\r\n").bytes());
        body.extend(content.iter().chain(b"\r\n"));
    }
    [body, b"--b0undary--\r\n".into()].concat()
}
