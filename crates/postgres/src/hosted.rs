//! Running the store's statements in a transaction that the host has opened.
//!
//! The store blocks, and the host's driver does not. So a [`Guest`] on another thread hands each round trip to the
//! [`Host`], which makes it in the host's own task.

use std::cell::RefCell;
use std::pin::pin;
use std::sync::{Arc, mpsc};

use agendum_store::sql::{Cell, Connection};
use agendum_store::{Error, Result};
use futures_util::future::{Either, select};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_postgres::Transaction;

use crate::Postgres;
use crate::errand::{Answer, Errand, Wire};
use crate::error::translate;
use crate::link::{Brackets, Kind, Link};
use crate::statements::Statements;

type Request = (Errand, mpsc::SyncSender<Result<Vec<Answer>>>);

thread_local! {
    static GUEST: RefCell<Option<Guest>> = const { RefCell::new(None) };
}

/// The end that has the transaction.
pub struct Host<'t> {
    transaction: Transaction<'t>,
    requests: UnboundedReceiver<Request>,
    /// A future was dropped half-way through a command.
    is_interrupted: bool,
}

/// The end that has the store.
#[derive(Clone)]
pub struct Guest {
    /// Also tells which store.
    statements: Arc<Statements>,
    requests: UnboundedSender<Request>,
}

impl Postgres {
    /// Makes the two ends for one transaction.
    pub fn enlist<'t>(&self, transaction: Transaction<'t>) -> (Host<'t>, Guest) {
        let (sender, requests) = unbounded_channel();
        (
            Host { transaction, requests, is_interrupted: false },
            Guest { statements: self.statements.clone(), requests: sender },
        )
    }

    /// Fails unless the guest's transaction is in this database, and sees what others commit.
    pub fn examine(&self, guest: &Guest) -> Result<()> {
        let sql = "SELECT current_setting('transaction_isolation'), current_database(), extract(epoch FROM pg_postmaster_start_time())::text";
        let identify = |link: &Link| {
            let mut identity = Vec::new();
            link.query(sql, &[], &mut |row| {
                identity.extend(
                    row.iter().map(|cell| if let Cell::Text(text) = cell { text.to_string() } else { String::new() }),
                );
                Ok(())
            })?;
            Ok(identity)
        };
        let (ours, theirs) = (self.session(Kind::Peek, identify)?, guest.session(Kind::Peek, identify)?);
        match &theirs[0] {
            _ if ours[1..] != theirs[1..] => Err(unfit(format_args!("it is not in {}", self.dialler.address))),
            isolation if isolation != "read committed" => {
                Err(unfit(format_args!("it is {isolation}, not read committed")))
            }
            _ => Ok(()),
        }
    }

    /// Tells other nodes that a host has committed.
    pub fn announce(&self) {
        self.news.spread();
    }
}

impl<'t> Host<'t> {
    pub fn transaction(&self) -> &Transaction<'t> {
        &self.transaction
    }

    /// Sets the guest to work with `begin`, and makes its round trips until that has a result.
    pub async fn serve<F: Future>(&mut self, begin: impl FnOnce() -> F) -> Result<F::Output> {
        self.require_whole()?;
        self.is_interrupted = true;
        let mut work = pin!(begin());
        let output = loop {
            match select(work.as_mut(), pin!(self.requests.recv())).await {
                Either::Left((output, _)) => break output,
                Either::Right((None, work)) => break work.await,
                Either::Right((Some((errand, reply)), _)) => {
                    _ = reply.send(errand.perform(self.transaction.client(), None).await);
                }
            }
        };
        self.is_interrupted = false;
        Ok(output)
    }

    pub async fn commit(self) -> Result<()> {
        self.require_whole()?;
        // The driver takes it for a success when PostgreSQL answers the commit of a failed transaction by rolling back.
        self.transaction.batch_execute("SELECT").await.map_err(translate)?;
        self.transaction.commit().await.map_err(translate).map_err(crate::error::in_doubt)
    }

    pub async fn rollback(self) -> Result<()> {
        self.transaction.rollback().await.map_err(translate)
    }

    fn require_whole(&self) -> Result<()> {
        if self.is_interrupted {
            Err(unfit("a call in it was cancelled half-way, so it must be rolled back"))
        } else {
            Ok(())
        }
    }
}

impl Guest {
    /// Meanwhile this thread's calls to the store go to the host's transaction.
    pub fn inside<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restore = Restore(GUEST.replace(Some(self.clone())));
        work()
    }

    /// Meanwhile they do not.
    pub fn outside<T>(work: impl FnOnce() -> T) -> T {
        let _restore = Restore(GUEST.take());
        work()
    }

    pub(crate) fn of(database: &Postgres) -> Option<Self> {
        GUEST.with_borrow(|guest| {
            guest.as_ref().filter(|guest| Arc::ptr_eq(&guest.statements, &database.statements)).cloned()
        })
    }

    /// Runs under a savepoint, so that a failure leaves the host's transaction as it was.
    pub(crate) fn session<T>(&self, kind: Kind, work: impl FnOnce(&Link) -> Result<T>) -> Result<T> {
        let kind = match kind {
            Kind::Peek | Kind::Read => Kind::Read,
            Kind::WriteBeside => kind,
            // Engines remember these things, and would not hear of a rollback.
            Kind::WriteAlone | Kind::Maintain => {
                return Err(unfit("deployments and the directory cannot change in it"));
            }
        };
        let rollback = "ROLLBACK TO agendum; RELEASE agendum";
        let brackets = Brackets { begin: "SAVEPOINT agendum".into(), commit: "RELEASE agendum", rollback };
        Link::new(self, &self.statements, kind, brackets).run(work)
    }
}

impl Wire for Guest {
    fn run(&self, errand: Errand) -> Result<Vec<Answer>> {
        let (reply, answers) = mpsc::sync_channel(1);
        _ = self.requests.send((errand, reply));
        answers.recv().unwrap_or_else(|_| Err(unfit("it has been given up")))
    }
}

struct Restore(Option<Guest>);

impl Drop for Restore {
    fn drop(&mut self) {
        GUEST.set(self.0.take());
    }
}

fn unfit(reason: impl std::fmt::Display) -> Error {
    Error::Database(format!("the host's transaction cannot be used: {reason}"))
}
