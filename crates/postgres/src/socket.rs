//! One connection, driven by whichever thread is using it.

use std::future::poll_fn;
use std::time::Duration;

use agendum_store::{Error, Result};
use tokio::runtime::{self, Handle, Runtime};
use tokio_postgres::error::SqlState;
use tokio_postgres::{AsyncMessage, Client, Config, Notification};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::errand::{Answer, Errand, Prepared};
use crate::error::causes;

pub(crate) struct Socket {
    pub client: Client,
    /// None behind a pooler, where the next transaction may be in another session.
    pub prepared: Option<Prepared>,
    pub reactor: Reactor,
}

/// Why there is no connection.
pub(crate) struct Failure {
    pub code: Option<SqlState>,
    pub reason: String,
}

impl Socket {
    pub fn connect(
        config: &Config,
        tls: MakeRustlsConnect,
        on_notification: impl Fn(&Notification) + Send + 'static,
    ) -> Result<Self, Failure> {
        let reactor = Reactor::new().map_err(|error| Failure { code: None, reason: error.to_string() })?;
        // The driver's own timeout ends with the TCP handshake.
        let each = config.get_connect_timeout().copied().unwrap_or(Duration::MAX);
        let limit = each.saturating_mul(config.get_hosts().len() as u32 + 1);
        let connected = reactor.block_on(async { tokio::time::timeout(limit, config.connect(tls)).await });
        let connected = connected.map_err(|_| Failure { code: None, reason: "the server does not answer".into() })?;
        let (client, mut connection) =
            connected.map_err(|error| Failure { code: error.code().cloned(), reason: causes(&error) })?;
        reactor.runtime().spawn(async move {
            while let Some(Ok(message)) = poll_fn(|context| connection.poll_message(context)).await {
                if let AsyncMessage::Notification(notification) = message {
                    on_notification(&notification);
                }
            }
        });
        Ok(Self { client, prepared: None, reactor })
    }

    pub fn run(&mut self, errand: &Errand) -> Result<Vec<Answer>, Error> {
        self.reactor.block_on(errand.perform(&self.client, self.prepared.as_mut()))
    }
}

/// A runtime without threads, so that a round trip wakes nobody but its caller.
pub(crate) struct Reactor(Option<Runtime>);

impl Reactor {
    fn new() -> std::io::Result<Self> {
        runtime::Builder::new_current_thread().enable_io().enable_time().build().map(Some).map(Self)
    }

    fn runtime(&self) -> &Runtime {
        self.0.as_ref().expect("only dropping takes the runtime")
    }

    pub fn block_on<T: Send>(&self, future: impl Future<Output = T> + Send) -> T {
        let run = || self.runtime().block_on(future);
        if Handle::try_current().is_err() {
            return run();
        }
        // Tokio panics if a thread of the host's runtime enters a second one.
        std::thread::scope(|scope| scope.spawn(run).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// A plain drop would block, which is another panic on such a thread.
impl Drop for Reactor {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
