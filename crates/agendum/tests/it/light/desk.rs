//! An engine that is reopened before every action, and short ways to write flows.

use std::sync::{Arc, Mutex};

use agendum::jiff::SignedDuration;
use agendum::{Builder, Call, Clock, Engine, Failure, Files, Id, Jobs, Progress, Result, Start, TaskQuery, Variables};
use serde_json::{Value as Json, json};

pub const NOW: &str = "2026-03-02T09:00:00Z";

/// The lines of paths such as `start > a > end; a > b`.
fn lines(paths: &str) -> Vec<(&str, &str)> {
    let paths = paths.split(';').map(|path| path.split('>').map(str::trim).collect::<Vec<_>>());
    paths.flat_map(|path| path.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>()).collect()
}

/// The ids in these paths, each with its kind: the one that it begins with, or else a task.
fn nodes(paths: &str) -> Vec<(&str, &'static str)> {
    let kinds = ["start", "end", "fork", "join", "decision", "custom", "subprocess"];
    let mut ids: Vec<_> = paths.split([';', '>']).map(str::trim).collect();
    ids.sort();
    ids.dedup();
    ids.into_iter().map(|id| (id, kinds.into_iter().find(|kind| id.starts_with(kind)).unwrap_or("task"))).collect()
}

/// The process `p` in XML. Attributes are given by the id of a node, or of a line such as `a-b`.
pub fn xml(paths: &str, attributes: &[(&str, &str)]) -> Files {
    let of = |id: &str| attributes.iter().find(|(owner, _)| *owner == id).map_or("", |(_, text)| text);
    let mut text = format!("<process name='p' {}>\n", of("p"));
    for (id, kind) in nodes(paths) {
        text += &format!("<{kind} name='{id}' {}>", of(id));
        for (_, to) in lines(paths).into_iter().filter(|(from, _)| *from == id) {
            text += &format!("<transition name='{id}-{to}' to='{to}' {}/>", of(&format!("{id}-{to}")));
        }
        text += &format!("</{kind}>\n");
    }
    Files::new().bytes("p.snaker", text + "</process>")
}

/// The same in JSON, with properties by id.
pub fn logic_flow(paths: &str, properties: Json) -> Files {
    let node = |(id, kind)| json!({ "id": id, "type": format!("snaker:{kind}"), "properties": properties[id] });
    let edge = |(from, to)| {
        let id = format!("{from}-{to}");
        json!({ "id": id, "sourceNodeId": from, "targetNodeId": to, "properties": properties[&id] })
    };
    let (nodes, edges) = (nodes(paths).into_iter().map(node), lines(paths).into_iter().map(edge));
    let process = json!({ "name": "p", "nodes": Json::from_iter(nodes), "edges": Json::from_iter(edges) });
    Files::new().bytes("p.json", process.to_string())
}

pub struct Desk {
    builder: Builder,
    clock: Clock,
    first: Engine,
}

impl Desk {
    pub fn new(files: Files) -> Self {
        Self::with(Engine::builder(), files)
    }

    pub fn with(builder: Builder, files: Files) -> Self {
        let clock = Clock::fake(NOW.parse().unwrap());
        let builder = builder.clock(clock.clone()).jobs(Jobs::Manual);
        let first = builder.clone().in_memory().unwrap();
        first.deploy(files).unwrap();
        Self { builder, clock, first }
    }

    pub fn engine(&self) -> Engine {
        self.builder.clone().open_store(self.first.store()).unwrap()
    }

    /// Starts `p` as `sam`.
    pub fn try_start(&self, variables: Variables) -> Result<Progress> {
        self.engine().as_user("sam").start(Start::key("p").variables(variables))
    }

    pub fn start(&self, variables: Variables) -> Id {
        self.try_start(variables).unwrap().instance
    }

    /// The open tasks as `node` or `node:assignee`, sorted.
    pub fn open(&self) -> Vec<String> {
        let mut tasks: Vec<_> = self.tasks().into_iter().map(|(label, _)| label).collect();
        tasks.sort();
        tasks
    }

    pub fn task(&self, label: &str) -> Id {
        self.tasks().into_iter().find(|(open, _)| open == label).expect(label).1
    }

    /// Completes a task, and says whether its instance ended.
    pub fn complete(&self, label: &str, variables: Variables) -> bool {
        self.engine().complete(self.task(label), variables).unwrap().ended
    }

    pub fn pass(&self, label: &str) -> bool {
        self.complete(label, Variables::new())
    }

    pub fn advance(&self, minutes: i64) {
        self.clock.advance(SignedDuration::from_mins(minutes));
        self.engine().run_due_jobs().unwrap();
    }

    fn tasks(&self) -> Vec<(String, Id)> {
        let tasks = self.engine().tasks(TaskQuery::new()).unwrap().into_iter();
        tasks.map(|it| (it.assignee.map_or(it.node.to_string(), |user| format!("{}:{user}", it.node)), it.id)).collect()
    }
}

/// Notes the calls of handlers as `name@node`.
#[derive(Clone, Default)]
pub struct Calls(Arc<Mutex<Vec<String>>>);

impl Calls {
    pub fn handler(&self) -> impl Fn(&mut Call) -> std::result::Result<(), Failure> + use<> {
        let calls = self.clone();
        move |call| {
            calls.0.lock().unwrap().push(format!("{}@{}", call.name(), call.site().node));
            Ok(())
        }
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}
