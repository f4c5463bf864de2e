//! The PostgreSQL back end of the Agendum workflow engine.
//!
//! ```no_run
//! use agendum_store::{InstanceQuery, Queries};
//!
//! let store = agendum_postgres::open("postgres://agendum@db.example.com/office?sslmode=verify-full")?;
//! println!("{} instances are running", store.instances(&InstanceQuery::new())?.len());
//! # Ok::<(), agendum_store::Error>(())
//! ```
//!
//! Every call blocks, and may be made from any thread, those of an async runtime included.

mod address;
mod copy;
mod dialect;
mod dialler;
mod errand;
mod error;
mod foreign;
mod glance;
mod hosted;
mod inquiry;
mod link;
mod news;
mod numeric;
mod pending;
mod schema;
mod scratch;
mod socket;
mod statements;
mod tls;
mod value;

use std::sync::Arc;

use agendum_store::sql::{Database, Pool, Session, SqlStore};
use agendum_store::{Result, Watcher};

use address::Address;
pub use address::is_url;
pub use copy::{Progress, copy};
use dialler::{Dialler, Line, Role};
pub use foreign::{Snapshot, TextRows};
use glance::{Glance, Glances};
pub use hosted::{Guest, Host};
use link::{Brackets, Kind, Link};
use news::News;
pub use scratch::Scratch;
use socket::Socket;
use statements::Statements;
pub use tokio_postgres;

/// A [`Store`](agendum_store::Store) on PostgreSQL.
pub type PostgresStore = SqlStore<Postgres>;

/// Opens the database at a `postgres://` URL. Its schema is made or brought up to date if need be.
pub fn open(url: &str) -> Result<PostgresStore> {
    open_at(Address::parse(url)?)
}

fn open_at(address: Address) -> Result<PostgresStore> {
    let (readers, writers) = (Pool::new(address.connections / 2), Pool::new((address.connections - 1) / 2));
    let statements = Arc::new(Statements::new(&address.schema));
    let (dialler, first) = Dialler::new(address)?;
    *readers.borrow() = Some(first);
    let (news, glances) = (News::new(dialler.clone()), Glances::new());
    let database = Postgres { dialler, statements, readers, writers, glances, news };
    schema::bring_up_to_date(&database)?;
    Ok(SqlStore::new(database))
}

/// A schema in a PostgreSQL database, with the connections to it.
pub struct Postgres {
    dialler: Arc<Dialler>,
    statements: Arc<Statements>,
    /// Apart, so that a commit never waits behind searches, nor a search behind a lock.
    readers: Pool<Socket>,
    writers: Pool<Socket>,
    glances: Glances,
    news: News,
}

impl Postgres {
    fn session<T>(&self, kind: Kind, work: impl FnOnce(&Link) -> Result<T>) -> Result<T> {
        if let Some(guest) = Guest::of(self) {
            return guest.session(kind, work);
        }
        self.session_as(if kind.writes() { Role::Writer } else { Role::Reader }, kind, work)
    }

    fn session_as<T>(&self, role: Role, kind: Kind, work: impl FnOnce(&Link) -> Result<T>) -> Result<T> {
        let pool = match role {
            Role::Reader => &self.readers,
            Role::Glancer => &self.glances.connection,
            Role::Writer => &self.writers,
        };
        let line = Line::new(pool.borrow(), &self.dialler, role);
        let brackets = Brackets::transaction(kind, &self.dialler.local_settings(role));
        let outcome = Link::new(&line, &self.statements, kind, brackets).run(work);
        if kind.writes() && outcome.is_ok() {
            self.news.spread();
        }
        outcome
    }
}

impl Database for Postgres {
    fn read(&self, session: Session<'_>) -> Result<()> {
        self.session(Kind::Read, |link| session(link))
    }

    fn write(&self, session: Session<'_>) -> Result<()> {
        self.session(Kind::WriteAlone, |link| session(link))
    }

    fn peek(&self, session: Session<'_>) -> Result<()> {
        self.session(Kind::Peek, |link| session(link))
    }

    fn glance(&self, session: Session<'_>) -> Result<()> {
        if Guest::of(self).is_some() { self.peek(session) } else { session(&Glance(self)) }
    }

    fn write_beside(&self, session: Session<'_>) -> Result<()> {
        self.session(Kind::WriteBeside, |link| session(link))
    }

    fn watch(&self, watcher: Watcher) {
        self.news.watch(watcher);
    }
}

impl std::fmt::Debug for Postgres {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Postgres({})", self.dialler.address)
    }
}
