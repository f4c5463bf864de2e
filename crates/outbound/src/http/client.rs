//! Requests to allowed hosts, within the limits of time and size.

use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use agendum_expr::Error;
use encoding_rs::{Encoding, UTF_8};
use rustls::pki_types::CertificateDer;
use ureq::http::{self, Method, header, response};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, Body};
use url::Url;

use super::request::Request;
use crate::{HostPattern, Settings};

const MAX_REDIRECTS: usize = 10;

pub struct Client {
    agent: Agent,
    allowed_hosts: Vec<HostPattern>,
    timeout: Duration,
    max_response_bytes: u64,
}

pub struct Response {
    /// The server that answered.
    pub origin: String,
    pub head: response::Parts,
    pub body: String,
}

impl Client {
    pub fn new(settings: &Settings, authorities: Option<&[CertificateDer]>) -> Self {
        let roots = authorities.map(|all| all.iter().map(|der| Certificate::from_der(der).to_owned()).into());
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(cryptography())
            .root_certs(roots.unwrap_or(RootCerts::WebPki));
        // Left to itself, ureq would take a proxy from the environment and follow redirects past the allow-list.
        let config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("Agendum/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls.build());
        Self {
            agent: config.build().into(),
            allowed_hosts: settings.allowed_hosts.clone(),
            timeout: settings.timeout(),
            max_response_bytes: settings.max_response_bytes,
        }
    }

    /// Says why `url` must not be called, if it must not.
    pub fn admit(&self, url: &Url) -> Result<(), String> {
        if !matches!(url.scheme(), "http" | "https") {
            Err(format!("the scheme `{}` is not http or https", url.scheme()))
        } else if !self.allowed_hosts.iter().any(|pattern| pattern.matches(url)) {
            Err(format!("{} is not allowed: add its host to the outbound setting `allowed_hosts`", origin(url)))
        } else {
            Ok(())
        }
    }

    /// Sends a request whose URL has been admitted, and follows its redirects.
    pub fn send(&self, mut request: Request) -> Result<Response, Error> {
        let deadline = Instant::now() + request.timeout.map_or(self.timeout, |timeout| timeout.min(self.timeout));
        for _ in 0..=MAX_REDIRECTS {
            let failed = |cause| transport_failure(&request.url, cause);
            let (head, body) = self.exchange(&request, deadline).map_err(failed)?.into_parts();
            let is_redirect = request.follows_redirects && matches!(head.status.as_u16(), 301..=303 | 307 | 308);
            let Some(location) = head.headers.get(header::LOCATION).filter(|_| is_redirect) else {
                return Ok(Response { origin: origin(&request.url), head, body: self.read(body).map_err(failed)? });
            };
            let target = self.redirect_target(&request.url, &String::from_utf8_lossy(location.as_bytes()));
            let target =
                target.map_err(|reason| failure(&request.url, format_args!("its redirect is refused: {reason}")))?;
            request = request.redirect(head.status, target);
        }
        Err(failure(&request.url, format_args!("there were more than {MAX_REDIRECTS} redirects")))
    }

    /// One exchange, in which any status but success is a failure.
    pub fn call(
        &self,
        url: &Url,
        request: http::Result<http::Request<impl AsSendBody>>,
        timeout: Option<Duration>,
    ) -> Result<Vec<u8>, String> {
        let failed = |cause| transport_failure(url, cause).to_string();
        let request = self.agent.configure_request(request.map_err(|cause| failed(cause.into()))?);
        let response =
            self.agent.run(request.timeout_global(timeout.or(Some(self.timeout))).build()).map_err(failed)?;
        if !response.status().is_success() {
            return Err(format!("{} answered {}", origin(url), response.status()));
        }
        response.into_body().into_with_config().limit(self.max_response_bytes).read_to_vec().map_err(failed)
    }

    fn redirect_target(&self, from: &Url, location: &str) -> Result<Url, String> {
        let target = from.join(location).map_err(|cause| cause.to_string())?;
        self.admit(&target)?;
        if from.scheme() == "https" && target.scheme() == "http" {
            return Err(format!("{} is not encrypted", origin(&target)));
        }
        Ok(target)
    }

    fn exchange(&self, request: &Request, deadline: Instant) -> Result<http::Response<Body>, ureq::Error> {
        match (&request.body, &request.method) {
            (Some(body), _) => self.exchange_with(request, body.as_slice(), deadline),
            (None, &Method::POST | &Method::PUT | &Method::PATCH) => self.exchange_with(request, "", deadline),
            (None, _) => self.exchange_with(request, (), deadline),
        }
    }

    fn exchange_with(
        &self,
        request: &Request,
        body: impl AsSendBody,
        deadline: Instant,
    ) -> Result<http::Response<Body>, ureq::Error> {
        let mut message = http::Request::builder().method(&request.method).uri(request.url.as_str()).body(body)?;
        *message.headers_mut() = request.headers.clone();
        let time_left = deadline.saturating_duration_since(Instant::now());
        self.agent.run(self.agent.configure_request(message).timeout_global(Some(time_left)).build())
    }

    fn read(&self, body: Body) -> Result<String, ureq::Error> {
        let encoding = body.charset().and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(UTF_8);
        let bytes = body.into_with_config().limit(self.max_response_bytes).read_to_vec()?;
        Ok(encoding.decode(&bytes).0.into_owned())
    }
}

/// What TLS is done with, here and wherever else in Agendum.
pub fn cryptography() -> Arc<rustls::crypto::CryptoProvider> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is a far smaller build than aws-lc")]
    Arc::new(rustls::crypto::ring::default_provider())
}

/// All of a URL that an error may show: its path and query often hold a token.
fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}

fn transport_failure(url: &Url, cause: ureq::Error) -> Error {
    match cause {
        ureq::Error::Timeout(_) => thrown("java.net.SocketTimeoutException", url, "it did not answer in time"),
        ureq::Error::BodyExceedsLimit(limit) => {
            failure(url, format_args!("its response is over the outbound setting `max_response_bytes`, {limit}"))
        }
        ureq::Error::BadUri(_) => failure(url, "the URL is malformed"),
        other => failure(url, other),
    }
}

fn failure(url: &Url, reason: impl Display) -> Error {
    thrown("java.io.IOException", url, reason)
}

/// Failures carry the classes that models name in `mapException`.
fn thrown(class: &str, url: &Url, reason: impl Display) -> Error {
    Error::Thrown { class: class.into(), message: format!("the request to {} failed: {reason}", origin(url)).into() }
}
