//! What a handler gives back.

use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;
use futures_util::future::BoxFuture;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::Problem;

/// The longest that a long poll waits.
const MAX_PATIENCE: Duration = Duration::from_mins(30);

/// Keeps what users wrote from running as a page of this origin.
const INERT: &str = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

pub(crate) struct Reply {
    pub(super) response: Response,
    pub(super) wait: Option<Wait>,
}

pub(super) struct Wait {
    pub until: BoxFuture<'static, ()>,
    pub patience: Duration,
}

impl Reply {
    /// 204.
    pub fn empty() -> Self {
        Self { response: Response::default(), wait: None }.status(StatusCode::NO_CONTENT)
    }

    /// 200, as exactly `application/json`.
    pub fn json(value: &impl Serialize) -> Self {
        match crate::bridge::with_types(|| serde_json::to_vec(value)) {
            Ok(json) => Self::of("application/json", json),
            Err(error) => Self::text(Problem::internal(error).message).status(StatusCode::INTERNAL_SERVER_ERROR),
        }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::of("text/plain; charset=utf-8", text.into())
    }

    /// For content that the server wrote itself.
    pub fn of(media_type: &str, body: impl Into<Body>) -> Self {
        Self { response: Response::new(body.into()), wait: None }.header(header::CONTENT_TYPE, media_type)
    }

    /// For content that users had a hand in, such as a diagram, and that a browser may show.
    pub fn inert(media_type: &str, body: impl Into<Body>) -> Self {
        Self::of(media_type, body).header(header::CONTENT_SECURITY_POLICY, INERT)
    }

    /// For a file that someone uploaded. A browser saves it, and never shows it.
    pub fn download(name: &str, media_type: Option<&str>, body: impl Into<Body>) -> Self {
        let name = utf8_percent_encode(name.rsplit('/').next().unwrap_or(name), NON_ALPHANUMERIC);
        let usable = media_type.filter(|media_type| HeaderValue::from_str(media_type).is_ok());
        Self::inert(usable.unwrap_or("application/octet-stream"), body)
            .header(header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{name}"))
    }

    pub fn status(mut self, status: StatusCode) -> Self {
        *self.response.status_mut() = status;
        self
    }

    pub fn into_response(self) -> Response {
        self.response
    }

    /// 201.
    pub fn created(self) -> Self {
        self.status(StatusCode::CREATED)
    }

    pub fn header(mut self, name: HeaderName, value: impl TryInto<HeaderValue>) -> Self {
        if let Ok(value) = value.try_into() {
            self.response.headers_mut().insert(name, value);
        }
        self
    }

    /// Makes this the reply of a long poll that found nothing. If `until` comes within `patience` of the request's
    /// arrival, the handler runs again instead. Begin `until` before looking, so that nothing slips between the two.
    pub fn unless(self, until: impl Future<Output = ()> + Send + 'static, patience: Duration) -> Self {
        let wait = Wait { until: Box::pin(until), patience: patience.min(MAX_PATIENCE) };
        Self { wait: (!patience.is_zero()).then_some(wait), ..self }
    }
}
