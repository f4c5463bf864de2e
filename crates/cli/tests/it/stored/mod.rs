//! The databases in `tests/stored`, one folder a format version, open whole and run to their end.

#![cfg(unix)]

mod finishing;
mod making;
mod models;

use std::fs;
use std::path::{Path, PathBuf};

use agendum::{Builder, Clock, Engine, Export, ExportFormat, Failure, InstanceQuery, Jobs, Phase, Records};
use serde_json::{Value as Json, json};

use crate::serving::Served;
use crate::support::Desk;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");
const SCHEMA: &str = "stored";

/// What the imported instance was called in its old engine.
const FORMER_ID: &str = "old-instance";

/// Of the account `erp`, which every one of the databases has.
const PASSWORD: &str = "a-password-for-the-tests";

#[test]
fn every_stored_sqlite_file_opens_whole_and_finishes() {
    for format in formats() {
        let desk = Desk::new();
        fs::copy(format.join("agendum.db"), desk.path("agendum.db")).unwrap();
        check(&format, &desk, desk.path("agendum.db").to_str().unwrap());
    }
}

#[test]
fn every_stored_postgres_schema_opens_whole_and_finishes() {
    let Some(server) = agendum_test_postgres::shared() else { return };
    for format in formats() {
        server.restore(&fs::read_to_string(format.join("postgres.sql")).unwrap());
        check(&format, &Desk::new(), &format!("{}?schema={SCHEMA}", server.url()));
        server.sql(&format!("DROP SCHEMA {SCHEMA} CASCADE"));
    }
}

fn formats() -> Vec<PathBuf> {
    let formats: Vec<_> = fs::read_dir(STORED).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!formats.is_empty());
    formats
}

fn check(format: &Path, desk: &Desk, database: &str) {
    let expected: Json = serde_json::from_slice(&fs::read(format.join("expected.json")).unwrap()).unwrap();
    let clock = clock();
    let engine = builder(&clock).open(database).unwrap();
    assert_keeps(&contents(&engine), &expected["contents"], "contents");
    assert_keeps(&finishing::finish(&engine, &clock), &expected["endings"], "endings");
    drop(engine);

    let served = Served::start(desk, &format!("--db {database} --no-jobs"));
    let token = format!("Bearer {}", expected["token"].as_str().unwrap());
    for authorization in [token, crate::serving::basic("erp", PASSWORD)] {
        served.post("/instances", &authorization, &json!({ "process": "person" }));
    }
}

fn clock() -> Clock {
    Clock::fake("2026-03-02T02:00:00Z".parse().unwrap())
}

/// The class `flaky` fails until the instance has the variable `mended`.
fn builder(clock: &Clock) -> Builder {
    let builder = Engine::builder().clock(clock.clone()).jobs(Jobs::Manual).index_variable("order");
    builder.bind("flaky", |call| if call.get("mended")?.is_null() { Err(Failure::new("no answer")) } else { Ok(()) })
}

/// All that the engine tells of a database.
fn contents(engine: &Engine) -> Json {
    let (all, mut lines) = (InstanceQuery::new().phase(Phase::Any), Vec::new());
    let export = Export { records: Records::Histories, format: ExportFormat::Jsonl };
    engine.export(all.clone(), export, &mut lines).unwrap();
    let histories = serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap);
    let undelivered = engine.undelivered_signals(10).unwrap();
    json!({
        "imported": engine.new_id(FORMER_ID).unwrap(),
        "undelivered": Vec::from_iter(undelivered.iter().map(|delivery| &delivery.broadcast.variables)),
        "histories": histories.collect::<Vec<Json>>(),
        "definitions": engine.definitions(Default::default()).unwrap().items,
        "instances": engine.instances(all).unwrap().items,
        "tasks": engine.tasks(Default::default()).unwrap().items,
        "jobs": engine.jobs(Default::default()).unwrap().items,
        "subscriptions": engine.subscriptions(Default::default()).unwrap().items,
        "copies": engine.copies(Default::default()).unwrap().items,
        "organisation": engine.organisation().unwrap(),
        "proxies": engine.proxies("cashier").unwrap(),
        "batches": engine.batches(None, 10).unwrap(),
    })
}

/// A later release may tell more of a record, and nothing less or different.
#[track_caller]
fn assert_keeps(now: &Json, then: &Json, place: &str) {
    match (now, then) {
        (Json::Object(_), Json::Object(fields)) => {
            fields.iter().for_each(|(name, then)| assert_keeps(&now[name], then, &format!("{place}.{name}")));
        }
        (Json::Array(now), Json::Array(then)) => {
            assert_eq!(now.len(), then.len(), "the length of {place}");
            (0..now.len()).for_each(|at| assert_keeps(&now[at], &then[at], &format!("{place}[{at}]")));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}
