//! A database whose writes can be made to fail.

use std::sync::atomic::{AtomicBool, Ordering};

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
    is_down: AtomicBool,
}

impl Unreliable {
    pub fn new() -> Self {
        Self { inner: agendum_sqlite::memory().unwrap(), is_down: AtomicBool::new(false) }
    }

    pub fn while_down<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_down.store(true, Ordering::SeqCst);
        let result = work();
        self.is_down.store(false, Ordering::SeqCst);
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
            if self.is_down.load(Ordering::SeqCst) { Err(Error::Full) } else { Ok(()) }
        })
    }
}
