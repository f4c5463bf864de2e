//! A long mixed load, with readers and retention beside it. It prints a line for each interval.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use agendum::postgres;
use agendum::{CopyQuery, Engine, InstanceQuery, TaskQuery};
use serde_json::json;

use crate::office::{self, ALL_STEPS, Office, Work};
use crate::throughput::wait_for_all_to_end;
use crate::tools::{count, expect, side_by_side};
use crate::{Result, cost};

const INTERVALS: u32 = 30;

/// Ended instances are erased after this many intervals, or after `LONGEST_KEPT`. That bounds the database.
const KEPT_INTERVALS: u32 = 3;
const LONGEST_KEPT: Duration = Duration::from_secs(180);
const MOST_STORED: usize = 3_000_000;

/// How often memory and the log are looked at. An interval reports the most that it saw.
const GLANCE: Duration = Duration::from_millis(200);

struct Soak<'a> {
    office: Office,
    database: &'a str,
    began: Instant,
    length: Duration,
    started: AtomicUsize,
    erased: AtomicUsize,
}

pub fn measure(database: &str, callers: usize, length: Duration) -> Result<()> {
    let office = Office::open(database, |builder| builder)?;
    let soak = Soak { office, database, began: Instant::now(), length, started: 0.into(), erased: 0.into() };
    side_by_side(callers + 2, |role| match role {
        0 => soak.watch(),
        1 => soak.erase(),
        _ => soak.call(),
    })?;
    let engine = &soak.office.engine;
    wait_for_all_to_end(engine)?;
    let ended = count(engine, InstanceQuery::new().ended())? + soak.erased.load(Relaxed);
    expect("ended and erased instances", ended, soak.started.load(Relaxed))
}

impl Soak<'_> {
    fn is_on(&self) -> bool {
        let stored = self.started.load(Relaxed).saturating_sub(self.erased.load(Relaxed));
        self.began.elapsed() < self.length && stored < MOST_STORED
    }

    fn call(&self) -> Result<()> {
        let Office { engine, .. } = &self.office;
        while self.is_on() {
            let number = self.started.fetch_add(1, Relaxed);
            let instance = match number % 10 {
                0 => engine.start("async")?.instance,
                1 => engine.start("pause")?.instance,
                2 | 3 => self.office.run(Work::Claim, number, ALL_STEPS)?,
                4 => self.office.run(Work::Order, number, ALL_STEPS)?,
                _ => self.office.run(Work::Approval, number, ALL_STEPS)?,
            };
            if number.is_multiple_of(50) {
                // A short run may have erased it already.
                engine
                    .history(instance)
                    .map(drop)
                    .or_else(|it| if it.code() == "not-found" { Ok(()) } else { Err(it) })?;
                read_lists(engine, number / 50)?;
            }
        }
        Ok(())
    }

    fn erase(&self) -> Result<()> {
        let (engine, kept) = (&self.office.engine, LONGEST_KEPT.min(self.length / INTERVALS * KEPT_INTERVALS));
        while self.is_on() {
            self.erased.fetch_add(engine.erase_ended(engine.now() - kept)? as usize, Relaxed);
            thread::sleep(GLANCE);
        }
        Ok(())
    }

    fn watch(&self) -> Result<()> {
        let server = postgres::is_url(self.database).then(|| postgres::open(self.database)).transpose()?;
        let log_bytes = || match &server {
            Some(store) => cost::log_bytes(store),
            None => Ok(std::fs::metadata(format!("{}-wal", self.database))?.len()),
        };
        let mut before = (Instant::now(), 0);
        for interval in 1..=INTERVALS {
            let (end, mut memory, mut log) = (self.began + self.length / INTERVALS * interval, 0, 0);
            loop {
                thread::sleep(GLANCE.min(end.saturating_duration_since(Instant::now())));
                (memory, log) = (memory.max(cost::resident_bytes()?), log.max(log_bytes()?));
                if Instant::now() >= end {
                    break;
                }
            }
            let now = (Instant::now(), self.started.load(Relaxed));
            let stored = now.1 - self.erased.load(Relaxed);
            if stored >= MOST_STORED {
                return Err(format!("erasure has not kept up: {stored} instances are stored").into());
            }
            let line = json!({
                "row": format!("{:.2}", (end - self.began).as_secs_f64() / 60.0),
                "rate": (now.1 - before.1) as f64 / (now.0 - before.0).as_secs_f64(),
                "memory_mib": mib(memory), "log_mib": mib(log), "stored": stored,
            });
            println!("{line}");
            before = now;
        }
        Ok(())
    }
}

fn read_lists(engine: &Engine, number: usize) -> Result<()> {
    const PAGE: u64 = 20;
    let manager = engine.as_user(office::manager(number));
    manager.to_do(TaskQuery::new().descending().limit(PAGE))?;
    manager.done(TaskQuery::new().descending().limit(PAGE))?;
    engine.as_user(office::employee(number)).started_by_me(InstanceQuery::new().descending().limit(PAGE))?;
    engine.as_user("hr").copied_to_me(CopyQuery::new().descending().limit(PAGE))?;
    Ok(())
}

fn mib(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}
