//! Properties of the whole engine, on seeded random models and orders of commands. In every other one, an operator
//! also moves tokens and migrates instances.
//!
//! `AGENDUM_SEEDS` sets how many are tried. With `AGENDUM_KEEP_MODELS`, the models are also written to that folder.

pub mod models;
pub mod operator;
mod walk;
pub mod weather;

use std::env;
use std::path::Path;

use agendum::store::sql::{Cell, Database};
use agendum::{Dialect, State};

use walk::Walk;
use weather::Weather;

fn for_each_seed(check: impl Fn(u64, &str, Dialect)) {
    let seeds = env::var("AGENDUM_SEEDS").map_or(150, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (model, dialect) = (models::generate(seed), Dialect::BPMN[seed as usize % Dialect::BPMN.len()]);
        if let Some(folder) = env::var_os("AGENDUM_KEEP_MODELS") {
            std::fs::write(Path::new(&folder).join(format!("generated-{seed}.bpmn")), &model).unwrap();
        }
        println!("seed {seed}, {dialect}");
        check(seed, &model, dialect);
    }
}

pub fn assert_only_history_is_left(database: &impl Database) {
    for live in ["jobs", "subscriptions", "snapshots", "deliveries", "tasks WHERE open = 1", "instances WHERE open = 1"]
    {
        let sql = format!("SELECT 1 FROM {live}");
        let mut no_row = |_: &[Cell<'_>]| panic!("a row is left in {live}");
        database.read(&mut |connection| connection.query(&sql, &[], &mut no_row)).unwrap();
    }
}

#[test]
fn a_sound_model_ends_and_leaves_nothing_but_history() {
    for_each_seed(|seed, model, dialect| {
        let mut walk = Walk::start(seed, model, dialect, Weather::Calm);
        while walk.advance() {}

        let history = walk.engine.history(walk.instance).unwrap();
        assert!(history.instances.iter().all(|instance| instance.ended.is_some()));
        assert!(history.visits.iter().all(|visit| visit.ended.is_some()));
        assert_only_history_is_left(walk.store.database());
    });
}

#[test]
fn the_journal_folds_to_the_state_and_a_snapshot_restores_it() {
    for_each_seed(|seed, model, dialect| {
        let mut walk = Walk::start(seed, model, dialect, Weather::Calm);
        let (mut folded, mut known) = (State::new(walk.instance.family), 0);
        loop {
            let journal = walk.engine.journal(walk.instance).unwrap();
            journal[known..].iter().for_each(|entry| folded.fold(entry).unwrap());
            known = journal.len();
            assert_eq!(minicbor::decode::<State>(&minicbor::to_vec(&folded).unwrap()).unwrap(), folded);
            if !folded.is_running() {
                break;
            }
            assert_eq!(walk.engine.state(walk.instance).unwrap(), folded);
            walk.advance();
        }
        let tables = folded.tables();
        assert!(
            tables.tokens.is_empty()
                && tables.variables.is_empty()
                && tables.deeds.is_empty()
                && tables.links.is_empty()
        );
    });
}

#[test]
fn restarts_and_failed_writes_change_nothing() {
    for_each_seed(|seed, model, dialect| {
        let [calm, stormy] = [Weather::Calm, Weather::Stormy].map(|weather| {
            let mut walk = Walk::start(seed, model, dialect, weather);
            while walk.advance() {}
            walk.engine.journal(walk.instance).unwrap()
        });
        assert_eq!(calm, stormy);
    });
}
