//! The parts of a server, put together.

use std::sync::Arc;

use agendum::Engine;
use agendum::outbound::Outbound;
use axum::Router;
use tokio_util::sync::CancellationToken;

use crate::accounts::Door;
use crate::metrics::Metrics;
use crate::web::{self, Capacity, Origins, Protocol};
use crate::{Accounts, Settings, SettingsError, api, camunda, flowable};

/// An engine behind HTTP. Clones are cheap and share everything.
#[derive(Clone)]
pub struct Server(pub(crate) Arc<App>);

/// What all requests share.
pub(crate) struct App {
    /// The host's own handle, which no permit holds back. Requests use [`Request::engine`](web::Request::engine).
    pub engine: Engine,
    pub settings: Settings,
    pub accounts: Accounts,
    pub outbound: Arc<Outbound>,
    pub door: Door,
    pub origins: Origins,
    pub capacity: Capacity,
    pub metrics: Metrics,
    pub stopping: CancellationToken,
}

impl Server {
    /// Checks the settings. Nothing is served until the [router](Self::router) is.
    pub fn new(engine: Engine, settings: Settings) -> Result<Self, SettingsError> {
        let accounts = Accounts::of(&engine);
        let outbound =
            Arc::new(Outbound::new(&settings.outbound).map_err(|error| SettingsError::new("outbound", error))?);
        Ok(Self(Arc::new(App {
            door: Door::new(&engine, &accounts, &outbound, &settings)?,
            origins: Origins::new(&settings)?,
            capacity: Capacity::new(settings.limits),
            metrics: Metrics::new(),
            stopping: CancellationToken::new(),
            engine,
            settings,
            accounts,
            outbound,
        })))
    }

    /// All routes, to serve as they are or to nest in another router.
    pub fn router(&self) -> Router {
        web::router(&self.0, protocols())
    }

    /// The accounts that can sign in.
    pub fn accounts(&self) -> &Accounts {
        &self.0.accounts
    }

    /// Answers the long polls, ends the event streams, and reports that the server is no longer ready.
    pub fn stop(&self) {
        self.0.stopping.cancel();
    }

    /// The method and path of every route, under the first of its base paths.
    pub fn routes() -> Vec<String> {
        let described = |Protocol { bases, routes, .. }| {
            routes.into_iter().map(move |route| format!("{} {}{}", route.method, bases[0], route.path))
        };
        protocols().into_iter().flat_map(described).collect()
    }
}

fn protocols() -> Vec<Protocol> {
    [api::protocols(), flowable::protocols(), camunda::protocols()].into_iter().flatten().collect()
}
