//! Another server on the loopback address, which the one under test calls.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri};
use serde_json::Value as Json;

use crate::rig::RUNTIME;

pub struct Peer {
    pub url: String,
    calls: Arc<Mutex<Vec<Called>>>,
}

#[derive(Clone)]
pub struct Called {
    pub url: String,
    pub path: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Peer {
    pub fn answering(answer: impl Fn(&Called) -> (u16, Json) + Clone + Send + Sync + 'static) -> Self {
        let listener = RUNTIME.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let peer = Self { url: format!("http://{}", listener.local_addr().unwrap()), calls: Arc::default() };
        let (url, calls) = (peer.url.clone(), peer.calls.clone());
        let router = Router::new().fallback(move |uri: Uri, headers, body| async move {
            let called = Called { url, path: uri.path().into(), headers, body };
            let (status, json) = answer(&called);
            calls.lock().unwrap().push(called);
            (StatusCode::from_u16(status).unwrap(), json.to_string())
        });
        RUNTIME.spawn(axum::serve(listener, router).into_future());
        peer
    }

    /// Those since the last time.
    pub fn calls(&self) -> Vec<Called> {
        std::mem::take(&mut self.calls.lock().unwrap())
    }
}

impl Called {
    pub fn json(&self) -> Json {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// As the Standard Webhooks specification has a receiver check it.
    pub fn is_signed_with(&self, secret: &str) -> bool {
        use base64::prelude::*;
        let header = |name: &str| self.headers[name].to_str().unwrap();
        let key = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap()).unwrap();
        let signed =
            [format!("{}.{}.", header("webhook-id"), header("webhook-timestamp")).as_bytes(), &self.body].concat();
        let signature = BASE64_STANDARD.decode(header("webhook-signature").strip_prefix("v1,").unwrap()).unwrap();
        ring::hmac::verify(&ring::hmac::Key::new(ring::hmac::HMAC_SHA256, &key), &signed, &signature).is_ok()
    }
}
