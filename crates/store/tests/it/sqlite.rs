//! What only a SQLite file can show.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use agendum_core::{Ending, Event, LocalId, Party, Topic, Work};
use agendum_sqlite::SqliteStore;
use agendum_store::sql::{Cell, Database};
use agendum_store::*;

use crate::world::*;

fn open(path: &Path) -> (Arc<SqliteStore>, World) {
    let store = Arc::new(agendum_sqlite::open(path).unwrap());
    (store.clone(), World::new(store))
}

fn execute(store: &SqliteStore, sql: &str) {
    store.database().write(&mut |connection| connection.query(sql, &[], &mut |_| Ok(()))).unwrap();
}

fn has_rows(store: &SqliteStore, table: &str) -> bool {
    let mut found = false;
    let mut note = |row: &[Cell<'_>]| {
        found = row != [Cell::Integer(0)];
        Ok(())
    };
    let sql = format!("SELECT count(*) FROM {table}");
    store.database().read(&mut |connection| connection.query(&sql, &[], &mut note)).unwrap();
    found
}

#[test]
fn a_closed_database_is_one_file_that_holds_everything() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("请假.db");
    let (_, world) = open(&path);
    let family = world.start([world.task(2, None)]);
    let history = world.history(&family);
    drop(world);

    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(open(&path).1.history(&family), history);
}

#[test]
fn a_file_that_is_not_ours_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (text, other) = (folder.path().join("notes.txt"), folder.path().join("other.db"));
    std::fs::write(&text, "Not a database, though long enough to be taken for one. ".repeat(20)).unwrap();
    execute(&open(&other).0, "PRAGMA application_id = 0");

    for path in [text, other] {
        let before = std::fs::read(&path).unwrap();
        let refusal = agendum_sqlite::open(&path).unwrap_err();
        assert_eq!(refusal.to_string(), format!("{} is not an Agendum database", path.display()));
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}

#[test]
fn a_schema_from_a_later_release_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.db");
    execute(&open(&path).0, "PRAGMA user_version = 999");
    assert!(matches!(agendum_sqlite::open(&path), Err(Error::TooNew { found: 999, .. })));
}

#[test]
fn stores_that_make_and_write_one_file_at_once_wait_for_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.db");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let (_, world) = open(&path);
                (0..25).for_each(|_| _ = world.start([]));
            });
        }
    });
    assert_eq!(open(&path).1.instances(InstanceQuery::new()).len(), 100);
}

#[test]
fn a_full_database_says_so_and_goes_on_when_there_is_room() {
    let folder = tempfile::tempdir().unwrap();
    let (store, world) = open(&folder.path().join("test.db"));
    let mut family = world.start([]);
    let write = [world.write(&mut family, [set(0, "scan", "x".repeat(100_000))])];

    execute(&store, "PRAGMA max_page_count = 1");
    assert!(matches!(store.commit(&write)[..], [Err(Error::Full)]));
    execute(&store, "PRAGMA max_page_count = 1000000");
    assert!(matches!(store.commit(&write)[..], [Ok(_)]));
}

#[test]
fn the_log_stays_short_under_constant_reads() {
    let folder = tempfile::tempdir().unwrap();
    let (store, world) = open(&folder.path().join("test.db"));
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    store.instances(&InstanceQuery::new()).unwrap();
                }
            });
        }
        let megabyte = [(LocalId(2), "x".repeat(1 << 20).into())];
        for _ in 0..80 {
            world.commit(world.write_with(&mut world.unstarted(), world.beginning(), &megabyte)).unwrap();
        }
        done.store(true, Ordering::Relaxed);
    });
    assert!(folder.path().join("test.db-wal").metadata().unwrap().len() < 60 << 20);
}

#[test]
fn an_ended_family_leaves_only_history_and_an_erased_one_nothing() {
    let store = Arc::new(agendum_sqlite::memory().unwrap());
    let world = World::new(store.clone());
    let waits = [world.job(3, Work::Enter, 0), world.subscription(4, Topic::Condition)];
    let mut family = world.start(waits);
    let task = [world.task(5, None), offered(5, Party::User("wei".into())), set(0, "text", "x".repeat(10_000))];
    world.commit(world.write_with(&mut family, task, &[(LocalId(6), true.into())])).unwrap();
    let live =
        ["snapshots", "jobs", "subscriptions", "links WHERE offered", "tasks WHERE open", "instances WHERE open"];
    let history = ["journal", "families", "large_values", "instances", "tasks", "links", "variables"];
    assert_eq!(live.map(|table| has_rows(&store, table)), [true; 6]);

    let ends = [
        Event::JobEnded { job: LocalId(3), ending: Ending::Completed },
        Event::Unsubscribed { subscription: LocalId(4) },
        completed(5),
    ];
    world.run(&mut family, ends.into_iter().chain(world.end()));
    assert_eq!(live.map(|table| has_rows(&store, table)), [false; 6]);
    assert_eq!(history.map(|table| has_rows(&store, table)), [true; 7]);

    store.erase(family.state.family()).unwrap();
    assert_eq!(history.map(|table| has_rows(&store, table)), [false; 7]);
}

#[cfg(unix)]
#[test]
fn other_users_cannot_read_a_new_file_or_its_log() {
    use std::os::unix::fs::MetadataExt;
    let folder = tempfile::tempdir().unwrap();
    let _open = open(&folder.path().join("new.db"));

    let for_others = folder.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().mode() & 0o007);
    assert_eq!(for_others.collect::<Vec<_>>(), [0; 3]);
}
