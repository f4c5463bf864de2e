//! A database without room. `.ci/full disk` fills a real file system.

use std::sync::Arc;

use agendum::store::sql::Database;

use super::rig::*;

fn goes_on_when_there_is_room(store: Arc<dyn Store>, set_full: impl Fn(bool)) {
    let (clock, scan) = (clock(), "x".repeat(200_000));
    let written = scan.clone();
    let engine = manual(&clock).bind("x", move |call| call.set("copy", &*written)).open_store(store).unwrap();
    engine.deploy(process("p", &(job("x") + FORK), "start > fork > a > b; fork > x > c")).unwrap();
    let (instance, task) = (engine.begin(), engine.task_at("a"));
    let complete = || engine.with_request_key("k").complete(task, vars! { "scan": &*scan });
    let before = engine.state(instance).unwrap();

    set_full(true);
    let error = complete().unwrap_err();
    assert_eq!((error.code(), &*error.to_string()), ("storage-full", "the database is out of space"));
    assert_eq!(code(engine.run_due_jobs()), "storage-full");
    assert_eq!(engine.state(instance).unwrap(), before, "it can be read, and the job has used up no attempt");

    set_full(false);
    complete().unwrap();
    clock.advance(SignedDuration::from_mins(1));
    assert_eq!(engine.run_due_jobs().unwrap(), 1);
    assert_eq!(engine.open_nodes(), ["b", "c"]);
}

#[test]
fn sqlite_at_its_page_limit_says_so_and_goes_on_when_there_is_room() {
    let folder = tempfile::tempdir().unwrap();
    let store = Arc::new(agendum_sqlite::open(folder.path().join("flows.db")).unwrap());
    goes_on_when_there_is_room(store.clone(), |is_full| {
        let sql = format!("PRAGMA max_page_count = {}", if is_full { 1 } else { 1_000_000 });
        store.database().write(&mut |connection| connection.query(&sql, &[], &mut |_| Ok(()))).unwrap();
    });
}

/// PostgreSQL has no limit to set, so a trigger raises the error of a full disk.
#[test]
fn postgres_without_space_says_so_and_goes_on_when_there_is_room() {
    let Some(server) = agendum_test_postgres::shared() else { return };
    let schema = server.fresh_schema();
    let store = agendum_postgres::open(&format!("{}?schema={schema}", server.url())).unwrap();
    let fill = "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON large_values EXECUTE FUNCTION no_room()";
    goes_on_when_there_is_room(Arc::new(store), |is_full| {
        let change = if is_full { fill } else { "DROP FUNCTION no_room CASCADE" };
        server.sql(&format!("SET search_path = {schema}; {change}"));
    });
}
