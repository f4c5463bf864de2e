//! What every store promises. Each test runs on all the back ends that [`on_every_store`] opens.

mod backlog;
mod catalogue;
mod commits;
mod history;
mod queries;
mod shelves;
mod signals;
mod sqlite;
mod sqlite_plans;
mod world;

use std::sync::Arc;

use world::World;

fn on_every_store(test: impl Fn(&mut World)) {
    test(&mut World::new(Arc::new(agendum_sqlite::memory().unwrap())));

    let folder = tempfile::tempdir().unwrap();
    test(&mut World::new(Arc::new(agendum_sqlite::open(folder.path().join("test.db")).unwrap())));

    if let Some(server) = agendum_test_postgres::shared() {
        test(&mut World::new(Arc::new(agendum_postgres::open(&server.fresh_url()).unwrap())));
    }
}
