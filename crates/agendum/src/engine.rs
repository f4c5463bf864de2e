//! The handle that callers hold. Its calls are in `api`, by subject.

use std::fmt;
use std::sync::Arc;

use agendum_expr::Text;
use jiff::Timestamp;

use crate::runtime::Runtime;
use crate::{Builder, Jobs, Permit, Result, Store};

/// A running engine. Clones are cheap, share everything, and can be used from any thread.
///
/// Dropping the last clone lets the jobs in progress finish, gives back the others and closes the database.
#[derive(Clone)]
pub struct Engine {
    /// Absent in the handles that are lent to host code, which must not keep the engine's threads alive.
    _keeper: Option<Arc<Keeper>>,
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) actor: Option<Text>,
    pub(crate) permit: Option<Arc<Permit>>,
    pub(crate) request_key: Option<Text>,
}

struct Keeper(Arc<Runtime>);

impl Drop for Keeper {
    fn drop(&mut self) {
        self.0.shut_down();
    }
}

impl Engine {
    /// Begins setting up an engine.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Opens an engine with the default settings and no host code. See [`Builder::open`].
    pub fn open(database: &str) -> Result<Self> {
        Self::builder().open(database)
    }

    /// A handle whose calls are made by this user. The engine trusts the name.
    #[must_use]
    pub fn as_user(&self, user: impl Into<Text>) -> Self {
        let actor = Some(user.into());
        let permit = match &self.permit {
            Some(permit) if actor != self.actor => Some(Arc::new(permit.for_another())),
            permit => permit.clone(),
        };
        Self { actor, permit, ..self.clone() }
    }

    /// A handle whose calls are recorded as this user's, or as nobody's, and keep the account's rights. As in the Java
    /// engines, the application decides what its users may do.
    pub fn in_name_of(&self, user: Option<Text>) -> Result<Self> {
        self.require(crate::Right::Drive)?;
        Ok(Self { actor: user, ..self.clone() })
    }

    /// A handle for one call that is safe to repeat. Once that call has succeeded, the same request under the same
    /// key gets the first reply and changes nothing, and any other request is refused.
    #[must_use]
    pub fn with_request_key(&self, key: impl Into<Text>) -> Self {
        Self { request_key: Some(key.into()), ..self.clone() }
    }

    /// The time by the engine's clock.
    pub fn now(&self) -> Timestamp {
        self.runtime.now()
    }

    /// The zone of its days and cron patterns.
    pub fn zone(&self) -> &jiff::tz::TimeZone {
        &self.runtime.settings.zone
    }

    /// Whether it runs jobs by itself.
    pub fn job_mode(&self) -> Jobs {
        self.runtime.settings.jobs
    }

    /// Its way out to other systems, for the host's own requests and mail.
    #[cfg(feature = "outbound")]
    pub fn outbound(&self) -> &crate::outbound::Outbound {
        &self.runtime.outbound
    }

    /// The engine's store, on which another engine can be [opened](Builder::open_store).
    pub fn store(&self) -> Arc<dyn Store> {
        self.runtime.store.clone()
    }

    pub(crate) fn launch(builder: Builder, store: Arc<dyn Store>) -> Result<Self> {
        builder.record_code(&store);
        let runtime = Runtime::new(builder, store)?;
        let engine = Self { _keeper: Some(Arc::new(Keeper(runtime.clone()))), ..Self::lent(&runtime) };
        runtime.watch_store();
        runtime.start_runner()?;
        Ok(engine)
    }

    pub(crate) fn lent(runtime: &Arc<Runtime>) -> Self {
        Self { _keeper: None, runtime: runtime.clone(), actor: None, permit: None, request_key: None }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").field("actor", &self.actor).finish_non_exhaustive()
    }
}
