//! One measurement of one shape: callers work through instances, and history must show all that they did.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use agendum::postgres::Scratch;
use agendum::{Engine, Files, Id, InstanceQuery, Start, TaskQuery};

use crate::Result;
use crate::cost::{self, Reading};
use crate::shape::{self, Counts, Shape};
use crate::tools::side_by_side;

/// How many histories are read, spread over the run. Reading all would take far longer than the measurement.
const HISTORIES: usize = 2000;

/// What one caller did.
#[derive(Default)]
pub struct Tally<I> {
    pub instances: Vec<I>,
    latencies: Vec<Duration>,
}

impl<I> Tally<I> {
    pub fn time<T>(&mut self, command: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = command();
        self.latencies.push(began.elapsed());
        result
    }
}

pub fn measure(name: &str, callers: usize, period: Duration, dir: &Path, postgres: Option<&str>) -> Result<()> {
    let (shape, builder) = shape::load(name)?;
    let schema = postgres.map(Scratch::new).transpose()?;
    let server = schema.as_ref().map(Scratch::store);
    let engine = match &server {
        Some(store) => builder.open_store(store.clone())?,
        None => builder.open_file(dir.join(format!("{name}.db")))?,
    };
    let deployed = engine.deploy(Files::at(shape::model(&format!("{name}.bpmn"))))?;
    let key = &deployed.definitions[0].key;

    let before = server.as_deref().map(Reading::take).transpose()?;
    let began = Instant::now();
    let tallies = side_by_side(callers, |_| call(&engine, key, &shape, began + period))?;
    if shape.jobs {
        wait_for_all_to_end(&engine)?;
    }
    let ended = engine.instances(InstanceQuery::new().ended().limit(1).counted())?.total;
    let seconds = began.elapsed().as_secs_f64();
    let cost = match server.zip(before) {
        Some((store, before)) => Some(Reading::take(&store)?.since(&before, cost::commands(&store)?)),
        None => None,
    };

    let instances: Vec<_> = tallies.iter().flat_map(|tally| &tally.instances).copied().collect();
    if ended != Some(instances.len() as u64) {
        return Err(format!("{} instances were started, and history has {ended:?} ended", instances.len()).into());
    }
    verify(&engine, &instances, &shape.history)?;
    let line = serde_json::json!({
        "engine": if postgres.is_some() { "agendum-postgres" } else { "agendum" }, "cost": cost,
        "shape": name, "callers": callers,
        "instances": instances.len(), "seconds": seconds, "p99_ms": p99_ms(&tallies),
    });
    println!("{line}");
    Ok(())
}

pub fn p99_ms<I>(tallies: &[Tally<I>]) -> f64 {
    let mut latencies: Vec<_> = tallies.iter().flat_map(|tally| &tally.latencies).collect();
    latencies.sort();
    latencies[(latencies.len() * 99).div_ceil(100) - 1].as_secs_f64() * 1000.0
}

/// Waits for the job runner.
pub fn wait_for_all_to_end(engine: &Engine) -> Result<()> {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !engine.instances(InstanceQuery::new().limit(1))?.is_empty() {
        if Instant::now() > deadline {
            return Err("the job runner has not ended every instance in five minutes".into());
        }
        thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}

pub fn call(engine: &Engine, key: &str, shape: &Shape, deadline: Instant) -> Result<Tally<Id>> {
    let mut tally = Tally::default();
    while tally.instances.is_empty() || Instant::now() < deadline {
        let instance = tally.time(|| engine.start(Start::key(key).variables(shape.start.clone())))?.instance;
        for step in &shape.steps {
            for task in engine.tasks(TaskQuery::new().instance(instance))? {
                if step.only.as_ref().is_none_or(|only| task.node == only.as_str()) {
                    tally.time(|| engine.complete(task.id, step.variables.clone()))?;
                }
            }
        }
        tally.instances.push(instance);
    }
    Ok(tally)
}

pub fn verify(engine: &Engine, instances: &[Id], expected: &Counts) -> Result<()> {
    let mut sample = instances.iter().step_by(instances.len().div_ceil(HISTORIES).max(1));
    sample.try_for_each(|&instance| verify_one(engine, instance, expected))
}

fn verify_one(engine: &Engine, instance: Id, expected: &Counts) -> Result<()> {
    let history = engine.history(instance)?;
    let ended =
        |element| history.visits.iter().filter(|visit| visit.element == element && visit.ended.is_some()).count();
    let found = Counts {
        service_tasks: ended("serviceTask"),
        user_tasks: ended("userTask"),
        variables: expected.variables.map(|_| history.variables.len()),
    };
    if found != *expected {
        return Err(format!("instance {instance} left {found:?} in history, and not {expected:?}").into());
    }
    Ok(())
}
