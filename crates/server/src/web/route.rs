//! The table of routes, and the axum router that it makes.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Router;
use axum::routing::any;

use super::dispatch::Endpoint;
use super::{Problem, Reply, Request, Result};
use crate::server::App;

/// One API, served under each of its base paths.
pub(crate) struct Protocol {
    /// For logs and metrics.
    pub name: &'static str,
    /// Each may hold a `{parameter}`.
    pub bases: &'static [&'static str],
    pub routes: Vec<Route>,
    /// Puts an error in this API's shape.
    pub explain: fn(&Problem) -> Reply,
    /// The `WWW-Authenticate` of a 401. Some clients send a password only once `Basic` has asked for it.
    pub challenge: &'static str,
}

pub(crate) type Handler = dyn Fn(&Request) -> Result<Reply> + Send + Sync;

pub(crate) struct Route {
    pub method: &'static str,
    /// Below the base, with `{parameters}` and at most one final `{*rest}`.
    pub path: &'static str,
    pub(super) handler: Arc<Handler>,
    pub is_open: bool,
}

impl Route {
    pub fn new(
        method: &'static str,
        path: &'static str,
        handler: impl Fn(&Request) -> Result<Reply> + Send + Sync + 'static,
    ) -> Self {
        Self { method, path, handler: Arc::new(handler), is_open: false }
    }

    pub fn get(path: &'static str, handler: fn(&Request) -> Result<Reply>) -> Self {
        Self::new("GET", path, handler)
    }

    pub fn post(path: &'static str, handler: fn(&Request) -> Result<Reply>) -> Self {
        Self::new("POST", path, handler)
    }

    pub fn put(path: &'static str, handler: fn(&Request) -> Result<Reply>) -> Self {
        Self::new("PUT", path, handler)
    }

    pub fn delete(path: &'static str, handler: fn(&Request) -> Result<Reply>) -> Self {
        Self::new("DELETE", path, handler)
    }

    /// Needs no credentials. Its engine has no rights.
    pub fn open(self) -> Self {
        Self { is_open: true, ..self }
    }
}

pub(crate) fn router(app: &Arc<App>, protocols: Vec<Protocol>) -> Router {
    let mut router = Router::new();
    for Protocol { name, bases, routes, explain, challenge } in protocols {
        let mut paths = BTreeMap::<_, Vec<_>>::new();
        routes.into_iter().for_each(|route| paths.entry(route.path).or_default().push(route));
        // So that an unknown path gets this API's own kind of 404. At the root it would take the host's paths.
        if !bases.contains(&"") {
            paths.entry("/{*unknown}").or_default();
        }
        for (path, routes) in paths {
            let routes: Arc<[Route]> = routes.into();
            for &base in bases {
                let (app, routes) = (app.clone(), routes.clone());
                let endpoint = Arc::new(Endpoint { app, protocol: name, base, routes, explain, challenge });
                router = router.route(&[base, path].concat(), any(move |request| endpoint.answer(request)));
            }
        }
    }
    app.origins.open_to_allowed(router)
}
