//! What the test servers share: a listener, a record of what arrived, and TLS.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tempfile::NamedTempFile;

pub trait Stream: Read + Write {}

impl<T: Read + Write> Stream for T {}

pub struct Connection {
    pub stream: BufReader<Box<dyn Stream>>,
    received: Arc<Mutex<Vec<u8>>>,
}

impl Connection {
    pub fn read_line(&mut self) -> io::Result<String> {
        let mut line = String::new();
        if self.stream.read_line(&mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.received.lock().unwrap().extend(line.as_bytes());
        Ok(line.trim_end().into())
    }

    pub fn read_bytes(&mut self, count: usize) -> io::Result<()> {
        let mut bytes = vec![0; count];
        self.stream.read_exact(&mut bytes)?;
        self.received.lock().unwrap().extend(bytes);
        Ok(())
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.stream.get_mut().write_all(bytes.as_ref())?;
        self.stream.get_mut().flush()
    }

    pub fn encrypted(self, identity: &Identity) -> Self {
        let stream =
            StreamOwned::new(ServerConnection::new(identity.config.clone()).unwrap(), self.stream.into_inner());
        Self { stream: BufReader::new(Box::new(stream)), received: self.received }
    }
}

pub struct Server {
    pub port: u16,
    received: Arc<Mutex<Vec<u8>>>,
}

impl Server {
    pub fn start(serve: impl Fn(Connection) -> io::Result<()> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), received: Arc::default() };
        let received = server.received.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // Clients hang up on purpose in several tests.
                serve(Connection { stream: BufReader::new(Box::new(stream)), received: received.clone() }).ok();
            }
        });
        server
    }

    pub fn host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn received_bytes(&self) -> Vec<u8> {
        self.received.lock().unwrap().clone()
    }

    pub fn received(&self) -> String {
        String::from_utf8_lossy(&self.received_bytes()).into()
    }
}

/// A self-signed certificate for the loopback address.
#[derive(Clone)]
pub struct Identity {
    config: Arc<ServerConfig>,
    pub ca_file: Arc<NamedTempFile>,
}

impl Identity {
    pub fn new() -> Self {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        #[allow(deprecated, reason = "ring is the only provider in this build")]
        let config = ServerConfig::builder().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key.into());
        let ca_file = NamedTempFile::new().unwrap();
        std::fs::write(&ca_file, made.cert.pem()).unwrap();
        Self { config: config.unwrap().into(), ca_file: ca_file.into() }
    }
}
