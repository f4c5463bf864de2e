//! Several engines on one store, where any call to the store can go wrong. All of a run follows from its seed.
//!
//! `AGENDUM_STEPS` sets how many steps the storms take in all, and `AGENDUM_SWEEPS` how many seeds the other tests
//! try. `AGENDUM_SEED` replays one seed.

mod client;
mod line;
mod planted;
mod processes;
mod request;
mod run;
mod weather;
mod witness;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;

use run::Plan;
use weather::{MISHAPS, Weather};

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

fn seeds(count: u64) -> Range<u64> {
    setting("AGENDUM_SEED").map_or(0..count, |seed| seed..seed + 1)
}

#[test]
fn in_a_storm_of_mishaps_nothing_acknowledged_is_lost_and_nothing_happens_twice() {
    let (wanted, mut runs, mut steps, mut calls) = (setting("AGENDUM_STEPS").unwrap_or(4000), 0, 0, 0);
    let mut tally = BTreeMap::<_, u64>::new();
    for seed in seeds(u64::MAX) {
        let record = Plan::storm(seed).run().passed();
        (runs, steps, calls) = (runs + 1, steps + record.steps, calls + record.calls.len());
        record.tally.into_iter().for_each(|(what, count)| *tally.entry(what).or_default() += count);
        if steps >= wanted {
            let mishaps = MISHAPS.map(|mishap| format!("{mishap:?}"));
            for what in mishaps.iter().map(String::as_str).chain(request::KINDS) {
                assert!(tally.contains_key(what), "the storms never came to {what}");
            }
            break;
        }
    }
    println!("{runs} runs, {steps} steps, {calls} calls to the store: {tally:?}");
}

#[test]
fn postgres_weathers_the_storms_too() {
    let Some(server) = agendum_test_postgres::shared() else { return };
    for seed in seeds(setting("AGENDUM_SWEEPS").unwrap_or(2)) {
        Plan::storm(seed).run_on(agendum_postgres::open(&server.fresh_url()).unwrap()).passed();
    }
}

#[test]
fn any_one_mishap_at_any_one_call_to_the_store_does_no_harm() {
    // The quick set brings a third of the mishaps to each call.
    let (sweeps, stride) = setting("AGENDUM_SWEEPS").or(setting("AGENDUM_SEED")).map_or((1, 3), |sweeps| (sweeps, 1));
    let mut runs = 0;
    for seed in seeds(sweeps) {
        for (call, access) in Plan::short(seed, Weather::Calm).run().passed().calls.into_iter().enumerate() {
            for mishap in MISHAPS.into_iter().skip(call % stride).step_by(stride).filter(|mishap| mishap.suits(access))
            {
                let record = Plan::short(seed, Weather::Once { call, mishap }).run().passed();
                assert_eq!(record.tally.get(&format!("{mishap:?}")), Some(&1), "seed {seed} missed call {call}");
                runs += 1;
            }
        }
    }
    println!("{runs} runs");
}

#[test]
fn a_seed_replays_its_run_call_for_call() {
    for seed in 0..3 {
        let [first, second] = [(); 2].map(|()| Plan::storm(seed).run().passed());
        assert_eq!(first.story, second.story);
        assert_eq!(first.calls, second.calls);
    }
}
