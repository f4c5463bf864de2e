//! Time and chance. Each engine has a thread, but only one of them runs at a time, and the seed says which.

use std::collections::BTreeMap;

use agendum::Clock;
use agendum::jiff::{SignedDuration, Timestamp};
use fastrand::Rng;
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::weather::{Access, Mishap, Weather};
use crate::library::rig::clock;

pub const NODES: usize = 3;

pub struct World {
    pub clocks: [Clock; NODES],
    weather: Weather,
    stage: Mutex<Stage>,
    cues: [Condvar; NODES],
}

struct Stage {
    rng: Rng,
    turn: usize,
    nodes: [Node; NODES],
    record: Record,
}

#[derive(Default)]
struct Node {
    /// It stands still until so many steps have begun.
    resumes_at: u64,
    failing_calls: u32,
    is_recovering: bool,
    has_crashed: bool,
    has_retired: bool,
}

/// What happened in a run.
#[derive(Default)]
pub struct Record {
    pub steps: u64,
    pub calls: Vec<Access>,
    pub story: Vec<String>,
    /// Mishaps, and requests that were granted, by their kind.
    pub tally: BTreeMap<String, u64>,
    pub violation: Option<String>,
}

/// What becomes of one call to the store.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Succeeds,
    Fails,
    Unconfirmed { lands: bool },
}

impl World {
    pub fn new(seed: u64, weather: Weather) -> Self {
        let stage = Stage { rng: Rng::with_seed(seed), turn: 0, nodes: Default::default(), record: Record::default() };
        Self { clocks: [(); NODES].map(|()| clock()), weather, stage: Mutex::new(stage), cues: Default::default() }
    }

    pub fn await_turn(&self, node: usize) {
        self.cues[node].wait_while(&mut self.stage.lock(), |stage| stage.turn != node);
    }

    /// Lets any engine go next. Once it is this one's turn, gives the number of its step, unless the run has failed.
    pub fn next_step(&self, node: usize) -> Option<u64> {
        let mut stage = self.stage.lock();
        self.give_way(&mut stage, node);
        stage.record.steps += 1;
        stage.record.violation.is_none().then_some(stage.record.steps)
    }

    pub fn retire(&self, node: usize, violation: Option<String>) {
        let mut stage = self.stage.lock();
        stage.nodes[node].has_retired = true;
        stage.record.violation = stage.record.violation.take().or(violation);
        self.pass_turn(&mut stage);
    }

    /// Is asked before every call to the store, and returns once the call may go ahead.
    pub fn fate(&self, node: usize, access: Access) -> Fate {
        let mut stage = self.stage.lock();
        let Stage { rng, nodes, record, .. } = &mut *stage;
        let (own, call) = (&mut nodes[node], record.calls.len());
        if own.has_crashed || record.violation.is_some() {
            return Fate::Fails;
        }
        record.calls.push(access);
        if rng.u8(..4) == 0 {
            self.advance(SignedDuration::from_millis(rng.i64(0..1000)));
        }
        if own.failing_calls > 0 {
            own.failing_calls -= 1;
            return Fate::Fails;
        }
        let mishap = self.weather.mishap(rng, record.steps, call, own.is_recovering).filter(|it| it.suits(access));
        own.is_recovering = mishap.is_some();
        mishap.map_or(Fate::Succeeds, |mishap| {
            stage.record.story.push(format!("{node}:   {mishap:?} at call {call}, a {access:?}"));
            *stage.record.tally.entry(format!("{mishap:?}")).or_default() += 1;
            self.strike(&mut stage, node, mishap)
        })
    }

    fn strike(&self, stage: &mut MutexGuard<Stage>, node: usize, mishap: Mishap) -> Fate {
        let Stage { rng, nodes, record, .. } = &mut **stage;
        match mishap {
            Mishap::Outage => nodes[node].failing_calls = rng.u32(1..6),
            Mishap::CrashBefore | Mishap::CrashAfter => nodes[node].has_crashed = true,
            Mishap::ClockForward | Mishap::ClockBack => {
                let seconds = rng.choice([1, 45, 600, 3600, 86_400]).unwrap();
                let jump = SignedDuration::from_secs(if mishap == Mishap::ClockBack { -seconds } else { seconds });
                if rng.bool() { self.advance(jump) } else { self.clocks[node].advance(jump) }
            }
            Mishap::Overtaking => {
                nodes[node].resumes_at = record.steps + rng.choice([1, 1, 2, 4, 12]).unwrap();
                self.give_way(stage, node);
            }
            Mishap::Failure | Mishap::LostCommit | Mishap::LostAnswer => {}
        }
        match mishap {
            Mishap::Failure | Mishap::Outage | Mishap::CrashBefore => Fate::Fails,
            Mishap::LostCommit => Fate::Unconfirmed { lands: false },
            Mishap::LostAnswer => Fate::Unconfirmed { lands: true },
            Mishap::CrashAfter | Mishap::ClockForward | Mishap::ClockBack | Mishap::Overtaking => Fate::Succeeds,
        }
    }

    fn give_way(&self, stage: &mut MutexGuard<Stage>, node: usize) {
        self.pass_turn(stage);
        self.cues[node].wait_while(stage, |stage| stage.turn != node);
    }

    fn pass_turn(&self, Stage { rng, turn, nodes, record }: &mut Stage) {
        let active = (0..NODES).filter(|&node| !nodes[node].has_retired);
        if let Some(next) = active.min_by_key(|&node| (nodes[node].resumes_at.max(record.steps), rng.u32(..))) {
            *turn = next;
            self.cues[next].notify_one();
        }
    }

    /// Tells whether the engine has crashed, in which case the caller must open a new one.
    pub fn revive(&self, node: usize) -> bool {
        std::mem::take(&mut self.stage.lock().nodes[node].has_crashed)
    }

    pub fn is_stormy(&self) -> bool {
        self.weather.is_stormy_at(self.stage.lock().record.steps)
    }

    /// Only in a storm.
    pub fn spoils_handler(&self) -> bool {
        self.is_stormy() && self.stage.lock().rng.u8(..6) == 0
    }

    pub fn advance(&self, by: SignedDuration) {
        self.clocks.iter().for_each(|clock| clock.advance(by));
    }

    /// Sets all clocks to this time, or to that of the foremost.
    pub fn wait_until(&self, time: Timestamp) {
        let time = self.clocks.iter().map(Clock::now).fold(time, Ord::max);
        self.clocks.iter().for_each(|clock| clock.set(time));
    }

    pub fn tell(&self, line: String) {
        self.stage.lock().record.story.push(line);
    }

    pub fn count(&self, what: &str) {
        *self.stage.lock().record.tally.entry(what.into()).or_default() += 1;
    }

    pub fn take_record(&self) -> Record {
        std::mem::take(&mut self.stage.lock().record)
    }
}
