//! An application's request, from its message through the routes to its reply.

use std::cell::Cell;
use std::sync::Arc;

use agendum::{Attachment, Text, Value};
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderMap, Request, StatusCode, header};
use axum::response::Response;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use serde::Deserialize;
use serde_json::json;

use crate::accounts::Caller;
use crate::web::{Problem, REQUEST_KEY, Reply, Result};

thread_local! {
    static IS_EXACT: Cell<bool> = const { Cell::new(false) };
}

/// Whether the request that this thread is working on came over the bridge, where values keep their Java types.
pub(crate) fn is_exact() -> bool {
    IS_EXACT.get()
}

/// Reads or writes a request's own JSON, and nothing that a process makes on the way.
pub(crate) fn with_types<T>(convert: impl FnOnce() -> T) -> T {
    if is_exact() { Value::exactly(convert) } else { convert() }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sent {
    method: String,
    path: String,
    #[serde(rename = "type")]
    media_type: Option<String>,
    text: Option<String>,
    /// In Base64.
    bytes: Option<String>,
    key: Option<String>,
    pub actor: Option<Text>,
}

/// Marks a request that came over the bridge.
#[derive(Clone)]
pub(crate) struct Carried {
    pub(super) attachment: Arc<Attachment>,
    pub(super) id: u64,
    /// The call whose code makes it.
    pub(super) within: Option<u64>,
    pub caller: Caller,
    pub actor: Option<Text>,
}

impl Carried {
    /// Runs a handler where its calls find their way back to the application's thread.
    pub async fn run(&self, handler: impl FnOnce() -> Result<Reply> + Send + 'static) -> Result<Reply> {
        let (sender, reply) = tokio::sync::oneshot::channel();
        self.attachment.serve(self.id, self.within, move || {
            let outer = IS_EXACT.replace(true);
            _ = sender.send(handler());
            IS_EXACT.set(outer);
        })?;
        reply.await.map_err(|_| Problem::conflict("the command from within which this was asked is over"))?
    }
}

pub(super) async fn route(routes: Router, sent: Sent, carried: Carried, opening: &HeaderMap) -> Result<Response> {
    let body = match sent.bytes {
        Some(bytes) => BASE64_STANDARD.decode(bytes).map_err(Problem::invalid)?.into(),
        None => sent.text.map_or_else(Body::empty, Body::from),
    };
    let host = opening.get(header::HOST).and_then(|host| host.to_str().ok());
    let headers = [("host", host), ("content-type", sent.media_type.as_deref()), (REQUEST_KEY, sent.key.as_deref())];
    let request = Request::builder().method(&*sent.method).uri(sent.path).extension(carried);
    let request = (headers.into_iter().filter_map(|(name, value)| Some((name, value?))))
        .fold(request, |request, (name, value)| request.header(name, value));
    let Ok(response) = TowerToHyperService::new(routes).call(request.body(body).map_err(Problem::invalid)?).await;
    Ok(response)
}

pub(super) fn nothing() -> Response {
    Reply::empty().into_response()
}

pub(super) async fn reply(id: u64, outcome: Result<Response>, most: usize) -> String {
    let (head, body) = outcome.unwrap_or_else(|problem| crate::api::explain(&problem).into_response()).into_parts();
    let status = head.status.as_u16();
    match &to_bytes(body, most).await {
        Ok(bytes) if let Ok(text) = str::from_utf8(bytes) => json!({ "reply": id, "status": status, "text": text }),
        Ok(bytes) => json!({ "reply": id, "status": status, "bytes": BASE64_STANDARD.encode(bytes) }),
        Err(error) => {
            let problem = json!({ "code": "too-large", "detail": format!("the reply cannot be sent: {error}") });
            json!({ "reply": id, "status": StatusCode::PAYLOAD_TOO_LARGE.as_u16(), "text": problem.to_string() })
        }
    }
    .to_string()
}
