//! Processes written in Rust.
//!
//! ```
//! use agendum::graph::{Process, Task};
//! use agendum::{Engine, TaskQuery};
//!
//! let expense = Process::new("expense").sequence([
//!     Task::any_sign("apply").starter(),
//!     Task::any_sign("manager").users(["chen"]),
//!     Task::all_sign("finance").users(["ann", "bo"]),
//! ]);
//! let engine = Engine::builder().in_memory()?;
//! engine.deploy(expense.into())?;
//!
//! engine.as_user("mei").start("expense")?;
//! assert_eq!(engine.tasks(TaskQuery::new().assignee("mei"))?[0].node, "apply");
//! # Ok::<(), agendum::Error>(())
//! ```
//!
//! A [`Process`] writes LogicFlow JSON, which is then deployed, checked, stored and versioned like any other file.

mod nodes;
mod task;

use std::marker::PhantomData;

use serde_json::{Map, Value as Json, json};

pub use nodes::{Custom, Decision, End, Fork, Join, Subprocess};
pub use task::{Task, When};

use crate::Files;

/// A graph of nodes and lines. Convert it [into](Files::from) files to deploy it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Process {
    key: String,
    settings: Map<String, Json>,
    nodes: Vec<Draft>,
    edges: Vec<Json>,
}

/// A node that is ready to be added. Each kind has a name of its own, such as [`Task`] or [`Decision`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Node<K>(Draft, PhantomData<K>);

/// A kind of node.
pub trait Kind {
    /// Which lines may leave it: [`Onward`], [`Choosing`] or [`Last`].
    type Exit: Copy;
}

/// A node in the process that gave this handle out.
#[derive(Clone, Copy, Debug)]
pub struct Handle<Exit>(usize, PhantomData<Exit>);

/// A token leaves such a node by all its lines.
#[derive(Clone, Copy, Debug)]
pub enum Onward {}

/// Such a node chooses among its lines.
#[derive(Clone, Copy, Debug)]
pub enum Choosing {}

/// No line leaves such a node.
#[derive(Clone, Copy, Debug)]
pub enum Last {}

#[derive(Clone, Debug)]
struct Draft {
    kind: &'static str,
    id: String,
    name: Option<String>,
    properties: Map<String, Json>,
}

impl Process {
    /// A process that has only its [start](Self::start).
    pub fn new(key: impl Into<String>) -> Self {
        Self { nodes: vec![Draft::new("start", "start")], ..Self::free(key) }
    }

    /// A process with no nodes, whose tasks are [added](crate::Engine::add_task) while it runs.
    pub fn free(key: impl Into<String>) -> Self {
        Self { key: key.into(), settings: Map::new(), nodes: Vec::new(), edges: Vec::new() }
    }

    /// Names it for people.
    pub fn name(self, name: impl Into<String>) -> Self {
        self.with("displayName", name)
    }

    /// Files it under a category.
    pub fn category(self, category: impl Into<String>) -> Self {
        self.with("type", category)
    }

    /// Has this handler give each instance its business key.
    pub fn numbered_by(self, handler: impl Into<String>) -> Self {
        self.with("instanceNoClass", handler)
    }

    /// Has its decisions evaluated in one of the host's [languages](crate::Builder::language).
    pub fn language(self, name: impl Into<String>) -> Self {
        self.with("exprLanguage", name)
    }

    /// Leads from the start through these steps, one after another, to an end called `end`.
    pub fn sequence<K: Kind<Exit = Onward>>(mut self, steps: impl IntoIterator<Item = Node<K>>) -> Self {
        let last = steps.into_iter().fold(self.start(), |previous, step| self.then(previous, step));
        self.then(last, End::new("end"));
        self
    }

    /// The node called `start`.
    pub fn start(&self) -> Handle<Onward> {
        Handle(0, PhantomData)
    }

    /// Adds a node that no line leads to yet.
    pub fn add<K: Kind>(&mut self, node: Node<K>) -> Handle<K::Exit> {
        self.nodes.push(node.0);
        Handle(self.nodes.len() - 1, PhantomData)
    }

    /// Adds a node and a line to it.
    pub fn then<K: Kind>(&mut self, from: Handle<Onward>, node: Node<K>) -> Handle<K::Exit> {
        let added = self.add(node);
        self.line(from, added);
        added
    }

    /// Draws a line.
    pub fn line<Exit>(&mut self, from: Handle<Onward>, to: Handle<Exit>) {
        self.edge(None, from.0, to.0, json!({}));
    }

    /// Draws a line that is taken if a condition holds, such as `#days > 3`. All lines that hold are taken.
    pub fn when<Exit>(&mut self, from: Handle<Choosing>, condition: &str, to: Handle<Exit>) {
        self.edge(None, from.0, to.0, json!({ "expr": condition }));
    }

    /// Draws a line that is taken if the decision's expression or handler gives this answer.
    pub fn on<Exit>(&mut self, from: Handle<Choosing>, answer: &str, to: Handle<Exit>) {
        self.edge(Some(answer), from.0, to.0, json!({}));
    }

    /// Draws the line that is taken if no other is.
    pub fn otherwise<Exit>(&mut self, from: Handle<Choosing>, to: Handle<Exit>) {
        self.edge(None, from.0, to.0, json!({ "default": true }));
    }

    /// The source that is deployed. The lines that diagnostics name are its lines.
    pub fn to_json(&self) -> String {
        let mut process = Map::from_iter([("name".to_owned(), json!(self.key))]);
        process.extend(self.settings.clone());
        process.insert("nodes".into(), self.nodes.iter().map(Draft::to_json).collect());
        process.insert("edges".into(), self.edges.clone().into());
        format!("{:#}\n", Json::Object(process))
    }

    fn with(mut self, setting: &str, value: impl Into<String>) -> Self {
        self.settings.insert(setting.into(), Json::String(value.into()));
        self
    }

    fn edge(&mut self, id: Option<&str>, from: usize, to: usize, properties: Json) {
        let id = id.map_or_else(|| format!("line{}", self.edges.len() + 1), str::to_owned);
        let [from, to] = [from, to].map(|index| self.nodes.get(index).map(|node| &node.id));
        let edge = json!({
            "id": id, "type": "snaker:transition", "sourceNodeId": from, "targetNodeId": to, "properties": properties,
        });
        self.edges.push(edge);
    }
}

impl Files {
    /// Adds a process as the file `KEY.json`.
    pub fn process(self, process: &Process) -> Self {
        self.bytes(format!("{}.json", process.key), process.to_json())
    }
}

impl From<Process> for Files {
    fn from(process: Process) -> Self {
        Self::new().process(&process)
    }
}

impl<K> Node<K> {
    /// Names it for people.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.0.name = Some(name.into());
        self
    }

    /// Calls a handler before its work; for a task or a subprocess, once that is done.
    pub fn before(self, handler: impl Into<String>) -> Self {
        self.listing("preInterceptors", [handler])
    }

    /// Calls a handler as a token leaves it.
    pub fn after(self, handler: impl Into<String>) -> Self {
        self.listing("postInterceptors", [handler])
    }

    fn of(kind: &'static str, id: impl Into<String>) -> Self {
        Self(Draft::new(kind, id), PhantomData)
    }

    fn with(mut self, property: &str, value: impl Into<Json>) -> Self {
        self.0.properties.insert(property.into(), value.into());
        self
    }

    /// Adds to a property that is a list.
    fn listing(mut self, property: &str, items: impl IntoIterator<Item: Into<String>>) -> Self {
        if let Json::Array(list) = self.0.properties.entry(property).or_insert(json!([])) {
            list.extend(items.into_iter().map(|item| Json::String(item.into())));
        }
        self
    }
}

impl Draft {
    fn new(kind: &'static str, id: impl Into<String>) -> Self {
        Self { kind, id: id.into(), name: None, properties: Map::new() }
    }

    fn to_json(&self) -> Json {
        let mut node = json!({ "id": self.id, "type": format!("snaker:{}", self.kind), "properties": self.properties });
        if let Some(name) = &self.name {
            node["text"] = json!({ "value": name });
        }
        node
    }
}
