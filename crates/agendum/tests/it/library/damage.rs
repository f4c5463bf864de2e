//! One instance whose stored bytes are damaged, or whose handler panics, harms no other.

use std::sync::Arc;
use std::time::Duration;

use agendum::store::sql::{Cell, Database};
use agendum_sqlite::SqliteStore;

use super::rig::*;

/// Three instances of `p`, of which the first is the one to damage.
struct Wreck {
    store: Arc<SqliteStore>,
    clock: Clock,
    instances: [Id; 3],
}

impl Wreck {
    fn of(nodes: &str, paths: &str) -> Self {
        Self::with(vars! { "amount": "exactly 100" }, nodes, paths)
    }

    fn with(variables: Variables, nodes: &str, paths: &str) -> Self {
        let (store, clock) = (Arc::new(agendum_sqlite::memory().unwrap()), clock());
        let engine = bound(manual(&clock)).open_store(store.clone()).unwrap();
        engine.deploy(process("p", nodes, paths)).unwrap();
        let instances = [(); 3].map(|()| engine.start(Start::key("p").variables(variables.clone())).unwrap().instance);
        Self { store, clock, instances }
    }

    /// It has nothing in memory.
    fn engine(&self) -> Engine {
        bound(manual(&self.clock)).retention(Duration::from_hours(24)).open_store(self.store.clone()).unwrap()
    }

    /// Changes the first row's bytes.
    fn change(&self, table: &str, column: &str, change: impl Fn(&mut Vec<u8>)) {
        let first = format!("WHERE rowid = (SELECT min(rowid) FROM {table})");
        let mut bytes = Vec::new();
        let mut session = |connection: &dyn store::sql::Connection| {
            connection.query(&format!("SELECT {column} FROM {table} {first}"), &[], &mut |row| {
                let Cell::Bytes(stored) = row[0] else { panic!("`{column}` holds no bytes") };
                bytes = stored.to_vec();
                Ok(())
            })?;
            change(&mut bytes);
            connection.send(&format!("UPDATE {table} SET {column} = ?1 {first}"), &[Cell::Bytes(&bytes)])
        };
        self.store.database().write(&mut session).unwrap();
    }

    fn sql(&self, sql: &str) {
        self.store.database().write(&mut |connection| connection.send(sql, &[])).unwrap();
    }

    fn damaged(&self) -> Engine {
        self.change("journal", "entry", |bytes| bytes.truncate(20));
        self.engine()
    }

    fn sound(&self) -> [Id; 2] {
        [self.instances[1], self.instances[2]]
    }

    /// The one incident is that of the damaged instance.
    #[track_caller]
    fn assert_incident(&self, engine: &Engine) {
        let incidents = engine.incidents();
        let found: Vec<_> = incidents.iter().map(|job| (job.instance, job.cause.as_deref())).collect();
        assert_eq!(found, [(self.instances[0], Some("damaged"))]);
    }
}

fn bound(builder: Builder) -> Builder {
    builder.bind("x", |call| call.find("amount").map(drop)).bind_worker("print", "print")
}

#[test]
fn every_flipped_bit_is_noticed_and_none_changes_a_value() {
    let wreck = Wreck::of("", "start > a");
    let length = std::cell::Cell::new(0);
    wreck.change("journal", "entry", |bytes| length.set(bytes.len()));
    for bit in 0..length.get() * 8 {
        let flip = |bytes: &mut Vec<u8>| bytes[bit / 8] ^= 1 << (bit % 8);
        wreck.change("journal", "entry", flip);
        let store: &dyn Store = &*wreck.store;
        assert_eq!(store.load(wreck.instances[0].family).unwrap_err().code(), "damaged");
        wreck.change("journal", "entry", flip);
    }
}

#[test]
fn only_the_damaged_instance_refuses_commands_and_it_can_be_erased() {
    let wreck = Wreck::of("", "start > a > b");
    let (engine, broken) = (wreck.damaged(), wreck.instances[0]);
    let tasks = engine.tasks(TaskQuery::new()).unwrap();

    let error = engine.complete(tasks[0].id, vars! {}).unwrap_err();
    assert_eq!(error.code(), "damaged");
    assert!(error.to_string().contains(&format!("instance {broken}")), "{error}");
    engine.complete(tasks[1].id, vars! {}).unwrap();
    assert_eq!(engine.open_nodes(), ["a", "a", "b"]);

    assert_eq!(code(engine.erase(wreck.instances[1])), "still-running");
    engine.erase(broken).unwrap();
    assert_eq!((engine.running(), engine.open_nodes().len()), (2, 2));
}

#[test]
fn its_job_becomes_an_incident_and_runs_once_the_bytes_are_back() {
    let retries: [fn(&Engine, &Job); 3] = [
        |engine, job| engine.retry_job(job.id, 1).unwrap(),
        |engine, job| _ = engine.repair(job.id, repair::Repair::retry()).unwrap(),
        |engine, job| _ = engine.repair(job.instance, repair::Repair::retry()).unwrap(),
    ];
    for retry in retries {
        let wreck = Wreck::of(&job("x"), "start > x > a");
        let invert = |bytes: &mut Vec<u8>| bytes[9] = !bytes[9];
        wreck.change("journal", "entry", invert);
        let engine = wreck.engine();

        engine.run_due_jobs().unwrap();
        assert_eq!(engine.open_nodes(), ["a", "a"]);
        wreck.assert_incident(&engine);
        wreck.clock.advance(SignedDuration::from_hours(1));
        assert_eq!(engine.run_due_jobs().unwrap(), 0);

        wreck.change("journal", "entry", invert);
        retry(&engine, &engine.incidents()[0]);
        engine.run_due_jobs().unwrap();
        assert_eq!(engine.open_nodes(), ["a", "a", "a"]);
    }
}

#[test]
fn a_job_that_reads_a_damaged_value_uses_up_its_attempts() {
    let wreck = Wreck::with(vars! { "amount": "9".repeat(100_000) }, &job("x"), "start > x > a");
    wreck.change("large_values", "value", |bytes| bytes[500] = b'8');
    let engine = wreck.engine();

    for _ in 0..3 {
        engine.run_due_jobs().unwrap();
        wreck.clock.advance(SignedDuration::from_hours(1));
    }

    assert_eq!(engine.open_nodes(), ["a", "a"]);
    wreck.assert_incident(&engine);
}

#[test]
fn its_job_does_not_block_the_head_of_a_topic() {
    let wreck = Wreck::of(&service("print"), "start > print > a");
    let engine = wreck.damaged();

    let fetched = [(); 2].map(|()| engine.worker("w").fetch("print").unwrap()[0].instance);

    assert_eq!(fetched, wreck.sound());
    wreck.assert_incident(&engine);
}

#[test]
fn a_signal_reaches_the_others_and_a_damaged_signal_stops_no_jobs() {
    let wreck = Wreck::of(&(catch("wait", &event("signal", "go")) + &job("x")), "start > wait > x > a");
    wreck.damaged().signal("go").unwrap();
    wreck.sql("UPDATE broadcasts SET content = x'0102'");

    let engine = wreck.engine();
    engine.run_due_jobs().unwrap();

    assert_eq!(engine.open_nodes(), ["a", "a"]);
}

#[test]
fn lists_and_surveys_go_on() {
    let wreck = Wreck::of("", "start > a");
    let (engine, all) = (wreck.damaged(), InstanceQuery::new);

    assert_eq!((engine.running(), engine.open_nodes().len()), (3, 3));
    let at_a: Vec<_> = engine.instances_at(all(), &["a"]).unwrap().iter().map(|instance| instance.id).collect();
    assert_eq!(at_a, wreck.sound());
    assert_eq!(engine.histories(all()).unwrap().len(), 2);
    let visits = engine.visits(all()).unwrap();
    assert_eq!(visits.iter().filter(|it| it.node == "a").map(|it| it.instance).collect::<Vec<_>>(), wreck.sound());
}

#[test]
fn an_export_writes_all_others_and_then_fails() {
    let wreck = Wreck::of("", "start > a");
    let (export, mut out) = (Export { records: Records::Variables, ..Export::default() }, Vec::new());

    assert_eq!(code(wreck.damaged().export(InstanceQuery::new(), export, &mut out)), "damaged");

    assert_eq!(String::from_utf8(out).unwrap().matches("exactly 100").count(), 2);
}

#[test]
fn the_feed_and_the_figures_go_on() {
    let wreck = Wreck::of("", "start > a > b");
    let before = wreck.engine();
    before.complete(before.task_at("a"), vars! {}).unwrap();
    let engine = wreck.damaged();

    let feed = engine.feed(Position::default(), 10).unwrap();
    assert_eq!(feed.iter().map(|fed| fed.is_damaged).collect::<Vec<_>>(), [true, false, false, false]);
    let mut reader = engine.events(Position::default()).unwrap();
    assert_eq!(reader.read(10).unwrap().iter().map(|commit| commit.instance).collect::<Vec<_>>(), wreck.sound());
    assert_eq!(reader.position(), engine.feed_end().unwrap());
    let definition = engine.instance(wreck.instances[1]).unwrap().definition;
    assert_eq!(engine.figures(definition).unwrap().running, 2);
}

#[test]
fn retention_erases_damaged_instances_too_and_passes_over_a_damaged_definition() {
    let wreck = Wreck::of("", "start > end");
    wreck.engine().deploy(process("other", "", "start > end")).unwrap();
    wreck.engine().start("other").unwrap();
    wreck.sql("UPDATE definitions SET ids = x'01' WHERE key = 'other'");
    let engine = wreck.damaged();
    wreck.clock.advance(SignedDuration::from_hours(25));

    assert_eq!(engine.erase_expired().unwrap(), 3);

    assert_eq!(engine.instances(InstanceQuery::new().phase(Phase::Any)).unwrap()[0].process, "other");
}

#[test]
fn a_damaged_start_timer_fires_once_more_and_stops_no_jobs() {
    let wreck = Wreck::of(&job("x"), "start > x > a");
    wreck.engine().deploy(process("tick", &start_on(&timer("Cycle", "R/PT1H")), "start > b")).unwrap();
    wreck.sql("UPDATE start_timers SET recurrence = x'01'");
    wreck.clock.advance(SignedDuration::from_hours(1));

    let engine = wreck.engine();
    engine.run_due_jobs().unwrap();

    assert_eq!(engine.open_nodes(), ["a", "a", "a", "b"]);
}

#[test]
fn panics_in_jobs_leave_the_one_job_thread_to_the_others() {
    let builder = Engine::builder().clock(clock()).job_threads(1).bind("x", |call| {
        assert!(call.find("safe")?.is_some(), "boom");
        Ok(())
    });
    let engine = with_process(builder, &job("x"), "start > x > a");

    (0..5).for_each(|_| _ = engine.begin());
    engine.start(Start::key("p").variables(vars! { "safe": true })).unwrap();

    let has_panicked = |job: &Job| job.error.as_ref().is_some_and(|error| error.contains("panicked: boom"));
    eventually(|| engine.open_nodes() == ["a"]);
    eventually(|| engine.jobs(JobQuery::new()).unwrap().iter().filter(|job| has_panicked(job)).count() == 5);
}

#[test]
fn a_panic_in_one_receiver_of_a_signal_spares_the_others_in_its_commit() {
    let builder = manual(&clock()).bind("x", |call| {
        assert!(call.find("unsafe")?.is_none(), "boom");
        Ok(())
    });
    let engine =
        with_process(builder, &(catch("wait", &event("signal", "go")) + &service("x")), "start > wait > x > a");
    engine.begin();
    engine.start(Start::key("p").variables(vars! { "unsafe": true })).unwrap();
    engine.begin();

    engine.signal("go").unwrap();

    assert_eq!((engine.open_nodes().len(), engine.running()), (2, 3));
}
