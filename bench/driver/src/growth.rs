//! Whether cost grows with the work: each case is timed at its full size and at a tenth of it.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use agendum::jiff::{SignedDuration, Timestamp};
use agendum::{Clock, Engine, Files, InstanceQuery, Start, TaskQuery, vars};

use crate::throughput::wait_for_all_to_end;
use crate::{Result, shape};

/// How much longer ten times the work may take.
const TARGET: f64 = 12.0;

/// How much more an answer may cost in a vote of 1,000 seats than in one of 10.
const VOTE_TARGET: f64 = 2.0;
const VOTE: &str = "growth/vote.bpmn";

/// Each time is the median of this many runs.
const RUNS: usize = 5;

/// Does the work of this size on a fresh engine, and returns how long the part that counts took.
type Case = fn(&Engine, &Clock, usize) -> Result<Duration>;

const CASES: [(&str, &str, usize, Case); 3] = [
    ("seats of one multi-instance task", "countersign.bpmn", 10_000, answer_all),
    ("receivers of one signal", "growth/signal.bpmn", 10_000, signal_all),
    ("due timers", "growth/timer.bpmn", 100_000, fire_all),
];

pub fn measure(dir: &Path) -> Result<()> {
    println!("| Work | A tenth | All | Ratio |\n|---|---|---|---|");
    let mut worst = 0.0_f64;
    for (name, model, size, case) in CASES {
        let (tenth, all) = (median(dir, model, size / 10, case)?, median(dir, model, size, case)?);
        println!("| {size} {name} | {tenth:.3} s | {all:.3} s | {:.1} |", all / tenth);
        worst = worst.max(all / tenth);
    }
    let (small, large) = (median(dir, VOTE, 10, vote)?, median(dir, VOTE, 1000, vote)?);
    println!(
        "| An answer in a vote of 10, and of 1,000 | {:.3} ms | {:.3} ms | {:.1} |",
        small * 1e3,
        large * 1e3,
        large / small
    );
    if large / small > VOTE_TARGET {
        return Err(format!("an answer in a large vote costs over {VOTE_TARGET} times one in a small vote").into());
    }
    if worst > TARGET {
        return Err(format!("ten times the work took {worst:.1} times as long; the target is {TARGET}").into());
    }
    Ok(())
}

fn median(dir: &Path, model: &str, size: usize, case: Case) -> Result<f64> {
    let mut times = (0..RUNS).map(|_| time(dir, model, size, case)).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[RUNS / 2].as_secs_f64())
}

fn time(dir: &Path, model: &str, size: usize, case: Case) -> Result<Duration> {
    let (scratch, clock) = (dir.join("growth"), Clock::fake(Timestamp::now()));
    std::fs::create_dir(&scratch)?;
    // Otherwise a tenth of the instances would all be in memory, and the full number would not.
    let engine = Engine::builder().cache_bytes(1 << 20).clock(clock.clone()).open_file(scratch.join("growth.db"))?;
    engine.deploy(Files::at(shape::model(model)))?;
    let time = case(&engine, &clock, size)?;
    if !engine.instances(InstanceQuery::new().limit(1))?.is_empty() {
        return Err(format!("{model}: an instance has not ended").into());
    }
    drop(engine);
    std::fs::remove_dir_all(scratch)?;
    Ok(time)
}

fn answer_all(engine: &Engine, _: &Clock, size: usize) -> Result<Duration> {
    let began = Instant::now();
    let instance = engine.start(Start::key("countersign").variables(vars! { "people": shape::people(size) }))?.instance;
    for task in engine.tasks(TaskQuery::new().instance(instance).limit(size as u64))? {
        engine.complete(task.id, vars! {})?;
    }
    Ok(began.elapsed())
}

/// The time of one answer, over 1,000 of them in votes of this size.
fn vote(engine: &Engine, _: &Clock, seats: usize) -> Result<Duration> {
    const ANSWERS: u32 = 1000;
    let began = Instant::now();
    for _ in 0..ANSWERS as usize / seats {
        let instance = engine.start(Start::key("vote").variables(vars! { "people": shape::people(seats) }))?.instance;
        for task in engine.tasks(TaskQuery::new().instance(instance))? {
            engine.as_user(task.assignee.unwrap_or_default()).approve(task.id, ())?;
        }
    }
    Ok(began.elapsed() / ANSWERS)
}

fn signal_all(engine: &Engine, _: &Clock, size: usize) -> Result<Duration> {
    start_many(engine, "signal", size)?;
    let began = Instant::now();
    engine.signal("go")?;
    Ok(began.elapsed())
}

fn fire_all(engine: &Engine, clock: &Clock, size: usize) -> Result<Duration> {
    start_many(engine, "timer", size)?;
    let began = Instant::now();
    clock.advance(SignedDuration::from_hours(1));
    wait_for_all_to_end(engine)?;
    Ok(began.elapsed())
}

fn start_many(engine: &Engine, key: &str, count: usize) -> Result<()> {
    const CALLERS: usize = 50;
    thread::scope(|scope| {
        let start_share = || (0..count / CALLERS).try_for_each(|_| engine.start(key).map(drop));
        let callers: Vec<_> = (0..CALLERS).map(|_| scope.spawn(start_share)).collect();
        callers.into_iter().try_for_each(|caller| Ok(caller.join().map_err(|_| "a caller panicked")??))
    })
}
