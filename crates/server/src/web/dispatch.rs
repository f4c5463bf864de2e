//! One request's way: guards, credentials, body, handler.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use agendum::Engine;
use agendum::model::phrase;
use axum::extract::{ConnectInfo, FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use tokio::time::{Instant, timeout_at};

use super::reply::Wait;
use super::{Problem, Reply, Request, Result, Route};
use crate::accounts::Caller;
use crate::bridge::Carried;
use crate::server::App;

/// Names the user whom a `service` or an `admin` acts for, percent-encoded.
const ACTING_FOR: &str = "agendum-user";
pub(crate) const REQUEST_KEY: &str = "idempotency-key";

/// The routes that share a path.
pub(super) struct Endpoint {
    pub app: Arc<App>,
    pub protocol: &'static str,
    pub base: &'static str,
    pub routes: Arc<[Route]>,
    pub explain: fn(&Problem) -> Reply,
    pub challenge: &'static str,
}

impl Endpoint {
    pub async fn answer(self: Arc<Self>, request: axum::extract::Request) -> Response {
        let began = Instant::now();
        let method = if request.method() == Method::HEAD { "GET" } else { request.method().as_str() };
        let route = self.routes.iter().find(|route| route.method == method);
        let outcome = match route {
            Some(route) => self.serve(route, request).await,
            None if self.routes.is_empty() => Err(Problem::not_found(format_args!("path {}", request.uri().path()))),
            None => Err(Problem::new(StatusCode::METHOD_NOT_ALLOWED, "wrong-method", "this path takes other methods")),
        };
        let mut response = outcome.unwrap_or_else(|problem| self.refuse(&problem));
        response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        response.headers_mut().entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
        self.app.metrics.count(response.status());
        if let Some(Route { method, path, .. }) = route {
            let (protocol, status, taken) = (self.protocol, response.status().as_u16(), began.elapsed());
            self.app.metrics.time(protocol, method, path, taken);
            tracing::debug!(protocol, method, route = path, status, micros = taken.as_micros() as u64, "answered");
        }
        response
    }

    async fn serve(&self, route: &Route, request: axum::extract::Request) -> Result<Response> {
        let (app, (mut head, body)) = (&self.app, request.into_parts());
        app.origins.admit(&head)?;
        let mut slot = app.capacity.request()?;
        let peer = head.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        let carried = head.extensions.remove::<Carried>();
        let caller = match &carried {
            Some(carried) => carried.caller.clone(),
            None if route.is_open => Caller::nobody(),
            None => app.door.identify(&head.headers, peer).await?,
        };
        let mut engine = handle_for(&app.engine, &caller, &head)?;
        if let Some(carried) = &carried {
            engine = engine.in_name_of(carried.actor.clone())?;
        }
        let (body, _room) = app.capacity.read(&engine, &head, body).await?;
        let params = RawPathParams::from_request_parts(&mut head, &()).await.map_err(Problem::invalid)?;
        let params = params.iter().map(|(name, text)| (name.into(), text.into())).collect();
        let (base, translated_query) = (self.base, None);
        let request =
            Arc::new(Request { engine, caller, app: app.clone(), base, head, params, translated_query, body });
        let began = Instant::now();
        loop {
            let (own, handler) = (request.clone(), route.handler.clone());
            let run = move || admit_principal(&own).and_then(|()| own.run(&*handler));
            let reply = match &carried {
                Some(carried) => carried.run(run).await?,
                None => app.engine.spawn(move |_| Ok(run())).await??,
            };
            let Some(Wait { until, patience }) = reply.wait else { return Ok(reply.response) };
            drop(slot);
            slot = app.capacity.waiter()?;
            let woken = app.stopping.run_until_cancelled(timeout_at(began + patience, until)).await;
            // The bridge watches its own credentials.
            if !matches!(woken, Some(Ok(()))) || carried.is_none() && !is_still_admitted(&request, peer).await {
                return Ok(reply.response);
            }
        }
    }

    fn refuse(&self, problem: &Problem) -> Response {
        let reply = (self.explain)(problem);
        let reply = match problem.status {
            StatusCode::UNAUTHORIZED => reply.header(header::WWW_AUTHENTICATE, self.challenge),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                reply.header(header::RETRY_AFTER, problem.retry_after.to_string())
            }
            StatusCode::METHOD_NOT_ALLOWED => {
                reply.header(header::ALLOW, self.routes.iter().map(|route| route.method).collect::<Vec<_>>().join(", "))
            }
            _ => reply,
        };
        reply.response
    }
}

/// A long poll can outlast its token, or the rights of its account.
async fn is_still_admitted(Request { app, caller, head, .. }: &Request, peer: Option<IpAddr>) -> bool {
    app.door.identify(&head.headers, peer).await.is_ok_and(|now| now.permit == caller.permit)
}

fn handle_for(host: &Engine, caller: &Caller, head: &Parts) -> Result<Engine> {
    let mut engine = host.with_permit(caller.permit.clone());
    if let Some(user) = text_of(head, ACTING_FOR)?.filter(|user| caller.permit.account != user.as_str()) {
        engine.require(agendum::Right::Drive)?;
        engine = engine.as_user(user);
    }
    let key = text_of(head, REQUEST_KEY)?.filter(|_| !head.method.is_safe());
    Ok(key.into_iter().fold(engine, |engine, key| engine.with_request_key(unquoted(&key))))
}

/// The IETF's draft has the key in quotes, and many clients send it bare.
fn unquoted(key: &str) -> &str {
    key.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(key)
}

/// Nobody acts for one who has left. Without a directory, a service vouches for any other name.
fn admit_principal(Request { engine, app, caller, head, .. }: &Request) -> Result<()> {
    let Some(user) = engine.actor().filter(|user| **user != caller.permit.account) else { return Ok(()) };
    // Through the Java bridge, an application names whomever it likes, as it did to its former engine.
    let must_be_known = head.headers.contains_key(ACTING_FOR) && !app.settings.allow_unknown_users;
    match app.engine.user(user)? {
        Some(known) if !known.active => Err(Problem::phrased(
            Problem::forbidden,
            phrase!("left-organisation", "`{user}` has left the organisation", user),
        )),
        None if must_be_known && app.engine.has_directory()? && !app.accounts.exists(user)? => {
            Err(Problem::forbidden(format_args!(
                "`{user}` is not in the directory and has no account; add them, or set `server.allow_unknown_users`"
            )))
        }
        _ => Ok(()),
    }
}

fn text_of(head: &Parts, name: &str) -> Result<Option<String>> {
    let Some(value) = head.headers.get(name) else { return Ok(None) };
    match percent_encoding::percent_decode(value.as_bytes()).decode_utf8() {
        Ok(text) if !text.is_empty() => Ok(Some(text.into_owned())),
        _ => Err(Problem::invalid(format_args!("the header `{name}` must hold some text, in UTF-8"))),
    }
}
