//! Making connections, and making them again.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use agendum_store::sql::Loan;
use agendum_store::{Error, Result};
use parking_lot::Mutex;
use tokio_postgres::Notification;
use tokio_postgres::error::SqlState;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::address::Address;
use crate::errand::{Answer, Errand, Prepared, Wire};
use crate::error::translate;
use crate::socket::{Failure, Socket};

const OLDEST_VERSION: i32 = 15;
const RECONNECT_PAUSE: Duration = Duration::from_millis(100);

/// The store's SQL goes from index to index, and must do so even if it is planned while the tables are empty.
const PLANNING: [&str; 5] =
    ["enable_seqscan=off", "enable_hashjoin=off", "enable_mergejoin=off", "enable_material=off", "jit=off"];

/// A node that freezes in a transaction must not keep its locks.
const WRITING: [&str; 2] = ["idle_in_transaction_session_timeout=10000", "lock_timeout=300000"];

/// Reaches the server only on a connection that is ours alone: a pooler refuses or drops it.
const PROBE: &str = "agendum.session=own";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Reader,
    /// Reads by key alone.
    Glancer,
    Writer,
}

pub(crate) struct Dialler {
    pub address: Address,
    tls: MakeRustlsConnect,
    /// The server's own `synchronous_commit` unless that is off. Writers keep it, whatever the server is told later.
    durability: Option<String>,
    down_since: Mutex<Option<Instant>>,
}

impl Dialler {
    /// Learns what is at the address. Also returns the connection that it used, which is a reader's.
    pub fn new(address: Address) -> Result<(Arc<Self>, Socket)> {
        let mut dialler =
            Self { tls: address.tls.connector()?, address, durability: None, down_since: Mutex::new(None) };
        let socket = dialler.dial(Role::Reader, |_| ()).or_else(|failure| {
            dialler.address.is_pooled = true;
            let is_refused = failure.code == Some(SqlState::PROTOCOL_VIOLATION);
            if is_refused { dialler.dial(Role::Reader, |_| ()) } else { Err(failure) }
        });
        let mut socket = socket.map_err(|failure| dialler.unreachable(&failure))?;
        dialler.examine(&mut socket)?;
        Ok((Arc::new(dialler), socket))
    }

    fn examine(&mut self, socket: &mut Socket) -> Result<()> {
        let sql = "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'),
            replace(current_setting('synchronous_commit'), 'off', 'on'),
            current_setting('agendum.session', true) IS NULL";
        let row = socket.reactor.block_on(socket.client.query_typed_one(sql, &[])).map_err(translate)?;
        let (version, encoding): (i32, &str) = (row.get(0), row.get(1));
        if version < OLDEST_VERSION || encoding != "UTF8" {
            return Err(Error::Database(format!(
                "{} is PostgreSQL {version} in {encoding}; it must be {OLDEST_VERSION} or later, in UTF8",
                self.address
            )));
        }
        self.durability = Some(format!("synchronous_commit={}", row.get::<_, &str>(2)));
        self.address.is_pooled |= row.get::<_, bool>(3);
        socket.prepared.take_if(|_| self.address.is_pooled);
        Ok(())
    }

    fn settings(&self, role: Role) -> impl Iterator<Item = &str> {
        let writing = WRITING.into_iter().chain(self.durability.as_deref()).filter(move |_| role == Role::Writer);
        PLANNING.into_iter().chain(writing)
    }

    /// What each transaction must set for itself, since its session is not ours.
    pub fn local_settings(&self, role: Role) -> String {
        self.settings(role).filter(|_| self.address.is_pooled).flat_map(|setting| [";SET LOCAL ", setting]).collect()
    }

    pub fn dial(&self, role: Role, listener: impl Fn(&Notification) + Send + 'static) -> Result<Socket, Failure> {
        let mut config = self.address.config.clone();
        if self.address.is_pooled {
            return Socket::connect(&config, self.tls.clone(), listener);
        }
        let by_key_alone = (role != Role::Reader).then_some("plan_cache_mode=force_generic_plan");
        let ours = self.settings(role).chain(by_key_alone).chain([PROBE]).flat_map(|setting| ["-c ", setting, " "]);
        config.options(ours.chain(self.address.config.get_options()).collect::<String>());
        let socket = Socket::connect(&config, self.tls.clone(), listener)?;
        Ok(Socket { prepared: Some(Prepared::default()), ..socket })
    }

    /// Waits for a restart or a failover. Once an outage has lasted too long, calls fail at once.
    fn redial(&self, role: Role) -> Result<Socket> {
        loop {
            let dialled = self.dial(role, |_| ());
            let mut down_since = self.down_since.lock();
            match dialled {
                Ok(socket) => {
                    down_since.take().inspect(|_| tracing::info!(address = %self.address, "the database is back"));
                    return Ok(socket);
                }
                Err(failure) if down_since.get_or_insert_with(Instant::now).elapsed() >= self.address.patience => {
                    return Err(self.unreachable(&failure));
                }
                Err(_) => drop(down_since),
            }
            std::thread::sleep(RECONNECT_PAUSE);
        }
    }

    fn unreachable(&self, failure: &Failure) -> Error {
        Error::Unreachable(format!("{}: {}", self.address, failure.reason))
    }
}

/// A place in a pool, which gets a connection whenever it has none.
pub(crate) struct Line<'a> {
    place: RefCell<Loan<'a, Socket>>,
    dialler: &'a Dialler,
    role: Role,
}

impl<'a> Line<'a> {
    pub fn new(place: Loan<'a, Socket>, dialler: &'a Dialler, role: Role) -> Self {
        Self { place: RefCell::new(place), dialler, role }
    }

    fn attempt(&self, errand: &Errand) -> Result<Vec<Answer>> {
        let mut place = self.place.borrow_mut();
        let mut socket = match place.take() {
            Some(socket) => socket,
            None if errand.is_in_transaction => return Err(Error::Unreachable("the connection was lost".into())),
            None => self.dialler.redial(self.role)?,
        };
        let answers = socket.run(errand);
        **place = Some(socket).filter(|_| !matches!(answers, Err(Error::Unreachable(_))));
        answers
    }
}

impl Wire for Line<'_> {
    /// A connection may have been closed while it lay in the pool, which only using it shows.
    fn run(&self, errand: Errand) -> Result<Vec<Answer>> {
        let may_be_stale = !errand.is_in_transaction && self.place.borrow().is_some();
        match self.attempt(&errand) {
            Err(Error::Unreachable(_)) if may_be_stale => self.attempt(&errand),
            answers => answers,
        }
    }
}
