//! A PgBouncer in transaction mode.

use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::program::{self, Home};
use crate::server::{self, PASSWORD, Server};

/// A pooler that stops when this is dropped.
pub struct Bouncer {
    process: Child,
    port: u16,
    home: Home,
}

impl Bouncer {
    /// Its clients share a few sessions, and get another for each transaction. It takes settings such as
    /// `ignore_startup_parameters=options`. See [`Server::start`] for `None`.
    pub fn start(server: &Server, settings: &[&str]) -> Option<Self> {
        let (program, port) = (program::find("pgbouncer", "pgbouncer")?, program::free_port());
        let home = Home::new(&std::env::temp_dir(), "pid");
        home.write("users", &format!("\"agendum\" \"{PASSWORD}\""));
        let configuration = format!(
            "[databases]\npostgres = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\n\
             unix_socket_dir=\npidfile=pid\nauth_type=scram-sha-256\nauth_file=users\npool_mode=transaction\n\
             default_pool_size=6\nserver_round_robin=1\nmax_client_conn=500\n{}",
            server.port(),
            settings.join("\n")
        );
        let mut command = home.command(program);
        command.arg(home.write("pgbouncer.ini", &configuration)).stdout(Stdio::null()).stderr(Stdio::null());
        let mut process = command.spawn().expect("PgBouncer starts");
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(matches!(process.try_wait(), Ok(None)), "PgBouncer has ended");
            std::thread::sleep(Duration::from_millis(10));
        }
        Some(Self { process, port, home })
    }

    /// That of the server's database. Settings can follow after a `?`.
    pub fn url(&self) -> String {
        server::url(self.port)
    }
}

impl Drop for Bouncer {
    fn drop(&mut self) {
        _ = std::fs::remove_file(self.home.path.join("pid"));
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
