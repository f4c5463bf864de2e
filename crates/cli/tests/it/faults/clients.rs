//! Programs that use the cluster. Each call goes to any node, and to another until there is an answer.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};

use super::cluster::{Cluster, NODES};
use super::diary::{self, Line};
use super::node::Caller;
use crate::support::{each, id};

/// Shorter than a pause, so that a paused node wakes up to requests that others have answered.
const PATIENCE: Duration = Duration::from_millis(1500);

struct Client<'a> {
    cluster: &'a Cluster,
    name: String,
    caller: Caller,
    commands: u32,
}

pub fn customer(cluster: &Cluster, number: usize, is_closed: &AtomicBool) {
    let mut client = Client::new(cluster, format!("customer{number}"));
    while !is_closed.load(SeqCst) {
        client.see_an_order_through();
    }
}

pub fn worker(cluster: &Cluster, number: usize, is_over: &AtomicBool) {
    let (name, mut client) = (format!("worker{number}"), Client::new(cluster, format!("worker{number}")));
    let wish = json!({ "worker": name, "topics": ["shipping"], "limit": 4, "lease_seconds": 3, "wait_seconds": 1 });
    while !is_over.load(SeqCst) {
        for job in client.ask("/work/fetch", &wish)["items"].as_array().unwrap() {
            let path = format!("/work/{}/complete", id(&job["id"]));
            client.command(
                &path,
                Some(id(&job["instance"])),
                |key| json!({ "worker": name, "variables": { "key": key } }),
            );
        }
    }
}

/// Follows the feed to its end, and never looks back.
pub fn reader(cluster: &Cluster, is_over: &AtomicBool) {
    let (client, mut cursor) = (Client::new(cluster, "reader".into()), "0".to_owned());
    loop {
        let is_last_look = is_over.load(SeqCst);
        let mut page = client.ask(&format!("/events?after={cursor}&wait_seconds=1"), &Json::Null);
        for commit in page["items"].as_array_mut().unwrap() {
            client.note(&Line::Read(serde_json::from_value(commit.take()).unwrap()));
        }
        let next = page["next"].to_string().trim_matches('"').to_owned();
        if std::mem::replace(&mut cursor, next) == cursor && is_last_look {
            return;
        }
    }
}

impl<'a> Client<'a> {
    fn new(cluster: &'a Cluster, name: String) -> Self {
        Self { cluster, name, caller: Caller::new(PATIENCE), commands: 0 }
    }

    /// A start, a comment and a signal could all take effect twice, if it were not for their keys.
    fn see_an_order_through(&mut self) -> Option<()> {
        let with_key = |key: &str| json!({ "key": key });
        let order =
            self.command("/instances", None, |key| json!({ "process": "order", "variables": with_key(key) }))?;
        let (order, tasks) = (Some(order.as_str()), self.ask(&format!("/tasks?instance={order}"), &Json::Null));
        let tasks = each(&tasks["items"], "id");
        if tasks.len() != 2 {
            self.note(&Line::Anomaly(format!("order {order:?} has the tasks {tasks:?} just after its start")));
        }
        self.command(&format!("/instances/{}/comments", order?), order, |key| json!({ "text": key }))?;
        for task in tasks {
            self.command(&format!("/tasks/{task}/complete"), order, |key| json!({ "variables": with_key(key) }))?;
        }
        self.command(
            "/messages",
            order,
            |key| json!({ "name": "paid", "instance": order, "variables": with_key(key) }),
        )?;
        self.command("/signals", None, |key| json!({ "name": "go", "variables": with_key(key) })).map(drop)
    }

    /// Gives the instance that the command was for, unless it was refused.
    fn command(&mut self, path: &str, instance: Option<&str>, body: impl FnOnce(&str) -> Json) -> Option<String> {
        self.commands += 1;
        let key = format!("{}-{}", self.name, self.commands);
        let (status, reply, tries) = self.insist(path, Some(&key), &body(&key));
        if status >= 300 {
            self.note(&Line::Refused { key, status, reply: reply.to_string() });
            return None;
        }
        let instance = instance.or(reply["instance"].as_str()).unwrap_or_default().to_owned();
        self.note(&Line::Acknowledged { key, instance: instance.clone(), tries });
        self.cluster.progress.fetch_add(1, SeqCst);
        Some(instance)
    }

    fn ask(&self, path: &str, body: &Json) -> Json {
        let (status, reply, _) = self.insist(path, None, body);
        assert_eq!(status, 200, "{path}: {reply}");
        reply
    }

    fn insist(&self, path: &str, key: Option<&str>, body: &Json) -> (u16, Json, u32) {
        let (began, mut tries) = (Instant::now(), 0);
        loop {
            assert!(began.elapsed() < Duration::from_mins(3), "{path} gets no answer\n{}", self.cluster.logs());
            let node = self.cluster.node(fastrand::usize(..NODES)).as_ref().map(|node| node.url.clone());
            tries += u32::from(node.is_some());
            match node.and_then(|node| self.caller.call(&node, path, key, body)) {
                Some((503, _)) | None => std::thread::sleep(Duration::from_millis(20)),
                Some((status @ 500.., reply)) => self.note(&Line::Anomaly(format!("{path} got {status}: {reply}"))),
                Some((status, reply)) => return (status, reply, tries),
            }
        }
    }

    fn note(&self, line: &Line) {
        diary::write(&self.cluster.desk, &self.name, line);
    }
}
