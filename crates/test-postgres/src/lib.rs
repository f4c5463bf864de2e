//! Starts the machine's own PostgreSQL and PgBouncer for tests: on a free port, with their files in a temporary folder,
//! and for no longer than the test program runs.
//!
//! ```no_run
//! let Some(server) = agendum_test_postgres::shared() else { return };
//! let url = server.fresh_url(); // a schema that no other test has
//! ```

mod bouncer;
mod program;
mod server;

use std::sync::OnceLock;

pub use bouncer::Bouncer;
pub use server::{PASSWORD, Server};

/// One server for all the tests of a program that neither stop nor configure it. See [`Server::start`] for `None`.
pub fn shared() -> Option<&'static Server> {
    static SHARED: OnceLock<Option<Server>> = OnceLock::new();
    SHARED.get_or_init(|| Server::start(&["fsync=off", "max_connections=400"])).as_ref()
}
