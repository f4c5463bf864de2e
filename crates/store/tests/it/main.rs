//! What every store promises. Each test runs on all the back ends that [`on_every_store`] opens.

mod backlog;
mod catalogue;
mod commits;
mod history;
mod postgres;
mod queries;
mod shelves;
mod signals;
mod sqlite;
mod sqlite_plans;
mod values;
mod world;

use std::sync::{Arc, OnceLock};

use agendum_test_postgres::Bouncer;
use world::World;

fn on_every_store(test: impl Fn(&mut World)) {
    test(&mut World::new(Arc::new(agendum_sqlite::memory().unwrap())));

    let folder = tempfile::tempdir().unwrap();
    test(&mut World::new(Arc::new(agendum_sqlite::open(folder.path().join("test.db")).unwrap())));

    let Some(server) = agendum_test_postgres::shared() else { return };
    static BOUNCER: OnceLock<Option<Bouncer>> = OnceLock::new();
    let bouncer = BOUNCER.get_or_init(|| Bouncer::start(server, &[]));
    for url in [server.url()].into_iter().chain(bouncer.as_ref().map(Bouncer::url)) {
        let url = format!("{url}?schema={}", server.fresh_schema());
        test(&mut World::new(Arc::new(agendum_postgres::open(&url).unwrap())));
    }
}
