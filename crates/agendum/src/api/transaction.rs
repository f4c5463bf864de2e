//! Making the engine's calls in the host's own PostgreSQL transaction.

use std::any::Any;
use std::ops::Deref;
use std::sync::mpsc;

use agendum_model::Timing;
use agendum_postgres::tokio_postgres::Transaction;
use agendum_postgres::{Guest, Host, Postgres, PostgresStore};

use super::Pending;
use crate::runtime::Enlisted;
use crate::{Engine, Refusal, Result, StorageError};

/// A transaction that the host and the engine share. It dereferences to the driver's, for the host's own statements.
/// Dropping it rolls it back.
#[must_use]
pub struct SharedTransaction<'t> {
    host: Host<'t>,
    guest: Guest,
    engine: Engine,
    orders: mpsc::Sender<Order>,
    /// The engine's thread that makes the calls, and then does what follows from them.
    thread: Pending<()>,
}

enum Order {
    Run(Box<dyn FnOnce() + Send>),
    /// Without an ending, nobody knows whether the commit happened.
    End(Option<Timing>),
}

impl Engine {
    /// Joins a `READ COMMITTED` transaction in the engine's database, so that the host's rows and the engine's commit
    /// or roll back together. Others wait for the instances that it changes, so keep it short.
    ///
    /// ```no_run
    /// # use agendum::postgres::tokio_postgres::Client;
    /// # async fn example(engine: agendum::Engine, client: &mut Client) -> Result<(), Box<dyn std::error::Error>> {
    /// let mut shared = engine.enlist(client.transaction().await?).await?;
    /// let started = shared.run(|engine| engine.start("order")).await?;
    /// shared.execute("INSERT INTO orders (instance) VALUES ($1)", &[&started.instance.to_string()]).await?;
    /// shared.commit().await?;
    /// # Ok(()) }
    /// ```
    pub async fn enlist<'t>(&self, transaction: Transaction<'t>) -> Result<SharedTransaction<'t>> {
        let (mut host, guest) = self.postgres()?.enlist(transaction);
        let newcomer = guest.clone();
        host.serve(|| self.spawn(move |engine| Ok(engine.postgres()?.examine(&newcomer)?))).await??;
        let (orders, received) = mpsc::channel();
        let thread = self.spawn(move |engine| engine.obey(&received));
        Ok(SharedTransaction { host, guest, engine: self.clone(), orders, thread })
    }

    fn postgres(&self) -> Result<&Postgres> {
        let store = (&*self.runtime.store as &dyn Any).downcast_ref::<PostgresStore>();
        let elsewhere = || Refusal::Invalid("only an engine on PostgreSQL can join a transaction".into()).into();
        store.map(PostgresStore::database).ok_or_else(elsewhere)
    }

    fn obey(&self, orders: &mpsc::Receiver<Order>) -> Result<()> {
        let enlisted = Enlisted::set();
        let ending = loop {
            match orders.recv() {
                Ok(Order::Run(calls)) => calls(),
                Ok(Order::End(ending)) => break ending,
                Err(_dropped) => break Some(Timing::RolledBack),
            }
        };
        self.postgres()?.announce();
        if let Some(ending) = ending {
            enlisted.end(ending);
        }
        Ok(())
    }
}

impl SharedTransaction<'_> {
    /// Makes calls in the transaction, with the handle that joined it. They see its changes. One that fails leaves
    /// nothing, and the transaction can go on. If this future is dropped half-way, it can only be rolled back.
    pub async fn run<T: Send + 'static>(
        &mut self,
        calls: impl FnOnce(&Engine) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (guest, engine, orders) = (self.guest.clone(), self.engine.clone(), &self.orders);
        let (pending, work) = Pending::of(move || guest.inside(|| calls(&engine)));
        let send = || async move {
            orders
                .send(Order::Run(Box::new(work)))
                .map_err(|_| Refusal::Invalid("the engine has no thread for this transaction".into()))?;
            pending.await
        };
        self.host.serve(send).await?
    }

    /// Commits, and then wakes jobs and workers, delivers signals, and runs the host code that waits for a commit.
    pub async fn commit(self) -> Result<()> {
        let committed = self.host.commit().await;
        _ = self.orders.send(Order::End(match committed {
            Ok(()) => Some(Timing::Committed),
            Err(StorageError::UnknownOutcome(_)) => None,
            Err(_) => Some(Timing::RolledBack),
        }));
        _ = self.thread.await;
        Ok(committed?)
    }

    /// Rolls back, and then runs the host code that waits for that.
    pub async fn rollback(self) -> Result<()> {
        let rolled_back = self.host.rollback().await;
        drop(self.orders);
        _ = self.thread.await;
        Ok(rolled_back?)
    }
}

impl<'t> Deref for SharedTransaction<'t> {
    type Target = Transaction<'t>;

    fn deref(&self) -> &Transaction<'t> {
        self.host.transaction()
    }
}
