//! One instance of the process `main`, on an engine with a fake clock.

use std::sync::{Arc, Mutex};

use agendum::jiff::SignedDuration;
use agendum::{
    Builder, Clock, Dialect, Engine, Failure, Files, Id, JobKind, JobQuery, Jobs, Start, Task, TaskQuery, Value,
    Variables, vars,
};

use super::sketch;

pub struct Story {
    pub engine: Engine,
    pub instance: Id,
    clock: Clock,
    calls: Arc<Mutex<Vec<String>>>,
}

impl Story {
    pub fn start(dialect: Dialect, body: &str) -> Self {
        Self::start_with(dialect, &[("main", body)], vars! {})
    }

    pub fn start_with(dialect: Dialect, processes: &[(&str, &str)], variables: Variables) -> Self {
        Self::attempt(Engine::builder(), dialect, processes, variables).unwrap()
    }

    /// Handlers are only noted, but `raise-CODE` raises that error and `fail` fails.
    pub fn attempt(
        builder: Builder,
        dialect: Dialect,
        processes: &[(&str, &str)],
        variables: Variables,
    ) -> agendum::Result<Self> {
        let clock = Clock::fake("2026-10-25T00:58:00Z".parse().unwrap());
        let calls = Arc::new(Mutex::new(Vec::new()));
        let noted = calls.clone();
        let builder = builder.clock(clock.clone()).jobs(Jobs::Manual).fallback(move |call| {
            noted.lock().unwrap().push(call.name().to_string());
            match call.name().strip_prefix("raise-") {
                Some(code) => Err(Failure::business(code)),
                None if call.name() == "fail" => Err(Failure::new("out of order")),
                None => Ok(()),
            }
        });
        let engine = builder.in_memory()?;
        engine.deploy(Files::new().bytes("test.bpmn", sketch::file(processes)).dialect(dialect))?;
        let instance = engine.start(Start::key("main").variables(variables))?.instance;
        engine.run_due_jobs()?;
        Ok(Self { engine, instance, clock, calls })
    }

    /// The nodes of the open tasks, sorted, with spaces between.
    pub fn open(&self) -> String {
        let mut nodes: Vec<_> =
            self.engine.tasks(TaskQuery::new()).unwrap().iter().map(|task| task.node.to_string()).collect();
        nodes.sort();
        nodes.join(" ")
    }

    pub fn task(&self, node: &str) -> Task {
        let found = self.engine.tasks(TaskQuery::new().node(node)).unwrap().into_iter().next();
        found.unwrap_or_else(|| panic!("no task is open at {node}; open are: {}", self.open()))
    }

    /// Completes the oldest task at each of these nodes in turn, and returns what is open then.
    pub fn complete(&self, nodes: &str) -> String {
        for node in nodes.split(' ') {
            self.complete_with(node, vars! {});
        }
        self.open()
    }

    pub fn complete_with(&self, node: &str, variables: Variables) -> String {
        self.after(self.engine.complete(self.task(node).id, variables))
    }

    pub fn message(&self, name: &str) -> String {
        self.after(self.engine.correlate(name))
    }

    pub fn signal(&self, name: &str) -> String {
        self.after(self.engine.signal(name))
    }

    pub fn set(&self, variables: Variables) -> String {
        self.after(self.engine.set_variables(self.instance, variables))
    }

    pub fn wait_minutes(&self, minutes: i64) -> String {
        self.clock.advance(SignedDuration::from_mins(minutes));
        self.after(Ok(()))
    }

    /// What is open once a call has succeeded and the jobs that are due have run.
    pub fn after<T>(&self, result: agendum::Result<T>) -> String {
        result.unwrap();
        self.engine.run_due_jobs().unwrap();
        self.open()
    }

    pub fn timers(&self) -> usize {
        self.engine.jobs(JobQuery::new().kind(JobKind::Timer)).unwrap().len()
    }

    pub fn variable(&self, name: &str) -> Option<Value> {
        self.engine.variable(self.instance, name).unwrap()
    }

    pub fn has_ended(&self) -> bool {
        self.engine.instance(self.instance).unwrap().ended.is_some()
    }

    /// The handlers called since this was last asked.
    pub fn calls(&self) -> String {
        std::mem::take(&mut *self.calls.lock().unwrap()).join(" ")
    }
}
