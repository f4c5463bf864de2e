//! Connections, with or without TLS, and a clean stop.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::uri::Scheme;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{RwLock, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use crate::{Server, Settings, SettingsError, Tls};

/// How long a connection may idle, or take over a request's head. Load balancers commonly keep theirs for a minute.
const IDLE: Duration = Duration::from_secs(75);
const HANDSHAKE: Duration = Duration::from_secs(10);
const MAX_HEAD_BYTES: usize = 128 << 10;

/// How long the requests in progress get to finish.
const GRACE: Duration = Duration::from_secs(25);

const TOO_MANY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\ncontent-length: 0\r\n\r\n";

/// A port that is open, and not yet served.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    tls: Option<TlsAcceptor>,
}

impl Listener {
    /// Opens the port that the settings name.
    pub async fn bind(settings: &Settings) -> Result<Self, SettingsError> {
        let wanted = settings.listen.as_deref().unwrap_or("127.0.0.1:8080");
        let unusable = |error| SettingsError::new("listen", format_args!("{wanted}: {error}"));
        let tls = settings.tls.as_ref().map(acceptor).transpose()?;
        let addresses: Vec<_> = tokio::net::lookup_host(wanted).await.map_err(unusable)?.collect();
        let is_loopback = addresses.iter().all(|address| address.ip().to_canonical().is_loopback());
        if settings.is_unguarded() && !is_loopback {
            return Err(SettingsError::new("no_auth", format_args!("it works on loopback only, and not on {wanted}")));
        }
        if tls.is_none() && !is_loopback {
            tracing::warn!("passwords and tokens cross the network in clear, unless a proxy in front adds TLS");
        }
        let socket = TcpListener::bind(&addresses[..]).await.map_err(unusable)?;
        Ok(Self { address: socket.local_addr().map_err(unusable)?, socket, tls })
    }

    /// Where it can be reached, with the port that the system chose for port 0.
    pub fn url(&self) -> String {
        format!("{}://{}", if self.tls.is_some() { "https" } else { "http" }, self.address)
    }

    /// Serves until `stop` resolves, and then lets the requests in progress finish.
    pub async fn serve(self, server: &Server, stop: impl Future<Output = ()>) {
        // Each connection holds a share of it.
        let connections = Arc::default();
        tokio::select! {
            () = self.accept_all(server, &connections) => {}
            () = stop => {}
        }
        drop(self);
        server.stop();
        if timeout(GRACE, async { (connections.write().await, server.0.bridges.write().await) }).await.is_err() {
            tracing::warn!("some requests were not answered in time");
        }
    }

    async fn accept_all(&self, server: &Server, connections: &Arc<RwLock<()>>) {
        let most = server.0.settings.limits.connections.min(Semaphore::MAX_PERMITS);
        let (router, places) = (server.router(), Arc::new(Semaphore::new(most)));
        loop {
            let (mut stream, peer) = match self.socket.accept().await {
                Ok(accepted) => accepted,
                Err(error) => {
                    // Most likely there are no file descriptors left, and asking again at once would spin.
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(50)).await;
                    continue;
                }
            };
            let Ok(place) = places.clone().try_acquire_owned() else {
                _ = stream.write_all(TOO_MANY).await;
                continue;
            };
            let connection = Connection { router: router.clone(), peer, stopping: server.0.stopping.clone() };
            let share = connections.clone().read_owned().await;
            let served = connection.open(stream, self.tls.clone());
            tokio::spawn(async move { (served.await, place, share) });
        }
    }
}

struct Connection {
    router: Router,
    peer: SocketAddr,
    stopping: CancellationToken,
}

impl Connection {
    async fn open(self, stream: TcpStream, tls: Option<TlsAcceptor>) {
        _ = stream.set_nodelay(true);
        // A client that stops reading would keep its connection and its reply for ever.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(IDLE));
        match tls {
            None => self.serve(stream, Scheme::HTTP).await,
            Some(tls) if let Ok(Ok(stream)) = timeout(HANDSHAKE, tls.accept(stream)).await => {
                self.serve(stream, Scheme::HTTPS).await;
            }
            Some(_) => tracing::debug!(peer = %self.peer, "a TLS handshake failed"),
        }
    }

    async fn serve(self, stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static, scheme: Scheme) {
        let (router, peer) = (TowerToHyperService::new(self.router), self.peer);
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            request.extensions_mut().insert(scheme.clone());
            router.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(MAX_HEAD_BYTES);
        let mut served = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        let ending = tokio::select! {
            ending = &mut served => ending,
            () = self.stopping.cancelled() => {
                served.as_mut().graceful_shutdown();
                served.await
            }
        };
        if let Err(error) = ending {
            tracing::debug!(%peer, %error, "a connection broke off");
        }
    }
}

fn acceptor(Tls { certificate, key }: &Tls) -> Result<TlsAcceptor, SettingsError> {
    let unreadable = |setting, file: &std::path::Path, error| {
        SettingsError::new(setting, format_args!("{}: {error}", file.display()))
    };
    let chain = CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect);
    let chain = chain.map_err(|error| unreadable("tls.certificate", certificate, error))?;
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable("tls.key", key, error))?;
    let config = rustls::ServerConfig::builder_with_provider(agendum::outbound::cryptography())
        .with_safe_default_protocol_versions()
        .and_then(|config| config.with_no_client_auth().with_single_cert(chain, key));
    Ok(Arc::new(config.map_err(|error| SettingsError::new("tls", error))?).into())
}
