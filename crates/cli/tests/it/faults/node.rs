//! One `agendum serve`, and calls to it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value as Json;
use ureq::Agent;

use crate::support::Desk;

/// Is killed when this is dropped.
pub struct Node {
    process: Child,
    pub url: String,
}

impl Node {
    /// Deploys the desk's folder `processes`, and adds to the log with this name.
    pub fn start(desk: &Desk, database: &str, log: &str) -> Self {
        let mut serve = desk.command("serve --no-auth --listen 127.0.0.1:0 --deploy processes");
        serve.args(["--db", database]).env("AGENDUM__JOB_LEASE_SECONDS", "3").env("AGENDUM__LOG__LEVEL", "warn");
        serve.stderr(File::options().create(true).append(true).open(desk.path(log)).unwrap());
        let mut node = Self { process: serve.spawn().unwrap(), url: String::new() };
        let greeting = BufReader::new(node.process.stdout.as_mut().unwrap()).lines().next();
        let greeting = greeting.unwrap_or_else(|| panic!("{}", std::fs::read_to_string(desk.path(log)).unwrap()));
        node.url = greeting.unwrap().rsplit(' ').next().unwrap().trim_end_matches('/').into();
        node
    }

    /// `STOP` or `CONT`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn is_running(&mut self) -> bool {
        self.process.try_wait().unwrap().is_none()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub struct Caller(Agent);

impl Caller {
    pub fn new(patience: Duration) -> Self {
        let config = Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(patience));
        Self(config.build().into())
    }

    /// A GET if the body is null, and else a POST. Gives the status and the reply, unless none came.
    pub fn call(&self, node: &str, path: &str, key: Option<&str>, body: &Json) -> Option<(u16, Json)> {
        let url = format!("{node}/api/v1{path}");
        let reply = match body {
            Json::Null => self.0.get(url).call(),
            _ => {
                let post = self.0.post(url).content_type("application/json");
                key.into_iter().fold(post, |post, key| post.header("Idempotency-Key", key)).send(body.to_string())
            }
        };
        let mut reply = reply.ok()?;
        let text = reply.body_mut().read_to_string().ok()?;
        Some((reply.status().as_u16(), serde_json::from_str(&text).unwrap_or_default()))
    }
}
