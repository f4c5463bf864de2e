//! The database, the nodes, and what they run.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard};

use agendum::{Engine, Jobs};
use agendum_test_postgres::Server;

use super::node::Node;
use crate::support::*;

pub const NODES: usize = 3;

/// How often the start timer fires.
pub const TICKS: usize = 10;

/// The branches of an `order`. Each runs once, and then the order's signal starts one `receipt`.
pub const BRANCHES: [&str; 6] = ["review", "sign", "later", "ship", "payment", "pause"];

pub struct Cluster {
    /// Stopped before the database is.
    nodes: [Mutex<Option<Node>>; NODES],
    pub database: Server,
    pub desk: Desk,
    /// How many commands the clients have had acknowledged.
    pub progress: AtomicU64,
}

impl Cluster {
    pub fn start() -> Option<Self> {
        let database = Server::start(&["wal_writer_delay=10s", "max_connections=200"])?;
        let cluster = Self { nodes: Default::default(), database, desk: Desk::new(), progress: 0.into() };
        cluster.desk.write("processes/shop.bpmn", &processes());
        (0..NODES).for_each(|number| cluster.start_node(number));
        // A crash would now lose up to ten seconds, if the nodes did not insist on synchronous commits.
        cluster.database.sql("ALTER SYSTEM SET synchronous_commit = off");
        cluster.database.sql("SELECT pg_reload_conf()");
        Some(cluster)
    }

    fn url(&self) -> String {
        format!("{}?schema=shop", self.database.url())
    }

    pub fn start_node(&self, number: usize) {
        let node = Node::start(&self.desk, &self.url(), &format!("node{number}.log"));
        *self.node(number) = Some(node);
    }

    /// `None` while it is dead.
    pub fn node(&self, number: usize) -> MutexGuard<'_, Option<Node>> {
        self.nodes[number].lock().unwrap()
    }

    /// One that runs no jobs.
    pub fn engine(&self) -> Engine {
        Engine::builder().jobs(Jobs::Manual).open(&self.url()).unwrap()
    }

    pub fn sql(&self, sql: &str) -> String {
        self.database.sql(&format!("SET search_path = shop; {sql}"))
    }

    /// The end of each node's.
    pub fn logs(&self) -> String {
        let end = |number| {
            let log = std::fs::read_to_string(self.desk.path(&format!("node{number}.log"))).unwrap();
            log.lines().rev().take(10).map(|line| format!("node {number}: {line}\n")).collect::<String>()
        };
        (0..NODES).map(end).collect()
    }
}

fn processes() -> String {
    let waits =
        [TASK, &TASK.replace("review", "sign"), ASYNC, WORKER, MESSAGE, &TIMER.replace("P1D", "PT0.3S")].concat();
    let branches = BRANCHES.map(|branch| flow("fork", branch) + &flow(branch, "join")).concat();
    let order = format!(
        r#"<process id="order"><startEvent id="placed"/><parallelGateway id="fork"/>{waits}<parallelGateway id="join"/>
           <intermediateThrowEvent id="tell"><signalEventDefinition signalRef="go"/></intermediateThrowEvent>
           <endEvent id="done"/>{branches}{}</process>"#,
        [flow("placed", "fork"), flow("join", "tell"), flow("tell", "done")].concat()
    );
    let started_by = |key: &str, trigger: &str| {
        process(key, &[], "").replace(r#"Start"/><endEvent"#, &format!(r#"Start">{trigger}</startEvent><endEvent"#))
    };
    let ticking = format!("<timerEventDefinition><timeCycle>R{TICKS}/PT1S</timeCycle></timerEventDefinition>");
    file(
        &(order + &started_by("receipt", r#"<signalEventDefinition signalRef="go"/>"#) + &started_by("tick", &ticking)),
    )
}
