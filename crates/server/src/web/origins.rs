//! Keeping other sites' pages from using a browser's access to the server.

use axum::Router;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use tower_http::cors::{AllowHeaders, AllowMethods, Any, CorsLayer};
use url::Url;

use super::{Problem, Result};
use crate::hosts::is_loopback;
use crate::{Settings, SettingsError};

/// What desktop programs such as Camunda's Modeler send. A browser sends `null` for a local page.
const DESKTOP: &str = "file://";

pub(crate) struct Origins {
    allowed: Vec<HeaderValue>,
    public: Option<String>,
    is_loopback_only: bool,
}

impl Origins {
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        let checked = |written: &String| {
            let origin = Url::parse(written).ok().map(|url| url.origin()).filter(url::Origin::is_tuple);
            let value = origin.and_then(|origin| origin.ascii_serialization().try_into().ok());
            value.ok_or_else(|| SettingsError::new("allowed_origins", format_args!("`{written}` is no web origin")))
        };
        Ok(Self {
            allowed: settings.allowed_origins.iter().map(checked).collect::<Result<_, _>>()?,
            public: settings.public_url.as_ref().map(|url| url.origin().ascii_serialization()),
            is_loopback_only: settings.is_unguarded(),
        })
    }

    pub(super) fn open_to_allowed(&self, router: Router) -> Router {
        if self.allowed.is_empty() {
            return router;
        }
        let sharing = CorsLayer::new().allow_origin(self.allowed.clone()).expose_headers(Any);
        router
            .layer(sharing.allow_methods(AllowMethods::mirror_request()).allow_headers(AllowHeaders::mirror_request()))
    }

    pub fn admit(&self, head: &Parts) -> Result<()> {
        let host = host_of(head);
        // A site can point its own name at 127.0.0.1, and its pages are then of the same origin.
        if self.is_loopback_only && !Url::parse(&format!("http://{host}")).is_ok_and(|url| is_loopback(&url)) {
            let message = "without authentication, the server answers only to localhost and loopback addresses";
            return Err(Problem::new(StatusCode::FORBIDDEN, "foreign-host", message));
        }
        let Some(origin) = head.headers.get(header::ORIGIN).filter(|_| !head.method.is_safe()) else { return Ok(()) };
        let written = origin.to_str().unwrap_or_default();
        let is_own = written.split_once("://").is_some_and(|(_, authority)| authority.eq_ignore_ascii_case(host));
        if is_own || written == DESKTOP || self.public.as_deref() == Some(written) || self.allowed.contains(origin) {
            return Ok(());
        }
        let message = format_args!("pages of {written} may change nothing here; see the setting `allowed_origins`");
        Err(Problem::new(StatusCode::FORBIDDEN, "foreign-origin", message))
    }
}

pub(super) fn host_of(head: &Parts) -> &str {
    let named = head.headers.get(header::HOST).and_then(|host| host.to_str().ok());
    named.or_else(|| head.uri.authority().map(|authority| authority.as_str())).unwrap_or("localhost")
}
