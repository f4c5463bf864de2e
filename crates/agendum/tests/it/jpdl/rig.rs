//! An engine that is opened again for every call, and notes the classes that it is asked to run.

use std::sync::{Arc, Mutex};

use agendum::jiff::{SignedDuration, Timestamp};
use agendum::{
    Builder, Clock, Engine, Failure, Files, Id, Input, InstanceQuery, JobKind, JobQuery, Jobs, Progress, Result, Start,
    Store, Task, TaskQuery, Token, Value, Variables, Waiting,
};

/// A Monday.
const START: &str = "2026-03-02T09:00:00Z";

/// The first node of most models.
pub const TO_A: &str = r#"<start-state name="start"><transition to="a"/></start-state>"#;

pub struct Rig {
    builder: Builder,
    store: Arc<dyn Store>,
    clock: Clock,
    calls: Arc<Mutex<Vec<String>>>,
    pub instance: Id,
}

/// `[[TYPE CLASS...]]` stands for an event with those actions, and `[[catch EXCEPTION CLASS]]` for a handler.
pub fn process(name: &str, body: &str) -> String {
    let mut parts = body.split("[[");
    let mut xml = format!(r#"<process-definition name="{name}">{}"#, parts.next().unwrap());
    for (words, rest) in parts.map(|part| part.split_once("]]").unwrap()) {
        let actions =
            |classes: &[&str]| classes.iter().map(|it| format!(r#"<action class="{it}"/>"#)).collect::<String>();
        xml += &match words.split(' ').collect::<Vec<_>>().as_slice() {
            ["catch", class, classes @ ..] => {
                format!(r#"<exception-handler exception-class="{class}">{}</exception-handler>"#, actions(classes))
            }
            words => format!(r#"<event type="{}">{}</event>"#, words[0], actions(&words[1..])),
        };
        xml += rest;
    }
    xml + "</process-definition>"
}

impl Rig {
    /// Deploys process `p`, and starts it.
    pub fn new(body: &str) -> Self {
        Self::with(Engine::builder(), body, Variables::new())
    }

    pub fn with(builder: Builder, body: &str, variables: Variables) -> Self {
        let mut rig = Self::empty(builder);
        rig.deploy("p", body);
        rig.start(Start::key("p").variables(variables));
        rig
    }

    /// A class called `throw.X` throws an `X`.
    pub fn empty(builder: Builder) -> Self {
        let (clock, calls) = (Clock::fake(START.parse().unwrap()), Arc::new(Mutex::new(Vec::new())));
        let noted = calls.clone();
        let builder = builder.clock(clock.clone()).jobs(Jobs::Manual).fallback(move |call| {
            noted.lock().unwrap().push(call.name().to_owned());
            let thrown = call.name().strip_prefix("throw.");
            thrown.map_or(Ok(()), |class| Err(Failure::of_class([class, "Parent"], "it broke")))
        });
        let store = builder.clone().in_memory().unwrap().store();
        Self { builder, store, clock, calls, instance: Id::default() }
    }

    pub fn engine(&self) -> Engine {
        self.builder.clone().open_store(self.store.clone()).unwrap()
    }

    pub fn deploy(&self, name: &str, body: &str) {
        self.engine().deploy(Files::new().bytes(format!("{name}.jpdl.xml"), process(name, body))).unwrap();
    }

    pub fn start(&mut self, start: impl Into<Start>) {
        self.instance = self.engine().as_user("mei").start(start).unwrap().instance;
    }

    /// The classes run since the last time of asking.
    pub fn calls(&self) -> String {
        std::mem::take(&mut *self.calls.lock().unwrap()).join(" ")
    }

    pub fn tokens(&self) -> Vec<Token> {
        self.engine().tokens(self.instance).unwrap_or_default()
    }

    pub fn token(&self, node: &str) -> Token {
        let found = self.tokens().into_iter().find(|token| token.node == node && token.parent.is_some());
        found.unwrap_or_else(|| panic!("no token is at `{node}`"))
    }

    /// The nodes at which tokens wait for a signal.
    pub fn waiting(&self) -> String {
        let waiting = self.tokens().into_iter().filter(|token| token.waits.contains(&Waiting::Trigger));
        waiting.map(|token| token.node.to_string()).collect::<Vec<_>>().join(" ")
    }

    pub fn try_signal(&self, node: &str, input: impl Into<Input>) -> Result<Progress> {
        self.engine().trigger(self.token(node).id, input)
    }

    pub fn signal(&self, node: &str) -> &Self {
        self.try_signal(node, Input::default()).unwrap();
        self
    }

    pub fn signal_by(&self, node: &str, transition: &str) -> &Self {
        self.try_signal(node, Input::by(transition)).unwrap();
        self
    }

    pub fn tasks(&self) -> Vec<Task> {
        self.engine().tasks(TaskQuery::new()).unwrap().items
    }

    pub fn task(&self, name: &str) -> Task {
        let found = self.tasks().into_iter().find(|task| task.name.as_deref() == Some(name));
        found.unwrap_or_else(|| panic!("no task `{name}` is open"))
    }

    pub fn complete(&self, name: &str, input: impl Into<Input>) -> &Self {
        self.engine().complete(self.task(name).id, input).unwrap();
        self
    }

    pub fn finish(&self, name: &str) -> &Self {
        self.complete(name, Input::default())
    }

    pub fn get(&self, name: &str) -> Value {
        self.engine().variable(self.instance, name).unwrap().unwrap_or_default()
    }

    pub fn has_ended(&self) -> bool {
        self.engine().instance(self.instance).unwrap().ended.is_some()
    }

    pub fn running(&self) -> usize {
        self.engine().instances(InstanceQuery::new()).unwrap().len()
    }

    pub fn timers(&self) -> Vec<Timestamp> {
        self.engine().jobs(JobQuery::new().kind(JobKind::Timer)).unwrap().iter().map(|job| job.due).collect()
    }

    /// Moves the clock at one go, and runs what is due.
    pub fn pass_hours(&self, hours: i64) -> &Self {
        self.clock.set(self.clock.now() + SignedDuration::from_hours(hours));
        self.engine().run_due_jobs().unwrap();
        self
    }

    pub fn run_jobs(&self) -> &Self {
        self.pass_hours(0)
    }
}

pub fn time(text: &str) -> Timestamp {
    format!("2026-{text}:00Z").parse().unwrap()
}
