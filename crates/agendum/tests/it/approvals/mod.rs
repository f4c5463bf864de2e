//! Deciding steps, and going back, where other engines go wrong.

mod deciding;
pub mod generated;
mod going_back;

use std::sync::{Arc, Mutex};

use agendum::{Clock, Engine, Files, Id, Jobs, Start, Task, TaskQuery};

use crate::elements::sketch;

/// One request that `mei` has started. Tasks that the policy gives to nobody are anyone's.
struct Request {
    engine: Engine,
    instance: Id,
    /// The idempotency keys of the handlers called.
    calls: Arc<Mutex<Vec<String>>>,
}

impl Request {
    fn start(body: &str, steps: &str) -> Self {
        Self::start_among(&[("main", body)], &[("main", steps)])
    }

    fn start_among(processes: &[(&str, &str)], policies: &[(&str, &str)]) -> Self {
        let mut files = Files::new().bytes("test.bpmn", sketch::file(processes));
        for (key, steps) in policies {
            files = files.bytes(format!("{key}.policy.yaml"), format!("process: {key}\nsteps: {{{steps}}}"));
        }
        Self::of(files)
    }

    fn of(files: Files) -> Self {
        let calls = Arc::new(Mutex::new(Vec::new()));
        let noted = calls.clone();
        let builder = Engine::builder().clock(Clock::fake("2026-03-02T09:00:00Z".parse().unwrap())).jobs(Jobs::Manual);
        let builder = builder.fallback(move |call| {
            noted.lock().unwrap().push(call.idempotency_key());
            Ok(())
        });
        let engine = builder.in_memory().unwrap();
        engine.deploy(files).unwrap();
        let instance =
            engine.as_user("mei").start(Start::key("main").variables(agendum::vars! { "n": 2 })).unwrap().instance;
        Self { engine, instance, calls }
    }

    fn tasks(&self) -> Vec<Task> {
        self.engine.tasks(TaskQuery::new()).unwrap().items
    }

    /// The nodes of the open tasks, sorted.
    fn open(&self) -> String {
        let mut nodes: Vec<_> = self.tasks().iter().map(|task| task.node.to_string()).collect();
        nodes.sort();
        nodes.join(" ")
    }

    /// `seat` is `node`, or `node:user`. Returns its task and the engine as its holder.
    fn seat(&self, seat: &str) -> (Engine, Id) {
        let (node, user) = seat.split_once(':').map_or((seat, None), |(node, user)| (node, Some(user)));
        let is_meant =
            |task: &Task| task.node == node && user.is_none_or(|user| task.assignee.as_deref() == Some(user));
        let task = self.tasks().into_iter().find(is_meant).unwrap_or_else(|| panic!("no {seat} among {}", self.open()));
        (self.engine.as_user(task.assignee.unwrap_or(task.node)), task.id)
    }

    fn approve(&self, seats: &str) -> String {
        for seat in seats.split(' ') {
            let (holder, task) = self.seat(seat);
            holder.approve(task, ()).unwrap();
        }
        self.open()
    }

    fn reject(&self, seat: &str) -> String {
        let (holder, task) = self.seat(seat);
        holder.reject(task, ()).unwrap();
        self.open()
    }

    fn try_return(&self, seat: &str, to: &str) -> agendum::Result<String> {
        let (holder, task) = self.seat(seat);
        holder.return_to(task, to, ()).map(|_| self.open())
    }

    fn back(&self, seat: &str, to: &str) -> String {
        self.try_return(seat, to).unwrap()
    }

    fn withdraw(&self, user: &str) -> agendum::Result<String> {
        self.engine.as_user(user).withdraw(self.instance, ()).map(|_| self.open())
    }

    fn outcome(&self) -> String {
        serde_json::to_value(self.engine.instance(self.instance).unwrap().outcome)
            .unwrap()
            .as_str()
            .unwrap_or("")
            .into()
    }
}
