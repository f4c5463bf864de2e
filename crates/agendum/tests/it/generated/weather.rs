//! A database whose writes can be made to fail.

use std::sync::atomic::{AtomicI64, Ordering};

use agendum::store::sql::{Database, Session};
use agendum::store::{Error, Result};
use agendum_sqlite::SqliteStore;

#[derive(Clone, Copy, PartialEq)]
pub enum Weather {
    Calm,
    /// The engine is restarted, and commands fail at their commit before they are sent again.
    Stormy,
}

pub struct Unreliable {
    inner: SqliteStore,
    /// How many more writes succeed.
    credit: AtomicI64,
}

impl Unreliable {
    pub fn new() -> Self {
        Self { inner: agendum_sqlite::memory().unwrap(), credit: AtomicI64::new(i64::MAX) }
    }

    pub fn while_down<T>(&self, work: impl FnOnce() -> T) -> T {
        self.fail_after(0, work)
    }

    pub fn fail_after<T>(&self, writes: i64, work: impl FnOnce() -> T) -> T {
        self.credit.store(writes, Ordering::SeqCst);
        let result = work();
        self.credit.store(i64::MAX, Ordering::SeqCst);
        result
    }
}

impl Database for Unreliable {
    fn read(&self, session: Session<'_>) -> Result<()> {
        self.inner.database().read(session)
    }

    /// Fails at the last moment, with every statement already run.
    fn write(&self, session: Session<'_>) -> Result<()> {
        self.inner.database().write(&mut |connection| {
            session(connection)?;
            if self.credit.fetch_sub(1, Ordering::SeqCst) <= 0 { Err(Error::Full) } else { Ok(()) }
        })
    }
}
