//! Drives one instance by doing, at random, one of the things that it waits for.

use std::sync::Arc;

use agendum::store::sql::SqlStore;
use agendum::{Builder, Clock, Dialect, Engine, Files, Id, Jobs, Start, Variables, Waiting, vars};
use fastrand::Rng;

use super::operator::Operator;
use super::weather::{Unreliable, Weather};

/// Events that do not interrupt can add work for ever, so they come only this early in a walk.
const EVENTFUL_STEPS: u32 = 40;

const MAX_STEPS: u32 = 3000;

pub struct Walk {
    pub engine: Engine,
    pub store: Arc<SqlStore<Unreliable>>,
    pub instance: Id,
    builder: Builder,
    choices: Rng,
    /// Apart from `choices`, so that a storm does not change the walk.
    storm: Option<Rng>,
    operator: Option<Operator>,
    steps: u32,
}

impl Walk {
    pub fn start(seed: u64, model: &str, dialect: Dialect, weather: Weather) -> Self {
        let clock = Clock::fake("2026-03-02T09:00:00Z".parse().unwrap());
        let builder = Engine::builder().clock(clock).jobs(Jobs::Manual).fallback(|_| Ok(()));
        let store = Arc::new(SqlStore::new(Unreliable::new()));
        let engine = builder.clone().open_store(store.clone()).unwrap();
        let operator = Operator::deploy(&engine, seed, model, dialect, |it| Files::new().bytes("generated.bpmn", it));
        let operator = (seed % 2 == 1).then_some(operator);
        let mut choices = Rng::with_seed(seed);
        let instance = engine.start(Start::key("main").variables(vars! { "n": choices.i32(0..5) })).unwrap().instance;
        let storm = (weather == Weather::Stormy).then(|| Rng::with_seed(!seed));
        Self { engine, store, instance, builder, choices, storm, operator, steps: 0 }
    }

    /// Sends one command, unless the instance has ended.
    pub fn advance(&mut self) -> bool {
        if self.engine.instance(self.instance).unwrap().ended.is_some() {
            return false;
        }
        self.steps += 1;
        assert!(self.steps < MAX_STEPS, "the instance does not end");
        let operator = self.operator.as_mut().filter(|_| self.steps < EVENTFUL_STEPS);
        if operator.is_some_and(|operator| operator.meddle(&self.engine, self.instance)) {
            return true;
        }
        let (token, wait) = self.choose();
        let variables = vars! { "n": self.choices.i32(0..5) };
        if let Some(storm) = &mut self.storm {
            if storm.bool() {
                self.store.database().while_down(|| answer(&self.engine, token, &wait, variables.clone())).unwrap_err();
            }
            if storm.bool() {
                self.engine = self.builder.clone().open_store(self.store.clone()).unwrap();
            }
        }
        answer(&self.engine, token, &wait, variables).unwrap();
        true
    }

    fn choose(&mut self) -> (Id, Waiting) {
        let tokens = self.engine.tokens(self.instance).unwrap();
        let waits = tokens.iter().flat_map(|token| token.waits.iter().map(|wait| (token.id, wait.clone())));
        let open = waits.filter(|(_, wait)| match wait {
            Waiting::Join | Waiting::Called { .. } => false,
            Waiting::Timer { node, .. } | Waiting::Message { node, .. } | Waiting::Signal { node, .. } => {
                self.steps < EVENTFUL_STEPS || node.starts_with("catch")
            }
            _ => true,
        });
        let open: Vec<_> = open.collect();
        self.choices.choice(open).unwrap_or_else(|| panic!("the instance hangs: {tokens:#?}"))
    }
}

fn answer(engine: &Engine, token: Id, wait: &Waiting, variables: Variables) -> agendum::Result<()> {
    match wait {
        Waiting::Task { task } => engine.complete(*task, variables).map(drop),
        Waiting::Trigger => engine.trigger(token, variables).map(drop),
        Waiting::Timer { job, .. } | Waiting::Job { job, .. } => engine.run_job(*job),
        Waiting::Message { subscription, .. } => engine.deliver_message(*subscription, variables).map(drop),
        Waiting::Signal { name, .. } => engine.signal(name.as_str()),
        other => panic!("nothing in a generated model waits for {other:?}"),
    }
}
