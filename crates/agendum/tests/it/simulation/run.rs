//! One run, from an empty database to the end of every instance.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use agendum::store::sql::{Database, SqlStore};
use agendum::{Builder, Engine, Id};
use parking_lot::Mutex;

use super::client::Client;
use super::line::Line;
use super::planted::Defect;
use super::processes;
use super::weather::Weather;
use super::witness::Witness;
use super::world::{NODES, Record, World};
use crate::generated::assert_only_history_is_left;

const STORM_STEPS: u64 = 200;
const MAX_OPENINGS: usize = 100;
const MAX_STEPS: u64 = 1500;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub weather: Weather,
    pub defect: Option<Defect>,
}

pub struct Outcome(Plan, Record);

struct Run<D> {
    plan: Plan,
    world: Arc<World>,
    store: Arc<SqlStore<D>>,
    builder: Builder,
    client: Mutex<Client>,
    witness: Mutex<Witness>,
}

impl Plan {
    pub fn storm(seed: u64) -> Self {
        Self::short(seed, Weather::Storm { steps: STORM_STEPS })
    }

    /// Without a storm, one instance of each fixed process goes straight to its end.
    pub fn short(seed: u64, weather: Weather) -> Self {
        Self { seed, weather, defect: None }
    }

    pub fn run(self) -> Outcome {
        self.run_on(agendum_sqlite::memory().unwrap())
    }

    pub fn run_on(self, store: SqlStore<impl Database + 'static>) -> Outcome {
        let (run, eyes, listener) = Run::set_up(self, store.into());
        std::thread::scope(|scope| {
            for node in 0..NODES {
                let run = &run;
                scope.spawn(move || run.world.retire(node, violation_in(|| run.drive(node))));
            }
        });
        let mut record = run.world.take_record();
        record.violation = record.violation.or_else(|| {
            violation_in(|| {
                eyes.cancel(listener, None).unwrap();
                run.witness.lock().conclude();
                assert_only_history_is_left(run.store.database());
            })
        });
        Outcome(self, record)
    }
}

impl Outcome {
    pub fn violation(self) -> Option<String> {
        self.1.violation
    }

    pub fn passed(self) -> Record {
        let Self(plan, record) = self;
        if let Some(violation) = &record.violation {
            panic!("{}\n{violation}\n{plan:?} failed. AGENDUM_SEED={} replays it.", record.story.join("\n"), plan.seed);
        }
        record
    }
}

impl<D: Database + 'static> Run<D> {
    /// Also returns an engine that meets no mishaps, and the listener.
    fn set_up(plan: Plan, store: Arc<SqlStore<D>>) -> (Self, Engine, Id) {
        let world = Arc::new(World::new(plan.seed, plan.weather));
        let builder = processes::builder(&world);
        let eyes = builder.clone().clock(world.clocks[0].clone()).open_store(store.clone()).unwrap();
        let generated = world.is_stormy().then(|| processes::generated(plan.seed));
        for files in [processes::fixed(), processes::tour()].into_iter().chain(generated) {
            eyes.deploy(files).unwrap();
        }
        let listener = eyes.start("listener").unwrap().instance;
        if let Some(Defect::Trigger(trigger)) = plan.defect {
            let sql = format!("CREATE TRIGGER defect {trigger}");
            store.database().write(&mut |connection| connection.execute(&sql, &[]).map(drop)).unwrap();
        }
        let (client, witness) = (Client::new(plan.seed, eyes.clone()).into(), Witness::new(eyes.clone()).into());
        (Self { plan, world, store, builder, client, witness }, eyes, listener)
    }

    /// The last engine remembers no states. One that meets a mishap while it opens is started again.
    fn open(&self, node: usize) -> Engine {
        let line = Line { store: self.store.clone(), defect: self.plan.defect, world: self.world.clone(), node };
        let builder = self.builder.clone().clock(self.world.clocks[node].clone());
        let builder = if node == NODES - 1 { builder.cache_bytes(0) } else { builder };
        let store = Arc::new(SqlStore::new(line));
        let attempts = std::iter::repeat_with(|| {
            let (engine, has_crashed) = (builder.clone().open_store(store.clone()), self.world.revive(node));
            engine.ok().filter(|_| !has_crashed)
        });
        attempts.take(MAX_OPENINGS).flatten().next().expect("the engine opens in the end")
    }

    fn drive(&self, node: usize) {
        let world = &self.world;
        // The engine draws the ids of its runner and its commands from this thread's generator.
        fastrand::seed(self.plan.seed * NODES as u64 + node as u64);
        world.await_turn(node);
        let mut engine = self.open(node);
        while let Some(step) = world.next_step(node) {
            assert!(step < MAX_STEPS, "the instances do not end");
            self.witness.lock().follow();
            let Some(request) = self.client.lock().choose(world, step) else { return };
            let sent_at = self.witness.lock().note_sending(&request);
            world.tell(format!("{node}: at {} {request:?}", engine.now()));

            let answer = Some(request.send(&engine)).filter(|_| !world.revive(node));

            match &answer {
                Some(Ok(_)) => world.count(&request.ask.kind()),
                Some(Err(error)) => world.tell(format!("{node}:   {} fails: {error}", request.tag)),
                None => engine = self.open(node),
            }
            self.witness.lock().judge(&request, sent_at, answer.as_ref());
            self.client.lock().hear(request, answer);
        }
    }
}

/// The message of the panic, if there is one.
fn violation_in(check: impl FnOnce()) -> Option<String> {
    let panic = catch_unwind(AssertUnwindSafe(check)).err()?;
    Some(
        panic.downcast_ref::<&str>().map(|text| text.to_string()).or(panic.downcast_ref().cloned()).unwrap_or_default(),
    )
}
