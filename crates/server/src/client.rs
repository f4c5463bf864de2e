//! The server's own requests to other servers, whose addresses an operator gave.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};
use url::{Host, Url};

const PATIENCE: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: u64 = 1 << 20;

pub(crate) struct Client(Agent);

impl Client {
    pub fn new() -> Self {
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography()).root_certs(RootCerts::WebPki);
        let config = Agent::config_builder().proxy(None).max_redirects(0).timeout_global(Some(PATIENCE));
        Self(config.tls_config(tls.build()).build().into())
    }

    pub fn get(&self, url: &str) -> Result<Vec<u8>, String> {
        let read = |reply: ureq::http::Response<ureq::Body>| {
            reply.into_body().into_with_config().limit(MAX_REPLY_BYTES).read_to_vec()
        };
        self.0.get(url).call().and_then(read).map_err(|error| format!("{url}: {error}"))
    }
}

pub(crate) fn cryptography() -> Arc<rustls::crypto::CryptoProvider> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is a far smaller build than aws-lc")]
    Arc::new(rustls::crypto::ring::default_provider())
}

/// Refuses a URL whose answers someone on the way could forge.
pub(crate) fn require_private(url: &str) -> Result<(), String> {
    match Url::parse(url).is_ok_and(|url| url.scheme() == "https" || is_loopback(&url)) {
        true => Ok(()),
        false => Err(format!("`{url}` is neither an https URL nor on this machine")),
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
