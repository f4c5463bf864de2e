//! What a handler is given.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::Arc;

use agendum::{Engine, Id};
use axum::body::Bytes;
use axum::extract::OriginalUri;
use axum::http::header::{self, AsHeaderName};
use axum::http::request::Parts;
use axum::http::uri::Scheme;
use serde::de::DeserializeOwned;

use super::origins::host_of;
use super::route::Handler;
use super::{Problem, Reply, Result, Upload};
use crate::accounts::Caller;
use crate::server::App;

#[derive(Clone)]
pub(crate) struct Request {
    /// Held to the caller's permit, acting for the user of `Agendum-User`, and under the `Idempotency-Key`.
    pub engine: Engine,
    pub caller: Caller,
    pub app: Arc<App>,
    pub body: Bytes,
    pub(super) base: &'static str,
    pub(super) head: Parts,
    pub(super) params: Vec<(String, String)>,
    /// The query with new ids for the former ones.
    pub(super) translated_query: Option<String>,
}

impl Request {
    /// A `{parameter}` of the path, decoded. One that does not parse names nothing, so that is a 404.
    pub fn param<T: FromStr>(&self, name: &str) -> Result<T> {
        let found = self.params.iter().find(|(key, _)| key == name);
        let (_, text) = found.ok_or_else(|| Problem::internal(format_args!("the route has no `{name}`")))?;
        text.parse().map_err(|_| Problem::not_found(format_args!("{name} `{text}`")))
    }

    /// A `{parameter}` of the path that can be any text.
    pub fn segment(&self, name: &str) -> Result<agendum::Text> {
        self.param::<String>(name).map(Into::into)
    }

    /// The instance, task, token or job that the path names first.
    pub fn subject(&self) -> Result<Id> {
        self.param(self.params.first().map_or("id", |(name, _)| name))
    }

    /// The query's names and values, decoded, in order.
    pub fn query_pairs(&self) -> url::form_urlencoded::Parse<'_> {
        url::form_urlencoded::parse(
            self.translated_query.as_deref().or(self.head.uri.query()).unwrap_or_default().as_bytes(),
        )
    }

    /// The query as a struct. A name that comes several times can fill a list.
    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        self.query_of(|_| true)
    }

    /// The same, for some of its names.
    pub fn query_of<T: DeserializeOwned>(&self, is_wanted: impl Fn(&str) -> bool) -> Result<T> {
        let pairs = self.query_pairs().filter(|(name, _)| is_wanted(name));
        let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        serde_path_to_error::deserialize(serde_html_form::Deserializer::from_bytes(query.as_bytes()))
            .map_err(|error| Problem::invalid(format_args!("in the query, {error}")))
    }

    /// The body. An empty one counts as `{}`.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        if self.is_upload() {
            return Err(Problem::unsupported_media("this takes a JSON body, and no upload"));
        }
        let body = self.body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.body).trim_ascii();
        let mut reader = serde_json::Deserializer::from_slice(if body.is_empty() { b"{}" } else { body });
        let malformed = |error: &dyn std::error::Error| Problem::invalid(format_args!("in the body, {error}"));
        let value = crate::bridge::with_types(|| serde_path_to_error::deserialize(&mut reader));
        let value = value.map_err(|error| malformed(&error))?;
        reader.end().map(|()| value).map_err(|error| malformed(&error))
    }

    pub fn is_upload(&self) -> bool {
        self.header(header::CONTENT_TYPE).is_some_and(|kind| multer::parse_boundary(kind).is_ok())
    }

    /// The body as `multipart/form-data`.
    pub fn upload(&self) -> Result<Upload> {
        Upload::read(self.header(header::CONTENT_TYPE).unwrap_or_default(), self.body.clone())
    }

    pub fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }

    /// The absolute URL of the base path that the request came by, with no final slash.
    pub fn base_url(&self) -> String {
        let (own, whole) = (self.head.uri.path(), self.head.extensions.get::<OriginalUri>());
        let mount = whole.and_then(|whole| whole.path().strip_suffix(own)).unwrap_or_default();
        let base_end = own.match_indices('/').nth(self.base.matches('/').count()).map_or(own.len(), |(at, _)| at);
        let root = match &self.app.settings.public_url {
            Some(url) => url.as_str().trim_end_matches('/').to_owned(),
            None => format!("{}://{}", self.head.extensions.get().unwrap_or(&Scheme::HTTP), host_of(&self.head)),
        };
        [&root, mount, &own[..base_end]].concat()
    }

    /// A panic fails only its own request.
    pub(super) fn run(&self, handler: &Handler) -> Result<Reply> {
        let panicked = |_| Err(Problem::internal(format_args!("the handler of {} panicked", self.head.uri.path())));
        let has_former_ids = self.engine.may(agendum::Right::Enter) && self.app.engine.has_imports()?;
        let answer = || if has_former_ids { handler(&super::former::translated(self)?) } else { handler(self) };
        catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(panicked)
    }
}
