//! Work that waits for the first application, instead of using up its attempts on names that only that can know.

use std::time::Duration;

use agendum_core::Id;
use agendum_store::{Due, StartPoint};
use foldhash::HashMap;
use jiff::Timestamp;
use parking_lot::Mutex;

use super::Runtime;
use crate::clock::later;
use crate::{Error, Refusal, Result};

/// Each try repeats what the work did before it failed, but the name may be a variable that has been set since.
const BETWEEN_TRIES: Duration = Duration::from_mins(5);

/// What due work does before any application has been attached to the database.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Awaiting {
    /// It runs. In an imported database, it waits if it fails on a name.
    #[default]
    WhereNeeded,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Waiter {
    Job(Id),
    Start(StartPoint),
}

/// When each is tried again, unless an application comes first.
#[derive(Default)]
pub(crate) struct Waiters(Mutex<HashMap<Waiter, Timestamp>>);

impl Runtime {
    pub(super) fn is_awaiting(&self, due: &Due) -> bool {
        let waiter = match due {
            Due::Job(job) => Waiter::Job(*job),
            Due::Start(timer) => Waiter::Start(timer.start),
        };
        let is_waiter = || self.waiters.0.lock().get(&waiter).is_some_and(|until| self.now() < *until);
        !self.extensions.applications.has_any() && (self.extensions.awaiting == Awaiting::Always || is_waiter())
    }

    /// Turns a failure that an application may mend into that application's absence, which costs no attempt.
    pub(super) fn blame_absence<T>(&self, waiter: Waiter, result: Result<T>) -> Result<T> {
        match result {
            // Without the application, one of its beans cannot be told from a variable that is not set.
            Err(error @ Error::Fault(_))
                if matches!(error.code(), "unbound" | "unknown-name") && self.expects_one()? =>
            {
                tracing::warn!(?waiter, %error, "work in an imported database waits for an application to connect");
                self.waiters.0.lock().insert(waiter, later(self.now(), BETWEEN_TRIES));
                Err(Refusal::NoApplication("any".into()).into())
            }
            result => result,
        }
    }

    fn expects_one(&self) -> Result<bool> {
        Ok(self.extensions.awaiting != Awaiting::Never
            && !self.extensions.applications.has_any()
            && self.has_imports()?)
    }
}
