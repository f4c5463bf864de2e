//! The seed of a large database, and the approval shape in a database that is kept.

use std::time::{Duration, Instant};

use agendum::jiff::{SignedDuration, Timestamp};
use agendum::{Clock, Engine, Files, Id, InstanceQuery, Jobs, Start, TaskQuery};

use crate::Result;
use crate::office::{ALL_STEPS, Office, Work};
use crate::shape::{self, Shape};
use crate::throughput::{self, Tally, p99_ms};
use crate::tools::{count, expect, for_each_number, side_by_side};

/// A seed's times share their upper half, so that a copy is moved in time by replacing a few bytes.
const FIRST_MILLISECOND: i64 = 300 << 32;
const SPAN: SignedDuration = SignedDuration::from_hours(40 * 24);

/// Of each 1,100 instances: how many, of what, and how many steps they have taken.
const MIX: [(usize, Work, usize); 12] = [
    (640, Work::Approval, ALL_STEPS),
    (200, Work::Claim, ALL_STEPS),
    (159, Work::Order, ALL_STEPS),
    (1, Work::Trip, ALL_STEPS),
    (30, Work::Approval, 0),
    (15, Work::Approval, 1),
    (10, Work::Approval, 2),
    (14, Work::Claim, 0),
    (10, Work::Claim, 1),
    (10, Work::Order, 0),
    (10, Work::Order, 1),
    (1, Work::FailedOrder, 1),
];

/// Runs this many thousands of instances to their end, and leaves a tenth as many open among them.
pub fn seed(database: &str, thousands: usize) -> Result<()> {
    let clock = Clock::fake(Timestamp::from_millisecond(FIRST_MILLISECOND)?);
    let office = Office::open(database, |builder| builder.clock(clock.clone()).jobs(Jobs::Manual))?;
    let mix = MIX.iter().flat_map(|&(share, work, steps)| std::iter::repeat_n((work, steps), share * thousands));
    let mut plan: Vec<_> = mix.collect();
    fastrand::Rng::with_seed(1).shuffle(&mut plan);
    for_each_number(plan.len(), |number| {
        clock.advance(SPAN / plan.len() as i32);
        office.run(plan[number].0, number, plan[number].1).map(drop)
    })?;
    expect("ended instances", count(&office.engine, InstanceQuery::new().ended())?, thousands * 1000)?;
    expect("open instances", count(&office.engine, InstanceQuery::new())?, thousands * 100)
}

/// With `old`, each start is followed by the tasks of three instances from anywhere in the database, not by its own.
pub fn measure(database: &str, callers: usize, period: Duration, old: bool) -> Result<()> {
    let (shape, builder) = shape::load("approval")?;
    let engine = builder.open(database)?;
    if engine.latest_definition("approval", None).is_err() {
        engine.deploy(Files::at(shape::model("approval.bpmn")))?;
    }
    let approvals = InstanceQuery::new().process("approval");
    let (ended_before, mut open) = (count(&engine, approvals.clone().ended())?, Vec::new());
    if old {
        open.extend(engine.instances(approvals.clone())?.iter().map(|instance| instance.id));
        fastrand::shuffle(&mut open);
    }
    let began = Instant::now();
    let tallies = side_by_side(callers, |caller| {
        if !old {
            return throughput::call(&engine, "approval", &shape, began + period).map(|it| (it.instances.len(), it));
        }
        answer_old(&engine, &shape, open.iter().copied().skip(caller).step_by(callers).collect(), began + period)
    })?;
    let seconds = began.elapsed().as_secs_f64();

    let (starts, tallies): (Vec<_>, Vec<_>) = tallies.into_iter().unzip();
    let ended: Vec<_> = tallies.iter().flat_map(|tally| &tally.instances).copied().collect();
    expect("ended instances", count(&engine, approvals.ended())?, ended_before + ended.len())?;
    throughput::verify(&engine, &ended, &shape.history)?;
    let instances: usize = starts.iter().sum();
    println!("{}", serde_json::json!({ "instances": instances, "seconds": seconds, "p99_ms": p99_ms(&tallies) }));
    Ok(())
}

/// Gives the number of starts, and the instances that ended. It stops early if the old instances run out.
fn answer_old(engine: &Engine, shape: &Shape, mut open: Vec<Id>, deadline: Instant) -> Result<(usize, Tally<Id>)> {
    let (mut starts, mut tally) = (0, Tally::default());
    while open.len() >= shape.steps.len() && (starts == 0 || Instant::now() < deadline) {
        tally.time(|| engine.start(Start::key("approval").variables(shape.start.clone())))?;
        starts += 1;
        for _ in &shape.steps {
            let index = fastrand::usize(..open.len());
            let task = engine.tasks(TaskQuery::new().instance(open[index]))?.items.pop().ok_or("no task is open")?;
            let step = ["review", "audit", "pay"].iter().position(|node| task.node == *node).ok_or("unknown task")?;
            if tally.time(|| engine.complete(task.id, shape.steps[step].variables.clone()))?.ended {
                tally.instances.push(open.swap_remove(index));
            }
        }
    }
    Ok((starts, tally))
}
