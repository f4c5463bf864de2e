//! The store in SQL, for any back end.

mod admission;
mod backlog;
mod catalogue;
mod cell;
mod commit;
mod database;
mod deploy;
mod documents;
mod erase;
mod families;
mod feed;
mod followers;
mod former;
mod journal;
mod lock;
mod outbox;
mod pool;
mod proxies;
mod queries;
mod requests;
mod roster;
mod serials;
mod starters;
mod triggers;
mod undeploy;

use std::sync::atomic::AtomicI64;

pub use cell::Cell;
pub(crate) use cell::{Columns, Param, ToCell, cells, ending_cells, params};
pub use database::{Answers, Connection, Database, Question, Session};
pub(crate) use former::KEEP_FORMER_ID;
pub use lock::{Claim, Grant, Horizon, Lock};
pub use pool::{Loan, Pool};

use crate::{Error, Result};

/// A [`Store`](crate::Store) on a SQL database.
#[derive(Debug)]
pub struct SqlStore<D> {
    database: D,
    /// A position that the feed is known to have reached.
    reached: AtomicI64,
}

impl<D: Database> SqlStore<D> {
    /// The database must have the current schema.
    pub fn new(database: D) -> Self {
        Self { database, reached: AtomicI64::new(0) }
    }

    /// The database underneath.
    pub fn database(&self) -> &D {
        &self.database
    }

    fn read<T>(&self, work: impl FnOnce(&dyn Connection) -> Result<T>) -> Result<T> {
        in_session(|session| self.database.read(session), work)
    }

    fn write<T>(&self, work: impl FnOnce(&dyn Connection) -> Result<T>) -> Result<T> {
        in_session(|session| self.database.write(session), work)
    }

    fn peek<T>(&self, work: impl FnOnce(&dyn Connection) -> Result<T>) -> Result<T> {
        in_session(|session| self.database.peek(session), work)
    }

    fn glance<T>(&self, work: impl FnOnce(&dyn Connection) -> Result<T>) -> Result<T> {
        in_session(|session| self.database.glance(session), work)
    }

    fn write_beside<T>(&self, work: impl FnOnce(&dyn Connection) -> Result<T>) -> Result<T> {
        in_session(|session| self.database.write_beside(session), work)
    }
}

/// Carries a result out of a [`Session`], which cannot be generic.
fn in_session<T>(
    open: impl FnOnce(Session<'_>) -> Result<()>,
    work: impl FnOnce(&dyn Connection) -> Result<T>,
) -> Result<T> {
    let (mut work, mut outcome) = (Some(work), None);
    open(&mut |connection| {
        outcome = work.take().map(|work| work(connection)).transpose()?;
        Ok(())
    })?;
    outcome.ok_or_else(|| Error::Database("the back end did not run its session exactly once".into()))
}
