//! The parts of a server, put together.

use std::sync::Arc;

use agendum::store::Shelf;
use agendum::{Engine, Jobs};
use axum::Router;
use tokio_util::sync::CancellationToken;

use crate::accounts::Door;
use crate::delivery::{self, Bookmarks, Couriers, Subscriber};
use crate::metrics::Metrics;
use crate::web::{self, Capacity, Origins, Protocol};
use crate::{Accounts, Problem, Settings, SettingsError, api, bridge, camunda, console, flowable};

/// An engine behind HTTP. Clones are cheap and share everything.
#[derive(Clone)]
pub struct Server(pub(crate) Arc<App>);

/// What all requests share.
pub(crate) struct App {
    /// The host's own handle, which no permit holds back. Requests use [`Request::engine`](web::Request::engine).
    pub engine: Engine,
    pub settings: Settings,
    pub accounts: Accounts,
    pub subscribers: Shelf<Subscriber>,
    pub couriers: Couriers,
    pub bookmarks: Bookmarks,
    pub door: Door,
    pub origins: Origins,
    pub capacity: Capacity,
    pub metrics: Metrics,
    pub stopping: CancellationToken,
    /// Each application's connection holds a share of it.
    pub bridges: Arc<tokio::sync::RwLock<()>>,
}

impl Server {
    /// Checks the settings. Nothing is served until the [router](Self::router) is.
    pub fn new(engine: Engine, settings: Settings) -> Result<Self, SettingsError> {
        let accounts = Accounts::of(&engine);
        let app = Arc::new(App {
            door: Door::new(&engine, &accounts, &settings)?,
            origins: Origins::new(&settings)?,
            capacity: Capacity::new(settings.limits),
            metrics: Metrics::new(),
            subscribers: delivery::shelf(&engine),
            couriers: Couriers::new(),
            bookmarks: Bookmarks::default(),
            stopping: CancellationToken::new(),
            bridges: Arc::default(),
            engine,
            settings,
            accounts,
        });
        app.subscribe_mail().map_err(|problem| SettingsError::new("mail", problem))?;
        if app.engine.job_mode() == Jobs::Background {
            Couriers::start(Arc::downgrade(&app)).map_err(|error| SettingsError::new("limits", error))?;
        }
        Ok(Self(app))
    }

    /// Sends the webhooks and mail that are due, on this thread. A server whose engine runs jobs does so by itself.
    pub fn deliver(&self) -> Result<(), Problem> {
        Couriers::round(&self.0, |serve| serve()).map(drop)
    }

    /// All routes, to serve as they are or to nest in another router.
    pub fn router(&self) -> Router {
        bridge::beside(&self.0, web::router(&self.0, protocols())).merge(console::router())
    }

    /// The accounts that can sign in.
    pub fn accounts(&self) -> &Accounts {
        &self.0.accounts
    }

    /// Answers the long polls, ends the event streams, and reports that the server is no longer ready.
    pub fn stop(&self) {
        self.0.stopping.cancel();
        // If this fails, the leases run out instead.
        _ = self.0.release_subscribers();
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
