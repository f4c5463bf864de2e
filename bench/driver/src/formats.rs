//! The leave process of `examples/` in every format: none may be much slower than BPMN.

#[path = "../../../examples/leave.rs"]
mod example;

use std::path::Path;
use std::time::{Duration, Instant};

use agendum::{Engine, Files, Start, TaskQuery, vars};

use crate::Result;
use crate::tools::{median, side_by_side};

/// How many times as long as in BPMN an instance may take.
const LIMIT: f64 = 1.3;

/// The formats take turns, and the median of each one's ratios counts, so that a busy moment spoils no comparison.
const ROUNDS: u32 = 15;

pub fn measure(callers: usize, period: Duration, dir: &Path) -> Result<()> {
    let file = |name| Files::at(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name));
    let formats = [
        ("bpmn", file("leave.bpmn")),
        ("jpdl", file("leave.jpdl.xml")),
        ("snaker", file("leave.snaker")),
        ("json", file("leave.json")),
        ("builder", example::leave().into()),
    ];
    let mut contestants = Vec::new();
    for (format, files) in formats {
        let engine = Engine::builder().open_file(dir.join(format!("leave-{format}.db")))?;
        engine.deploy(files)?;
        contestants.push((format, engine, Vec::new()));
    }
    for _ in 0..ROUNDS {
        for (_, engine, rates) in &mut contestants {
            rates.push(rate(engine, callers, period / ROUNDS)?);
        }
    }
    let mut slow = Vec::new();
    for (format, _, rates) in &contestants {
        let slowdown = median(contestants[0].2.iter().zip(rates).map(|(bpmn, own)| bpmn / own).collect());
        let per_second = median(rates.clone());
        println!("{}", serde_json::json!({ "format": format, "per_second": per_second, "slowdown": slowdown }));
        slow.extend((slowdown > LIMIT).then_some(*format));
    }
    if slow.is_empty() {
        Ok(())
    } else {
        Err(format!("over {LIMIT} times slower than BPMN: {}", slow.join(", ")).into())
    }
}

/// Instances a second.
fn rate(engine: &Engine, callers: usize, period: Duration) -> Result<f64> {
    let began = Instant::now();
    let call = || -> Result<u32> {
        let mut count = 0;
        while count == 0 || began.elapsed() < period {
            take_leave(engine)?;
            count += 1;
        }
        Ok(count)
    };
    let instances: u32 = side_by_side(callers, |_| call())?.iter().sum();
    Ok(f64::from(instances) / began.elapsed().as_secs_f64())
}

fn take_leave(engine: &Engine) -> Result<()> {
    let mut progress = engine.start(Start::key("leave").variables(vars! { "days": 5 }))?;
    for (node, answer) in
        [("managerReview", vars! { "approved": true }), ("directorReview", vars! { "confirmed": true })]
    {
        let tasks = engine.tasks(TaskQuery::new().instance(progress.instance))?;
        let task = tasks.first().filter(|task| task.node == node).ok_or_else(|| format!("`{node}` is not open"))?;
        progress = engine.complete(task.id, answer)?;
    }
    if progress.ended { Ok(()) } else { Err(format!("instance {} did not end", progress.instance).into()) }
}
